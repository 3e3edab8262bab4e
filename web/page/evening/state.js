// What the player is being offered: another table or tournament, or a place in line for a seat.

import { roomName } from '../picture/queries.js';

/** @import { Heard, Offer, State } from '../../state.js' */

/** @param {State} state @param {Offer['answer']} answer */
export function answerOffer({ kept }, answer) {
  kept.offer &&= { ...kept.offer, answer };
}

/** @param {State} state */
export function leaveLine(state) {
  state.line = null;
}

/** @param {State} state @param {Heard} heard @param {number} at */
export function followOffers(state, { message }, at) {
  const { kept, picture, connection } = state;
  if (message.type === 'invited') {
    // It is sent again on coming back, though it may have been answered.
    const isRepeat = connection.state !== 'open' && kept.offer?.message === message.message;
    if (!isRepeat)
      kept.offer = { table: message.table, reason: message.reason, message: message.message, answer: null };
  }
  const hasEnded = message.type === 'tournament_over' && message.name === kept.offer?.table;
  const arrived = message.type === 'table' || message.type === 'tournament';
  if (hasEnded || (arrived && roomName(picture) === kept.offer?.table)) answerOffer(state, 'settled');

  if (message.type === 'seated' && message.you) leaveLine(state);
  if (message.type === 'waiting') {
    const { place, seconds } = message;
    state.line = place === null ? null : { place, deadline: seconds === null ? null : at + 1000 * seconds };
  }
}
