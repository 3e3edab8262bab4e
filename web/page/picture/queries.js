// What can be read from the picture.

/** @import { Hand, Picture, Table } from '../../model.js' */

/** @param {Picture} picture */
export const isInLobby = ({ table, twentyone, tournament, drill }) => !(table ?? twentyone ?? tournament ?? drill);

/** Whether the trainer may be used here. @param {Picture} picture */
export const hasHints = ({ table, tournament }) => (table ? table.settings.hints : !tournament);

/** The name that friends join by, wherever there is company. @param {Picture} picture */
export const roomName = ({ table, tournament }) => tournament?.name ?? table?.table ?? null;

/** Whether the chips in play are not the player's own. @param {Picture} picture */
export const hasLentChips = ({ table, tournament }) => Boolean(table?.practice || tournament);

/** @param {Table} table @param {number} number */
export const stackAt = ({ stacks }, number) => stacks.find(({ seat }) => seat === number)?.chips ?? null;

/** The seat that must bet now, in a tournament. @param {Table} table */
export const openBetTurn = (table) =>
  table.phase === 'betting' && table.betTurn && seatAt(table, table.betTurn.seat)?.bet === null ? table.betTurn : null;

/** @param {Table} table */
export const isMyBetTurn = (table) => table.you.includes(openBetTurn(table)?.seat ?? 0);

/** @param {Table} table @param {number} number */
export const seatAt = (table, number) => table.seats.find(({ seat }) => seat === number);

/** @param {Table} table */
export const mySeats = (table) => table.seats.filter(({ seat }) => table.you.includes(seat));

/** @param {Table} table */
export const amSittingOut = (table) => mySeats(table).some(({ name }) => table.sittingOut.includes(name));

/** The player's first open turn. @param {Table} table */
export const myTurn = (table) => table.turns.find(({ seat }) => table.you.includes(seat));

/** Whether a turn offers surrender before the dealer peeks. @param {{actions: string[]}} turn */
export const isEarlySurrender = ({ actions }) => actions.includes('surrender') && actions.includes('decline');

/** Whether a hand has won by its number of cards. @param {Table} table @param {Hand} hand */
export const isCharlie = ({ rules }, { cards, total }) =>
  cards.length === rules.charlie && rules.charlie > 0 && total <= 21;

/** @param {Table} table @param {{seat: number, hand: number}} at */
export const handAt = (table, { seat, hand }) => (seat === 0 ? table.dealer : seatAt(table, seat)?.hands[hand]);

/** @param {Table} table */
export const hasBet = (table) => mySeats(table).some(({ bet }) => bet !== null);
