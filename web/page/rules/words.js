// A table's rules and settings in words. What each is called comes from options.js.

import { PRESETS, RULES } from '../options.js';
import { amount, capitalised } from '../ui/format.js';

/** @import { Rules } from '../../wire.js' */
/** @import { Option, Preset, Value } from '../options.js' */

/** @typedef {Record<string, Value>} Values */

/** @param {Option} rule */
export const isSideBet = ({ key }) => key.startsWith('side_');

/** Whether other choices leave an option with nothing to decide. @param {Option} option @param {Values} values */
export const isMoot = (option, values) =>
  Object.entries(option.moot_when).some(([key, value]) => values[key] === value);

/** @param {Option} option @param {Value} value */
export const spell = ({ choices }, value) =>
  choices.find((choice) => choice.value === value)?.label ??
  (typeof value === 'string' ? value : amount(Number(value), 3));

/** @param {Option} option @param {Value} value */
function phrase({ label, choices, number }, value) {
  const chosen = choices.find((choice) => choice.value === value)?.phrase;
  // A pay table of the maker's own is none of the choices.
  if (chosen === undefined && !number) return `${label.toLowerCase()} ${value}`;
  return chosen ?? (value === number?.min ? number.min_phrase : (number?.phrase.replace('{}', String(value)) ?? ''));
}

/** Reads rules as they are typed: `casino decks=2`. @param {string} game @returns {Values} */
export function readRules(game) {
  const [name, ...changes] = game.split(' ');
  const entries = changes.map((change) => {
    const [key, typed] = change.split('=');
    const choice = RULES.find((rule) => rule.key === key)?.choices.find(({ value }) => String(value) === typed);
    return [key, choice?.value ?? (typed.includes('-') ? typed : Number(typed))];
  });
  const changed = Object.fromEntries(entries);
  const rules = { ...PRESETS.find((preset) => preset.name === name)?.rules, ...changed };
  // A spelling leaves out the kind of surrender where it follows from the peek.
  return { ...rules, early_surrender: changed.early_surrender ?? (rules.surrender && !rules.peek ? 'any' : 'none') };
}

/** The rules in words, less those that are moot or go without saying. @param {Rules | Values} rules @param {Option[]} wanted */
function phrases(rules, wanted = RULES) {
  /** @type {Values} */
  const values = { ...rules };
  return wanted.flatMap((rule) => (!isMoot(rule, values) && phrase(rule, values[rule.key])) || []);
}

/** How many of the rules that matter differ. @param {Rules | Values} rules @param {Preset} preset */
function distance(rules, preset) {
  /** @type {Values} */
  const values = { ...rules };
  return RULES.filter((rule) => values[rule.key] !== preset.rules[rule.key] && !isMoot(rule, values)).length;
}

/** @param {Rules | Values} rules */
const nearestPreset = (rules) =>
  PRESETS.reduce((nearest, preset) => (distance(rules, preset) < distance(rules, nearest) ? preset : nearest));

/** Whether these are some preset's rules, however they were arrived at. @param {Values} rules */
export const isPreset = (rules) => distance(rules, nearestPreset(rules)) === 0;

/** The nearest preset, and how the rules differ from it. @param {Rules | Values} rules */
export function describeGame(rules) {
  const preset = nearestPreset(rules);
  const usual = phrases(preset.rules);
  const changes = phrases(rules).filter((each) => !usual.includes(each));
  return { label: preset.label, changes: capitalised(changes.join(', ')) };
}

/** @param {Rules | Values} rules */
export function gameName(rules) {
  const { label, changes } = describeGame(rules);
  return changes ? `${label} · ${changes}` : label;
}

/** The fields that name these rules in a request. Every rule is given, so that none is left to follow from another. @param {Rules | Values} rules */
export const asRequest = (rules) => ({
  preset: nearestPreset(rules).name,
  rules: /** @type {Values} */ ({ ...rules }),
});

/** What a casino prints on the felt. @param {Rules} rules */
export function feltPrint(rules) {
  const { blackjack_pays: pays, soft17, insurance } = rules;
  const printed = RULES.filter((rule) => rule.on_felt);
  const usual = phrases(PRESETS[0].rules, printed);
  return {
    headline: pays === 'none' ? 'Highest hand wins' : `Blackjack pays ${pays.replace(':', ' to ')}`,
    terms: `Dealer ${soft17 === 'hit' ? 'hits' : 'stands on'} soft 17${insurance ? ' · Insurance pays 2 to 1' : ''}`,
    unusual: phrases(rules, printed)
      .filter((each) => !usual.includes(each))
      .map(capitalised)
      .join(' · '),
  };
}

export const WHAT_IS_RANKED =
  'Ranked tables are the host’s own, and those that play an unchanged game for chips at the usual bet limits.';
