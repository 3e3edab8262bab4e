// The server words its refusals for a terminal ("Type unmute bob"). The page has buttons and labels instead.

import { OPTIONS } from '../rules/words.js';

/** @import { Reply } from '../../model.js' */
/** @import { Request } from '../../wire.js' */
/** @import { Cause } from '../connection/link.js' */

/** A sentence that tells its reader to type something. */
const INSTRUCTION = /(^Type|[,:;] type|\bor type) /;

/** The keys that are not words, such as min_bet and soft17. */
const KEYS = OPTIONS.filter(({ key }) => /[_\d]/.test(key));

/** @param {Reply} message @param {Cause | null} cause @returns {string | undefined} nothing, if the server had no words */
export function inPageWords(message, cause) {
  const text =
    'message' in message && !['hello', 'short_of_chips'].includes(message.type) ? message.message : undefined;
  // Whoever typed a command can type another, and at a table only a slash keeps it out of the chat.
  if (cause && !cause.request) return text?.replace(/(^Type|\. Type|[,:;] type|\bor type) (?=[a-z])/g, '$1 /');
  return (cause?.request && answerTo(cause.request, message)) ?? (text ? withoutTerminal(text) : undefined);
}

/** @param {Request} request @param {Reply} reply */
function answerTo(request, reply) {
  if (reply.type === 'ok' && request.type === 'mute') return `You will not see what ${request.name} says.`;
  if (reply.type === 'ok' && request.type === 'unmute') return `You will see what ${request.name} says.`;
  // The account dialog has its own word for it.
  if (reply.type === 'ok' && request.type === 'password') return '';
  if (reply.type !== 'error') return undefined;
  const table = 'table' in request && request.table;
  if (reply.code === 'no_such_table' && table) return `There is no table called ${table}. It may have closed.`;
  if (reply.code === 'not_seated') return 'That needs a seat at a table.';
  return undefined;
}

/** @param {string} text */
function withoutTerminal(text) {
  const sentences = text.split(/(?<=[.?!]) +/).filter((sentence) => !INSTRUCTION.test(sentence));
  const kept = sentences.join(' ').replace(/^Bad \w+ request: /, '') || 'That cannot be done here.';
  return KEYS.reduce(
    (so, { key, label }) => so.replace(new RegExp(`(?<![\\w-])${key}(?![\\w-])`, 'g'), `“${label}”`),
    kept,
  );
}
