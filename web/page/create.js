// The form for a new table or tournament, drawn from options.js.

import { byId, el } from './dom.js';
import { asName, capitalised } from './format.js';
import { fieldOf, NAME, onSubmit, refuse } from './forms.js';
import { FORMAT, PRACTICE, PRESETS, RULES, SETTINGS } from './options.js';
import { isMoot, WHAT_IS_RANKED } from './rules.js';
import { openDialog } from './sheet.js';

/** @import { Option, Value } from './options.js' */
/** @import { Values } from './rules.js' */
/** @import { Session } from './session.js' */

const form = /** @type {HTMLFormElement} */ (byId('create-form'));

/** The settings that are not folded away. */
const MAIN = [...FORMAT.map(({ key }) => key), 'min_bet', 'max_bet', 'private', 'hints'];

const KINDS = {
  table: {
    presets: PRESETS,
    rules: RULES,
    settings: SETTINGS,
    practice: PRACTICE,
    aboutRanked: `Only ranked tables count toward Leaders. ${WHAT_IS_RANKED}`,
    aboutPractice: 'Any of these makes a private table with lent chips, where nothing counts.',
  },
  tournament: {
    presets: PRESETS.filter(({ rules }) => rules.betting),
    rules: RULES.filter(({ key }) => key !== 'betting'),
    settings: [...FORMAT, ...SETTINGS.map((each) => (each.key === 'hints' ? { ...each, default: false } : each))],
    practice: PRACTICE.filter(({ key }) => key !== 'chips'),
    aboutRanked: 'You wait for friends and bots to enter, and then start it.',
    aboutPractice: 'Either of these makes the tournament unlisted and unranked.',
  },
};

let kind = KINDS.table;

/** What options.js leaves to the client. @type {Record<string, import('./dom.js').Attributes>} */
const TYPED = {
  seed: { type: 'number', min: 0, max: Number.MAX_SAFE_INTEGER },
  eliminate: { pattern: String.raw`[\s,]*(\d+([\s,]+|$))*`, title: 'must be rounds such as 5, 10' },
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
  const chosen = Object.entries({ ...valuesOf(kind.rules), ...forced });
  return Object.fromEntries(chosen.filter(([key, value]) => value !== preset().rules[key]));
}

function showPreset() {
  byId('about-preset').textContent = preset().help;
  for (const { key } of kind.rules) fieldOf(form, key).value = String(preset().rules[key]);
  showConsequences();
}

function showConsequences() {
  const options = [...kind.rules, ...kind.settings, ...kind.practice];
  const entries = options.map((option) => [option.key, valueOf(option) ?? option.default ?? '']);
  const chosen = { betting: true, ...Object.fromEntries(entries) };
  const limits = SETTINGS.filter(({ key }) => key.endsWith('_bet'));
  for (const option of options) {
    fieldOf(form, option.key).disabled = isMoot(option, chosen) || (limits.includes(option) && !chosen.betting);
  }
  const usual =
    chosen.betting && !Object.keys(changedRules()).length && limits.every(({ key, default: at }) => chosen[key] === at);
  const ranked = !Object.keys(valuesOf(kind.practice)).length && (usual || kind === KINDS.tournament);
  byId('will-rank').textContent = ranked ? 'It will be ranked.' : 'It will not be ranked.';
}

/** @param {Session} session */
async function create(session) {
  const [lowest, highest] = [fieldOf(form, 'min_bet'), fieldOf(form, 'max_bet')];
  const [min, max] = [lowest, highest].map(({ value, placeholder }) => Number(value || placeholder));
  if (!lowest.disabled && min > max) return refuse(lowest, `must not be more than the highest bet, ${max}`);
  const { cards, eliminate, advance, ...settings } = valuesOf([...kind.settings, ...kind.practice]);
  const name = asName(fieldOf(form, 'table').value) || null;
  const shared = { preset: preset().name, rules: changedRules(), cards: items(cards), ...settings };
  // Left alone, the number who go on shrinks to fit a table of two.
  const chosen = advance !== FORMAT.find(({ key }) => key === 'advance')?.default && { advance: Number(advance) };
  const reply = await session.ask(
    kind === KINDS.table
      ? { type: 'create', table: name, ...shared }
      : { type: 'tournament', name, eliminate: items(eliminate)?.map(Number), ...(advance && chosen), ...shared },
  );
  if (reply.type === 'error') return;
  form.reset();
  showPreset();
}

/** @param {Value | undefined} list */
const items = (list) => (list ? String(list).match(/[^\s,]+/g) : null);

/** @param {keyof typeof KINDS} noun */
function drawForm(noun) {
  kind = KINDS[noun];
  const { presets, rules, settings, practice, aboutRanked, aboutPractice } = kind;
  fieldOf(form, 'preset').replaceChildren(...presets.map(({ name, label }) => el('option', { value: name }, label)));
  for (const [id, content] of Object.entries({
    'create-title': [`New ${noun}`],
    'name-label': [`${capitalised(noun)} name`],
    'create-submit': [`Open the ${noun}`],
    'main-fields': settings.filter(({ key }) => MAIN.includes(key)).map(drawField),
    'setting-fields': settings.filter(({ key }) => !MAIN.includes(key)).map(drawField),
    'rule-fields': rules.map(drawField),
    'practice-fields': practice.map(drawField),
    'about-ranked': [aboutRanked],
    'about-practice': [aboutPractice],
  })) {
    byId(id).replaceChildren(...content);
  }
  showPreset();
}

/** @param {keyof typeof KINDS} noun */
export function showCreate(noun) {
  if (kind !== KINDS[noun]) drawForm(noun);
  openDialog('create');
}

/** @param {Session} session */
export function listenToCreate(session) {
  Object.assign(fieldOf(form, 'table'), NAME);
  drawForm('table');
  form.addEventListener('input', ({ target }) =>
    target === fieldOf(form, 'preset') ? showPreset() : showConsequences(),
  );
  onSubmit(form, () => create(session));
}
