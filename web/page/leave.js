// Leaving for the lobby, which asks first when it would cost something.

import { button, el } from './dom.js';
import { amount, counted } from './format.js';
import { mySeats, TWENTYONE_ROUNDS } from './picture.js';
import { showSheet } from './sheet.js';

/** @import { Table, TwentyOne } from '../model.js' */
/** @import { Session } from './session.js' */

const BUST_COST = 21;

/** @param {Session} session */
export async function leave(session) {
  const hasBet = (/** @type {Table | null} */ table) =>
    Boolean(table && mySeats(table).some(({ bet }) => bet !== null));
  // A bet that has not been dealt to can simply be taken back.
  if (hasBet(session.picture.table) && session.picture.table?.phase === 'betting') {
    await session.ask({ type: 'pass' }, { quiet: true });
  }
  const { table, twentyone } = session.picture;
  if (table && hasBet(table)) return confirm('Leave during the hand?', handCost(table));
  if (!twentyone || twentyone.rank) return void session.ask({ type: 'leave' });
  if (twentyone.round === 1 && twentyone.cards.length <= 2) return void session.ask({ type: 'cancel' });
  confirm('Leave this game?', gameCost(twentyone));
}

/** @param {Table} table */
function handCost(table) {
  const stake = mySeats(table)
    .flatMap(({ hands }) => hands)
    .reduce((sum, hand) => sum + hand.stake, 0);
  const riding = stake ? ` Your stake of ${amount(stake)} stays in play, and is won or lost when the round ends.` : '';
  return `You will stand on the cards that you have.${riding}`;
}

/** @param {TwentyOne} game */
function gameCost({ round, score }) {
  const left = TWENTYONE_ROUNDS - round + 1;
  const busts = `${counted(left, 'unfinished round')} will count as bust, at ${BUST_COST} points each`;
  return `Your ${busts}, for a final score of ${amount(score - BUST_COST * left)}.`;
}

/** @param {string} question @param {string} cost */
function confirm(question, cost) {
  const stay = button('Keep playing', 'close', { look: 'primary' });
  showSheet(
    question,
    el('p', {}, cost),
    el('div.row.wrapping', {}, stay, button('Leave anyway', { type: 'leave' }, { look: 'danger' })),
  );
}
