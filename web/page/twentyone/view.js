// Twenty-One: the hand, the score and the rounds so far.

import { drawFan, inlineCards } from '../ui/cards.js';
import { button, el } from '../ui/dom.js';
import { amount, signed } from '../ui/format.js';

/** @import { TwentyOne } from '../../model.js' */

/** @param {TwentyOne} game */
export function drawTwentyOne(game) {
  const title = el(
    'div.title',
    {},
    el('h1', {}, 'Twenty-One'),
    el('small', {}, game.rank ? 'Game over' : `Round ${game.round}`),
  );
  const score = el('p.score', {}, el('small', {}, game.rank ? 'Final score ' : 'Score '), amount(game.score));
  return [
    el('div.heading', {}, title, button('Leave', 'leave')),
    el('div.felt.solo', {}, score, game.rank ? el('p.rank', {}, game.rank) : drawHand(game), drawScorecard(game)),
  ];
}

/** @param {TwentyOne} game */
function drawHand({ round, cards, total, bust }) {
  const caption = el('div.caption', {}, el('span.total', { 'data-bust': bust }, bust ? `${total} Bust` : `${total}`));
  return el('section.hand', { 'aria-label': 'Your hand', 'data-key': round }, drawFan(cards), caption);
}

/** @param {TwentyOne} game */
function drawScorecard({ played, rank }) {
  if (!played.length) {
    return !rank && el('p.terms', {}, 'Five rounds. Standing costs what you are short of 21. Going bust costs 21.');
  }
  const rows = played.map(({ round, cards, total, bust, cost }) =>
    el(
      'tr',
      {},
      el('th', { scope: 'row' }, `Round ${round}`),
      el('td', {}, inlineCards(cards)),
      el('td.number', {}, bust ? 'Bust' : `${total}`),
      el('td.number', {}, signed(-cost)),
    ),
  );
  return el('table.scorecard', { 'aria-label': 'Finished rounds' }, el('tbody', {}, rows));
}
