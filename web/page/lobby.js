// The lobby: the ways to start, and the public tables.

import { drawFan } from './cards.js';
import { button, el } from './dom.js';
import { amount, counted } from './format.js';

/** @import { Messages, TableInfo } from '../wire.js' */

/** @param {Messages['tables'] | null} page @param {boolean} turned whether this is a later page than the first */
export function drawLobby(page, turned) {
  const hero = el(
    'div.felt.hero',
    {},
    el('div.emblem', { 'aria-hidden': 'true' }, drawFan(['As', 'Kh'])),
    el('h1', {}, 'Blackjack'),
    el('p', {}, 'Play money, exact odds and a coach.'),
    el(
      'div.ways',
      {},
      button('Play now', { type: 'join' }, { look: 'primary', key: 'P' }),
      button('New table', 'create', { key: 'N' }),
      button('Twenty-One', { type: 'twentyone' }, { key: 'O' }),
    ),
  );
  const pages = el(
    'div.row',
    {},
    turned && button('First page', 'firstTables'),
    page?.next && button('More tables', 'moreTables'),
  );
  return [hero, el('section.listing', {}, el('h2', {}, 'Tables'), page && drawTables(page), pages)];
}

/** @param {Messages['tables']} page */
export function drawTables({ tables }) {
  if (!tables.length) return el('p.note', {}, 'No public table is open. Play now opens one.');
  return el('ul.tables', {}, tables.map(drawListed));
}

/** @param {TableInfo} info */
function drawListed({ table, game, rules, settings, players, bots, free_seats: free, house_edge: edge }) {
  const company = [...players, ...(bots ? [counted(bots, 'bot')] : [])].join(', ') || 'Nobody yet';
  const facts = [
    rules.betting ? `Bets ${amount(settings.min_bet)} to ${amount(settings.max_bet)}` : 'No betting',
    `House edge ${edge === null ? '…' : `${amount(edge, 2)}%`}`,
    free ? `${counted(free, 'seat')} free` : 'Full',
  ];
  return el(
    'li',
    { 'data-key': table },
    el('h3', {}, table, ' ', el('small', {}, game)),
    el('p.note', {}, facts.map((fact) => fact.replaceAll(' ', '\u00a0')).join(' · ')),
    el('p', {}, company),
    el(
      'div.row',
      {},
      button('Join', { type: 'join', table }, { look: 'primary', name: `Join ${table}`, disabled: !free }),
      button('Watch', { type: 'watch', table }, { name: `Watch ${table}` }),
    ),
  );
}
