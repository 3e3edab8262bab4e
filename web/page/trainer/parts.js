// What the trainer's pages share: their tabs, their bars and the names of cells.

import { button, el, svg } from '../ui/dom.js';
import { standing } from '../ui/format.js';
import { tab } from '../ui/parts.js';

/** @import { Request } from '../../wire.js' */

/** @satisfies {Record<string, Request | string>} */
const PAGES = {
  Coach: { type: 'coach' },
  Plan: { type: 'plan' },
  Review: { type: 'review' },
  Progress: { type: 'progress' },
  Chart: 'chart',
  Odds: 'odds',
};

/** @param {keyof typeof PAGES} current */
export const trainerTabs = (current) =>
  el(
    'div.tabs.boards.trainer',
    {},
    Object.entries(PAGES).map(([label, effect]) => tab(label, effect, label === current)),
  );

export const trainerButtons = () => Object.entries(PAGES).map(([label, effect]) => button(label, effect));

/** It is hidden wherever starting a drill would give up a seat or a game. @param {boolean} hasWeakSpots */
export function drillButton(hasWeakSpots) {
  const [label, command] = hasWeakSpots ? ['Drill your weak spots', 'drillWeakSpots'] : ['Start a drill', 'drills'];
  const drawn = button(label, command, { look: 'primary' });
  drawn.classList.add('to-drill');
  return drawn;
}

/** Shares of a whole, side by side. The numbers must be given in words too. @param {[share: number, tone: string][]} parts */
export function drawBar(...parts) {
  let x = 0;
  const drawn = parts.map(([share, tone]) => {
    const part = svg('rect', { x, width: share, height: 1, 'data-fill': tone });
    x += share;
    return part;
  });
  return svg('svg', { class: 'meter', viewBox: '0 0 1 1', preserveAspectRatio: 'none', 'aria-hidden': 'true' }, drawn);
}

/** @type {Record<string, string>} */
const UPCARDS = { A: 'an ace', T: 'a 10', 8: 'an 8' };
/** @type {Record<string, string>} */
const PAIRS = { A: 'aces', T: '10s' };

/** @param {string} cell such as `hard-16-T` */
export function cellName(cell) {
  const [upcard, hand, section, chart] = cell.split('-').reverse();
  if (!section) return cell;
  const held = section === 'pair' ? `a pair of ${PAIRS[hand] ?? `${hand}s`}` : `${section} ${hand}`;
  return `${held} against ${UPCARDS[upcard] ?? `a ${upcard}`}${standing({ free_hand: chart === 'free', doubled: chart === 'doubled' })}`;
}
