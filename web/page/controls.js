// Under the felt: what is being asked, and a button for each answer that the server allows.

import { button, byId, el, patch } from './dom.js';
import { ACTIONS, amount, listed, secondsTo, signed, total } from './format.js';
import { roundSummary } from './narrate.js';
import { handAt, mySeats, myTurn, seatAt } from './picture.js';
import { drawWager } from './wager.js';

/** @import { Action, Messages, Picture, Table, TwentyOne } from '../wire.js' */

/**
 * @typedef {{hint: Messages['hint'] | null, advice: string}} Coaching
 * @typedef {{prompt: string, moves: HTMLElement[], asked?: boolean, deadline?: number | null}} Question
 */

/** @param {Picture} picture @param {Coaching} coaching */
export function drawControls({ table, twentyone }, { hint, advice }) {
  const question = table ? askAtTable(table, hint) : twentyone && askTwentyOne(twentyone, hint);
  byId('controls').hidden = !question;
  drawWager(table);
  if (!question) return;

  const seconds = secondsTo(question.deadline);
  const hints = table ? table.settings.hints : true;
  patch(byId('prompt'), question.prompt, seconds !== null && el('span.clock', {}, `${seconds}s`));
  patch(byId('advice'), advice);
  patch(byId('moves'), question.moves);
  patch(
    byId('coach'),
    hints && button('Hint', { type: 'hint' }, { key: 'T', disabled: !question.asked }),
    table && hints && button('Count', { type: 'count' }, { key: 'C' }),
    button('Review', { type: 'review' }, { key: 'V' }),
    table?.phase === 'betting' &&
      mySeats(table).some((seat) => !seat.passed) &&
      button('Sit out', { type: 'pass' }, { key: 'X' }),
  );
}

/** @param {Action[]} actions @param {number | undefined} turn @param {Messages['hint'] | null} hint */
function answers(actions, turn, hint) {
  return actions.map((type) => {
    const value = hint?.values[type];
    const best = hint?.best === type;
    const detail = value === undefined ? undefined : `${best ? '★ ' : ''}${signed(value, 3)}`;
    return button(
      ACTIONS[type].label,
      { type, turn },
      { key: ACTIONS[type].key, look: best ? 'primary' : type, detail },
    );
  });
}

/** @param {Table} table @param {Messages['hint'] | null} hint @returns {Question} */
function askAtTable(table, hint) {
  const turn = myTurn(table);
  if (turn) {
    const hand = handAt(table, turn);
    const seat = table.you.length > 1 ? `Seat ${turn.seat}: ` : '';
    const prompt =
      table.phase === 'insurance'
        ? 'The dealer shows an ace. Insurance?'
        : `Your turn: ${hand && total(hand)} against ${table.dealer.soft ? 'an ace' : table.dealer.total}`;
    return {
      prompt: seat + prompt,
      moves: answers(turn.actions, turn.turn, hint),
      asked: true,
      deadline: turn.deadline,
    };
  }
  const sit = table.you.length
    ? []
    : [button('Take a seat', { type: 'join', table: table.table }, { look: 'primary' })];
  if (table.phase === 'betting') return table.you.length ? askForBet(table) : { prompt: 'Bets are open', moves: sit };

  const thinking = [...new Set(table.turns.map((open) => seatAt(table, open.seat)?.name ?? ''))];
  const doing = thinking.length
    ? `Waiting for ${listed(thinking)}`
    : table.phase === 'over'
      ? 'Dealer’s turn'
      : 'Dealing';
  const benched = table.you.length && mySeats(table).every((seat) => seat.bet === null);
  return { prompt: benched ? `${doing}. You are in the next round` : doing, moves: sit };
}

/** @param {Table} table @returns {Question} */
function askForBet(table) {
  const { rules, settings, deadline } = table;
  const seats = mySeats(table);
  const placed = seats.every((seat) => seat.bet !== null);
  let prompt = rules.betting ? `Bet ${amount(settings.min_bet)} to ${amount(settings.max_bet)}` : 'Ready for the next?';
  if (placed) prompt = 'Waiting for the others';
  else if (seats.every((seat) => seat.passed)) prompt = 'You are sitting this round out';
  else prompt = `${roundSummary(table)} ${prompt}`.trim();

  const moves = [];
  if (!rules.betting && !placed) moves.push(button('Deal', { type: 'deal' }, { look: 'primary', key: 'Enter' }));
  if (rules.betting && !placed && (table.balance ?? 0) < settings.min_bet) {
    moves.push(button('Rebuy', { type: 'rebuy' }, { look: 'primary' }));
  }
  return { prompt, moves, deadline };
}

/** @param {TwentyOne} game @param {Messages['hint'] | null} hint @returns {Question} */
function askTwentyOne({ rank, bust, cards, total: points }, hint) {
  if (rank)
    return { prompt: 'Another game?', moves: [button('Play again', { type: 'again' }, { look: 'primary', key: 'Y' })] };
  if (bust || !cards.length) return { prompt: bust ? 'Bust' : 'Dealing', moves: [] };
  return { prompt: `You have ${points}`, moves: answers(['hit', 'stand'], undefined, hint), asked: true };
}
