// Drawn cards and chips. The suits and court figures are symbols in index.html.

import { el, spoken, svg } from './dom.js';
import { amount, cardName, SUITS } from './format.js';

/** @typedef {[x: number, y: number]} Point */

/** @param {number[]} rows @returns {Point[]} */
const pairs = (...rows) =>
  rows.flatMap(
    (y) =>
      /** @type {Point[]} */ ([
        [38, y],
        [62, y],
      ]),
  );

/** @param {number[]} rows @returns {Point[]} */
const middle = (...rows) => rows.map((y) => [50, y]);

/** Where the pips lie on a card 100 wide and 140 high. @type {Record<string, Point[]>} */
const PIPS = {
  2: middle(36, 104),
  3: middle(32, 70, 108),
  4: pairs(36, 104),
  5: [...pairs(36, 104), ...middle(70)],
  6: pairs(32, 70, 108),
  7: [...pairs(32, 70, 108), ...middle(51)],
  8: [...pairs(32, 70, 108), ...middle(51, 89)],
  9: [...pairs(26, 54, 86, 114), ...middle(70)],
  T: [...pairs(24, 56, 84, 116), ...middle(40, 100)],
};

const UPSIDE_DOWN = 'rotate(180 50 70)';

/** @param {string} suit @param {Point} centre @param {number} size */
function pip(suit, [x, y], size) {
  const transform = y > 70 && `rotate(180 ${x} ${y})`;
  return svg('use', {
    href: `#${SUITS[suit]}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    transform,
  });
}

/** @param {string} card */
function face([rank, suit]) {
  const ten = rank === 'T' ? { textLength: 25, lengthAdjust: 'spacingAndGlyphs' } : {};
  const corner = (transform = '') =>
    svg('g', { transform }, svg('text', { x: 15, y: 30, ...ten }, rank === 'T' ? '10' : rank), pip(suit, [15, 46], 20));
  const figure = (transform = '') => svg('use', { href: `#court-${rank}`, transform });
  let centre = [figure(), figure(UPSIDE_DOWN)];
  if (rank === 'A') centre = [pip(suit, [50, 70], 50)];
  else if (rank in PIPS) centre = PIPS[rank].map((point) => pip(suit, point, 20));
  return svg(
    'svg',
    { viewBox: '0 0 100 140', 'aria-hidden': 'true' },
    svg('g', { class: 'centre' }, centre),
    corner(),
    corner(UPSIDE_DOWN),
  );
}

/** @param {string | null} card null is face down */
export function drawCard(card) {
  const label = card ? cardName(card) : 'face-down card';
  const attributes = { role: 'img', 'aria-label': label, 'data-key': card ?? 'back', 'data-suit': card?.[1] ?? 'back' };
  return el('span.slot', attributes, el('span.card', {}, card && face(card)));
}

/** Cards that overlap more, and then shrink, as room runs short. @param {(string | null)[]} cards */
export const drawFan = (cards) => el('div.fan', { 'data-cards': Math.min(cards.length, 7) }, cards.map(drawCard));

/** Cards small enough for a line of text. @param {string[]} cards */
export function inlineCards(cards) {
  const drawn = cards.map((card) =>
    el(
      'span.tile',
      { role: 'img', 'aria-label': cardName(card), 'data-suit': card[1] },
      card[0] === 'T' ? '10' : card[0],
      svg('svg', { viewBox: '0 0 20 20' }, pip(card[1], [10, 10], 20)),
    ),
  );
  return el('span.tiles', {}, drawn);
}

export const DENOMINATIONS = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000];

const TALLEST_STACK = 5;

/** @param {number} stake */
export function drawStack(stake) {
  const chips = [];
  let left = Math.max(1, stake);
  for (const value of DENOMINATIONS.toReversed()) {
    for (; left >= value && chips.length < TALLEST_STACK; left -= value)
      chips.push(el('i.chip', { 'data-value': value }));
  }
  return el('span.stack', {}, chips);
}

/** A stack of chips, and what it is worth. @param {number} stake */
export const drawStake = (stake) => el('span.stake', {}, drawStack(stake), spoken('stake '), amount(stake));

/** A free-bet token, and what it would win. @param {number} tokens */
export const drawTokens = (tokens) => el('span.token', {}, 'Free ', spoken('bet '), amount(tokens));
