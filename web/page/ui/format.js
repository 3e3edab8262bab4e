// Numbers, cards and actions as people read them.

/** @import { Action, Outcome } from '../../wire.js' */

export const CARDS_IN_DECK = 52;

/** @param {{pip_tens: boolean}} rules */
export const deckSize = (rules) => (rules.pip_tens ? CARDS_IN_DECK : 48);

/** @type {Record<Action, {label: string, key: string}>} */
export const ACTIONS = {
  hit: { label: 'Hit', key: 'H' },
  stand: { label: 'Stand', key: 'S' },
  double: { label: 'Double', key: 'D' },
  split: { label: 'Split', key: 'P' },
  surrender: { label: 'Surrender', key: 'R' },
  insure: { label: 'Insure', key: 'Y' },
  decline: { label: 'Decline', key: 'N' },
};

/** @type {Record<Outcome, string>} */
export const OUTCOMES = {
  blackjack: 'Blackjack',
  win: 'Win',
  push: 'Push',
  lose: 'Lose',
  bust: 'Bust',
  surrender: 'Surrender',
  insurance: 'Insurance',
};

/** @type {Record<string, string>} */
export const SUITS = { s: 'spades', h: 'hearts', d: 'diamonds', c: 'clubs' };

/** @type {Record<string, string>} */
const RANKS = { A: 'ace', T: '10', J: 'jack', Q: 'queen', K: 'king' };

/** @param {string} card */
export const rankName = (card) => RANKS[card[0]] ?? card[0];

/** @param {string} card */
export const cardName = (card) => `${rankName(card)} of ${SUITS[card[1]]}`;

/** @param {{total: number, soft?: boolean}} hand */
export const total = ({ total, soft }) => (soft && total < 21 ? `soft ${total}` : `${total}`);

/** @param {number} value @param {number} digits the most decimals */
export const amount = (value, digits = 1) =>
  value.toLocaleString('en', { maximumFractionDigits: digits, signDisplay: 'negative' }).replace('-', '−');

/** @param {number} value @param {number} digits the most decimals */
export const signed = (value, digits = 1) =>
  value.toLocaleString('en', { maximumFractionDigits: digits, signDisplay: 'exceptZero' }).replace('-', '−');

/** Only a certainty is 0% or 100%. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(100 * chance);
  if (rounded === 0 && chance > 1e-9) return '<1%';
  return rounded === 100 && chance < 1 - 1e-9 ? '>99%' : `${rounded}%`;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${amount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string[]} items @param {'conjunction' | 'disjunction'} type */
export const listed = (items, type = 'conjunction') => new Intl.ListFormat('en-GB', { type }).format(items);

/** @param {number} net */
export const tone = (net) => (net > 0 ? 'good' : net < 0 ? 'bad' : 'even');

/** @param {Outcome} outcome */
export const outcomeTone = (outcome) =>
  outcome === 'push' ? 'even' : ['win', 'blackjack'].includes(outcome) ? 'good' : 'bad';

/** The whole seconds left, if a clock is running. @param {number | null | undefined} deadline */
export const secondsTo = (deadline) =>
  deadline ? Math.max(0, Math.ceil((deadline - performance.now()) / 1000)) : null;

/** A wait, as exactly as it is worth knowing. @param {number} seconds */
export function duration(seconds) {
  if (seconds < 100) return counted(Math.ceil(seconds), 'second');
  if (seconds < 6000) return counted(Math.round(seconds / 60), 'minute');
  const hours = Math.round(seconds / 3600);
  return hours < 48 ? counted(hours, 'hour') : counted(Math.round(hours / 24), 'day');
}

/** @param {number} time seconds since 1970 */
export const when = (time) =>
  new Date(time * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** @type {Record<string, string>} */
const ENDINGS = { one: 'st', two: 'nd', few: 'rd', other: 'th' };

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[new Intl.PluralRules('en', { type: 'ordinal' }).select(place)]}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Whether the server gave this name out. @param {string} name */
export const isGuestName = (name) => /^guest-\d+$/.test(name);

/** A name has no spaces, so "Friday night" is Friday-night. @param {string} text */
export const asName = (text) => text.trim().replace(/\s+/g, '-');

/** Unlike most of `crypto`, what this uses is there on plain HTTP too. */
export const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** What is unusual about the stake on a hand. @param {{free_hand?: boolean, doubled?: boolean}} asked */
export const standing = ({ free_hand: free, doubled }) =>
  doubled ? ', after a double' : free ? ', on a free hand' : '';

/** After a double, a surrender is a rescue. @param {string} action @param {boolean | undefined} doubled */
export const actionName = (action, doubled) => (doubled && action === 'surrender' ? 'rescue' : action);
