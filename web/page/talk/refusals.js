// The server's own words in a message, with what the page adds to them.

/** @import { Reply } from '../../model.js' */
/** @import { Cause } from '../connection/link.js' */

/** @param {Reply} message @param {Cause | null} cause @returns {string | undefined} nothing, if the server had no words */
export function inPageWords(message, cause) {
  const request = cause?.request;
  if (message.type === 'error') {
    // Whoever typed a command can type another. Anyone else has buttons.
    if (request?.type !== 'command' || !message.advice) return message.message;
    return `${message.message} Type /${message.advice.command} to ${message.advice.purpose}.`;
  }
  if (message.type === 'ok' && request?.type === 'mute') return `You will not see what ${request.name} says.`;
  if (message.type === 'ok' && request?.type === 'unmute') return `You will see what ${request.name} says.`;
  // The account dialog has its own word for it.
  if (message.type === 'ok' && request?.type === 'password') return '';
  if (message.type === 'hello') return message.welcome ?? undefined;
  return 'message' in message && message.type !== 'short_of_chips' ? (message.message ?? undefined) : undefined;
}
