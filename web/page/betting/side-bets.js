// Side bets: a circle for each beside the bet, and what they have staked or won on the felt.

import { RULES } from '../options.js';
import { sideStakes } from '../picture/queries.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { amount, capitalised, signed, tone } from '../ui/format.js';
import { note, sheet } from '../ui/parts.js';

/** @import { Seat, Table } from '../../model.js' */
/** @import { SideOffer } from '../../wire.js' */

/** @param {Table} table */
const edgeNote = ({ side_bets: side }) => `House edge ${side?.off_the_top ? 'off the top' : 'on the cards left'}`;

/** @param {Table} table */
export const myStakes = (table) => sideStakes(table).filter(({ seat }) => table.you.includes(seat));

/** @param {Table | null} table null while no bet is wanted */
export function drawSideCircles(table) {
  const offers = table?.side_bets?.offers ?? [];
  byId('side-bets').hidden = !offers.length;
  if (!table || !offers.length) return;
  const about = el('div.about', {}, button('Side bets', 'payTables', { name: 'What side bets pay' }), edgeNote(table));
  patch(byId('side-bets'), about, ...offers.map((offer) => drawCircle(table, offer)));
}

/** Each press adds the table's lowest bet, on each of the player's seats. @param {Table} table @param {SideOffer} offer */
function drawCircle(table, { name, house_edge: edge }) {
  const staked = Math.max(0, ...myStakes(table).flatMap((stake) => (stake.name === name ? [stake.amount] : [])));
  const raised = Math.min(table.settings.max_bet, staked + table.settings.min_bet);
  const detail = staked ? amount(staked) : `${amount(edge)}%`;
  const spoken = `${capitalised(name)} ${detail}${staked ? ' staked' : ' house edge'}. Bet ${amount(raised)} on it`;
  const options = { look: staked ? 'primary' : undefined, detail, name: spoken, repeats: true };
  // The space keeps the name and its figure apart for speech input.
  return button(`${capitalised(name)} `, { type: 'side_bet', name, amount: raised }, options);
}

/**
 * A seat's side bets, or else how its last ones ended.
 * @param {Table} table @param {Seat} seat @param {boolean} cleared whether the last round has been put away
 */
function sideBetsAt(table, { seat, sideResults = [] }, cleared) {
  const stakes = sideStakes(table).filter((stake) => stake.seat === seat);
  const settled = !cleared && sideResults.length > 0 && (table.phase === 'over' || !stakes.length);
  return { settled, bets: settled ? sideResults.map(({ name, net }) => ({ name, amount: net })) : stakes };
}

/** @param {string} name @param {number} chips @param {boolean} settled */
const drawMark = (name, chips, settled) =>
  settled
    ? el('span.result', { 'data-tone': tone(chips) }, `${capitalised(name)} ${signed(chips)}`)
    : el('span.side-stake', {}, `${capitalised(name)} ${amount(chips)}`);

/** @param {Table} table @param {Seat} seat @param {boolean} cleared */
export function drawSideStakes(table, seat, cleared) {
  const { settled, bets } = sideBetsAt(table, seat, cleared);
  const marks = bets.map((bet) => drawMark(bet.name, bet.amount, settled));
  return marks.length > 0 && el('div.on-side', {}, marks);
}

/** All of them as one sum, which is what a phone has room for. @param {Table} table @param {Seat} seat @param {boolean} cleared */
export function drawSideTotal(table, seat, cleared) {
  const { settled, bets } = sideBetsAt(table, seat, cleared);
  const sum = bets.reduce((chips, bet) => chips + bet.amount, 0);
  return bets.length > 0 && el('span.side-total', {}, drawMark('side', sum, settled));
}

/** @param {Table | null} table */
export function payTablesSheet(table) {
  if (!table?.side_bets) return;
  const tables = table.side_bets.offers.flatMap(({ name, house_edge: edge, prizes }) => [
    el('h3', {}, capitalised(name)),
    note(RULES.find(({ key }) => key === `side_${name}`)?.help ?? ''),
    note(`${edgeNote(table)}: ${amount(edge, 2)}%`),
    el(
      'dl.keys',
      {},
      prizes.flatMap((prize) => [el('dt', {}, `${amount(prize.pays)} to 1`), el('dd', {}, capitalised(prize.name))]),
    ),
  ]);
  const how = `A side bet is on your first two cards and the dealer’s, whatever the hand does. Press its circle before you bet: each press adds ${amount(table.settings.min_bet)}, and Clear takes it back. It lasts for one round, and Rebet makes it again with your main bet.`;
  return sheet('Side bets', el('p', {}, how), ...tables);
}
