// Saving the lines received, for `blackjack-lab verify`.

import { announce } from '../talk/state.js';
import { download } from '../ui/dom.js';
import { counted } from '../ui/format.js';

/** @import { App, Commands } from '../../state.js' */

/** @param {App} app @returns {Commands} */
export const fairnessCommands = ({ store, session }) => ({
  async saveLog() {
    const { lines, unrevealed } = store.state.transcript;
    // A seed that was shown after the player left has to be asked for. Each reply is recorded as it comes.
    await Promise.all([...unrevealed].map((shoe) => session.ask({ type: 'shoe', shoe }, { quiet: true })));
    download('blackjack.jsonl', lines, 'application/jsonl');

    const outcome = unrevealed.size
      ? `Saved. ${counted(unrevealed.size, 'shoe')} cannot be checked yet: a seed is shown once its shoe is put away.`
      : 'Saved, with the seed of every shoe.';
    store.update(announce, 'notice', outcome);
  },
});
