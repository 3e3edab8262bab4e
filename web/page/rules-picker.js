// The rules that the chart, the odds and the drills go by. There is one form, which moves to the dialog in view.

import { byId } from './dom.js';
import { chosenPreset, chosenRules, drawField, offerPresets, valueOf } from './fields.js';
import { fieldOf, validate } from './forms.js';
import { PRESETS, RULES } from './options.js';
import { asRequest, gameName, isMoot } from './rules.js';
import { jsonSlot } from './storage.js';

/** @import { Rules } from '../wire.js' */
/** @import { Values } from './rules.js' */

/** The event that tells the form's dialog of new rules. */
export const PICKED = 'picked';

const form = /** @type {HTMLFormElement} */ (byId('picker'));

/** What the player last picked, for wherever there are no rules in play. */
const saved = jsonSlot('localStorage', 'rules', PRESETS[0].rules);

/** @type {Rules | Values} */
let chosen = PRESETS[0].rules;

/** The fields that name the chosen rules in a request. */
export const pickedRules = () => asRequest(chosen);

/** Whether the form says what `pickedRules` does. If not, the player is told. */
export const validateRules = () => validate(form);

/** @param {Rules | Values | undefined} rules nothing goes back to the player's own choice */
export function pickRules(rules) {
  chosen = rules ?? { ...PRESETS[0].rules, ...saved.get() };
  fieldOf(form, 'preset').value = pickedRules().preset;
  fill(chosen);
  byId('picked').textContent = gameName(chosen);
}

/** @param {Rules | Values} rules */
function fill(rules) {
  /** @type {Values} */
  const values = { ...rules };
  for (const { key } of RULES) fieldOf(form, key).value = String(values[key]);
  dimMoot();
}

function dimMoot() {
  const values = Object.fromEntries(RULES.map((rule) => [rule.key, valueOf(form, rule) ?? '']));
  for (const rule of RULES) {
    Object.assign(fieldOf(form, rule.key), { disabled: isMoot(rule, values), required: true });
  }
}

/** @param {string} dialog its id */
export function movePickerTo(dialog) {
  const place = byId(dialog).querySelector('.picker-place');
  if (form.parentElement === place) return;
  form.querySelector('details')?.removeAttribute('open');
  place?.append(form);
}

export function listenToPicker() {
  offerPresets(form, PRESETS);
  byId('picker-fields').append(...RULES.map((rule) => drawField(form, rule)));
  pickRules(undefined);
  form.addEventListener('submit', (event) => event.preventDefault());
  form.addEventListener('change', ({ target }) => {
    if (target === fieldOf(form, 'preset')) fill(chosenPreset(form).rules);
    else dimMoot();
    if (!validate(form)) return;
    form.closest('dialog')?.querySelector('.outcome')?.replaceChildren();
    chosen = chosenRules(form, RULES);
    saved.set(chosen);
    byId('picked').textContent = gameName(chosen);
    form.dispatchEvent(new Event(PICKED, { bubbles: true }));
  });
}
