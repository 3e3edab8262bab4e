// Choosing a bet with chips or digits, placing it, and taking it back.

import { focusGame } from '../app/screen.js';
import { openDialog } from '../dialogs/state.js';
import { hasBet } from '../picture/queries.js';
import { announce } from '../talk/state.js';
import { byId } from '../ui/dom.js';
import { amount } from '../ui/format.js';
import { myStakes } from './side-bets.js';
import { addChip, finishBet, keepAmount, offerBet, pickSeat, typeAmount } from './state.js';
import { amountOn, highestBet } from './view.js';

/** @import { Table } from '../../model.js' */
/** @import { App, Commands } from '../../state.js' */
/** @import { Amount } from '../../wire.js' */

/** @param {string} typed @param {Table} table @returns {Amount | null} */
function readAmount(typed, { settings, you }) {
  const text = typed
    .trim()
    .toLowerCase()
    .replace(/^all[ -]?in$/, 'max')
    .replace(/,(?=\d{3}\b)/g, '');
  if (text === 'min' || text === 'max') return text;
  // With several seats, nothing on one skips it.
  if (you.length > 1 && /^0*$/.test(text)) return 0;
  const chips = /^\d+$/.test(text) ? Number(text) : NaN;
  return chips >= settings.min_bet && chips <= settings.max_bet ? chips : null;
}

/** @param {App} app @param {Table} table */
async function placeBets({ store, session }, table) {
  const typed = table.you.map((seat) => readAmount(amountOn(store.state, table, seat), table));
  const amounts = typed.filter((chips) => chips !== null);
  const isWhole = amounts.length === typed.length && amounts.some(Boolean);
  for (const [index, chips] of typed.entries())
    if (chips || isWhole) store.update(keepAmount, table.you[index], String(chips));
  focusGame();
  store.update(finishBet);
  if (!isWhole) {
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
    async clearBet() {
      const { table, tournament } = store.state.live;
      // A tournament holds an early bet unseen, and a bet that is on its way has not been seen either.
      const mayBeDown = table && (hasBet(table) || myStakes(table).length || tournament || store.state.moving);
      if (!mayBeDown || (await session.ask({ type: 'clear' })).type !== 'error') store.update(offerBet, 0);
    },
  };
}
