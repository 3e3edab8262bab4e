// What a request would cost by taking the player from where they are.

import { TWENTYONE_ROUNDS } from '../picture/fold.js';
import { hasBet, isPlayingTournament, mySeats } from '../picture/queries.js';
import { typeOf } from '../talk/typed.js';
import { amount, counted } from '../ui/format.js';

/** @import { Picture, Table, TwentyOne } from '../../model.js' */
/** @import { Confirmation } from '../../state.js' */
/** @import { Request } from '../../wire.js' */

const BUST_COST = 21;

/** The requests that end a game of Twenty-One. With a bet down at a table, the server refuses all but `leave`. */
const DEPARTURES = [
  'leave',
  'join',
  'watch',
  'wait',
  'create',
  'tournament',
  'twentyone',
  'drill',
  'exam',
  'login',
  'logout',
  'resume',
  'delete_account',
  'delete',
  'play',
  'learn',
  'quit',
];

/** @param {TwentyOne} game */
const isUnplayed = ({ round, cards, rank }) => !rank && round === 1 && cards.length <= 2;

/** What to ask first, or nothing if it is free. @param {Request} request @param {Picture} picture @returns {Confirmation | null} */
export function forfeitBy(request, picture) {
  const { table, tournament, twentyone } = picture;
  const type = typeOf(request);
  /** @param {string} question @param {string} cost */
  const asking = (question, cost) => ({ question, cost, no: 'Keep playing', yes: 'Leave anyway' });
  if (twentyone) {
    const free = twentyone.rank || isUnplayed(twentyone) || !DEPARTURES.includes(type);
    return free ? null : asking('Leave this game?', gameCost(twentyone));
  }
  if (type === 'withdraw' && isPlayingTournament(picture)) {
    const cost = 'You are placed below everyone who is still in, and cannot come back.';
    return { ...asking('Withdraw from the tournament?', cost), yes: 'Withdraw for good' };
  }
  if (type !== 'leave') return null;
  if (!tournament) return table && hasBet(table) ? asking('Leave during the hand?', handCost(table)) : null;
  if (!isPlayingTournament(picture)) return null;
  const alone = 'If nobody else is here, it plays to its end at once.';
  const forGood = 'To give up for good, press Withdraw under Table.';
  return asking(
    'Leave the tournament?',
    `You will bet the minimum and stand, until you come back. ${alone} ${forGood}`,
  );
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
