// The cards that list tables and tournaments, in the lobby and in a club.

import { describeGame, readRules } from '../rules/words.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, duration } from '../ui/format.js';
import { adminMark, note } from '../ui/parts.js';

/** @import { TableInfo, TournamentInfo } from '../../wire.js' */

/** @param {string} name @param {string | null | undefined} club @param {string[]} facts */
const drawTitle = (name, club, ...facts) =>
  el('h3', {}, name, ' ', el('small', {}, [...facts, ...(club ? [`Club ${club}`] : [])].join(' · ')));

/** @param {TournamentInfo[]} tournaments */
export function drawTournaments(tournaments) {
  if (!tournaments.length) return note('No public tournament is open.');
  return el('ul.tables', { 'data-key': 'tournaments' }, tournaments.map(drawTournament));
}

/** @param {TournamentInfo} tournament */
function drawTournament(tournament) {
  const { name: table, club, state, game, rounds, chips, entrants, starts_in: seconds, rejoin } = tournament;
  const { label, changes } = describeGame(readRules(game));
  const open = state === 'entering';
  const start = seconds === null ? 'Not started' : `Starts in ${duration(seconds)}`;
  const enter = open ? 'Enter' : rejoin ? 'Rejoin' : tournament.can_enter_late && 'Enter late';
  return el(
    'li',
    { 'data-key': table },
    drawTitle(table, club, label, open ? start : 'Under way'),
    changes && el('p.note', { 'data-key': 'changes' }, changes),
    note(`${counted(rounds, 'round')} · ${counted(chips, 'chip')} each`),
    el(
      'div.row',
      {},
      enter && button(enter, { type: 'join', table }, { look: 'primary', name: `${enter} ${table}` }),
      button('Watch', { type: 'watch', table }, { name: `Watch ${table}` }),
      el('span.note', {}, `${amount(entrants)} entered`),
    ),
  );
}

/** @param {TableInfo[]} listings */
export function drawTables(listings) {
  if (!listings.length) return note('No public table is open. Play now opens one.');
  const caveat = note('The house edge is for best play, off the top of a full shoe.');
  return el('div.part', {}, drawListings(listings), caveat);
}

/** @param {TableInfo[]} listings */
export const drawListings = (listings) => el('ul.tables', {}, listings.map(drawListing));

/** @param {TableInfo} listing */
function drawListing({
  table,
  club,
  ranked,
  rules,
  settings,
  players,
  admins,
  bots,
  free_seats: free,
  house_edge: edge,
}) {
  const { label, changes } = describeGame(rules);
  const people = players.map((name) => [name, adminMark(admins?.includes(name))]);
  const company = [...people, ...(bots ? [[counted(bots, 'bot')]] : [])].flatMap((each, index) => [
    index > 0 && ', ',
    ...each,
  ]);
  const facts = [
    rules.betting ? `Bets ${amount(settings.min_bet)} to ${amount(settings.max_bet)}` : 'No betting',
    `House edge ${edge === null ? '…' : `${amount(edge, 2)}%`}`,
  ];
  return el(
    'li',
    { 'data-key': table },
    drawTitle(table, club, label, ranked ? 'Ranked' : 'Unranked'),
    changes && el('p.note', { 'data-key': 'changes' }, changes),
    note(facts.map((fact) => fact.replaceAll(' ', '\u00a0')).join(' · ')),
    el('p', {}, company.length ? company : 'Nobody yet'),
    el(
      'div.row',
      {},
      free
        ? button('Join', { type: 'join', table }, { look: 'primary', name: `Join ${table}` })
        : button('Wait for a seat', { type: 'wait', table }, { name: `Wait for a seat at ${table}` }),
      button('Watch', { type: 'watch', table }, { name: `Watch ${table}` }),
      el('span.note', {}, free ? `${counted(free, 'seat')} free` : 'Full'),
    ),
  );
}
