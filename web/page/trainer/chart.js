// The strategy chart, coloured by play or by the player's own accuracy.

import { drawPicker } from '../rules/view.js';
import { asRequest } from '../rules/words.js';
import { byId, el, patch } from '../ui/dom.js';
import { amount, capitalised } from '../ui/format.js';
import { note, tab } from '../ui/parts.js';
import { cellName } from './parts.js';

/** @import { State } from '../../state.js' */
/** @import { Chart, ChartCell } from '../../wire.js' */

export const UPCARDS = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'A'];
const SECTIONS = { hard: 'Hard totals', soft: 'Soft totals', pair: 'Pairs' };
/** Each chart's sections start with its key. */
const CHARTS = { '': '', 'free-': 'On a free hand', 'doubled-': 'After a double' };
/** @type {Record<string, string>} */
const PLAYS = { H: 'hit', S: 'stand', D: 'double', P: 'split', R: 'surrender' };
const MARKS = { known: '90% right or more', shaky: '60% or more', weak: 'Under 60%', unmet: 'Not met yet' };

/** @param {Chart} chart */
const cellsOf = ({ rows }) => rows.flatMap((row) => row.cells);

/** @param {ChartCell} cell @returns {keyof typeof MARKS} */
function markOf({ decisions, mistakes }) {
  if (!decisions) return 'unmet';
  return 10 * mistakes <= decisions ? 'known' : 10 * mistakes <= 4 * decisions ? 'shaky' : 'weak';
}

/** @param {ChartCell} cell */
const recordOf = ({ decisions, mistakes }) =>
  decisions ? `You got ${amount(decisions - mistakes)} of ${amount(decisions)} right.` : 'You have not met it yet.';

/** The player's record in a cell of the chart in view. @param {Chart | undefined} chart @param {string} id */
export function drawRecord(chart, id) {
  const cell = chart && cellsOf(chart).find((each) => each.cell === id);
  return cell && note(recordOf(cell));
}

/** @param {Chart} chart @param {State} state */
export function drawStrategy(chart, { trainer: { colouring, asking }, rules }) {
  drawPicker('strategy', rules);
  byId('strategy-chart').ariaBusy = asking ? 'true' : null;
  const by = colouring ?? (cellsOf(chart).some(({ decisions }) => decisions) ? 'accuracy' : 'play');
  const plays = Object.entries(PLAYS).map(([code, play]) =>
    el('li', {}, el('b.swatch', { 'data-play': code }, code), capitalised(play)),
  );
  const marks = Object.entries(MARKS).map(([mark, text]) => el('li', {}, el('b.swatch', { 'data-mark': mark }), text));
  const fallback = 'A small letter is the play when the first is not allowed.';
  byId('strategy-chart').dataset.by = by;
  patch(
    byId('strategy-chart'),
    el(
      'div.tabs',
      { role: 'group', 'aria-label': 'Colour by' },
      tab('Your accuracy', ['colourBy', 'accuracy'], by === 'accuracy'),
      tab('The play', ['colourBy', 'play'], by === 'play'),
    ),
    el('p.note.guide', {}, 'The dealer’s card is on top. Press a cell for its reason.'),
    el('ul.legend.accuracy', {}, marks),
    el('ul.legend', { 'data-key': 'plays' }, plays),
    Object.entries(CHARTS).flatMap(([prefix, heading]) => drawChart(chart, prefix, heading)),
    note([fallback, 'A soft hand has an ace that counts 11.', ...chart.notes].join(' ')),
    el('p.rules', {}, `Basic strategy for: ${chart.terms.join(', ')}.`),
  );
}

/** @param {Chart} chart @param {string} prefix @param {string} heading */
function drawChart(chart, prefix, heading) {
  const sections = Object.entries(SECTIONS)
    .filter(([section]) => chart.rows.some((row) => row.section === prefix + section))
    .map(([section, title]) => drawSection(chart, prefix + section, title));
  return sections.length ? [heading && el('h3', {}, heading), el('div.sections', {}, sections)] : [];
}

/** @param {string} code */
function spellCode([first, mark = '']) {
  if (mark === 'f') return `${PLAYS[first]} for free`;
  if (/\d/.test(mark)) return `${PLAYS[first]}, but hit with ${mark} cards or more`;
  return mark ? `${PLAYS[first]}, or else ${PLAYS[mark.toUpperCase()]}` : PLAYS[first];
}

/** @param {Chart} chart @param {string} section @param {string} title */
function drawSection({ rows, rules }, section, title) {
  const named = asRequest(rules);
  /** @param {ChartCell} cell @param {boolean} first the one that Tab stops at */
  function drawCell(cell, first) {
    const attributes = {
      type: 'button',
      tabindex: first ? 0 : -1,
      'data-play': cell.code[0],
      'data-mark': markOf(cell),
      'data-send': JSON.stringify({ type: 'odds', cell: cell.cell, ...named }),
      'aria-label': `${capitalised(cellName(cell.cell))}: ${cell.code}, ${spellCode(cell.code)}. ${recordOf(cell)}`,
    };
    return el('td', {}, el('button', attributes, cell.code));
  }
  const body = rows
    .filter((row) => row.section === section)
    .map(({ hand, cells: row }, down) =>
      el(
        'tr',
        {},
        el('th', { scope: 'row' }, hand),
        row.map((cell, across) => drawCell(cell, down + across === 0)),
      ),
    );
  const head = UPCARDS.map((upcard) => el('th', { scope: 'col' }, upcard));
  return el(
    'table',
    { 'data-key': section },
    el('caption', {}, title),
    el('thead', {}, el('tr', {}, el('td'), head)),
    el('tbody', {}, body),
  );
}
