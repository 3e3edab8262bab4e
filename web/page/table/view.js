// The felt: the dealer, the shoe and the seats.

import { drawSideStakes, drawSideTotal } from '../betting/side-bets.js';
import { chipsAt, isHouseBot, isSettled, myTurn, seatAt } from '../picture/queries.js';
import { feltPrint } from '../rules/words.js';
import { drawPause, drawRace, pauseButton, stageName } from '../tournament/view.js';
import { drawFan, drawStake, drawTokens } from '../ui/cards.js';
import { breakable, button, el, spoken, svg } from '../ui/dom.js';
import { amount, deckSize, isGuestName, OUTCOMES, outcomeTone, secondsTo, signed, total } from '../ui/format.js';
import { adminMark } from '../ui/parts.js';

/** @import { Hand, Picture, Seat, Table, Tournament } from '../../model.js' */

/** @param {Table} table @param {Picture} picture */
export function drawTable(table, picture) {
  const crowd = table.seats.reduce((hands, seat) => hands + Math.max(1, seat.hands.length), 0);
  // On a phone, three other seats go in a row, and one with many hands takes the room of two.
  const others = table.seats.filter(({ seat }) => !table.you.includes(seat));
  const spread = others.length + others.filter(({ hands }) => hands.length > 2).length;
  return [
    drawHeading(table, picture),
    picture.tournament?.paused && drawPause(picture.tournament, picture.name),
    el(
      'div.felt.blackjack',
      {
        'data-phase': table.phase,
        'data-crowded': crowd > 4,
        'data-packed': crowd > 11,
        'data-rows': Math.min(3, Math.ceil(spread / 3)),
        'data-race': Boolean(picture.tournament),
      },
      drawShoe(table),
      drawDealer(table),
      ...drawPrint(table),
      el('div.seats', {}, drawSeats(table, picture.tournament)),
    ),
  ];
}

/** @param {Table} view @param {Picture} picture */
function drawHeading(view, { name, tournament }) {
  const { table, practice, ranked, you, round, rules } = view;
  const watching = !you.length && 'Watching';
  const mayWatchOthers = tournament && tournament.tables.length > 1 && (watching || tournament.state === 'waiting');
  // On a phone there is no room for it here, and the Table sheet has it.
  const hasCompany = !tournament && !watching && view.seats.some((seat) => seat.name !== name && !isHouseBot(seat));
  const notes = tournament
    ? [tournament.practice && 'Practice', stageName(tournament), watching]
    : [practice ? 'Practice' : ranked ? 'Ranked' : 'Unranked', watching, `Round ${round}`];
  return el(
    'div.heading',
    {},
    el('div.title', {}, el('h1', {}, table), el('small', {}, notes.filter(Boolean).join(' · '))),
    button('Invite', 'invite'),
    !tournament && button('Bots', { type: 'bots' }, { key: 'B' }),
    hasCompany && Object.assign(button('Tournament', 'takeEveryone'), { className: 'roomy' }),
    tournament && pauseButton(tournament, name),
    mayWatchOthers && button('Watch', 'otherTables', { key: 'W' }),
    rules.betting && button('Standings', { type: 'standings' }, { key: 'L' }),
    button('Table', { type: 'who' }, { key: 'I' }),
    button('Chat', 'chat'),
    button('Leave', 'leave'),
    tournament && drawRace(tournament, name, tournament.state === 'playing' && isSettled(view)),
  );
}

/** @param {Table} table */
function drawShoe({ cards_left: left, rules, shoe }) {
  const size = shoe?.cards ?? Math.max(left, rules.decks * deckSize(rules));
  const meter = el('progress', { value: left, max: size, 'aria-hidden': 'true' });
  return el(
    'div.shoe',
    {},
    el('span.card', { 'data-suit': 'back' }),
    meter,
    left === size ? el('b', {}, 'Shuffled') : [`${left} cards`, spoken(' left in the shoe')],
  );
}

/** @param {Table} table */
function drawDealer({ dealer, rules }) {
  const isBust = dealer.total > (rules.push_22 ? 22 : 21);
  const caption = el(
    'div.caption',
    {},
    'Dealer',
    dealer.cards.length > 0 && el('span.total', { 'data-bust': isBust }, total(dealer)),
  );
  return el('section.dealer', { 'aria-label': 'Dealer' }, drawFan(dealer.cards), caption);
}

/** @param {Table} table */
function drawPrint({ rules }) {
  const { headline, terms, unusual } = feltPrint(rules);
  /** @param {string} id @param {string} d @param {string} text */
  const curved = (id, d, text) => [
    svg('path', { id, d }),
    svg('text', { class: id }, svg('textPath', { href: `#${id}`, startOffset: '50%' }, text)),
  ];
  const arc = svg(
    'svg',
    { class: 'print', viewBox: '0 0 600 84', role: 'img', 'aria-label': `${headline}. ${terms}` },
    curved('headline', 'M20 0Q300 80 580 0', headline),
    curved('terms', 'M0 22Q300 112 600 22', terms),
  );
  // On a phone the curved lines would be too small to read.
  return [arc, el('p.small-print', {}, el('b', {}, headline), terms), unusual && el('p.house-rules', {}, unusual)];
}

/** The players sit in the middle, in the order of play, and the free seats lie to each side. @param {Table} table @param {Tournament | null} tournament */
function drawSeats(table, tournament) {
  const numbers = Array.from({ length: tournament ? 0 : table.settings.seats }, (_, index) => index + 1);
  // The numbers go on to the right of the last player, and come round again on the left.
  const last = table.seats.at(-1)?.seat ?? 0;
  const free = [...numbers.slice(last), ...numbers.slice(0, last)].filter((number) => !seatAt(table, number));
  const half = Math.ceil(free.length / 2);
  const seats = [
    ...free.slice(half).map((number) => drawFreeSeat(table, number, 'left')),
    ...table.seats.map((seat) => drawSeat(table, seat, tournament?.button === seat.seat)),
    ...free.slice(0, half).map((number) => drawFreeSeat(table, number, 'right')),
  ];
  for (const [index, seat] of seats.entries()) {
    seat.dataset.fromCentre = String(Math.floor(Math.abs(index - (seats.length - 1) / 2)));
  }
  return seats;
}

/** @param {Table} table @param {number} seat @param {'left' | 'right'} side */
function drawFreeSeat({ table }, seat, side) {
  const sit = button(`Seat ${seat}`, { type: 'join', table, seat }, { name: `Sit in seat ${seat}` });
  return el('div.seat.free', { 'data-key': side }, sit);
}

/** @param {Table} table @param {Seat} seat @param {boolean} first whether it has the button */
function drawSeat(table, seat, first) {
  const mine = table.you.includes(seat.seat);
  // Insurance is open on all of the player's seats at once, but the buttons answer for one.
  const turn = (mine ? [myTurn(table)] : table.turns).find((open) => open?.seat === seat.seat);
  const waiting = table.phase === 'betting' && (seat.bet !== null || seat.passed);
  const hands = waiting ? [] : seat.hands.map((hand, index) => drawHand(hand, turn?.hand === index));
  const betting = table.bet_turn?.seat === seat.seat ? table.bet_turn : null;
  const seconds = secondsTo((turn ?? betting)?.deadline);
  const chips = table.rules.betting ? chipsAt(table, seat) : null;
  const state = (seat.left && 'left') || (seat.away && 'away') || (seat.sitting_out && 'sitting out');
  const several = mine && table.you.length > 1;
  // The name of one of the server's bots says what it is.
  const tags = [mine && !several && 'you', seat.bot && !isHouseBot(seat) && 'bot', state].filter(Boolean).join(', ');
  const spare = several && table.phase === 'betting';
  const giveUp = button('Give up', { type: 'unseat', seat: seat.seat }, { name: `Give up seat ${seat.seat}` });
  // Friends should know who is who, so an unnamed guest is asked until their first hand is dealt.
  const amongFriends = table.settings.private && !table.practice;
  const company = amongFriends || table.seats.some((other) => !isHouseBot(other) && other.name !== seat.name);
  const unnamed = mine && company && isGuestName(seat.name) && table.phase === 'betting' && !seat.hands.length;
  const settled = seat.insuranceNet === undefined || waiting ? null : `Insurance ${signed(seat.insuranceNet)}`;
  const insurance = settled ?? (seat.insurance !== null && `Insured ${amount(seat.insurance)}`);
  return el(
    'section.seat',
    {
      'aria-label': `Seat ${seat.seat}: ${seat.name}`,
      'data-key': `seat ${seat.seat}`,
      'data-hands': hands.length,
      'data-split': hands.length > 1,
      'data-mine': mine,
      'data-turn': Boolean(turn ?? betting),
      'data-absent': Boolean(state),
    },
    el('div.hands', {}, hands.length ? hands : drawSpot(seat)),
    insurance && el('div.insured', {}, insurance),
    drawSideStakes(table, seat, waiting),
    el(
      'div.plate',
      {},
      el('span.seat-number', { 'aria-hidden': 'true' }, `${seat.seat}`),
      el('bdi', {}, several ? 'You' : breakable(seat.name)),
      adminMark(seat.admin),
    ),
    el(
      'div.under',
      {},
      first && el('span.first-base', { title: 'Bets and plays first' }, 'Button'),
      chips !== null && el('span.chips', {}, amount(chips), spoken(' chips')),
      !mine && drawSideTotal(table, seat, waiting),
      spare ? giveUp : unnamed && !state ? button('Set your name', 'rename') : tags && el('span.tag', {}, tags),
      seconds !== null && el('span.clock', {}, `${seconds}s`),
    ),
  );
}

/** The betting circle. @param {Seat} seat */
function drawSpot({ bet, passed }) {
  return el('div.spot', {}, bet ? drawStake(bet) : bet === 0 ? 'Ready' : passed && 'Out');
}

/** The results that say more than their outcome. @type {Record<string, string>} */
const REASONS = { charlie: 'Charlie', dealer_22: '22 pushes', bonus: 'Bonus', rescue: 'Rescued' };

/** @param {Hand} hand @param {boolean} asked */
function drawHand(hand, asked) {
  const { result, stake, tokens = 0 } = hand;
  const verdict =
    result &&
    el(
      'span.result',
      { 'data-tone': outcomeTone(result.outcome) },
      el('span.outcome-word', {}, REASONS[result.reason] ?? OUTCOMES[result.outcome]),
      result.net !== 0 && el('span', {}, ` ${signed(result.net)}`),
    );
  const points = hand.cards.length > 0 && el('span.total', { 'data-bust': hand.total > 21 }, total(hand));
  return el(
    'div.hand',
    { 'aria-current': asked && 'true' },
    drawFan(hand.cards),
    el('div.caption', {}, points, verdict ?? [stake > 0 && drawStake(stake), tokens > 0 && drawTokens(tokens)]),
  );
}
