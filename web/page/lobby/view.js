// The lobby: the ways to start, and the public tables.

import { drawClubs } from '../club/view.js';
import { rematchNews } from '../evening/view.js';
import { drawPodium } from '../tournament/podium.js';
import { trainerButtons } from '../trainer/parts.js';
import { drawFan } from '../ui/cards.js';
import { button, el } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';
import { drawTables, drawTournaments } from './listings.js';

/** @import { Messages } from '../../model.js' */
/** @import { State } from '../../state.js' */

/** @param {State} state */
export function drawLobby(state) {
  const { lobby, picture, kept, transcript } = state;
  const [{ page, after }, { name, account }] = [lobby, picture];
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
  const top = kept.podium ? drawPodium(kept.podium, name, rematchNews(state), kept.club?.name) : hero;
  const clubs = drawClubs(page?.clubs ?? []);
  const offers = page?.clubs.length ? [clubs, trainer, !account && guest] : [trainer, clubs, !account && guest];
  // Their own tournament is going on without them, so the way back comes first.
  if (page?.tournaments.some(({ rejoin }) => rejoin)) return [tournaments, top, ...offers, listing];
  return [top, ...offers, tournaments, listing];
}

/** @param {Messages['tables']} page */
export const tablesSheet = ({ tournaments, tables: listings }) =>
  sheet('Tables', tournaments.length > 0 && drawTournaments(tournaments), drawTables(listings));
