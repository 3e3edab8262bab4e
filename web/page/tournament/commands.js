// After a tournament, and between its tables.

import { isRefusal } from '../connection/link.js';
import { openDialog } from '../dialogs/state.js';
import { dismissPodium } from './state.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { Placing } from '../../wire.js' */
/** @import { Session } from '../connection/session.js' */

/** @param {App} app */
async function rematch({ store, session }) {
  const { name: table, again, places = [] } = store.state.kept.podium ?? {};
  if (!table || !again) return;
  let reply = await session.ask({ type: 'join', table }, { expected: ['no_such_table', 'not_allowed'] });
  if (isRefusal(reply, 'no_such_table')) {
    reply = await session.ask(again, { expected: ['name_taken'] });
    if (isRefusal(reply, 'name_taken')) await session.ask({ type: 'join', table });
    else if (reply.type !== 'error') await enterBots(session, places);
  } else if (isRefusal(reply, 'not_allowed')) {
    // It has started without them.
    await session.ask({ type: 'watch', table });
  }
}

/** @param {Session} session @param {Placing[]} places */
async function enterBots(session, places) {
  // The server keeps names such as basic-bot2 for its bots.
  for (const player of places.flatMap(({ name }) => name.match(/^(\w+)-bot\d+$/)?.[1] ?? [])) {
    if ((await session.ask({ type: 'bot', player })).type === 'error') return;
  }
}

/** @param {App} app @returns {Commands} */
export const tournamentCommands = (app) => ({
  rematch: () => rematch(app),
  otherTables: () => app.store.update(openDialog, { kind: 'otherTables' }),
  dismissPodium: () => app.store.update(dismissPodium),
});
