// Picking rules.

import { validate } from '../dialogs/forms.js';
import { PRESETS, RULES } from '../options.js';
import { followRules } from '../trainer/commands.js';
import { byId, formById } from '../ui/dom.js';
import { chosenRules, drawField, followChoice, offerPresets } from './fields.js';
import { pickRules } from './state.js';
import { dimMoot } from './view.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app @returns {Commands} */
export function rulesCommands(app) {
  const form = formById('picker');
  offerPresets(form, PRESETS);
  byId('picker-fields').append(...RULES.map((rule) => drawField(form, rule)));
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('change', ({ target }) => {
    followChoice(form, RULES, target);
    dimMoot(form);
    if (!validate(app.store, form)) return;
    app.store.update(pickRules, chosenRules(form, RULES));
    followRules(app);
  });
  return {};
}
