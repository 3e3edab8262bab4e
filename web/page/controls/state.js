// What is said above the buttons: a hint, a count, the coach's correction, and how the round went.

import { hasBet, mySeats, myTurn } from '../picture/queries.js';
import { actionName, amount, listed, OUTCOMES, signed } from '../ui/format.js';

/** @import { Messages, Table } from '../../model.js' */
/** @import { Advice, Heard, State } from '../../state.js' */

/** @returns {Advice} */
export const noAdvice = () => ({ hint: null, text: '', correction: null, summary: null });

/** A correction does not wait for the dealer's cards. @param {State} state @param {Heard} heard */
export function followCorrections({ advice, live }, { message }) {
  const mine = (message.type === 'acted' || message.type === 'bet') && live.table?.you.includes(message.seat);
  if (mine || message.type === 'twentyone_hand') advice.correction = null;
  if (message.type === 'correction')
    Object.assign(advice, {
      hint: null,
      text: '',
      correction: { text: message.narration, play: typeof message.best === 'string' },
    });
}

/** Advice is shown until the hand that it is about changes. @param {State} state @param {Heard} heard */
export function followAdvice({ advice, picture }, { message, cause }) {
  const { table, tournament } = picture;
  const mine = (message.type === 'acted' || message.type === 'bet') && table?.you.includes(message.seat);
  if (mine || ['table', 'card', 'shuffle', 'twentyone_hand', 'twentyone_over'].includes(message.type)) {
    Object.assign(advice, { hint: null, text: '' });
  }
  if (message.type === 'hint') Object.assign(advice, { hint: message, text: inBrief(message, table) });
  if (message.type === 'count') advice.text = message.narration ?? '';
  if (message.type === 'round_over' && table)
    advice.summary = { round: message.round, text: summarise(message.nets, table) };
  if (message.type === 'round_void') advice.summary = null;
  if (message.type === 'ok' && cause?.request.type === 'clear') advice.text = '';
  const early = tournament && table?.phase === 'betting' && !hasBet(table);
  if (early && message.type === 'ok' && cause?.request?.type === 'bet') {
    advice.text = `Your bet is held until ${tournament.paused ? 'play goes on' : 'your turn'}. Until then you can change it.`;
  }
}

/** How a round went for the player, if they were in it. @param {Messages['round_over']['nets']} nets @param {Table} table */
function summarise(nets, table) {
  const [seats, mine] = [mySeats(table), nets.filter(({ seat }) => table.you.includes(seat))];
  if (!mine.length) return '';
  if (!table.rules.betting) {
    return `${seats.flatMap(({ hands }) => hands.flatMap(({ result }) => (result ? OUTCOMES[result.outcome] : []))).join(', ')}.`;
  }
  const net = Math.round(10 * mine.reduce((sum, each) => sum + each.net, 0)) / 10;
  const prizes = seats.flatMap((seat) => seat.sideResults ?? []).filter(({ prize }) => prize);
  const onSide = prizes.length ? `, with ${listed(prizes.map(({ name, net }) => `${signed(net)} on ${name}`))}` : '';
  return `${net === 0 ? 'You broke even' : `You ${net > 0 ? 'won' : 'lost'} ${amount(Math.abs(net))}`}${onSide}.`;
}

/** The log has the whole of a hint, and the buttons have its values. @param {Messages['hint']} hint @param {Table | null} table */
function inBrief({ best, values, basic }, table) {
  const play = actionName(best, table ? myTurn(table)?.doubled : false);
  const overturned = basic ? ` The cards already seen overturn basic strategy, which says ${basic}.` : '';
  return `Best is to ${best === 'decline' && 'surrender' in values ? 'play on' : play}.${overturned}`;
}
