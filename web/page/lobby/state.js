// The page of public tables that is in view.

/** @import { Heard, State } from '../../state.js' */

/** @param {State} state @param {Heard} heard */
export function followLobby(state, { message, cause }) {
  if (message.type === 'tables' && cause?.quiet) state.lobby.page = message;
}

/** @param {State} state @param {string | null} after */
export function turnLobbyPage({ lobby }, after) {
  lobby.after = after;
}
