// Saving a season, and closing it.

import { confirmed } from '../dialogs/commands.js';
import { dialogOf } from '../dialogs/view.js';
import { download } from '../ui/dom.js';
import { listed } from '../ui/format.js';
import { seasonAsCsv } from './csv.js';
import { leadersOf } from './view.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app @returns {Commands} */
export function seasonCommands({ store, session }) {
  const shown = () => dialogOf(store.state, 'season')?.reply;
  // That a season is closed comes as a notice.
  session.listen(({ message }) => {
    const season = message.type === 'notice' && shown();
    if (season) void session.ask({ type: 'season', club: season.club, number: season.number }, { quiet: true });
  });
  return {
    saveSeason() {
      const season = shown();
      if (season) download(`${season.club}-season-${season.number}.csv`, [seasonAsCsv(season)], 'text/csv');
    },
    async closeSeason() {
      const season = shown();
      if (!season) return;
      const { club, number } = season;
      const cost = `The title goes to ${listed(leadersOf(season))}. Everyone starts season ${number + 1} with no points, and this one stays readable.`;
      const asking = { question: `Close season ${number}?`, cost, no: 'Play on', yes: 'Close it' };
      if (await confirmed(store, asking)) await session.ask({ type: 'season', club, number, close: true });
    },
  };
}
