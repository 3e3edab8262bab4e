// An offer of another table or tournament, which stays in view until it is answered.

import { button, byId, el, patch } from '../ui/dom.js';

/** @import { State } from '../../state.js' */

/** What the podium says of a rematch that someone has opened. @param {State} state */
export const rematchNews = ({ kept: { offer, podium } }) =>
  podium && offer?.reason === 'rematch' && !offer.answer ? offer.message : null;

/** @param {State} state */
export function offerParts(state) {
  const { offer } = state.kept;
  if (!offer || offer.answer === 'settled' || state.barred || rematchNews(state)) return [];
  const { table, message, answer } = offer;
  return [
    el('p', { role: 'alert' }, answer ? `You will join ${table} when this round is over.` : message),
    !answer && button('Join', 'acceptOffer', { look: 'primary' }),
    button(answer ? 'Stay here' : 'Not now', 'declineOffer'),
  ];
}

/** @param {State} state */
export function drawOffer(state) {
  const parts = offerParts(state);
  byId('offered').hidden = !parts.length;
  patch(byId('offered'), parts);
}
