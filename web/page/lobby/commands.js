// Asking for the public tables.

import { isInLobby } from '../picture/queries.js';
import { turnLobbyPage } from './state.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app */
export function refreshLobby({ store, session }) {
  const { live, lobby } = store.state;
  if (isInLobby(live)) void session.ask({ type: 'tables', after: lobby.after }, { quiet: true });
}

/** @param {App} app @returns {Commands} */
export const lobbyCommands = (app) => ({
  tablesAfter(name) {
    app.store.update(turnLobbyPage, name || null);
    refreshLobby(app);
  },
});
