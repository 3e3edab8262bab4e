// The form for a new table or tournament, drawn from options.js.

import { byId } from './dom.js';
import { changedRules, chosenPreset, chosenRules, drawField, offerPresets, valueOf, valuesOf } from './fields.js';
import { asName, capitalised } from './format.js';
import { fieldOf, NAME, onSubmit, refuse } from './forms.js';
import { FORMAT, PRACTICE, PRESETS, RULES, SETTINGS } from './options.js';
import { isMoot, isSideBet, WHAT_IS_RANKED } from './rules.js';
import { openDialog } from './sheet.js';

/** @import { Option, Value } from './options.js' */
/** @import { Session } from './session.js' */

const form = /** @type {HTMLFormElement} */ (byId('create-form'));

/** The settings that are not folded away. */
const MAIN = ['rounds', 'chips', 'min_bet', 'max_bet', 'private', 'hints'];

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

function showPreset() {
  byId('about-preset').textContent = chosenPreset(form).help;
  for (const { key } of kind.rules) fieldOf(form, key).value = String(chosenPreset(form).rules[key]);
  showConsequences();
}

function showConsequences() {
  const options = [...kind.rules, ...kind.settings, ...kind.practice];
  const entries = options.map((option) => [option.key, valueOf(form, option) ?? option.default ?? '']);
  const chosen = { betting: true, ...Object.fromEntries(entries) };
  const limits = SETTINGS.filter(({ key }) => key.endsWith('_bet'));
  for (const option of options) {
    fieldOf(form, option.key).disabled = isMoot(option, chosen) || (limits.includes(option) && !chosen.betting);
  }
  const usual =
    chosen.betting &&
    !Object.keys(changedRules(form, kind.rules)).length &&
    limits.every(({ key, default: at }) => chosen[key] === at);
  const ranked = !Object.keys(valuesOf(form, kind.practice)).length && (usual || kind === KINDS.tournament);
  byId('will-rank').textContent = ranked ? 'It will be ranked.' : 'It will not be ranked.';
}

/** @param {Session} session */
async function create(session) {
  const [lowest, highest] = [fieldOf(form, 'min_bet'), fieldOf(form, 'max_bet')];
  const [min, max] = [lowest, highest].map(({ value, placeholder }) => Number(value || placeholder));
  if (!lowest.disabled && min > max) return refuse(lowest, `must not be more than the highest bet, ${max}`);
  const { cards, eliminate, advance, ...settings } = valuesOf(form, [...kind.settings, ...kind.practice]);
  const name = asName(fieldOf(form, 'table').value) || null;
  const shared = {
    preset: chosenPreset(form).name,
    rules: chosenRules(form, kind.rules),
    cards: items(cards),
    ...settings,
  };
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
  /** @param {Option} option */
  const field = (option) => drawField(form, option, MAIN.includes(option.key));
  const folded = settings.filter(({ key }) => !MAIN.includes(key));
  byId('knockouts').hidden = noun !== 'tournament';
  offerPresets(form, presets);
  for (const [id, content] of Object.entries({
    'create-title': [`New ${noun}`],
    'name-label': [`${capitalised(noun)} name`],
    'create-submit': [`Open the ${noun}`],
    'main-fields': settings.filter(({ key }) => MAIN.includes(key)).map(field),
    'knockout-fields': folded.filter((option) => FORMAT.includes(option)).map(field),
    'side-bet-fields': rules.filter(isSideBet).map(field),
    'setting-fields': folded.filter((option) => !FORMAT.includes(option)).map(field),
    'rule-fields': rules.filter((rule) => !isSideBet(rule)).map(field),
    'practice-fields': practice.map(field),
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
