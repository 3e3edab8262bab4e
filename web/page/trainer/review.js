// The coach's review: the mistakes, and how much of the result was luck.

import { inlineCards } from '../ui/cards.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, duration, listed, signed, tone, total } from '../ui/format.js';
import { figures, note, sheet, tab } from '../ui/parts.js';
import { LEVELS } from './coach.js';
import { trainerTabs } from './parts.js';

/** @import { BetMistake, Mistake, Review, TwentyOneReview } from '../../wire.js' */

/** @param {Review} review @param {boolean} paged whether there are later rounds */
export function reviewSheet(review, paged) {
  const { twentyone, practice, next, others } = review;
  const kinds = [false, true].map((lent) =>
    tab(lent ? 'Lent chips' : 'Your chips', { type: 'review', practice: lent }, lent === practice),
  );
  const pages = [
    button('Earlier rounds', { type: 'review', practice, before: next }, { disabled: next === null }),
    button('Latest', { type: 'review', practice }, { disabled: !paged }),
  ];
  const none = others ? 'No rounds with these chips.' : 'Play a round first. The coach then grades each decision.';
  return sheet(
    'Review',
    trainerTabs('Review'),
    others && el('div.tabs', { 'data-key': 'kinds' }, kinds),
    (paged || next !== null) && el('div.row', {}, pages),
    review.rounds > 0 && [
      el('h3', {}, 'Blackjack'),
      note(coverage(review, paged)),
      ...drawGraded(review, [
        ['Best play', signed(review.expected, 2)],
        ['Your result', signed(review.net), tone(review.net)],
      ]),
    ],
    review.bets.length > 0 && [el('h3', {}, 'Bets off your plan'), el('ol.entries', {}, review.bets.map(drawBet))],
    !review.rounds && (others || !twentyone) && note(none),
    twentyone && [
      el('h3', {}, 'Your last game of Twenty-One'),
      ...drawGraded(twentyone, [
        ['Par', amount(twentyone.par)],
        ['Your score', amount(twentyone.score)],
      ]),
    ],
  );
}

/** @param {Review} review @param {boolean} paged */
function coverage({ rounds, practice, tables, seconds_ago: ago, level }, paged) {
  const which = paged ? counted(rounds, 'earlier round') : `Your last ${rounds > 1 ? `${rounds} rounds` : 'round'}`;
  const since = ago && ago >= 60 ? `, from ${duration(ago)} ago` : '';
  const chips = practice ? 'lent chips' : 'your own chips';
  return `${which} with ${chips}, at ${listed(tables)}${since}. Judged by ${LEVELS[level].standard}.`;
}

/**
 * @param {Review | TwentyOneReview} graded
 * @param {Parameters<typeof figures>[0]} ends where best play and the player ended
 */
function drawGraded({ rounds, decisions, mistakes, cost, luck }, [expected, actual]) {
  const verdict = mistakes.length ? counted(mistakes.length, 'mistake') : 'no mistakes';
  const entries = mistakes.map(drawMistake);
  return [
    el('p', {}, `${counted(rounds, 'round')}, ${counted(decisions, 'decision')}, ${verdict}.`),
    figures([expected, ['Mistakes', signed(-cost, 2), tone(-cost)], ['Luck', signed(luck, 2), tone(luck)], actual]),
    mistakes.length > 0 && el('ol.entries', {}, entries),
  ];
}

/** @param {BetMistake} mistake */
const drawBet = ({ table, round, text }) => el('li', {}, note(`${table}, round ${round}`), el('p', {}, text));

/** @param {Mistake} mistake */
function drawMistake(mistake) {
  const { table, round, cards, upcard, action, better, cost, cost_in_bets: bets } = mistake;
  const price = !cost && bets ? `${amount(bets, 2)} bets` : `${amount(cost, 2)} ${upcard ? 'chips' : 'points'}`;
  return el(
    'li',
    {},
    el(
      'p',
      {},
      el('span.note', {}, table ? `${table}, round ${round}` : `Round ${round}`),
      inlineCards(cards),
      total(mistake),
      upcard && ' against ',
      upcard && inlineCards([upcard]),
    ),
    el(
      'p',
      {},
      el('span', {}, `You chose to ${action}. Better: `, el('b', {}, better), '.'),
      el('span.end', { 'data-tone': 'bad' }, `Cost ${price}`),
    ),
  );
}
