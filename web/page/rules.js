// A table's rules and settings in words. What each is called comes from options.js.

import { amount, capitalised } from './format.js';
import { PRACTICE, PRESETS, RULES, SETTINGS } from './options.js';

/** @import { Rules } from '../wire.js' */
/** @import { Option, Value } from './options.js' */
/** @typedef {Record<string, Value>} Values */

export const OPTIONS = [...RULES, ...SETTINGS, ...PRACTICE];

/** Whether other choices leave an option with nothing to decide. @param {Option} option @param {Values} values */
export const isMoot = (option, values) =>
  Object.entries(option.moot_when).some(([key, value]) => values[key] === value);

/** @param {Option} option @param {Value} value */
export const spell = ({ choices }, value) =>
  choices.find((choice) => choice.value === value)?.label ?? amount(Number(value), 3);

/** @param {Option} option @param {Value} value */
function phrase({ choices, number }, value) {
  const chosen = choices.find((choice) => choice.value === value)?.phrase;
  return chosen ?? (value === number?.min ? number.min_phrase : (number?.phrase.replace('{}', String(value)) ?? ''));
}

/** Reads rules as they are typed: `casino decks=2`. @param {string} game @returns {Values} */
export function readRules(game) {
  const [name, ...changes] = game.split(' ');
  const entries = changes.map((change) => {
    const [key, typed] = change.split('=');
    const choice = RULES.find((rule) => rule.key === key)?.choices.find(({ value }) => String(value) === typed);
    return [key, choice?.value ?? Number(typed)];
  });
  return { ...PRESETS.find((preset) => preset.name === name)?.rules, ...Object.fromEntries(entries) };
}

/** @param {Rules | Values} rules */
function nearestPreset(rules) {
  /** @type {Values} */
  const values = { ...rules };
  return PRESETS.map((preset) => ({
    preset,
    values,
    changed: RULES.filter((rule) => values[rule.key] !== preset.rules[rule.key] && !isMoot(rule, values)),
  })).sort((a, b) => a.changed.length - b.changed.length)[0];
}

/** The nearest preset, and how the rules differ from it. @param {Rules | Values} rules */
export function describeGame(rules) {
  const { preset, values, changed } = nearestPreset(rules);
  return {
    label: preset.label,
    changes: capitalised(changed.map((rule) => phrase(rule, values[rule.key])).join(', ')),
  };
}

/** @param {Rules | Values} rules */
export function gameName(rules) {
  const { label, changes } = describeGame(rules);
  return changes ? `${label} · ${changes}` : label;
}

/** The fields that name these rules in a request. @param {Rules | Values} rules */
export function asRequest(rules) {
  const { preset, values } = nearestPreset(rules);
  const changes = RULES.filter(({ key }) => values[key] !== preset.rules[key]).map(({ key }) => [key, values[key]]);
  return { preset: preset.name, rules: /** @type {Values} */ (Object.fromEntries(changes)) };
}

/** What a casino prints on the felt. @param {Rules} rules */
export function feltPrint({ blackjack_pays: pays, soft17, insurance }) {
  return {
    headline: pays === 'none' ? 'Highest hand wins' : `Blackjack pays ${pays.replace(':', ' to ')}`,
    terms: `Dealer ${soft17 === 'hit' ? 'hits' : 'stands on'} soft 17${insurance ? ' · Insurance pays 2 to 1' : ''}`,
  };
}

export const WHAT_IS_RANKED =
  'Ranked tables are the host’s own, and those that play an unchanged game for chips at the usual bet limits.';
