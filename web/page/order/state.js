// Why the player may not play here.

import { isRefusal } from '../connection/link.js';

/** @import { Heard, State } from '../../state.js' */

/** The server has refused this tab's token, for as long as a ban lasts. @param {State} state @param {string} why */
export function noteBan(state, why) {
  state.barred = { why, way: 'wait' };
}

/** The lobby keeps asking for `tables`, whose refusal says what would help. @param {State} state @param {Heard} heard */
export function followBar(state, { message, cause }) {
  const signedIn = message.type === 'welcome' && message.account;
  if (state.barred?.way === 'wait' && !signedIn) return;
  if (message.type === 'welcome') state.barred = message.barred ? { why: message.barred, way: null } : null;
  if (cause?.request.type !== 'tables') return;
  if (message.type === 'tables') state.barred = null;
  if (message.type === 'error' && isRefusal(message, 'not_allowed')) {
    const command = message.advice?.command.split(' ')[0];
    state.barred = { why: message.message, way: command === 'register' || command === 'club' ? command : null };
  }
}
