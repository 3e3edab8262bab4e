// The names of the rules and settings, for the new table's form and for showing a table's own.

/** @import { Rules, Settings } from '../wire.js' */

const SWITCH = [true, false];

/** @type {Record<keyof Rules, {label: string, choices?: (string | number | boolean)[]}>} */
export const RULES = {
  decks: { label: 'Decks', choices: [1, 2, 3, 4, 5, 6, 7, 8] },
  soft17: { label: 'Dealer on soft 17', choices: ['hit', 'stand'] },
  blackjack_pays: { label: 'Blackjack pays', choices: ['3:2', '6:5', '1:1', 'none'] },
  double: { label: 'Double on', choices: ['any', '9-11', '10-11', 'none'] },
  double_after_split: { label: 'Double after a split', choices: SWITCH },
  split_hands: { label: 'Most hands by splitting', choices: [1, 2, 3, 4] },
  resplit_aces: { label: 'Split aces again', choices: SWITCH },
  hit_split_aces: { label: 'Hit split aces', choices: SWITCH },
  surrender: { label: 'Surrender', choices: SWITCH },
  insurance: { label: 'Insurance', choices: SWITCH },
  peek: { label: 'Dealer peeks', choices: SWITCH },
  penetration: { label: 'Shuffle after (% dealt)' },
  betting: { label: 'Betting', choices: SWITCH },
};

/** @type {Record<keyof Settings, string>} */
export const SETTINGS = {
  min_bet: 'Lowest bet',
  max_bet: 'Highest bet',
  seats: 'Seats',
  turn_seconds: 'Seconds a turn',
  bet_seconds: 'Seconds to bet',
  private: 'Private',
  hints: 'Hints',
};

/** @param {string | number | boolean} value */
export const spell = (value) => (typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value));

/** What a casino prints on the felt. @param {Rules} rules */
export function feltPrint({ blackjack_pays: pays, soft17, insurance }) {
  return {
    headline: pays === 'none' ? 'Highest hand wins' : `Blackjack pays ${pays.replace(':', ' to ')}`,
    terms: `Dealer ${soft17 === 'hit' ? 'hits' : 'stands on'} soft 17${insurance ? ' · Insurance pays 2 to 1' : ''}`,
  };
}
