// After a tournament, and between its tables.

import { openDialog } from '../dialogs/state.js';
import { dismissPodium } from './state.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app @returns {Commands} */
export const tournamentCommands = (app) => ({
  otherTables: () => app.store.update(openDialog, { kind: 'otherTables' }),
  dismissPodium: () => app.store.update(dismissPodium),
});
