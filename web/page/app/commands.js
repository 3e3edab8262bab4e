// What belongs to no one feature: leaving, reconnecting, the switches, and keeping what is shown up to date.

import { refreshClub } from '../club/commands.js';
import { dialogOf } from '../dialogs/view.js';
import { refreshLobby } from '../lobby/commands.js';
import { preferenceBoxes, preferenceOf } from './frame.js';
import { prefer } from './state.js';

/** @import { App, Commands } from '../../state.js' */

/** Tables opening and watchers arriving cause no event, so whatever shows them asks again. */
const REFRESH_MS = 3000;

/** The events that put each of the sheets that stay true out of date. */
const STALE_AFTER = {
  who: ['seated', 'left', 'away', 'sitting_out', 'table', 'tournament'],
  standings: ['round_over', 'seated', 'left', 'rebought', 'renamed', 'eliminated', 'notice'],
};

/** @param {App} app @returns {Commands} */
export function appCommands(app) {
  const { store, session } = app;
  const asking = new Set();
  /** @param {'who' | 'standings'} type */
  async function refreshSheet(type) {
    if (asking.has(type) || !dialogOf(store.state, type)) return;
    asking.add(type);
    await session.ask({ type }, { quiet: true });
    asking.delete(type);
  }
  const sheets = /** @type {const} */ (['who', 'standings']);
  function refresh() {
    if (document.hidden) return;
    refreshLobby(app);
    void refreshClub(app);
    sheets.forEach(refreshSheet);
  }
  session.listen(({ message, cause }) => {
    const done = message.type === 'ok' && !cause?.quiet;
    sheets.filter((type) => done || STALE_AFTER[type].includes(message.type)).forEach(refreshSheet);
    const hasNews = ['lobby', 'invited', 'notice'].includes(message.type);
    if (hasNews || (['welcome', 'club'].includes(message.type) && !cause?.quiet)) refreshLobby(app);
    if (hasNews) void refreshClub(app);
  });
  session.whenGreeted(refresh);
  document.addEventListener('visibilitychange', refresh);
  setInterval(refresh, REFRESH_MS);

  for (const box of preferenceBoxes())
    box.addEventListener('change', () => store.update(prefer, preferenceOf(box), box.checked));
  return { leave: () => session.ask({ type: 'leave' }), reconnect: () => session.open() };
}
