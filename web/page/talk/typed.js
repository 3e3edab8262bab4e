// What a typed line is about. The server reads the rest of it.

import { SPELLINGS } from '../options.js';

/** @import { Request } from '../../wire.js' */

/** The name of the command that a line starts with, if it is one. @param {string} line @returns {string | undefined} */
export function commandIn(line) {
  const words = line
    .toLowerCase()
    .replace(/^[\s/]+|[\s!.?]+$/g, '')
    .split(/[\s,]+/);
  const known = [words.join(' '), words[0]].find((spelling) => Object.hasOwn(SPELLINGS, spelling));
  // Alone it ends a pause, and otherwise a token follows it.
  if (known === 'resume' && words.length > 1) return 'resume';
  return known && SPELLINGS[known];
}

/** A request's type or, if it was typed, its command's name. @param {Request} request */
export const typeOf = (request) => (request.type === 'command' ? (commandIn(request.text) ?? '') : request.type);
