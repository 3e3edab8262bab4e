// The play in sentences, for the log. This is what a screen reader hears.

import { handAt, isCharlie, mySeats, seatAt } from '../picture/queries.js';
import { verdict } from '../tournament/podium.js';
import { amount, counted, listed, OUTCOMES, rankName, signed, total } from '../ui/format.js';

/** @import { Hand, Messages, Picture, Reply, Table } from '../../model.js' */
/** @import { Action } from '../../wire.js' */

/** @type {Record<Action, string>} */
const DONE = {
  hit: 'hit',
  stand: 'stood',
  double: 'doubled',
  split: 'split',
  surrender: 'surrendered',
  insure: 'took insurance',
  decline: 'declined',
};

/** @param {{cards: (string | null)[], total: number, soft?: boolean}} hand */
const holding = (hand) => `${hand.cards.flatMap((card) => (card ? [rankName(card)] : [])).join(', ')} (${total(hand)})`;

/** @param {Table} table @param {{seat: number, hand?: number}} at */
function who(table, { seat, hand }) {
  if (seat === 0) return 'Dealer';
  const view = seatAt(table, seat);
  const mine = table.you.includes(seat);
  const which = [
    mine && table.you.length > 1 && `seat ${seat}`,
    hand !== undefined && (view?.hands.length ?? 0) > 1 && `hand ${hand + 1}`,
  ].filter(Boolean);
  // Anyone may call themselves Dealer or You.
  const name = mine ? 'You' : /^(dealer|you)$/i.test(view?.name ?? '') ? `Seat ${seat}` : view?.name;
  return `${name}${which.length ? ` (${which.join(', ')})` : ''}`;
}

/** Why a move was made for a seat. @param {Table} table @param {number} number */
const timeoutReason = (table, number) =>
  table.seats.find(({ seat }) => seat === number)?.away ? 'away' : 'out of time';

/** How the round on the felt went for the player, if it is settled and they were in it. @param {Table} table */
export function roundSummary(table) {
  const seats = mySeats(table);
  const results = seats.flatMap((seat) => seat.hands.flatMap((hand) => hand.result ?? []));
  if (!results.length) return '';
  if (!table.rules.betting) return `${results.map(({ outcome }) => OUTCOMES[outcome]).join(', ')}.`;
  const nets = [...results.map(({ net }) => net), ...seats.map((seat) => seat.insuranceNet ?? 0)];
  nets.push(...seats.flatMap((seat) => seat.sideResults ?? []).map(({ net }) => net));
  const net = Math.round(10 * nets.reduce((sum, each) => sum + each)) / 10;
  const prizes = seats.flatMap((seat) => seat.sideResults ?? []).filter(({ prize }) => prize);
  const onSide = prizes.length ? `, with ${listed(prizes.map(({ name, net }) => `${signed(net)} on ${name}`))}` : '';
  return `${net === 0 ? 'You broke even' : `You ${net > 0 ? 'won' : 'lost'} ${amount(Math.abs(net))}`}${onSide}.`;
}

/** @param {Messages['hint']} hint @param {boolean} solo whether this is Twenty-One */
function hintSentence({ best, values, basic }, solo) {
  if ('decline' in values) return `Best is to ${best === 'decline' && 'surrender' in values ? 'play on' : best}.`;
  const value = values[best] ?? 0;
  const worth = solo
    ? `this round then costs ${amount(Math.abs(value), 2)} points`
    : `it ${value < 0 ? 'loses' : 'wins'} ${amount(Math.abs(100 * value))}% of your bet`;
  const overturned = basic ? ` Basic strategy says ${basic}, but the cards already seen overturn it.` : '';
  return `Best is to ${best}: on average ${worth}.${overturned}`;
}

/** @param {Messages['count']} count */
const countSentence = ({ running, true_count: perDeck, decks_left: decks }) =>
  `Hi-Lo: running count ${signed(running)}, true count ${signed(perDeck)}, ${counted(decks, 'deck')} left.`;

/** @param {Reply} message @param {Picture} picture with the message folded in @returns {string | undefined} */
export function narrate(message, { name, table, twentyone }) {
  switch (message.type) {
    case 'left':
      return `${message.name === name ? 'You' : message.name} left seat ${message.seat}.`;
    case 'short_of_chips':
      return message.message;
    case 'round_void':
      return `Round ${message.round} is void, and stakes go back. ${message.reason}`;
    case 'welcome':
      return `You are ${message.name}${message.account ? '' : ', a guest'}, with ${counted(message.balance, 'chip')}.`;
    case 'tournament_over':
      return verdict(message, name);
    case 'last_round':
      return 'This is the last round.';
    case 'rebought':
      return `${message.name === name ? 'You' : message.name} took a rebuy, for ${counted(message.chips, 'chip')}.`;
    case 'hint':
      return hintSentence(message, Boolean(twentyone));
    case 'count':
      return countSentence(message);
    case 'counted':
      return message.text.replace(/-(?=\d)/g, '−');
    case 'correction':
      return `Coach: ${message.text}`;
    case 'entropy':
      return `Your value ${message.value} will go into the next shuffle.`;
    case 'shoe':
      return `The seed of shoe ${message.shoe.slice(0, 8)} is revealed.`;
    case 'twentyone_round':
      return `Round ${message.round}. Score ${amount(message.score)}.`;
    case 'twentyone_hand':
      return `You have ${holding(message)}.${message.bust ? ' Bust.' : ' Hit or stand?'}`;
    case 'twentyone_over':
      return `Final score ${amount(message.score)}. Rank: ${message.rank}`;
    default:
      return table ? narrateTable(message, table) : undefined;
  }
}

/** @param {Reply} message @param {Table} table */
function narrateTable(message, table) {
  switch (message.type) {
    case 'table':
      return `You are ${table.you.length ? 'at' : 'watching'} table ${table.table}.\n${describeHands(table)}`.trim();
    case 'seated':
      return `${message.you ? 'You' : message.name}${message.bot ? ', a bot,' : ''} took seat ${message.seat}.`;
    case 'away':
      return `${message.name} ${message.away ? 'is away' : 'is back'}.`;
    case 'renamed':
      return `${message.from} is now ${message.to}.`;
    case 'sitting_out':
      // It is said of each seat, and true of the player.
      if (table.seats.find(({ name }) => name === message.name)?.seat !== message.seat) return undefined;
      return `${table.you.includes(message.seat) ? 'You are' : `${message.name} is`} ${message.out ? 'sitting out' : 'back in the game'}.`;
    case 'betting':
      return `Round ${message.round}: ${table.rules.betting ? 'bets are open' : 'deal when ready'}.`;
    case 'bet':
      return message.amount
        ? `${who(table, message)} bet ${amount(message.amount)}.`
        : `${who(table, message)}: ready.`;
    case 'side_bet':
      return message.amount
        ? `${who(table, message)} put ${amount(message.amount)} on ${message.name}.`
        : `${who(table, message)} got the ${message.name} side bet back.`;
    case 'side_result':
      return `${who(table, message)}: ${message.name} side bet ${signed(message.net)}${message.prize ? `, with ${message.prize}` : ''}.`;
    case 'bet_turn':
      return table.you.includes(message.seat) && message.seconds !== 0
        ? `Your turn to bet.${timeLeft(message)}`
        : undefined;
    case 'passed':
      return `${who(table, message)} sat out.`;
    case 'shuffle':
      return message.discards ? 'The shoe ran out, and the discards are shuffled.' : 'The shoe is shuffled.';
    case 'card':
      // The deal is told at a describeHands, when its last card is down.
      if (!message.card) return describeHands(table);
      if (table.dealer.cards.length < 2) return undefined;
      return `${who(table, message)} drew ${rankName(message.card)}: ${total(message)}${message.total > 21 ? ', bust' : ''}.`;
    case 'turn':
      return table.you.includes(message.seat) ? question(table, message) : undefined;
    case 'acted':
      if (message.action === 'hit') return undefined;
      return `${who(table, message.action === 'split' ? { seat: message.seat } : message)} ${DONE[message.action]}${message.timed_out ? ` (${timeoutReason(table, message.seat)})` : ''}.`;
    case 'reveal':
      return `Dealer turned over ${rankName(message.card)}: ${total(message)}.`;
    case 'result':
      return `${who(table, message)}: ${OUTCOMES[message.outcome].toLowerCase()}${message.net ? `, ${signed(message.net)}` : ''}${houseRule(table, message)}.`;
    case 'round_over':
      if (!table.rules.betting || !roundSummary(table)) return undefined;
      return `${roundSummary(table)} You have ${counted(table.balance ?? 0, 'chip')}.`;
    default:
      return undefined;
  }
}

/** The rule behind a result that the totals do not explain. @param {Table} table @param {Messages['result']} result */
function houseRule(table, result) {
  const hand = handAt(table, result);
  if (!hand || result.outcome === 'insurance') return '';
  if (result.outcome === 'win' && isCharlie(table, hand)) return `, with a Charlie of ${hand.cards.length} cards`;
  const blackjack = table.dealer.cards.length === 2 && table.dealer.total === 21;
  const spared = result.hand > 0 || (['lose', 'bust'].includes(result.outcome) && hand.stake > -result.net);
  return blackjack && table.rules.original_bets_only && spared
    ? ', as the dealer’s blackjack takes only the opening bet'
    : '';
}

/** Every hand on the felt. @param {Table} table */
function describeHands(table) {
  if (!table.dealer.cards.length) return '';
  const hands = table.seats.flatMap(({ seat, hands }) =>
    hands.map((held, hand) => `${who(table, { seat, hand })}: ${holding(held)}.`),
  );
  return [`Dealer: ${holding(table.dealer)}.`, ...hands].join('\n');
}

/** @param {Table} table @param {Messages['turn']} turn */
function question(table, turn) {
  const hand = /** @type {Hand} */ (handAt(table, turn));
  return `Your turn, on ${holding(hand)}: ${listed(turn.actions, 'disjunction')}?${timeLeft(turn)}`;
}

/** @param {{seconds: number | null}} turn */
const timeLeft = ({ seconds }) => (seconds === null ? '' : ` ${counted(Math.round(seconds), 'second')}.`);
