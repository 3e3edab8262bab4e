// A season as a spreadsheet: a row for each player, with their points after each tournament.

import { nameOf } from './view.js';

/** @import { Season } from '../../wire.js' */

/** A spreadsheet would take `-A1` for a formula and `007` for a number, even in quotes. @param {string | number} value */
function cell(value) {
  if (typeof value === 'number') return String(value);
  const isPlainText = /^[\p{L}(]/u.test(value) && !/^(true|false)$/i.test(value);
  return `"${isPlainText ? '' : "'"}${value.replaceAll('"', '""')}"`;
}

/** @param {Season} season */
export function seasonAsCsv({ players, results }) {
  // Swedish dates are ISO 8601's, in the reader's own time zone.
  const after = results.map(({ name, time }) => `After ${name}, ${new Date(time * 1000).toLocaleString('sv')}`);
  const rows = [
    ['Place', 'Player', 'Points', 'Played', 'Wins', ...after],
    ...players.map((each) => [each.place, nameOf(each), each.points, each.played, each.wins, ...each.race]),
  ];
  // Without the byte-order mark, Excel does not read it as UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('')}`;
}
