// Choosing a bet, with chips or digits. The amount stays from round to round, so Enter repeats it.

import { DENOMINATIONS } from './cards.js';
import { byId, el, inputById, patch } from './dom.js';
import { amount } from './format.js';

/** @import { Request, Table } from '../wire.js' */

const CHIPS_SHOWN = 4;

const field = inputById('amount');

/** The first chip of a round starts a new amount, and later ones add to it. */
let building = false;
let tableName = '';
let highest = 0;

/** @param {Table | null} table */
export function drawWager(table) {
  const open = table?.phase === 'betting' && table.rules.betting && table.you.length > 0;
  byId('wager').hidden = !open;
  if (!open) building = false;
  if (!table) tableName = '';
  if (!table || !open) return;

  const { min_bet: min, max_bet: max } = table.settings;
  if (table.table !== tableName) field.value = String(min);
  [tableName, highest] = [table.table, max];
  const lowest = DENOMINATIONS.findLastIndex((value) => value <= min);
  const values = DENOMINATIONS.slice(lowest, lowest + CHIPS_SHOWN).filter((value) => value <= max);
  const chips = values.map((value) =>
    el(
      'button.chip',
      { type: 'button', 'data-value': value, 'aria-label': `Add ${amount(value)}` },
      value < 1000 ? `${value}` : `${value / 1000}k`,
    ),
  );
  patch(byId('rack'), chips);
}

/** Shows a bet that the table has taken, however it was made. @param {number} chips */
export function rememberBet(chips) {
  field.value = String(chips);
  building = false;
}

/** @param {(request: Request) => void} move */
export function listenToWager(move) {
  byId('rack').addEventListener('click', ({ target }) => {
    const value = Number(target instanceof HTMLElement && target.dataset.value);
    if (!value) return;
    field.value = String(Math.min(highest, value + ((building && Number(field.value)) || 0)));
    building = true;
  });
  field.addEventListener('focus', () => field.select());
  byId('wager').addEventListener('submit', (event) => {
    event.preventDefault();
    // The table judges the amount, so that its refusal can name the limits. It also knows `max`.
    const typed = field.value.trim();
    building = false;
    move({ type: 'bet', amount: /^\d{1,15}$/.test(typed) ? Number(typed) : typed });
  });
}
