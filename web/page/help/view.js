// The parts of Help that are not written in the page: the games and their rules, and the server's commands.

import { COMMANDS, PRESETS, RULES, SETTINGS } from '../options.js';
import { WHAT_IS_RANKED } from '../rules/words.js';
import { button, byId, el } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';

export function drawHelp() {
  /** @param {{label: string, help: string}} described */
  const entry = ({ label, help }) => [el('dt', {}, label), el('dd', {}, help)];
  byId('help-games').append(...PRESETS.flatMap(entry));
  byId('help-rules').append(...[...RULES, ...SETTINGS].flatMap(entry));
  byId('help-ranked').append(WHAT_IS_RANKED);
}

const SLASH = 'At a table, start a command with a slash. Anything else is chat.';

export function commandsSheet() {
  const groups = COMMANDS.flatMap(({ heading, commands }) => [
    el('h3', {}, heading),
    ...commands.map(({ usage, does }) => el('p.command', {}, el('code', {}, usage), el('span', {}, does))),
  ]);
  return sheet('Commands', note(SLASH), groups);
}

/** The server's answer to a typed `help`, as it is laid out. @param {string} text */
export const helpSheet = (text) =>
  sheet('Help', note(SLASH), el('pre', {}, text), button('List the commands', 'listCommands'));
