// The coach's review: the mistakes, and how much of the result was luck.

import { inlineCards } from './cards.js';
import { el } from './dom.js';
import { amount, counted, signed, tone, total } from './format.js';
import { figures, note, showSheet } from './sheet.js';

/** @import { Messages } from '../model.js' */
/** @import { Mistake, Review, TwentyOneReview } from '../wire.js' */

/** @param {Messages['review']} review */
export function showReview(review) {
  const { twentyone } = review;
  showSheet(
    'Review',
    review.rounds > 0 &&
      drawGraded('Blackjack', review, [
        ['Best play', signed(review.expected, 2)],
        ['Your result', signed(review.net), tone(review.net)],
      ]),
    twentyone &&
      drawGraded('Twenty-One', twentyone, [
        ['Par', amount(twentyone.par)],
        ['Your score', amount(twentyone.score)],
      ]),
    !review.rounds && !twentyone && note('Play a round first. The coach then grades each of your decisions.'),
  );
}

/** @param {string} game @param {Review | TwentyOneReview} graded @param {Parameters<typeof figures>[0]} ends where best play and the player ended */
function drawGraded(game, { rounds, decisions, mistakes, cost, luck }, [expected, actual]) {
  const verdict = mistakes.length ? counted(mistakes.length, 'mistake') : 'no mistakes';
  return [
    el('h3', {}, game),
    el('p', {}, `${counted(rounds, 'round')}, ${counted(decisions, 'decision')}, ${verdict}.`),
    figures([expected, ['Mistakes', signed(-cost, 2), tone(-cost)], ['Luck', signed(luck, 2), tone(luck)], actual]),
    mistakes.length > 0 && el('ol.entries', {}, mistakes.map(drawMistake)),
  ];
}

/** @param {Mistake} mistake */
function drawMistake(mistake) {
  const { round, cards, upcard, action, better, cost, cost_in_bets: bets } = mistake;
  const price = !cost && bets ? `${amount(bets, 2)} bets` : `${amount(cost, 2)} ${upcard ? 'chips' : 'points'}`;
  return el(
    'li',
    {},
    el(
      'p',
      {},
      el('span.note', {}, `Round ${round}`),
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
