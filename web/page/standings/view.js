// The Standings sheet: who is ahead at this table, and how they got there.

import { button, el } from '../ui/dom.js';
import { amount, counted, signed, tone } from '../ui/format.js';
import { drawRanking, note, sheet } from '../ui/parts.js';
import { drawChart, drawKey } from './chart.js';

/** @import { Messages, Picture } from '../../model.js' */
/** @import { Standing } from '../../wire.js' */

/** @param {Messages['standings']} standings @param {Picture} picture */
export function standingsSheet({ players }, { name: me, table, tournament }) {
  if (!players.length) return sheet('Standings', note('There are no standings yet.'));
  // By name, so that a line keeps its colour as its player rises and falls.
  const names = players.map(({ name }) => name).sort();
  const lines = players.map(({ name, nets }) => ({ nets, style: names.indexOf(name), mine: name === me }));
  const chart = drawChart(lines, { about: 'Everyone’s net over the rounds', step: 'Round', mark: signed });
  const gone = tournament ? 'out' : 'left';
  const rows = players.map((player, index) => ({
    rank: player.place,
    name: player.name,
    admin: player.admin,
    key: chart && drawKey(lines[index]),
    detail: describe(player, table && gone),
    figures: [amount(player.chips), el('span', { 'data-tone': tone(player.net) }, signed(player.net))],
  }));
  const graded = players.some(({ mistakes }) => mistakes !== null);
  return sheet(
    'Standings',
    chart,
    drawRanking(['Chips', 'Net'], rows, me),
    graded && note(`Mistakes are what wrong plays cost in chips, with luck taken out. ${bestPlayerNote(players)}`),
    !tournament && table?.maker === me && button('Reset the standings', 'resetStandings'),
  );
}

/** @param {Standing} player @param {string | null} gone what someone with no seat is called */
function describe({ rounds, rebuys, mistakes, seats }, gone) {
  const facts = [
    !seats.length && gone,
    counted(rounds, 'round'),
    rebuys > 0 && counted(rebuys, 'rebuy'),
    mistakes !== null && rounds > 0 && (mistakes < 0.05 ? 'no mistakes' : `mistakes cost ${amount(mistakes)}`),
  ];
  return facts.filter(Boolean).join(' · ');
}

/** Names the person who has played best, if one stands out. @param {Standing[]} players */
function bestPlayerNote(players) {
  const [best, next] = players
    .filter(({ bot, rounds }) => !bot && rounds > 0)
    .map(({ name, mistakes, rounds }) => ({ name, cost: (mistakes ?? 0) / rounds }))
    .sort((a, b) => a.cost - b.cost);
  return next && best.cost < next.cost ? `Round for round, ${best.name} has played best.` : '';
}
