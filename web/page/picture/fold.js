// Folds messages into what a player sees. It knows no rules: every total comes from the server.

import { handAt, hasLentChips, seatAt } from './queries.js';

/** @import { Hand, Messages, Picture, Reply, Table, TwentyOne } from '../../model.js' */

export const TWENTYONE_ROUNDS = 5;

/** @returns {Picture} */
export const emptyPicture = () => ({
  name: null,
  account: false,
  admin: false,
  balance: null,
  coach: 'off',
  system: 'hi-lo',
  ownPlan: false,
  table: null,
  twentyone: null,
  drill: null,
  tournament: null,
});

const NOWHERE = { table: null, twentyone: null, tournament: null, drill: null };

/** @param {Picture} picture @param {Reply} received @param {number} now when it arrived, in milliseconds */
export function fold(picture, received, now) {
  const message = structuredClone(received);
  const { table, twentyone, drill } = picture;
  switch (message.type) {
    case 'welcome':
      Object.assign(picture, { name: message.name, balance: message.balance, account: message.account });
      picture.admin = Boolean(message.admin);
      break;
    case 'admin':
      picture.admin = message.admin;
      break;
    case 'table':
      if (!picture.tournament?.tables.includes(message.table)) picture.tournament = null;
      if (!message.practice && !picture.tournament) picture.balance = message.balance ?? picture.balance;
      Object.assign(picture, { table: arrive(table, message, now), twentyone: null, drill: null });
      break;
    case 'lobby':
      Object.assign(picture, NOWHERE);
      break;
    case 'tournament':
      if (message.state === 'entering') Object.assign(picture, NOWHERE);
      picture.tournament = { ...message, deadline: deadline(message.starts_in, now) };
      break;
    case 'balance':
      if (!message.practice) picture.balance = message.balance;
      if (table?.you.length && hasLentChips(picture) === Boolean(message.practice)) {
        Object.assign(table, { balance: message.balance, short_of_chips: null });
      }
      break;
    case 'twentyone_round': {
      const { round, score, rounds: played } = message;
      Object.assign(picture, { ...NOWHERE, twentyone: { ...NO_GAME, round, score, played } });
      break;
    }
    case 'twentyone_hand':
      if (twentyone) Object.assign(twentyone, { cards: message.cards, total: message.total, bust: message.bust });
      break;
    case 'twentyone_over': {
      const { score, rank, rounds: played } = message;
      Object.assign(picture, {
        ...NOWHERE,
        twentyone: { ...(twentyone ?? NO_GAME), round: TWENTYONE_ROUNDS, score, rank, played },
      });
      break;
    }
    case 'coach':
      Object.assign(picture, { coach: message.level, system: message.system, ownPlan: message.own_plan });
      break;
    case 'plan':
      Object.assign(picture, { coach: message.level, system: message.system ?? picture.system, ownPlan: message.own });
      break;
    case 'drill': {
      // The grade of the last guided hand, or of the last weak spot, leads to the next drill.
      const last = (drill?.kind === 'learn' || drill?.kind === 'weak') && !drill.question ? drill.last : null;
      Object.assign(picture, { ...NOWHERE, drill: { ...message, question: null, last } });
      break;
    }
    case 'question':
      if (drill) drill.question = message;
      break;
    case 'exam_result':
      if (drill) drill.question = null;
      break;
    case 'graded':
      if (drill?.question) Object.assign(drill, { last: { ...message, question: drill.question }, question: null });
      break;
    default:
      if (table) {
        foldSeating(table, message, now);
        foldRound(table, message, now);
      }
  }
}

/** @param {Table | null} before @param {Messages['table']} view @param {number} now @returns {Table} */
function arrive(before, view, now) {
  const same = before?.table === view.table ? before : null;
  /** @type {Table} */
  const table = {
    ...view,
    turns: view.turns.map((turn) => timed(turn, now)),
    bet_turn: view.bet_turn && timed(view.bet_turn, now),
    deadline: deadline(view.bet_clock, now),
    // No event would keep it up to date.
    seen: null,
  };
  // While bets are open the server has put the last round's cards away, but they are still in view.
  if (same?.round === view.round && same.phase === 'betting' && view.phase === 'betting') {
    table.dealer = same.dealer;
    for (const seat of table.seats) {
      const shown = seatAt(same, seat.seat);
      if (shown?.name !== seat.name) continue;
      Object.assign(seat, { hands: shown.hands, insuranceNet: shown.insuranceNet, sideResults: shown.sideResults });
    }
  }
  return table;
}

/** @type {TwentyOne} */
const NO_GAME = { round: 0, score: 0, cards: [], total: 0, bust: false, rank: null, played: [] };

/** @param {number | null} seconds @param {number} now */
const deadline = (seconds, now) => (seconds === null ? null : now + seconds * 1000);

/** @template {{seconds: number | null}} T @param {T} turn @param {number} now */
const timed = (turn, now) => ({ ...turn, deadline: deadline(turn.seconds, now) });

/** @param {number} stake @returns {Hand} */
const emptyHand = (stake) => ({ cards: [], total: 0, soft: false, stake });

/** @param {{seat: number}} a @param {{seat: number}} b */
const bySeat = (a, b) => a.seat - b.seat;

const NO_BET = { bet: null, insurance: null, passed: false };

/** Who sits where, and what they bet. @param {Table} table @param {Reply} message @param {number} now */
function foldSeating(table, message, now) {
  const seat = 'seat' in message ? seatAt(table, message.seat ?? 0) : undefined;
  switch (message.type) {
    case 'seated': {
      const { seat: number, name, chips, bot = false, admin } = message;
      const taken = {
        seat: number,
        name,
        chips,
        hands: [],
        ...NO_BET,
        bot,
        ...(admin && { admin }),
        away: false,
        left: false,
        sitting_out: false,
      };
      table.seats = [...table.seats.filter((other) => other !== seat), taken].sort(bySeat);
      if (message.you) table.you = [...new Set([...table.you, number])].sort();
      break;
    }
    case 'left':
      table.you = table.you.filter((mine) => mine !== message.seat);
      if (seat) Object.assign(seat, { left: true, sitting_out: false });
      table.seats = table.seats.filter(({ left, hands }) => !left || (table.phase !== 'betting' && hands.length));
      break;
    case 'away':
      if (seat) seat.away = message.away;
      break;
    case 'sitting_out':
      for (const each of table.seats) if (each.name === message.name && !each.left) each.sitting_out = message.out;
      break;
    case 'maker':
      table.maker = message.name;
      break;
    case 'renamed':
      if (table.maker === message.from) table.maker = message.to;
      for (const each of table.seats) if (each.name === message.from) each.name = message.to;
      break;
    case 'betting':
      table.settings.min_bet = message.min_bet;
      // Also sent on sitting down, when bets are already in the picture.
      if (message.round === table.round) break;
      Object.assign(table, { phase: 'betting', round: message.round });
      table.seats = table.seats.filter(({ left }) => !left).map((each) => ({ ...each, ...NO_BET }));
      break;
    case 'bet_clock':
      Object.assign(table, { bet_clock: message.seconds, deadline: deadline(message.seconds, now) });
      break;
    case 'stacks':
      table.unpaid = [];
      for (const { seat: number, chips } of message.seats) Object.assign(seatAt(table, number) ?? {}, { chips });
      break;
    case 'short_of_chips':
      table.short_of_chips = message;
      break;
    case 'side_bets':
      table.side_bets = message;
      break;
    case 'bet_turn':
      table.bet_turn = timed(message, now);
      break;
    case 'bet':
      if (table.bet_turn?.seat === message.seat) table.bet_turn = null;
      if (seat) seat.bet = message.amount;
      // It is a player who passes, not a seat.
      for (const each of table.seats) if (each.name === seat?.name) each.passed = false;
      break;
    case 'side_bet':
      if (!table.side_bets) break;
      table.side_bets.placed = table.side_bets.placed.filter(
        (old) => old.seat !== message.seat || old.name !== message.name,
      );
      if (message.amount) table.side_bets.placed.push(message);
      break;
    case 'side_result':
      if (seat) seat.sideResults = [...(seat.sideResults ?? []), message];
      break;
    case 'cleared':
      if (seat) seat.bet = null;
      break;
    case 'passed':
      if (seat) Object.assign(seat, { bet: null, passed: true });
      break;
  }
}

/** The shoe, the cards and the turns. @param {Table} table @param {Reply} message @param {number} now */
function foldRound(table, message, now) {
  switch (message.type) {
    case 'shuffle':
      table.cards_left = message.cards;
      table.shoe = message.shoe ? { shoe: message.shoe, cards: message.cards } : null;
      break;
    case 'commitment':
      table.next_shoe = message.shoe;
      break;
    case 'card': {
      if (table.phase === 'betting') startDeal(table);
      table.cards_left = Math.max(0, table.cards_left - 1);
      const hand = handAt(table, message);
      if (hand) Object.assign(hand, { cards: [...hand.cards, message.card], total: message.total, soft: message.soft });
      break;
    }
    case 'turn':
      table.phase = message.kind === 'play' ? 'playing' : 'insurance';
      table.turns = [...table.turns.filter((open) => open.seat !== message.seat), timed(message, now)].sort(bySeat);
      break;
    case 'acted': {
      table.turns = table.turns.filter((open) => open.seat !== message.seat);
      const seat = seatAt(table, message.seat);
      if (!seat) break;
      seat.insurance = message.insurance ?? seat.insurance;
      seat.hands = message.hands ?? seat.hands;
      const hand = handAt(table, message);
      if (hand) Object.assign(hand, { stake: message.stake }, message.tokens && { tokens: message.tokens });
      break;
    }
    case 'reveal':
      Object.assign(table, { phase: 'over', dealerDrawing: true });
      table.dealer.cards[1] = message.card;
      Object.assign(table.dealer, { total: message.total, soft: message.soft });
      break;
    case 'result': {
      const { outcome, net, reason } = message;
      const [seat, hand] = [seatAt(table, message.seat), handAt(table, message)];
      if (seat && outcome === 'insurance') seat.insuranceNet = net;
      else if (hand) hand.result = { outcome, net, reason };
      break;
    }
    case 'round_over':
    case 'round_void':
      Object.assign(table, { phase: 'over', turns: [], bet_turn: null, dealerDrawing: false });
      table.unpaid = message.type === 'round_over' ? message.nets : [];
      if (table.side_bets) table.side_bets.placed = [];
      break;
  }
}

/** The last round stays in view until the next one's first card. @param {Table} table */
function startDeal(table) {
  Object.assign(table, {
    phase: 'playing',
    bet_clock: null,
    deadline: null,
    dealer: emptyHand(0),
    bet_turn: null,
    short_of_chips: null,
  });
  for (const seat of table.seats) {
    seat.hands = seat.bet === null ? [] : [emptyHand(seat.bet)];
    delete seat.insuranceNet;
    delete seat.sideResults;
  }
}
