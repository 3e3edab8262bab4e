// The bet form: chips to press, and an amount for each seat.

import { hasBet, seatAt } from '../picture/queries.js';
import { DENOMINATIONS } from '../ui/cards.js';
import { button, byId, el, patch, setValue } from '../ui/dom.js';
import { amount } from '../ui/format.js';
import { drawSideCircles } from './side-bets.js';

/** @import { Table } from '../../model.js' */
/** @import { State } from '../../state.js' */

const CHIPS_SHOWN = 4;

/** The most that the player can bet on one seat. @param {Table} table */
export const highestBet = ({ settings, balance }) => Math.min(settings.max_bet, Math.floor(balance ?? Infinity));

/** What a seat's field shows. @param {Readonly<State>} state @param {Table} table @param {number} seat */
export function amountOn({ wager, kept }, table, seat) {
  const down = hasBet(table) ? (seatAt(table, seat)?.bet ?? 0) : null;
  // A seat that was skipped may be their only one by now.
  const last = table.you.length === 1 && kept.bets.amounts[seat] === '0' ? null : kept.bets.amounts[seat];
  // A tournament's lowest bet may have risen past it.
  const outgrown = Number(last) > 0 && Number(last) < table.settings.min_bet;
  return wager.begun[seat] ?? String(down ?? (outgrown ? null : last) ?? table.settings.min_bet);
}

/** @param {State} state @param {Table | null} table null while no bet is wanted */
export function drawWager(state, table) {
  byId('wager').hidden = !table;
  drawSideCircles(table);
  if (!table) return;
  const { you, settings } = table;
  byId('rebet').hidden = !state.kept.bets.onSide;
  byId('rebet').toggleAttribute('disabled', hasBet(table));
  const lowest = DENOMINATIONS.findLastIndex((value) => value <= settings.min_bet);
  const values = DENOMINATIONS.slice(lowest, lowest + CHIPS_SHOWN).filter((value) => value <= settings.max_bet);
  patch(byId('rack'), values.map(drawChip));

  const fields = you.map((seat) => {
    const label = you.length > 1 ? `Chips to bet on seat ${seat}` : 'Chips to bet';
    const picked = seat === state.wager.picked;
    const field = el('input', {
      name: seat,
      inputmode: 'numeric',
      autocomplete: 'off',
      'aria-label': label,
      'data-picked': picked,
    });
    return el('label', { 'data-key': seat }, you.length > 1 && el('span', {}, `Seat ${seat}`), field);
  });
  patch(byId('amounts'), fields);
  for (const field of byId('amounts').querySelectorAll('input'))
    setValue(field, amountOn(state, table, Number(field.name)));
}

/** @param {number} value */
function drawChip(value) {
  const label = value < 1000 ? `${value}` : `${value / 1000}k`;
  const chip = button(label, ['addChip', `${value}`], { name: `Add ${amount(value)}`, repeats: true });
  chip.className = 'chip';
  chip.dataset.value = `${value}`;
  return chip;
}
