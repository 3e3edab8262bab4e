// The form for a new table, drawn from options.js.

import { byId, el } from './dom.js';
import { asName } from './format.js';
import { fieldOf, NAME, onSubmit, refuse } from './forms.js';
import { PRACTICE, PRESETS, RULES, SETTINGS } from './options.js';
import { isMoot, OPTIONS, WHAT_IS_RANKED } from './rules.js';

/** @import { Option, Value } from './options.js' */
/** @import { Values } from './rules.js' */
/** @import { Session } from './session.js' */

const form = /** @type {HTMLFormElement} */ (byId('create-form'));

/** The settings that are not folded away. */
const MAIN = ['min_bet', 'max_bet', 'private', 'hints'];

/** What options.js leaves to the client. @type {Record<string, import('./dom.js').Attributes>} */
const TYPED = {
  seed: { type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER },
  cards: {
    pattern: String.raw`[\s,]*((10|[2-9AaTtJjQqKk])[SsHhDdCc]?([\s,]+|$))*`,
    title: 'must be cards such as A, 10, 7h',
  },
};

/** @param {Option} option */
function drawField({ key: name, label, help, choices, number, default: usual }) {
  const described = { name, 'aria-describedby': `about-${name}` };
  const about = el('p.note', { id: `about-${name}` }, help);
  if (typeof usual === 'boolean' && MAIN.includes(name)) {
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

/** @param {Option} option @returns {Value | null} null for a blank field */
function valueOf({ key, choices }) {
  const field = fieldOf(form, key);
  if (field.type === 'checkbox') return field.checked;
  if (choices.length) return choices.find(({ value }) => String(value) === field.value)?.value ?? null;
  if (!field.value.trim()) return null;
  return field.type === 'number' ? Number(field.value) : field.value;
}

/** The fields that are filled in and in use. @param {Option[]} options @returns {Values} */
function valuesOf(options) {
  const entries = options.map((option) => [option.key, fieldOf(form, option.key).disabled ? null : valueOf(option)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== null));
}

const preset = () => PRESETS.find(({ name }) => name === fieldOf(form, 'preset').value) ?? PRESETS[0];

function changedRules() {
  // These two are refused, not ignored, where a blackjack is an ordinary 21.
  const forced = fieldOf(form, 'blackjack_pays').value === 'none' && { peek: false, insurance: false };
  const chosen = Object.entries({ ...valuesOf(RULES), ...forced });
  return Object.fromEntries(chosen.filter(([key, value]) => value !== preset().rules[key]));
}

function showPreset() {
  byId('about-preset').textContent = preset().help;
  for (const [key, value] of Object.entries(preset().rules)) fieldOf(form, key).value = String(value);
  showConsequences();
}

function showConsequences() {
  const chosen = Object.fromEntries(OPTIONS.map((option) => [option.key, valueOf(option) ?? option.default ?? '']));
  const limits = SETTINGS.filter(({ key }) => key.endsWith('_bet'));
  for (const option of OPTIONS) {
    fieldOf(form, option.key).disabled = isMoot(option, chosen) || (limits.includes(option) && !chosen.betting);
  }
  const ranked =
    chosen.betting &&
    !Object.keys({ ...changedRules(), ...valuesOf(PRACTICE) }).length &&
    limits.every((limit) => chosen[limit.key] === limit.default);
  byId('will-rank').textContent = ranked ? 'It will be ranked.' : 'It will not be ranked.';
}

/** @param {Session} session */
async function create(session) {
  const [lowest, highest] = [fieldOf(form, 'min_bet'), fieldOf(form, 'max_bet')];
  const [min, max] = [lowest, highest].map(({ value, placeholder }) => Number(value || placeholder));
  if (!lowest.disabled && min > max) return refuse(lowest, `must not be more than the highest bet, ${max}`);
  const { cards, ...settings } = valuesOf([...SETTINGS, ...PRACTICE]);
  const reply = await session.ask({
    type: 'create',
    table: asName(fieldOf(form, 'table').value) || null,
    preset: preset().name,
    rules: changedRules(),
    cards: cards ? String(cards).match(/[^\s,]+/g) : null,
    ...settings,
  });
  if (reply.type === 'error') return;
  form.reset();
  showPreset();
}

/** @param {Session} session */
export function listenToCreate(session) {
  Object.assign(fieldOf(form, 'table'), NAME);
  fieldOf(form, 'preset').append(...PRESETS.map(({ name, label }) => el('option', { value: name }, label)));
  byId('main-fields').append(...SETTINGS.filter(({ key }) => MAIN.includes(key)).map(drawField));
  byId('setting-fields').append(...SETTINGS.filter(({ key }) => !MAIN.includes(key)).map(drawField));
  byId('rule-fields').append(...RULES.map(drawField));
  byId('practice-fields').append(...PRACTICE.map(drawField));
  byId('about-ranked').append(`Only ranked tables count toward Leaders. ${WHAT_IS_RANKED}`);
  showPreset();
  form.addEventListener('input', ({ target }) =>
    target === fieldOf(form, 'preset') ? showPreset() : showConsequences(),
  );
  onSubmit(form, () => create(session));
}
