// Form fields for the rules and settings that options.js describes.

import { PRESETS } from '../options.js';
import { el, fieldOf } from '../ui/dom.js';

/** @import { Rules } from '../../wire.js' */
/** @import { Option, Preset, Value } from '../options.js' */
/** @import { Attributes } from '../ui/dom.js' */
/** @import { Values } from './words.js' */

/** What options.js leaves to the client. @type {Record<string, Attributes>} */
const TYPED = {
  seed: { type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER },
  eliminate: { pattern: String.raw`[\s,]*(\d+([\s,]+|$))*`, title: 'must be rounds such as 5, 10' },
  raise: {
    pattern: String.raw`[\s,]*(\d+\s*:\s*\d+([\s,]+|$))*`,
    title: 'must be rounds and bets such as 5:25, 10:50',
  },
  cards: {
    pattern: String.raw`[\s,]*((10|[2-9AaTtJjQqKk])[SsHhDdCc]?([\s,]+|$))*`,
    title: 'must be cards such as A, 10, 7h',
  },
};

/** @param {HTMLFormElement} form @param {Option} option @param {boolean} ticked whether a yes or no is a checkbox */
export function drawField(form, { key: name, label, help, choices, number, default: usual }, ticked = false) {
  const id = `${form.id}-about-${name}`;
  const described = { name, 'aria-describedby': id };
  const about = el('p.note', { id }, help);
  if (typeof usual === 'boolean' && ticked) {
    return el(
      'div',
      {},
      el('label.check', {}, el('input', { ...described, type: 'checkbox', checked: usual }), label),
      about,
    );
  }
  const range = number && { type: 'number', min: number.min, max: number.max, step: number.whole ? 1 : 'any' };
  const options = choices.map(({ value, label }) =>
    el('option', { value: String(value), selected: value === usual }, label),
  );
  const field = options.length
    ? el('select', described, options)
    : el('input', { ...described, ...range, ...TYPED[name], value: usual, placeholder: usual, autocomplete: 'off' });
  return el('div', {}, el('label', {}, label, field), about);
}

/** @param {HTMLFormElement} form @param {Option} option @returns {Value | null} null for a blank field */
export function chosenValue(form, { key, choices }) {
  const field = fieldOf(form, key);
  if (field.type === 'checkbox') return field.checked;
  if (choices.length) return choices.find(({ value }) => String(value) === field.value)?.value ?? null;
  if (!field.value.trim()) return null;
  return field.type === 'number' ? Number(field.value) : field.value;
}

/** The fields that are filled in and in use. @param {HTMLFormElement} form @param {Option[]} options @returns {Values} */
export function valuesOf(form, options) {
  const used = options.filter(({ key }) => !fieldOf(form, key).disabled);
  return Object.fromEntries(
    used.map((option) => [option.key, chosenValue(form, option)]).filter(([, value]) => value !== null),
  );
}

/** @param {HTMLFormElement} form @param {Option[]} rules */
function changedRules(form, rules) {
  const preset = chosenPreset(form);
  // These two are refused, not ignored, where a blackjack is an ordinary 21.
  const forced = fieldOf(form, 'blackjack_pays').value === 'none' && { peek: false, insurance: false };
  const chosen = Object.entries({ ...valuesOf(form, rules), ...forced });
  return Object.fromEntries(chosen.filter(([key, value]) => value !== preset.rules[key]));
}

/** @param {HTMLFormElement} form @param {Preset[]} presets */
export const offerPresets = (form, presets) =>
  fieldOf(form, 'preset').replaceChildren(...presets.map(({ name, label }) => el('option', { value: name }, label)));

/** @param {HTMLFormElement} form */
export const chosenPreset = (form) => PRESETS.find(({ name }) => name === fieldOf(form, 'preset').value) ?? PRESETS[0];

/** Every rule, so that none is left to follow from another. @param {HTMLFormElement} form @param {Option[]} rules */
export function chosenRules(form, rules) {
  // These are refused, not ignored, where there is no doubling or no splitting.
  const moot = ['free_doubles', 'free_splits', 'rescue', 'redouble'].filter((key) => fieldOf(form, key).disabled);
  return {
    ...chosenPreset(form).rules,
    ...changedRules(form, rules),
    ...Object.fromEntries(moot.map((key) => [key, false])),
  };
}

/** @param {HTMLFormElement} form @param {Option[]} options @param {Rules | Values} rules */
export function fillRules(form, options, rules) {
  /** @type {Values} */
  const values = { ...rules };
  for (const { key } of options) {
    const field = fieldOf(form, key);
    field.value = String(values[key]);
    // A pay table of the maker's own is not on the list. It changes no play, so the usual one will do.
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }
}

/** Sets the fields that follow from the one just changed. @param {HTMLFormElement} form @param {Option[]} rules @param {EventTarget | null} changed */
export function followChoice(form, rules, changed) {
  if (changed === fieldOf(form, 'preset')) fillRules(form, rules, chosenPreset(form).rules);
  // As when it is typed, a surrender that is added where the dealer does not peek is early.
  if (changed === fieldOf(form, 'surrender') && fieldOf(form, 'surrender').value === 'true') {
    fieldOf(form, 'early_surrender').value = fieldOf(form, 'peek').value === 'false' ? 'any' : 'none';
  }
}
