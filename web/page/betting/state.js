// The bet that is being chosen. Amounts stay from round to round, so Enter repeats them.

/** @import { Heard, State } from '../../state.js' */

/** @param {State} state @param {number} seat @param {string} amount */
export function keepAmount({ kept }, seat, amount) {
  kept.bets = { ...kept.bets, amounts: { ...kept.bets.amounts, [seat]: amount } };
}

/** The seats that a chip or Clear is for. @param {Readonly<State>} state */
export const chosenSeats = ({ picture, wager }) =>
  (picture.table?.you ?? []).filter((seat) => seat === (wager.picked ?? seat));

/** @param {State} state @param {number} chips */
export function addChip(state, chips) {
  const highest = state.picture.table?.settings.max_bet ?? 0;
  for (const seat of chosenSeats(state)) {
    typeAmount(state, seat, String(Math.min(highest, chips + (Number(state.wager.begun[seat]) || 0))));
    keepAmount(state, seat, state.wager.begun[seat]);
  }
}

/** Fills in an amount, which Bet then places. @param {State} state @param {number} chips */
export function offerBet(state, chips) {
  for (const seat of chosenSeats(state)) typeAmount(state, seat, String(chips));
}

/** @param {State} state @param {number} seat @param {string} amount */
export function typeAmount({ wager }, seat, amount) {
  wager.begun[seat] = amount;
}

/** @param {State} state @param {number} seat */
export function pickSeat({ wager }, seat) {
  wager.picked = seat;
}

/** The next chip or digit starts a new amount. @param {State} state */
export function finishBet(state) {
  state.wager = { begun: {}, picked: null };
}

/** The player has gone somewhere else. @param {State} state */
export function moveBets(state) {
  const table = state.picture.table?.table;
  if (table && table !== state.kept.bets.table) state.kept.bets = { table, amounts: {} };
  finishBet(state);
}

/** Shows a bet that the table has taken, however it was made. @param {State} state @param {Heard} heard */
export function followBets(state, { message }) {
  const you = state.picture.table?.you ?? [];
  if (message.type === 'round_over' || (message.type === 'left' && message.seat === state.wager.picked))
    finishBet(state);
  if (message.type === 'round_over' && message.nets.some(({ seat }) => you.includes(seat))) {
    const onSide = state.picture.table?.seats.some(({ seat, sideResults }) => sideResults && you.includes(seat));
    state.kept.bets = { ...state.kept.bets, onSide };
  }
  if (message.type !== 'bet' || !message.amount || !you.includes(message.seat)) return;
  keepAmount(state, message.seat, String(message.amount));
  delete state.wager.begun[message.seat];
}
