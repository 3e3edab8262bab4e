// The lines received, for `blackjack-lab verify`. Tokens are left out.

import { el } from './dom.js';

/** @import { Message } from '../wire.js' */

/** Several hours at a full table. */
const LINES_KEPT = 100_000;

/** @type {string[]} */
const lines = [];

/** @param {Message} message */
export function record(message) {
  // The lobby is polled, and says nothing about any shoe.
  if (message.type === 'tables' || message.type === 'ok') return;
  if (lines.length >= LINES_KEPT) {
    // A log can be checked only from a line that shows the whole table.
    const restart = lines.findIndex((line, index) => index > 0 && line.startsWith('{"type":"table"'));
    if (restart < 0 && message.type !== 'table') return;
    lines.splice(0, restart < 0 ? lines.length : restart);
  }
  lines.push(`${JSON.stringify({ ...message, token: undefined })}\n`);
}

export function saveTranscript() {
  const href = URL.createObjectURL(new Blob(lines, { type: 'application/jsonl' }));
  el('a', { href, download: 'blackjack.jsonl' }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
