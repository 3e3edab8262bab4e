// A discard tray that would hold the whole shoe, with a mark for each deck.

import { el, svg } from '../ui/dom.js';
import { amount, counted } from '../ui/format.js';

/** @import { Tray } from '../../wire.js' */

const HEIGHT = 120;
/** Between the lines that stand for the cards' edges. */
const GRAIN = 2;

/** @param {Tray} tray */
export function drawTray({ discards, decks, deck_size: size }) {
  const played = discards / size;
  const filled = (HEIGHT * played) / decks;
  const edges = Array.from({ length: Math.floor(filled / GRAIN) }, (_, at) => `M8 ${HEIGHT - GRAIN * at}h64`);
  const marks = Array.from(
    { length: decks },
    (_, deck) => `M76 ${(HEIGHT * deck) / decks}h10M4 ${(HEIGHT * deck) / decks}h-10`,
  );
  const drawn = svg(
    'svg',
    {
      viewBox: `-8 -4 96 ${HEIGHT + 12}`,
      role: 'img',
      'aria-label': `Discard tray: ${amount(played, 2)} of ${decks} decks`,
    },
    svg('rect', { class: 'glass', x: 4, y: 0, width: 72, height: HEIGHT }),
    svg('rect', { class: 'discards', x: 8, y: HEIGHT - filled, width: 64, height: filled }),
    svg('path', { class: 'edges', d: edges.join('') }),
    svg('path', { class: 'decks', d: marks.join('') }),
    svg('rect', { class: 'base', x: -4, y: HEIGHT, width: 88, height: 7, rx: 2 }),
  );
  return el('div.tray', {}, drawn, el('div.caption', {}, `Discards, of ${counted(decks, 'deck')}`));
}
