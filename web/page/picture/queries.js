// What can be read from the picture.

/** @import { Picture, Seat, Table } from '../../model.js' */

/** @param {Picture} picture */
export const isInLobby = ({ table, twentyone, tournament, drill }) => !(table ?? twentyone ?? tournament ?? drill);

/** Whether the trainer may be used here. @param {Picture} picture */
export const hasHints = ({ table, tournament }) => (table ? table.settings.hints : !tournament);

/** The name that friends join by, wherever there is company. @param {Picture} picture */
export const roomName = ({ table, tournament }) => tournament?.name ?? table?.table ?? null;

/** Whether the chips in play are not the player's own. @param {Picture} picture */
export const hasLentChips = ({ table, tournament }) => Boolean(table?.practice || tournament);

/** Whether a tournament is under way, and the player is still in it. @param {Picture} picture */
export const isPlayingTournament = ({ tournament }) =>
  Boolean(tournament?.entered && !tournament.out && tournament.state !== 'entering');

/** A program that calls itself a `bot` is a person to the server, and cannot have such a name. @param {{name: string, bot: boolean}} player */
export const isHouseBot = ({ name, bot }) => bot && /-bot\d+$/.test(name);

/** Whether every seat has someone who would not give it up to a newcomer. @param {Table} table */
export const isFull = ({ seats, settings }) => seats.filter((seat) => !isHouseBot(seat)).length >= settings.seats;

/** @param {Table} table */
export const isMyBetTurn = (table) => table.you.includes(table.bet_turn?.seat ?? 0);

/** @param {Table} table @param {number} number */
export const seatAt = (table, number) => table.seats.find(({ seat }) => seat === number);

/** @param {Table} table */
export const mySeats = (table) => table.seats.filter(({ seat }) => table.you.includes(seat));

/** @param {Table} table */
export const amSittingOut = (table) => mySeats(table).some((seat) => seat.sitting_out);

/** The player's first open turn. @param {Table} table */
export const myTurn = (table) => table.turns.find(({ seat }) => table.you.includes(seat));

/** @param {Table} table @param {{seat: number, hand: number}} at */
export const handAt = (table, { seat, hand }) => (seat === 0 ? table.dealer : seatAt(table, seat)?.hands[hand]);

/** @param {Table} table */
export const hasBet = (table) => mySeats(table).some(({ bet }) => bet !== null);

/** @param {Table} table */
export const sideStakes = (table) => table.side_bets?.placed ?? [];

/** What a seat's player has beside their stakes, which is what the header shows. @param {Table} table @param {Seat} seat */
export function chipsAt(table, { seat, name, chips }) {
  if (table.you.includes(seat) && table.balance !== null) return table.balance;
  const theirs = table.seats.filter((each) => each.name === name);
  if (isSettled(table)) {
    const unpaid = table.unpaid?.filter((each) => seatAt(table, each.seat)?.name === name) ?? [];
    return unpaid.reduce((sum, { net }) => sum + net, chips);
  }
  const stakes = theirs.flatMap((each) => [
    ...(table.phase === 'betting' || !each.hands.length ? [each.bet ?? 0] : each.hands.map(({ stake }) => stake)),
    each.insurance ?? 0,
    ...sideStakes(table).flatMap((side) => (side.seat === each.seat ? [side.amount] : [])),
  ]);
  return stakes.reduce((left, stake) => left - stake, chips);
}

/** Whether the round's results are in, and the next has yet to open. @param {Table} table */
export const isSettled = (table) => table.phase === 'over' && !table.dealerDrawing;
