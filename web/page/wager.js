// Choosing a bet for each seat, with chips or digits. The amounts stay from round to round, so Enter repeats them.

import { DENOMINATIONS } from './cards.js';
import { byId, el, patch } from './dom.js';
import { amount } from './format.js';
import { jsonSlot } from './storage.js';
import { announce } from './talk.js';

/** @import { Table } from '../model.js' */
/** @import { Amount, Request } from '../wire.js' */

const CHIPS_SHOWN = 4;

/** What was last chosen for each seat, which a reload keeps. */
const saved = jsonSlot('sessionStorage', 'bets', { table: '', amounts: /** @type {Record<string, string>} */ ({}) });

/** The seats whose amounts have been begun: the first chip starts a new one, and later chips add to it. */
const building = new Set();
/** The seat that chips go to; with none picked they go to all. @type {string | undefined} */
let picked;
let limits = { min: 0, max: 0 };
let drawnFor = '';

const fields = () => [...byId('amounts').querySelectorAll('input')];
const targets = () => fields().filter(({ name }) => picked === undefined || name === picked);

/** @param {Table | null} table null while no bet is wanted */
export function drawWager(table) {
  byId('wager').hidden = !table;
  if (!table) return finish();

  const { min_bet: min, max_bet: max } = table.settings;
  limits = { min, max };
  const key = JSON.stringify([table.table, table.you]);
  if (key !== drawnFor) drawFields(table);
  drawnFor = key;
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

/** @param {Table} table */
function drawFields({ table, you, seats }) {
  if (saved.get().table !== table) saved.set({ table, amounts: {} });
  const { amounts } = saved.get();
  const drawn = you.map((seat) => {
    const value = seats.find((each) => each.seat === seat)?.bet ?? amounts[seat] ?? limits.min;
    const label = you.length > 1 ? `Chips to bet on seat ${seat}` : 'Chips to bet';
    const field = el('input', { name: seat, value, inputmode: 'numeric', autocomplete: 'off', 'aria-label': label });
    return el('label', {}, you.length > 1 && el('span', {}, `Seat ${seat}`), field);
  });
  byId('amounts').replaceChildren(...drawn);
  finish();
}

/** @param {string | undefined} seat */
function pick(seat) {
  picked = seat;
  for (const field of fields()) field.toggleAttribute('data-picked', field.name === seat);
}

function finish() {
  building.clear();
  pick(undefined);
}

/** @param {string | number} seat @param {string | number} chips */
function save(seat, chips) {
  const { table, amounts } = saved.get();
  saved.set({ table, amounts: { ...amounts, [seat]: String(chips) } });
}

/** Shows a bet that the table has taken, however it was made. @param {number} seat @param {number} chips */
export function rememberBet(seat, chips) {
  save(seat, chips);
  for (const field of fields()) if (field.name === String(seat)) field.value = String(chips);
}

/** The most that the player can bet on one seat. @param {Table} table */
export const highestBet = ({ settings, balance }) => Math.min(settings.max_bet, Math.floor(balance ?? Infinity));

/** Fills in an amount, which Bet then places. @param {number} chips */
export const offerBet = (chips) => targets().forEach((field) => (field.value = String(chips)));

export const focusWager = () => fields()[0]?.focus();

/** @param {string} typed @returns {Amount | null} */
function readAmount(typed) {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/^all[ -]?in$/, 'max')
    .replace(/,(?=\d{3}\b)/g, '');
  if (text === 'min' || text === 'max') return text;
  const chips = /^\d+$/.test(text) ? Number(text) : NaN;
  return chips >= limits.min && chips <= limits.max ? chips : null;
}

/** @param {(request: Request) => Promise<unknown>} move */
async function placeBets(move) {
  const typed = fields().map(({ value }) => readAmount(value));
  const amounts = typed.filter((chips) => chips !== null);
  const wrong = fields()[typed.indexOf(null)];
  finish();
  // The keys go back to the game, and the next digit starts a new amount.
  byId('prompt').focus({ preventScroll: true });
  if (wrong) {
    const complaint = `A bet here is a whole number of chips from ${amount(limits.min)} to ${amount(limits.max)}.`;
    wrong.value = String(readAmount(saved.get().amounts[wrong.name] ?? '') ?? limits.min);
    return announce('error', complaint);
  }
  await move(amounts.length > 1 ? { type: 'bets', amounts } : { type: 'bet', amount: amounts[0] });
}

/** @param {(request: Request) => Promise<unknown>} move */
export function listenToWager(move) {
  byId('rack').addEventListener('click', ({ target }) => {
    const value = Number(target instanceof HTMLElement && target.dataset.value);
    if (!value) return;
    for (const field of targets()) {
      field.value = String(Math.min(limits.max, value + ((building.has(field.name) && Number(field.value)) || 0)));
      building.add(field.name);
      save(field.name, field.value);
    }
  });
  byId('clear-bet').addEventListener('click', () => offerBet(0));
  byId('amounts').addEventListener('focusin', ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    target.select();
    pick(target.name);
  });
  byId('amounts').addEventListener('change', ({ target }) => {
    if (target instanceof HTMLInputElement && readAmount(target.value)) save(target.name, target.value);
  });
  byId('wager').addEventListener('submit', (event) => {
    event.preventDefault();
    void placeBets(move);
  });
}
