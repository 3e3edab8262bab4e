// The form that picks rules for the chart, the odds and the drills. There is one, which moves to the dialog in view.

import { RULES } from '../options.js';
import { byId, fieldOf, formById } from '../ui/dom.js';
import { chosenValue, fillRules } from './fields.js';
import { asRequest, gameName, isMoot } from './words.js';

/** @import { Rules } from '../../wire.js' */
/** @import { Values } from './words.js' */

/** @param {string} dialog its id @param {Rules | Values} rules */
export function drawPicker(dialog, rules) {
  const [form, place] = [formById('picker'), byId(dialog).querySelector('.picker-place')];
  if (form.parentElement !== place) {
    form.querySelector('details')?.removeAttribute('open');
    place?.append(form);
  }
  // Until the rules change, the fields may hold something half typed.
  if (form.dataset.rules === JSON.stringify(rules)) return;
  form.dataset.rules = JSON.stringify(rules);
  fieldOf(form, 'preset').value = asRequest(rules).preset;
  fillRules(form, RULES, rules);
  dimMoot(form);
  byId('picked').textContent = gameName(rules);
}

/** @param {HTMLFormElement} form */
export function dimMoot(form) {
  const values = Object.fromEntries(RULES.map((rule) => [rule.key, chosenValue(form, rule) ?? '']));
  for (const rule of RULES) Object.assign(fieldOf(form, rule.key), { disabled: isMoot(rule, values), required: true });
}
