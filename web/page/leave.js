// Leaving for the lobby, which asks first when it would cost something.

import { button } from './dom.js';
import { amount, counted } from './format.js';
import { mySeats, TWENTYONE_ROUNDS } from './picture.js';
import { confirm } from './sheet.js';

/** @import { Table, TwentyOne } from '../model.js' */
/** @import { Session } from './session.js' */

const BUST_COST = 21;

/** @param {Session} session */
export async function leave(session) {
  const { tournament } = session.picture;
  if (tournament) {
    if (tournament.state === 'entering' || !tournament.entered || tournament.out)
      return void session.ask({ type: 'leave' });
    return askFirst('Leave the tournament?', 'You will bet the minimum and stand, until you come back to your chips.');
  }
  const hasBet = (/** @type {Table | null} */ table) =>
    Boolean(table && mySeats(table).some(({ bet }) => bet !== null));
  // A bet that has not been dealt to can simply be taken back.
  if (hasBet(session.picture.table) && session.picture.table?.phase === 'betting') {
    await session.ask({ type: 'pass' }, { quiet: true });
  }
  const { table, twentyone } = session.picture;
  if (table && hasBet(table)) return askFirst('Leave during the hand?', handCost(table));
  if (!twentyone || twentyone.rank) return void session.ask({ type: 'leave' });
  if (twentyone.round === 1 && twentyone.cards.length <= 2) return void session.ask({ type: 'cancel' });
  askFirst('Leave this game?', gameCost(twentyone));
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
const askFirst = (question, cost) =>
  confirm(question, cost, 'Keep playing', button('Leave anyway', { type: 'leave' }, { look: 'danger' }));
