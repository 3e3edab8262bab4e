// Choosing a bet with chips or digits, placing it, and taking it back.

import { focusGame } from '../app/screen.js';
import { openDialog } from '../dialogs/state.js';
import { announce } from '../talk/state.js';
import { byId } from '../ui/dom.js';
import { amount } from '../ui/format.js';
import { sideBetCancellations } from './side-bets.js';
import { addChip, finishBet, keepAmount, offerBet, pickSeat, typeAmount } from './state.js';
import { amountOn, highestBet } from './view.js';

/** @import { Table } from '../../model.js' */
/** @import { App, Commands } from '../../state.js' */
/** @import { Amount } from '../../wire.js' */

/** @param {string} typed @param {Table} table @returns {Amount | null} */
function readAmount(typed, { settings }) {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/^all[ -]?in$/, 'max')
    .replace(/,(?=\d{3}\b)/g, '');
  if (text === 'min' || text === 'max') return text;
  const chips = /^\d+$/.test(text) ? Number(text) : NaN;
  return chips >= settings.min_bet && chips <= settings.max_bet ? chips : null;
}

/** @param {App} app @param {Table} table */
async function placeBets({ store, session }, table) {
  const typed = table.you.map((seat) => readAmount(amountOn(store.state, table, seat), table));
  const amounts = typed.filter((chips) => chips !== null);
  for (const [index, chips] of typed.entries()) if (chips) store.update(keepAmount, table.you[index], String(chips));
  focusGame();
  store.update(finishBet);
  if (amounts.length < typed.length) {
    const { min_bet: min, max_bet: max } = table.settings;
    return store.update(
      announce,
      'error',
      `A bet here is a whole number of chips from ${amount(min)} to ${amount(max)}.`,
    );
  }
  await session.move(amounts.length > 1 ? { type: 'bets', amounts } : { type: 'bet', amount: amounts[0] });
}

/** @param {App} app @returns {Commands} */
export function bettingCommands(app) {
  const { store, session } = app;
  /** @param {string} type @param {(field: HTMLInputElement, seat: number, table: Table) => void} listener */
  const onField = (type, listener) =>
    byId('amounts').addEventListener(type, ({ target }) => {
      const { table } = store.state.picture;
      if (target instanceof HTMLInputElement && table) listener(target, Number(target.name), table);
    });
  onField('focusin', (field, seat) => {
    field.select();
    store.update(pickSeat, seat);
  });
  onField('input', ({ value }, seat) => store.update(typeAmount, seat, value));
  onField('change', ({ value }, seat, table) => readAmount(value, table) && store.update(keepAmount, seat, value));
  byId('wager').addEventListener('submit', (event) => {
    event.preventDefault();
    if (store.state.picture.table) void placeBets(app, store.state.picture.table);
  });
  return {
    addChip: (chips) => store.update(addChip, Number(chips)),
    highestBet: () => store.state.picture.table && store.update(offerBet, highestBet(store.state.picture.table)),
    payTables: () => store.update(openDialog, { kind: 'payTables' }),
    clearBet() {
      store.update(offerBet, 0);
      for (const request of sideBetCancellations(store.state.live.table)) void session.ask(request);
    },
  };
}
