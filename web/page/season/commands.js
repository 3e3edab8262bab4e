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
