// The reason for a play: the server's sentences, and its chances drawn.

import { dialogOf } from '../dialogs/view.js';
import { myTurn } from '../picture/queries.js';
import { inlineCards } from '../ui/cards.js';
import { el } from '../ui/dom.js';
import { actionName, capitalised, percent, signed, tone } from '../ui/format.js';
import { note, sheet, tab } from '../ui/parts.js';
import { drawRecord } from './chart.js';
import { cellName, drawBar } from './parts.js';

/** @import { State } from '../../state.js' */
/** @import { Action, Request, Why } from '../../wire.js' */
/** @import { Child } from '../ui/dom.js' */

const ENDINGS = ['17', '18', '19', '20', '21', '22', 'blackjack', 'bust'];
/** @type {Record<string, string>} */
const ENDING_LABELS = { blackjack: 'Black\u00adjack', bust: 'Bust' };

/** @param {Why} why @param {Request | null} request @param {State} state */
export function whySheet(why, request, state) {
  const cell = request?.type === 'odds' && request.cell;
  if (cell)
    return sheet(capitalised(cellName(cell)), drawRecord(dialogOf(state, 'chart')?.reply, cell), ...drawWhy(why));
  // The next question may be on the felt by now.
  const { cards, upcard } = (why.taken && state.picture.drill?.last?.question) || {};
  const hand = cards && upcard && el('p', {}, inlineCards(cards), ' against ', inlineCards([upcard]));
  const { table, twentyone } = state.picture;
  const deciding = table ? myTurn(table) : twentyone && !twentyone.rank;
  const tabs = [
    tab('This decision', { type: 'why' }, !why.taken),
    tab('Your last one', { type: 'why', last: true }, Boolean(why.taken)),
  ];
  return sheet('Why', deciding && request?.type !== 'odds' && el('div.tabs', {}, tabs), hand, ...drawWhy(why));
}

/** @param {Why} why @returns {Child[]} */
export function drawWhy(why) {
  const { best, taken, close, text, bust, dealer, values, doubled } = why;
  const solo = !Object.keys(dealer).length;
  const chose = taken && (taken === best ? ', as you did' : `. You chose to ${actionName(taken, doubled)}`);
  return [
    el(
      'p.best',
      {},
      'Best is to ',
      el('b', {}, actionName(best, doubled)),
      chose,
      '.',
      close && ' It is too close to matter.',
    ),
    el('p', { 'data-key': 'reason' }, text),
    drawChoices(why, solo),
    'hit' in values &&
      el('div.risk', {}, el('h3', {}, 'A hit busts'), drawBar([bust, 'bad']), el('b', {}, percent(bust))),
    !solo && [el('h3', {}, 'How the dealer ends'), drawEndings(dealer)],
  ];
}

/** @param {Why} why @param {boolean} solo whether this is Twenty-One */
function drawChoices({ values, chances, doubled }, solo) {
  const ranked = /** @type {[Action, number][]} */ (Object.entries(values)).sort((a, b) => b[1] - a[1]);
  const rows = ranked.map(([action, value]) => {
    const odds = chances[action];
    const worth = solo ? signed(value, 2) : signed(100 * value);
    return el(
      'li',
      { 'data-key': action },
      el(
        'p',
        {},
        el('b', {}, capitalised(actionName(action, doubled))),
        el('b.end', { 'data-tone': tone(value) }, worth),
      ),
      odds && drawBar([odds.win, 'good'], [odds.push, 'even'], [odds.lose, 'bad']),
      odds &&
        el(
          'p.shares',
          {},
          el('span', { 'data-tone': 'good' }, `Win ${percent(odds.win)}`),
          el('span', {}, `Push ${percent(odds.push)}`),
          el('span', { 'data-tone': 'bad' }, `Lose ${percent(odds.lose)}`),
        ),
    );
  });
  const unit = note(solo ? 'Points this round, on average' : 'Chips for each 100 bet');
  return [el('div.titled', {}, el('h3', {}, 'Your choices'), unit), el('ul.entries.choices', {}, rows)];
}

/** @param {Why['dealer']} dealer */
function drawEndings(dealer) {
  const tallest = Math.max(...Object.values(dealer));
  const columns = ENDINGS.filter((end) => !['22', 'blackjack'].includes(end) || dealer[end] > 0).map((end) =>
    el(
      'div',
      { 'data-key': end },
      el('dt', {}, ENDING_LABELS[end] ?? end),
      el('dd', {}, percent(dealer[end]), drawColumn(dealer[end] / tallest, end === 'bust' ? 'good' : 'even')),
    ),
  );
  return el('dl.endings', {}, columns);
}

/** @param {number} share @param {string} fill */
function drawColumn(share, fill) {
  const column = drawBar([1, fill]);
  column.firstElementChild?.setAttribute('transform', `translate(0 ${1 - share}) scale(1 ${share})`);
  return column;
}
