// The lines received, for `blackjack-lab verify`. Tokens are left out.

/** @import { Heard, State } from '../../state.js' */

/** Several hours at a full table. */
const LINES_KEPT = 100_000;

/** These say nothing about any shoe, and some are polled. */
const LEFT_OUT = ['tables', 'tournaments', 'who', 'standings', 'chart', 'coach', 'ok', 'error'];

/** @param {State} state @param {Heard} heard */
export function record({ transcript }, { message }) {
  const { lines, unrevealed } = transcript;
  if (LEFT_OUT.includes(message.type)) return;
  const shoe = message.type === 'shuffle' ? message.shoe : message.type === 'table' && message.shoe?.shoe;
  if (shoe) unrevealed.add(shoe);
  if (message.type === 'shoe') unrevealed.delete(message.shoe);
  transcript.dealt ||= Boolean(shoe);
  if (lines.length >= LINES_KEPT) {
    // A log can be checked only from a line that shows the whole table.
    const restart = lines.findIndex((line, index) => index > 0 && line.startsWith('{"type":"table"'));
    if (restart < 0 && message.type !== 'table') return;
    lines.splice(0, restart < 0 ? lines.length : restart);
  }
  lines.push(`${JSON.stringify({ ...message, token: undefined, narration: undefined })}\n`);
}
