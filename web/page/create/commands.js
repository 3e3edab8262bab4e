// The form for a new table or tournament, drawn from options.js.

import { NAME, onSubmit, refuse } from '../dialogs/forms.js';
import { openDialog } from '../dialogs/state.js';
import { FORMAT, PRACTICE, PRESETS, RULES, SETTINGS } from '../options.js';
import {
  chosenPreset,
  chosenRules,
  chosenValue,
  drawField,
  followChoice,
  offerPresets,
  valuesOf,
} from '../rules/fields.js';
import { isMoot, isPreset, isSideBet, WHAT_IS_RANKED } from '../rules/words.js';
import { byId, el, fieldOf, formById } from '../ui/dom.js';
import { asName, capitalised } from '../ui/format.js';

/** @import { Table } from '../../model.js' */
/** @import { App, Commands } from '../../state.js' */
/** @import { Option, Value } from '../options.js' */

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

/** @param {HTMLFormElement} form */
const kindOf = (form) => KINDS[form.dataset.kind === 'tournament' ? 'tournament' : 'table'];

/** @param {HTMLFormElement} form @param {EventTarget | null} changed */
function showConsequences(form, changed = fieldOf(form, 'preset')) {
  const kind = kindOf(form);
  followChoice(form, kind.rules, changed);
  byId('about-preset').textContent = chosenPreset(form).help;
  const options = [...kind.rules, ...kind.settings, ...kind.practice];
  const entries = options.map((option) => [option.key, chosenValue(form, option) ?? option.default ?? '']);
  const chosen = { betting: true, ...Object.fromEntries(entries) };
  const limits = SETTINGS.filter(({ key }) => key.endsWith('_bet'));
  for (const option of options) {
    fieldOf(form, option.key).disabled = isMoot(option, chosen) || (limits.includes(option) && !chosen.betting);
  }
  // A club's is for its members alone already.
  fieldOf(form, 'private').disabled = Boolean(fieldOf(form, 'club').value);
  const usual =
    chosen.betting &&
    isPreset(chosenRules(form, kind.rules)) &&
    limits.every(({ key, default: at }) => chosen[key] === at);
  const ranked = !Object.keys(valuesOf(form, kind.practice)).length && (usual || kind === KINDS.tournament);
  byId('will-rank').textContent = ranked ? 'It will be ranked.' : 'It will not be ranked.';
}

/** @param {App} app @param {HTMLFormElement} form */
async function create({ store, session }, form) {
  const kind = kindOf(form);
  const [lowest, highest] = [fieldOf(form, 'min_bet'), fieldOf(form, 'max_bet')];
  const [min, max] = [lowest, highest].map(({ value, placeholder }) => Number(value || placeholder));
  if (!lowest.disabled && min > max) return refuse(store, lowest, `must not be more than the highest bet, ${max}`);
  const { cards, eliminate, advance, raise, ...settings } = valuesOf(form, [...kind.settings, ...kind.practice]);
  const name = asName(fieldOf(form, 'table').value) || null;
  const everyone = 'everyone' in form.dataset;
  if (everyone) await session.takeBackBet();
  const shared = {
    ...(everyone ? { everyone } : { preset: chosenPreset(form).name, rules: chosenRules(form, kind.rules) }),
    club: fieldOf(form, 'club').value || null,
    cards: items(cards),
    ...settings,
  };
  // Left alone, the number who go on shrinks to fit a table of two.
  const chosen = advance !== FORMAT.find(({ key }) => key === 'advance')?.default && { advance: Number(advance) };
  const reply = await session.ask(
    kind === KINDS.table
      ? { type: 'create', table: name, ...shared }
      : {
          type: 'tournament',
          name,
          eliminate: items(eliminate)?.map(Number),
          raise: raises(raise),
          ...(advance && chosen),
          ...shared,
        },
  );
  if (reply.type === 'error') return;
  form.reset();
  showConsequences(form);
}

/** @param {Value | undefined} list */
const items = (list) => (list ? String(list).match(/[^\s,]+/g) : null);

/** @param {Value | undefined} list as in `5:25, 10:50` */
const raises = (list) =>
  [...String(list ?? '').matchAll(/(\d+)\s*:\s*(\d+)/g)].map(([, round, chips]) => ({
    round: Number(round),
    min_bet: Number(chips),
  }));

/** Offers the player's clubs. A table that comes along brings its own club, rules and privacy. @param {HTMLFormElement} form @param {string[]} clubs @param {string} club @param {Table | null} from */
function drawCompany(form, clubs, club, from) {
  const choices = clubs.map((name) => el('option', { value: name }, `Members of ${name}`));
  fieldOf(form, 'club').replaceChildren(el('option', { value: '' }, 'Anyone'), ...choices);
  fieldOf(form, 'club').value = club;
  byId('for-club').hidden = !clubs.length || Boolean(from?.club);
  byId('for-everyone').hidden = !from;
  form.toggleAttribute('data-everyone', Boolean(from));
  for (const part of form.querySelectorAll('[data-rules]')) part.toggleAttribute('hidden', Boolean(from));
  if (from) fieldOf(form, 'private').checked = from.settings.private;
  showConsequences(form, null);
}

/** @param {HTMLFormElement} form @param {keyof typeof KINDS} noun */
function drawForm(form, noun) {
  form.dataset.kind = noun;
  const { presets, rules, settings, practice, aboutRanked, aboutPractice } = KINDS[noun];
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
  showConsequences(form);
}

/** @param {App} app @returns {Commands} */
export function createCommands(app) {
  const form = formById('create-form');
  Object.assign(fieldOf(form, 'table'), NAME);
  form.addEventListener('input', ({ target }) => showConsequences(form, target));
  onSubmit(app.store, form, () => create(app, form));
  /** @param {keyof typeof KINDS} noun @param {string} club @param {Table | null} from */
  function open(noun, club, from = null) {
    if (form.dataset.kind !== noun) drawForm(form, noun);
    drawCompany(form, app.store.state.clubs, club, from);
    app.store.update(openDialog, { kind: 'create' });
  }
  return {
    create: (club) => open('table', club),
    createTournament: (club) => open('tournament', club),
    takeEveryone() {
      const { table } = app.store.state.live;
      open('tournament', table?.club ?? '', table);
    },
  };
}
