// A club's season: who leads, the race, and each tournament's result.

import { drawChart, drawKey } from '../standings/chart.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, listed, when } from '../ui/format.js';
import { drawRanking, note, sheet } from '../ui/parts.js';

/** @import { State } from '../../state.js' */
/** @import { Season, SeasonResult } from '../../wire.js' */

/** More lines than this cannot be told apart. The reader's own is drawn too. */
const LINES = 10;

/** @param {{name: string | null}} player */
export const nameOf = ({ name }) => name ?? '(deleted)';

/** @param {Season} season */
export const leadersOf = ({ players }) => players.filter(({ place }) => place === 1).map(nameOf);

/** @param {Season} season */
function verdict(season) {
  const first = leadersOf(season);
  if (season.closed) return `${listed(first)} ${first.length > 1 ? 'are the champions' : 'is the champion'}.`;
  return `${listed(first)} ${first.length > 1 ? 'lead' : 'leads'}, with ${counted(season.players[0].points, 'point')}.`;
}

/** @param {Season} season @param {State} state */
export function seasonSheet(season, { picture: { name: me }, kept }) {
  const { club, number, seasons, closed, players, results } = season;
  const title = `${club}: season ${number}`;
  /** @param {number} other */
  const turnTo = (other) =>
    other >= 1 &&
    other <= seasons &&
    button(`Season ${other}`, { type: 'season', club, number: other }, { name: `Go to season ${other}` });
  const others = [turnTo(number - 1), turnTo(number + 1)];
  const scoring = note(
    'Each of the club’s tournaments gives a point for every person beaten. Bots and practice do not count.',
  );
  if (!players.length)
    return sheet(title, el('p', {}, 'No tournament has counted yet.'), scoring, el('div.row', {}, others));

  const lines = players.map(({ name, race }, index) => {
    const nets = [0, ...race].map((points, after) => /** @type {[number, number]} */ ([after, points]));
    return index < LINES || name === me ? { nets, style: index, mine: name === me } : null;
  });
  const rows = players.map((player, index) => ({
    rank: player.place,
    name: nameOf(player),
    admin: player.admin,
    key: lines[index] && drawKey(lines[index]),
    detail: `${amount(player.played)} played`,
    figures: [amount(player.wins), el('b', {}, amount(player.points))],
  }));
  const words = { about: 'Everyone’s points after each tournament', step: 'Tournament', mark: amount };
  const mayClose = !closed && kept.club?.name === club && kept.club.role === 'owner';
  return sheet(
    title,
    el('p.verdict', {}, verdict(season)),
    drawChart(
      lines.filter((line) => line !== null),
      words,
    ),
    drawRanking(['Wins', 'Points'], rows, me),
    scoring,
    el(
      'div.row.wrapping',
      {},
      button('Save as CSV', 'saveSeason'),
      mayClose && button('Close the season', 'closeSeason'),
      others,
    ),
    el('h3', {}, 'Results'),
    results.map((result, index) => drawResult(result, `${number} ${index}`, me)).reverse(),
  );
}

/** @param {SeasonResult} result @param {string} key @param {string | null} me */
function drawResult({ name, time, places }, key, me) {
  const winners = places.filter(({ place }) => place === 1).map(nameOf);
  const rows = places.map((placed) => ({
    rank: placed.place,
    name: nameOf(placed),
    admin: placed.admin,
    figures: [placed.bot ? '' : amount(placed.points)],
  }));
  return el(
    'details.result-of',
    { 'data-key': key },
    el('summary', {}, el('bdi', {}, name), el('span.note', {}, `${when(time)} · won by ${listed(winners)}`)),
    drawRanking(['Points'], rows, me),
  );
}
