// Taking up an offer of another table or tournament, from wherever the player is.

import { isRefusal } from '../connection/link.js';
import { isPlayingTournament } from '../picture/queries.js';
import { announce } from '../talk/state.js';
import { answerOffer } from './state.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app */
async function accept({ store, session }) {
  const { kept, live } = store.state;
  if (!kept.offer) return;
  const { table } = kept.offer;
  // Settled first, so that a second press cannot take a second seat.
  store.update(answerOffer, 'settled');
  if (isPlayingTournament(live) && (await session.ask({ type: 'leave' })).type === 'error') {
    return store.update(answerOffer, null);
  }
  await session.takeBackBet();
  const reply = await session.ask({ type: 'join', table }, { quiet: true });
  if (reply.type !== 'error') return;
  if (isRefusal(reply, 'round_in_progress')) return store.update(answerOffer, 'after the round');
  if (isRefusal(reply, 'declined', 'offline', 'unanswered')) return store.update(answerOffer, null);
  if (isRefusal(reply, 'table_full')) await session.ask({ type: 'wait', table }, { quiet: true });
  store.update(announce, 'error', reply.message);
}

/** @param {App} app @returns {Commands} */
export function eveningCommands(app) {
  const { store, session } = app;
  function tryAgain() {
    const { kept, connection } = store.state;
    if (kept.offer?.answer === 'after the round' && connection.state === 'open') void accept(app);
  }
  session.listen(({ message }) => (message.type === 'betting' || message.type === 'lobby') && tryAgain());
  session.whenGreeted(tryAgain);
  return { acceptOffer: () => accept(app), declineOffer: () => store.update(answerOffer, 'settled') };
}
