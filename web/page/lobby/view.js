// The lobby: the ways to start, and the public tables.

import { describeGame, readRules } from '../rules/words.js';
import { drawPodium } from '../tournament/podium.js';
import { trainerButtons } from '../trainer/parts.js';
import { drawFan } from '../ui/cards.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, duration } from '../ui/format.js';
import { note, sheet } from '../ui/parts.js';

/** @import { Messages } from '../../model.js' */
/** @import { State } from '../../state.js' */
/** @import { TableInfo, TournamentInfo } from '../../wire.js' */

/** @param {State} state */
export function drawLobby({ lobby: { page, after }, picture: { name, account }, kept, transcript }) {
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
      button('Play with friends', 'playWithFriends', { key: 'F' }),
      button('Learn to play', { type: 'drill', kind: 'learn' }, { key: 'L' }),
    ),
    el(
      'div.ways.lesser',
      {},
      button('New table', 'create', { key: 'N' }),
      button('New tournament', 'createTournament', { key: 'T' }),
      button('Drills', 'drills', { key: 'D' }),
      button('Twenty-One', { type: 'twentyone' }, { key: 'O' }),
    ),
  );
  const trainer = el(
    'div.offer',
    { 'data-key': 'trainer' },
    note('The trainer explains every play, and finds your weak spots.'),
    el('div.tabs.boards', {}, trainerButtons()),
    el(
      'div.tabs.boards',
      {},
      button('Learn Free Bet', { type: 'drill', kind: 'learn', preset: 'free-bet' }),
      button('Learn Spanish 21', { type: 'drill', kind: 'learn', preset: 'spanish-21' }),
    ),
  );
  const guest = el(
    'div.offer',
    {},
    note('You are a guest. An account keeps your chips for good, on any device.'),
    el('div.row', {}, button('Register', 'register'), button('Log in', 'login')),
  );
  const pages = el(
    'div.row',
    {},
    after !== null && button('First page', 'tablesAfter'),
    page?.next && button('More tables', ['tablesAfter', page.next]),
    transcript.dealt && button('Save the log', 'saveLog'),
  );
  const listing = el('section.listing', {}, el('h2', {}, 'Tables'), page && drawTables(page.tables), pages);
  const tournaments = page?.tournaments.length
    ? el(
        'section.listing',
        { 'data-key': 'tournaments' },
        el('h2', {}, 'Tournaments'),
        drawTournaments(page.tournaments),
      )
    : null;
  const top = kept.podium ? drawPodium(kept.podium, name) : hero;
  // Their own tournament is going on without them, so the way back comes first.
  if (page?.tournaments.some(({ rejoin }) => rejoin)) return [tournaments, top, trainer, !account && guest, listing];
  return [top, trainer, !account && guest, tournaments, listing];
}

/** @param {TournamentInfo[]} tournaments */
export function drawTournaments(tournaments) {
  if (!tournaments.length) return note('No public tournament is open.');
  return el('ul.tables', { 'data-key': 'tournaments' }, tournaments.map(drawTournament));
}

/** @param {TournamentInfo} tournament */
function drawTournament({ name: table, state, game, rounds, chips, entrants, starts_in: seconds, rejoin }) {
  const { label, changes } = describeGame(readRules(game));
  const open = state === 'entering';
  const start = seconds === null ? 'Not started' : `Starts in ${duration(seconds)}`;
  const enter = open ? 'Enter' : 'Rejoin';
  return el(
    'li',
    { 'data-key': table },
    el('h3', {}, table, ' ', el('small', {}, `${label} · ${open ? start : 'Under way'}`)),
    changes && el('p.note', { 'data-key': 'changes' }, changes),
    note(`${counted(rounds, 'round')} · ${counted(chips, 'chip')} each`),
    el(
      'div.row',
      {},
      (open || rejoin) && button(enter, { type: 'join', table }, { look: 'primary', name: `${enter} ${table}` }),
      button('Watch', { type: 'watch', table }, { name: `Watch ${table}` }),
      el('span.note', {}, `${amount(entrants)} entered`),
    ),
  );
}

/** @param {TableInfo[]} listings */
function drawTables(listings) {
  if (!listings.length) return note('No public table is open. Play now opens one.');
  const caveat = note('The house edge is for best play, off the top of a full shoe.');
  return el('div.part', {}, el('ul.tables', {}, listings.map(drawListing)), caveat);
}

/** @param {TableInfo} listing */
function drawListing({ table, ranked, rules, settings, players, bots, free_seats: free, house_edge: edge }) {
  const { label, changes } = describeGame(rules);
  const company = [...players, ...(bots ? [counted(bots, 'bot')] : [])].join(', ') || 'Nobody yet';
  const facts = [
    rules.betting ? `Bets ${amount(settings.min_bet)} to ${amount(settings.max_bet)}` : 'No betting',
    `House edge ${edge === null ? '…' : `${amount(edge, 2)}%`}`,
  ];
  return el(
    'li',
    { 'data-key': table },
    el('h3', {}, table, ' ', el('small', {}, `${label} · ${ranked ? 'Ranked' : 'Unranked'}`)),
    changes && el('p.note', { 'data-key': 'changes' }, changes),
    note(facts.map((fact) => fact.replaceAll(' ', '\u00a0')).join(' · ')),
    el('p', {}, company),
    el(
      'div.row',
      {},
      button('Join', { type: 'join', table }, { look: 'primary', name: `Join ${table}`, disabled: !free }),
      button('Watch', { type: 'watch', table }, { name: `Watch ${table}` }),
      el('span.note', {}, free ? `${counted(free, 'seat')} free` : 'Full'),
    ),
  );
}

/** @param {Messages['tables']} page */
export const tablesSheet = ({ tournaments, tables: listings }) =>
  sheet('Tables', tournaments.length > 0 && drawTournaments(tournaments), drawTables(listings));
