// Under the felt: what is being asked, and the buttons that answer. Each action has one place, legal or not.

import { drawWager, highestBet } from '../betting/view.js';
import { drawKeypad } from '../drill/keypad.js';
import { endingOf, promptOf, quizView } from '../drill/quiz.js';
import {
  amSittingOut,
  handAt,
  hasBet,
  hasHints,
  isFull,
  isMyBetTurn,
  isSettled,
  mySeats,
  myTurn,
  seatAt,
} from '../picture/queries.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { ACTIONS, amount, listed, ordinal, secondsTo, signed, standing, total } from '../ui/format.js';

/** @import { Drill, Messages, Picture, Table, Tournament, Turn, TwentyOne } from '../../model.js' */
/** @import { State } from '../../state.js' */
/** @import { Action, Rules } from '../../wire.js' */
/** @import { Keypad } from '../drill/keypad.js' */
/** @import { QuizView } from '../drill/quiz.js' */

/**
 * @typedef {Messages['hint'] | null} Hint
 * @typedef {object} Prompt
 * @property {string} prompt
 * @property {HTMLElement[]} [moves]
 * @property {HTMLElement[]} [upperMoves] insurance or a drill's Next, in a row of their own so that a second tap cannot play the hand
 * @property {boolean} [wager] whether the bet form is shown
 * @property {Keypad} [keypad] for an answer that is a number
 * @property {boolean} [asked] whether a hint can be had
 * @property {number | null} [deadline]
 */

/** @param {State} state */
export function drawControls(state) {
  const { picture, connection, moving, quiz } = state;
  const { table, drill } = picture;
  const { text: advice, correction } = state.advice;
  const view = quizView(state);
  const question = drill ? askInDrill(drill, view) : ask(state);
  byId('controls').hidden = !question;
  byId('controls').ariaBusy = String(moving);
  byId('answers').toggleAttribute('disabled', connection.state !== 'open');
  drawWager(state, question?.wager ? table : null);
  drawKeypad(question?.keypad, quiz.typed);
  if (!question) return;

  const seconds = secondsTo(question.deadline);
  const mistake = correction?.text || (view?.stage === 'retrying' && view.last?.text);
  patch(byId('prompt'), question.prompt, seconds !== null && el('span.clock', {}, `${seconds}s`));
  patch(byId('advice'), advice || (mistake && el('span', { 'data-tone': 'bad' }, mistake)));
  patch(byId('upper-moves'), question.upperMoves);
  patch(byId('moves'), question.moves);
  patch(
    byId('aids'),
    drill ? drillAids(drill, view) : aids(picture, question, Boolean(mistake && !advice && correction?.play)),
  );
}

/** @param {Picture} picture @param {Prompt} question @param {boolean} corrected whether the coach's word on the last play is in view */
function aids(picture, question, corrected) {
  const { table, tournament, coach } = picture;
  const hints = hasHints(picture);
  const mayPass = table?.phase === 'betting' && !amSittingOut(table) && mySeats(table).some((seat) => !seat.passed);
  return [
    hints && button('Hint', { type: 'hint' }, { key: 'T', disabled: !question.asked }),
    hints && button('Why', { type: 'why', last: corrected }, { key: 'E' }),
    table && hints && button('Count', { type: 'count' }, { key: 'C' }),
    (table ?? picture.twentyone) && button('Review', { type: 'review' }, { key: 'V' }),
    hints &&
      button(
        'Coach',
        { type: 'coach' },
        { key: 'K', look: coach === 'off' ? undefined : 'on', title: `Coach: ${coach}` },
      ),
    table && !tournament && button('Sit out', { type: 'pass' }, { key: 'X', disabled: !mayPass }),
    table && tournament && button('Highest bet', 'highestBet', { key: 'A', disabled: !question.wager }),
  ];
}

/** @param {Drill} drill @param {QuizView | null} view */
function drillAids({ kind }, view) {
  if (kind === 'exam') return [];
  const plays = !['count', 'truecount'].includes(kind);
  // The server explains the last play of this drill, and until there is one it would give the answer away.
  const explained = view?.last && Boolean(view.last.question.title) === (kind === 'learn');
  return [
    plays && button('Why', { type: 'why' }, { key: 'E', disabled: !explained }),
    plays && button('Chart', 'chart', { key: 'C' }),
    kind === 'count' && button('Show again', 'flash', { key: 'A', disabled: view?.stage !== 'asking' }),
    kind === 'count' &&
      button('Last cards', 'lastCount', { key: 'L', disabled: view?.stage !== 'ready' || !view.last }),
    button('Progress', { type: 'progress' }, { key: 'V' }),
  ];
}

/** @param {Drill} drill @param {QuizView | null} view @returns {Prompt} */
function askInDrill({ kind, rules, system }, view) {
  if (!view) return { prompt: 'Dealing' };
  const { question, stage, last } = view;
  const { actions, number: turn } = question;
  const open = stage === 'asking' || stage === 'retrying';
  const prompt = stage === 'flashing' ? 'Keep the count' : (endingOf(view)?.result ?? promptOf(question));
  if (!actions) {
    const halves = !system || system === 'halves';
    if (stage === 'held') return { prompt, keypad: { submit: 'Next', halves } };
    if (stage === 'ready') return { prompt: 'Start when you are ready', keypad: { submit: 'Start', halves } };
    return { prompt, keypad: open ? { submit: 'Answer', open, halves } : { halves } };
  }
  const best = stage === 'held' || stage === 'retrying' ? last?.best : null;
  /** @param {Action[]} shown */
  const row = (shown) =>
    answers(shown, { actions: open ? actions : [], turn }, { best, values: {} }, pricedLabels(question));
  const moves = row(offeredActions(rules));
  if (stage !== 'held')
    return { prompt, moves, upperMoves: actions.includes('insure') ? row(['insure', 'decline']) : [] };
  const label = question.title && kind !== 'learn' ? 'To the drill' : 'Next';
  return { prompt, moves, upperMoves: [button(label, 'proceed', { look: 'primary', key: 'Enter' })] };
}

/** @param {State} state */
function ask({ picture: { name, table, twentyone, tournament }, advice: { hint, summary }, line }) {
  if (!table) return tournament ? askInWaitingRoom(tournament, name) : twentyone && askTwentyOne(twentyone, hint);
  // In a tournament their turns come and go at once, and the way back must stay put.
  if (amSittingOut(table) && (tournament || !myTurn(table))) {
    const back = button('I’m back', { type: 'back' }, { look: 'primary', key: 'Enter' });
    const fate = tournament ? 'You bet the minimum and stand' : 'You are sitting out';
    return { prompt: `${fate}, since you missed two clocks`, moves: [back] };
  }
  const turn = myTurn(table);
  if (turn) return askTurn(table, turn, hint);
  const result = summary?.round === table.round - 1 ? summary.text : '';
  if (tournament) return askInTournament(table, tournament, result);
  return table.you.length ? askAtTable(table, result) : askWatcher(table, line);
}

/** The actions that have a place at this table. @param {Rules} rules @returns {Action[]} */
function offeredActions({ double, split_hands: hands, surrender, rescue }) {
  const offered = {
    hit: true,
    stand: true,
    double: double !== 'none',
    split: hands > 1,
    surrender: surrender || rescue,
  };
  return /** @type {Action[]} */ (Object.entries(offered).flatMap(([action, has]) => (has ? [action] : [])));
}

/** @param {Action[]} shown @param {{actions: Action[], turn?: number} | null} open @param {{best: unknown, values: Messages['hint']['values']} | null} hint @param {Partial<Record<Action, string>>} labels */
function answers(shown, open, hint, labels = {}) {
  return shown.map((type) => {
    const legal = open?.actions.includes(type);
    const value = legal ? hint?.values[type] : undefined;
    const best = open && hint?.best === type;
    const detail = value === undefined ? undefined : signed(value, 3);
    const options = { key: ACTIONS[type].key, look: best ? 'primary' : type, detail, disabled: !legal };
    return button(labels[type] ?? ACTIONS[type].label, { type, turn: open?.turn }, options);
  });
}

/** For actions that cost what their names do not suggest. @param {{actions?: Action[] | null, free?: Action[], doubled?: boolean}} asked */
function pricedLabels({ actions, free = [], doubled }) {
  if (doubled) return { surrender: 'Rescue', double: actions?.includes('double') ? 'Double again' : 'Double' };
  return Object.fromEntries(free.map((action) => [action, `Free ${action}`]));
}

/** @param {Table} table */
const dimmedMoves = (table) => answers(offeredActions(table.rules), null, null);

/** @param {Table} table @param {State['line']} line @returns {Prompt} */
function askWatcher(table, line) {
  const sit = button('Take a seat', { type: 'join', table: table.table }, { look: 'primary' });
  if (line?.deadline) return { prompt: 'A seat is held for you', moves: [sit], deadline: line.deadline };
  if (line) return { prompt: `You are ${ordinal(line.place)} in line for a seat` };
  if (isFull(table))
    return { prompt: 'The table is full', moves: [button('Wait for a seat', { type: 'wait' }, { look: 'primary' })] };
  return { prompt: table.phase === 'betting' ? 'Bets are open' : statusOf(table), moves: [sit] };
}

/** @param {Table} table @param {string} result of the last round @returns {Prompt} */
function askAtTable(table, result) {
  if (table.phase === 'betting') return askForBet(table, result);
  const benched = mySeats(table).every((seat) => seat.bet === null);
  return {
    prompt: `${statusOf(table)}${benched ? '. You are in the next round' : ''}`,
    moves: dimmedMoves(table),
  };
}

/** @param {Table} table */
function statusOf(table) {
  const thinking = [...new Set(table.turns.map((open) => seatAt(table, open.seat)?.name ?? ''))];
  if (thinking.length) return `Waiting for ${listed(thinking)}`;
  const betting = table.bet_turn;
  if (betting) return `Waiting for ${seatAt(table, betting.seat)?.name} to bet`;
  if (isSettled(table)) return 'The round is over';
  return table.phase === 'over' ? 'Dealer’s turn' : 'Dealing';
}

/** Whether the dealer may hide a blackjack that a surrender would not escape. @param {Table} table */
function isSurrenderUnsafe({ rules, dealer }) {
  const escapes = rules.early_surrender === 'any' || (rules.early_surrender === 'ten' && dealer.total === 10);
  return dealer.total >= 10 && rules.blackjack_pays !== 'none' && !rules.peek && !escapes;
}

/** @param {Table} table @param {Turn} turn @param {Hint} hint @returns {Prompt} */
function askTurn(table, turn, hint) {
  const hand = handAt(table, turn);
  const seat = table.you.length > 1 ? `Seat ${turn.seat}: ` : '';
  const question = {
    moves: answers(offeredActions(table.rules), turn, hint, pricedLabels(turn)),
    asked: true,
    deadline: turn.deadline,
  };
  const facing = `${total(turn)} against ${table.dealer.soft ? 'an ace' : table.dealer.total}`;
  if (turn.kind === 'play') {
    const unsafe = turn.actions.includes('surrender') && !turn.doubled && isSurrenderUnsafe(table);
    const rescue = turn.doubled && turn.actions.includes('surrender') ? '. A rescue gives half back' : '';
    const warning = unsafe ? '. A blackjack would beat a surrender' : rescue;
    return { ...question, prompt: `${seat || 'Your turn: '}${facing}${standing(turn)}${warning}` };
  }
  const offer = { ...question, moves: dimmedMoves(table) };
  const cost = (hand?.stake ?? 0) / 2;
  if (turn.kind === 'early_surrender') {
    const prompt = `${seat}You have ${facing}. Give up half your bet, before the dealer checks for blackjack?`;
    const labels = { surrender: 'Give up', decline: 'Play on' };
    return { ...offer, prompt, upperMoves: answers(['surrender', 'decline'], turn, hint, labels) };
  }
  if (cost && turn.total === 21 && !table.rules.player_21_wins && table.rules.blackjack_pays === '3:2') {
    const prompt = `${seat}Even money? Win ${amount(2 * cost)} now, or ${amount(3 * cost)} unless the dealer has blackjack too.`;
    return { ...offer, prompt, upperMoves: answers(['insure', 'decline'], turn, hint, { insure: 'Even money' }) };
  }
  const price = cost ? ` It costs ${amount(cost)}, and wins ${amount(2 * cost)} on a dealer’s blackjack.` : '';
  return { ...offer, prompt: `${seat}Insurance?${price}`, upperMoves: answers(['insure', 'decline'], turn, hint) };
}

/** @param {Table} table @param {string} result @returns {Prompt} */
function askForBet(table, result) {
  const { rules, settings, deadline, short_of_chips: short } = table;
  const seats = mySeats(table);
  const placed = hasBet(table);
  if (short && !placed) {
    const way = short.rebuy
      ? button('Rebuy', { type: 'rebuy' }, { look: 'primary' })
      : button('Find another table', 'leave');
    return { prompt: short.message, moves: [way], deadline };
  }
  let prompt = rules.betting ? `Bet ${amount(settings.min_bet)} to ${amount(settings.max_bet)}` : 'Ready for the next?';
  if (placed) prompt = 'Waiting for the others';
  else if (seats.every((seat) => seat.passed)) prompt = 'You are sitting this round out';
  else prompt = `${result} ${prompt}`.trim();
  if (rules.betting) return { prompt, wager: true, deadline };
  return {
    prompt,
    deadline,
    moves: [button('Deal', { type: 'deal' }, { look: 'primary', key: 'Enter', disabled: placed })],
  };
}

/** @param {TwentyOne} game @param {Hint} hint @returns {Prompt} */
function askTwentyOne({ rank, bust, cards, total: points }, hint) {
  if (rank)
    return { prompt: 'Another game?', moves: [button('Play again', { type: 'again' }, { look: 'primary', key: 'Y' })] };
  /** @type {Action[]} */
  const actions = ['hit', 'stand'];
  if (bust || !cards.length) return { prompt: bust ? 'Bust' : 'Dealing', moves: answers(actions, null, null) };
  return { prompt: `You have ${points}`, moves: answers(actions, { actions }, hint), asked: true };
}

/** @param {Tournament} tournament @param {string | null} me @returns {Prompt} */
function askInWaitingRoom({ name, maker, entered, entrants }, me) {
  if (!entered) {
    return {
      prompt: 'You are watching',
      moves: [button('Enter it', { type: 'join', table: name }, { look: 'primary' })],
    };
  }
  if (maker !== me) return { prompt: `You are in. Waiting for ${maker ? `${maker} to start` : 'the start'}` };
  return {
    prompt: entrants > 1 ? 'Start when everyone is in' : 'Invite a friend or enter a bot, then start',
    moves: [button('Start', { type: 'start' }, { look: 'primary', key: 'S', disabled: entrants < 2 })],
  };
}

/** @param {Table} table @param {Tournament} tournament @param {string} result @returns {Prompt} */
function askInTournament(table, tournament, result) {
  const fate = tournament.out ? 'You are out. ' : tournament.entered ? 'You are through to the next stage. ' : '';
  if (tournament.can_enter_late && !tournament.entered) {
    const enter = button('Enter late', { type: 'join', table: tournament.name }, { look: 'primary' });
    return { prompt: `You can enter until round ${tournament.late_entry} ends`, moves: [enter] };
  }
  const status = tournament.paused && table.phase === 'betting' ? 'Paused' : statusOf(table);
  if (tournament.state === 'waiting') {
    return { prompt: `${fate}Other tables are still playing`, moves: [button('Watch one', 'otherTables')] };
  }
  if (!table.you.length) return { prompt: `${fate}${status}` };
  if (table.phase !== 'betting' || hasBet(table)) {
    return { prompt: status, moves: dimmedMoves(table) };
  }
  const limits = `${amount(table.settings.min_bet)} to ${amount(highestBet(table))}`;
  const mine = isMyBetTurn(table) && !tournament.paused;
  const prompt = `${result} ${mine ? `Your bet: ${limits}` : status}`.trim();
  return { prompt, wager: true, deadline: mine ? table.bet_turn?.deadline : null };
}
