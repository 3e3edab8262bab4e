// How the last tournament ended. It takes the top of the lobby until it is dismissed, through a reload too.

import { breakable, button, el } from '../ui/dom.js';
import { amount, capitalised, counted, listed, ordinal } from '../ui/format.js';
import { drawRanking, note } from '../ui/parts.js';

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

/** @param {TournamentOver} over @param {string | null} me */
export function drawPodium(over, me) {
  const { places } = over;
  const mine = places.find(({ name }) => name === me);
  // The chips of someone who went out earlier are from another stage or round, so they are not set beside the winner's.
  const rows = places
    .filter((placing, index) => index >= STEPS && (index < LISTED || placing === mine))
    .map(({ place, name, chips, note: fate }) => ({
      rank: place,
      name,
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
    el(
      'div.ways',
      {},
      button('Rematch', { type: 'again' }, { look: 'primary', key: 'R' }),
      button('To the lobby', 'dismissPodium'),
    ),
    note('Everyone who presses Rematch meets in the same waiting room.'),
  );
}

/** @param {Placing} placing */
const drawStep = ({ place, name, chips, note: fate }) =>
  el(
    'li',
    { 'data-place': place },
    el('bdi', {}, breakable(name)),
    el('div.step', {}, el('b', {}, ordinal(place)), fate ? el('small', {}, capitalised(fate)) : counted(chips, 'chip')),
  );
