// How the last tournament ended. It takes the top of the lobby until it is dismissed, through a reload too.

import { breakable, button, el } from './dom.js';
import { amount, counted, listed, ordinal } from './format.js';
import { isRefusal } from './link.js';
import { asRequest } from './rules.js';
import { drawRanking, note } from './sheet.js';
import { jsonSlot } from './storage.js';

/** @import { Tournament } from '../model.js' */
/** @import { Placing, Request, TournamentOver } from '../wire.js' */
/** @import { Session } from './session.js' */

/** @typedef {TournamentOver & {again?: Request | null}} Result `again` makes the same tournament anew */

const STEPS = 3;
const LISTED = 20;

const saved = jsonSlot('sessionStorage', 'podium', /** @type {Result | null} */ (null));

/** @param {TournamentOver} over @param {Tournament | null} tournament */
export const keepPodium = ({ name, places }, tournament) =>
  saved.set({ name, places, again: tournament?.name === name ? remake(tournament) : null });

/** @param {Tournament} tournament @returns {Request} */
function remake({ name, rules, settings, chips, rounds, eliminate, advance }) {
  return { type: 'tournament', name, ...asRequest(rules), ...settings, chips, rounds, eliminate, advance };
}

let rematching = false;

/**
 * The first to ask opens a tournament of the same name, with the same bots, and the others find it there.
 * @param {Session} session
 */
export async function rematch(session) {
  const { name: table, again, places = [] } = saved.get() ?? {};
  if (!table || !again || rematching) return;
  rematching = true;
  let reply = await session.ask({ type: 'join', table }, { expected: ['no_such_table', 'not_allowed'] });
  if (isRefusal(reply, 'no_such_table')) {
    reply = await session.ask(again, { expected: ['name_taken'] });
    if (isRefusal(reply, 'name_taken')) await session.ask({ type: 'join', table });
    else if (reply.type !== 'error') await enterBots(session, places);
  } else if (isRefusal(reply, 'not_allowed')) {
    // It has started without them.
    await session.ask({ type: 'watch', table });
  }
  rematching = false;
}

/** @param {Session} session @param {Placing[]} places */
async function enterBots(session, places) {
  // The server keeps names such as basic-bot2 for its bots.
  for (const player of places.flatMap(({ name }) => name.match(/^(\w+)-bot\d+$/)?.[1] ?? [])) {
    if ((await session.ask({ type: 'bot', player })).type === 'error') return;
  }
}

export const hasPodium = () => saved.get() !== null;

export const dismissPodium = () => saved.set(null);

/** @param {TournamentOver} over @param {string | null} me */
export function verdict({ name, places }, me) {
  const winners = places.filter(({ place }) => place === 1).map((winner) => winner.name);
  if (winners.length > 1) return `${listed(winners)} share ${name}!`;
  if (!winners.length) return `${name} is over.`;
  return winners[0] === me ? `You win ${name}!` : `${winners[0]} wins ${name}!`;
}

/** @param {string | null} me */
export function drawPodium(me) {
  const over = saved.get();
  if (!over) return null;
  const { places, again } = over;
  const mine = places.find(({ name }) => name === me);
  const rows = places
    .filter((placing, index) => index >= STEPS && (index < LISTED || placing === mine))
    .map(({ place, name, chips }) => ({ rank: place, name, figures: [amount(chips)] }));
  return el(
    'section.felt.podium',
    { 'aria-label': 'Result' },
    el('h1', {}, verdict(over, me)),
    mine && el('p', {}, `You finished ${ordinal(mine.place)} of ${amount(places.length)}.`),
    el('ol.steps', {}, places.slice(0, STEPS).map(drawStep)),
    rows.length > 0 && drawRanking(['Chips'], rows, me),
    el(
      'div.ways',
      {},
      again && button('Rematch', 'rematch', { look: 'primary', key: 'R' }),
      button('To the lobby', 'dismissPodium'),
    ),
    again && note('Everyone who presses Rematch meets in the same waiting room.'),
  );
}

/** @param {Placing} placing */
const drawStep = ({ place, name, chips }) =>
  el(
    'li',
    { 'data-place': place },
    el('bdi', {}, breakable(name)),
    el('div.step', {}, el('b', {}, ordinal(place)), counted(chips, 'chip')),
  );
