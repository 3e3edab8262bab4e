// The lines received, for `blackjack-lab verify`. Tokens are left out.

import { el } from './dom.js';
import { counted } from './format.js';
import { tellDialog } from './sheet.js';
import { announce } from './talk.js';

/** @import { Reply } from '../model.js' */
/** @import { Session } from './session.js' */

/** Several hours at a full table. */
const LINES_KEPT = 100_000;

/** These say nothing about any shoe, and some are polled. */
const LEFT_OUT = ['tables', 'ranked', 'tournaments', 'who', 'standings', 'chart', 'coach', 'ok', 'error'];

/** @type {string[]} */
const lines = [];
/** The shoes that were dealt from, and whose seeds have not been seen. @type {Set<string>} */
const unrevealed = new Set();
let dealt = false;

/** Whether any shoe is in the log. */
export const isWorthSaving = () => dealt;

/** @param {Reply} message */
export function record(message) {
  if (LEFT_OUT.includes(message.type)) return;
  const shoe = message.type === 'shuffle' ? message.shoe : message.type === 'table' && message.shoe?.shoe;
  if (shoe) unrevealed.add(shoe);
  if (message.type === 'shoe') unrevealed.delete(message.shoe);
  dealt ||= Boolean(shoe);
  if (lines.length >= LINES_KEPT) {
    // A log can be checked only from a line that shows the whole table.
    const restart = lines.findIndex((line, index) => index > 0 && line.startsWith('{"type":"table"'));
    if (restart < 0 && message.type !== 'table') return;
    lines.splice(0, restart < 0 ? lines.length : restart);
  }
  lines.push(`${JSON.stringify({ ...message, token: undefined })}\n`);
}

/** @param {Session} session */
export async function saveTranscript(session) {
  // A seed that was shown after the player left has to be asked for. Each reply is recorded as it comes.
  await Promise.all([...unrevealed].map((shoe) => session.ask({ type: 'shoe', shoe }, { quiet: true })));
  const href = URL.createObjectURL(new Blob(lines, { type: 'application/jsonl' }));
  el('a', { href, download: 'blackjack.jsonl' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);

  const outcome = unrevealed.size
    ? `Saved. ${counted(unrevealed.size, 'shoe')} cannot be checked yet: a seed is shown once its shoe is put away.`
    : 'Saved, with the seed of every shoe.';
  tellDialog(outcome, 'even') || announce('notice', outcome);
}
