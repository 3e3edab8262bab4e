// How the last tournament ended. It takes the top of the lobby until it is dismissed, through a reload too.

import { button, el } from '../ui/dom.js';
import { amount, capitalised, counted, listed, ordinal } from '../ui/format.js';
import { drawName, drawRanking, note } from '../ui/parts.js';

/** @import { Kept } from '../../state.js' */
/** @import { Placing, TournamentOver } from '../../wire.js' */

const STEPS = 3;
const LISTED = 20;

/** @param {TournamentOver} over @param {string | null} me */
function verdict({ name, places }, me) {
  const winners = places.filter(({ place }) => place === 1).map((winner) => winner.name);
  if (winners.length > 1) return `${listed(winners)} share ${name}!`;
  if (!winners.length) return `${name} is over.`;
  return winners[0] === me ? `You win ${name}!` : `${winners[0]} wins ${name}!`;
}

/**
 * @param {NonNullable<Kept['podium']>} over @param {string | null} me
 * @param {string | null} rematch the news that one is open @param {string | undefined} behind the club that it covers
 */
export function drawPodium(over, me, rematch, behind) {
  const { places, club } = over;
  const mine = places.find(({ name }) => name === me);
  // The chips of someone who went out earlier are from another stage or round, so they are not set beside the winner's.
  const rows = places
    .filter((placing, index) => index >= STEPS && (index < LISTED || placing === mine))
    .map(({ place, name, admin, chips, note: fate }) => ({
      rank: place,
      name,
      admin,
      detail: fate ?? '',
      figures: [fate ? '' : amount(chips)],
    }));
  return el(
    'section.felt.podium',
    { 'aria-label': 'Result' },
    el('h1', {}, verdict(over, me)),
    mine && el('p', {}, `You finished ${ordinal(mine.place)} of ${amount(places.length)}.`),
    el('ol.steps', {}, places.slice(0, STEPS).map(drawStep)),
    rows.length > 0 && drawRanking(['Chips'], rows, me),
    el('p.rematch', { role: 'status' }, rematch),
    el(
      'div.ways',
      {},
      button('Rematch', { type: 'again' }, { look: 'primary', key: 'R' }),
      club && button('Season', { type: 'season', club }),
      button('Chat', 'chat'),
      button(behind ? 'To the club' : 'To the lobby', 'dismissPodium'),
    ),
    !rematch && note('Everyone who presses Rematch meets in the same waiting room.'),
  );
}

/** @param {Placing} placing */
const drawStep = ({ place, name, admin, chips, note: fate }) =>
  el(
    'li',
    { 'data-place': place },
    drawName(name, admin),
    el('div.step', {}, el('b', {}, ordinal(place)), fate ? el('small', {}, capitalised(fate)) : counted(chips, 'chip')),
  );
