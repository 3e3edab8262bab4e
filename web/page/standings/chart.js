// Everyone's net over the rounds, or their points over a season. The lines stretch to fit, and the labels are plain text, so they never shrink.

import { el, svg } from '../ui/dom.js';

/** @typedef {{nets: [round: number, net: number][], style: number, mine: boolean}} Line */

const COLOURS = 7;
const DASHES = 3;
const STEPS = 4;

/** @param {number} style @param {boolean} mine */
const looks = (style, mine) => ({
  'data-colour': style % COLOURS,
  'data-dash': Math.floor(style / COLOURS) % DASHES,
  'data-own': mine,
});

/** A piece of a player's line, to put beside their name. @param {Line} line */
export const drawKey = ({ style, mine }) =>
  svg(
    'svg',
    { class: 'key', viewBox: '0 0 20 6', 'aria-hidden': 'true' },
    svg('polyline', { points: '0,3 20,3', ...looks(style, mine) }),
  );

/** Round numbers that span the values, highest first. @param {number[]} values */
function scale(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (high - low) / STEPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const bottom = Math.floor(low / step);
  const top = Math.max(bottom + 1, Math.ceil(high / step));
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}

/**
 * Nothing, until there is a line to draw.
 * @param {Line[]} lines @param {{about: string, step: string, mark: (value: number) => string}} words
 */
export function drawChart(lines, { about, step, mark: spell }) {
  const points = lines.flatMap(({ nets }) => nets);
  const rounds = points.map(([round]) => round);
  const [first, last] = [Math.min(...rounds), Math.max(...rounds)];
  if (!(first < last)) return null;
  const marks = scale(points.map(([, net]) => net));
  const [top, bottom] = [marks[0], marks[marks.length - 1]];
  const viewBox = `${first} ${-top} ${last - first} ${top - bottom}`;
  const grid = svg('path', { d: marks.map((mark) => `M${first} ${-mark}H${last}`).join('') });
  // A point is repeated so that a single round shows as a dot, and the player's own line lies on top.
  const drawn = lines
    .toSorted((a, b) => Number(a.mine) - Number(b.mine))
    .map(({ nets, style, mine }) => {
      const path = [...nets.slice(0, 1), ...nets].map(([round, net]) => `${round},${-net}`);
      return svg('polyline', { points: path.join(' '), ...looks(style, mine) });
    });
  /** @param {string} text */
  const label = (text) => el('span', {}, text);
  return el(
    'div.chart',
    { role: 'img', 'aria-label': `${about}, up to ${step.toLowerCase()} ${last}` },
    el('div.marks', {}, marks.map((mark) => spell(mark)).map(label)),
    svg('svg', { viewBox, preserveAspectRatio: 'none' }, grid, drawn),
    el('div.rounds', {}, label(first ? `${step} ${first}` : 'Start'), label(`${step} ${last}`)),
  );
}
