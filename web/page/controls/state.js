// What is said above the buttons: a hint, a count, the coach's correction, and how the round went.

import { hasBet } from '../picture/queries.js';
import { narrate, roundSummary } from '../talk/narrate.js';

/** @import { Advice, Heard, State } from '../../state.js' */

/** @returns {Advice} */
export const noAdvice = () => ({ hint: null, text: '', correction: '', summary: null });

/** A correction does not wait for the dealer's cards. @param {State} state @param {Heard} heard */
export function followCorrections({ advice, live }, { message }) {
  const mine = (message.type === 'acted' || message.type === 'bet') && live.table?.you.includes(message.seat);
  if (mine || message.type === 'twentyone_hand') advice.correction = '';
  if (message.type === 'correction')
    Object.assign(advice, { hint: null, text: '', correction: narrate(message, live) });
}

/** Advice is shown until the hand that it is about changes. @param {State} state @param {Heard} heard */
export function followAdvice({ advice, picture }, { message, cause }) {
  const { table, tournament } = picture;
  const mine = (message.type === 'acted' || message.type === 'bet') && table?.you.includes(message.seat);
  if (mine || ['table', 'card', 'shuffle', 'twentyone_hand', 'twentyone_over'].includes(message.type)) {
    Object.assign(advice, { hint: null, text: '' });
  }
  if (message.type === 'hint') advice.hint = message;
  if (['hint', 'count', 'counted'].includes(message.type)) advice.text = narrate(message, picture) ?? '';
  if (message.type === 'round_over' && table) advice.summary = { round: message.round, text: roundSummary(table) };
  const early = tournament && table?.phase === 'betting' && !hasBet(table);
  if (early && message.type === 'ok' && cause?.request?.type === 'bet') {
    advice.text = 'Your bet is held until your turn. Until then you can change it.';
  }
}
