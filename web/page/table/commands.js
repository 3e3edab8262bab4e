// What a table's maker can do to the others, each after a question.

import { confirmed } from '../dialogs/commands.js';
import { closeDialogs } from '../dialogs/state.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app @returns {Commands} */
export const tableCommands = ({ store, session }) => ({
  async remove(name) {
    const cost = `${name} is sent to the lobby, and cannot come back to this table unless you let them. For a day, nor can new guests from their address.`;
    const asking = { question: `Remove ${name}?`, cost, no: 'Let them stay', yes: 'Remove' };
    if (await confirmed(store, asking)) await session.ask({ type: 'kick', name });
  },
  async resetStandings() {
    const chips = store.state.live.table?.practice
      ? 'Lent chips go back to what they were at first.'
      : 'Nobody’s chips change.';
    const cost = `Everyone’s net, rounds and chart start again from nothing. ${chips}`;
    if (!(await confirmed(store, { question: 'Reset the standings?', cost, no: 'Keep them', yes: 'Reset' }))) return;
    store.update(closeDialogs);
    await session.ask({ type: 'reset_standings' });
  },
});
