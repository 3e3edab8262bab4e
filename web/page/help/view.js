// The parts of Help that are not written in the page: the games and their rules, and the server's commands.

import { PRESETS, RULES, SETTINGS } from '../options.js';
import { WHAT_IS_RANKED } from '../rules/words.js';
import { byId, el } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';

export function drawHelp() {
  /** @param {{label: string, help: string}} described */
  const entry = ({ label, help }) => [el('dt', {}, label), el('dd', {}, help)];
  byId('help-games').append(...PRESETS.flatMap(entry));
  byId('help-rules').append(...[...RULES, ...SETTINGS].flatMap(entry));
  byId('help-ranked').append(WHAT_IS_RANKED);
}

/** The server sets its help in 80 columns, which a phone has no room for, so it is set again. @param {string} text */
export function commandsSheet(text) {
  const unwrapped = text.replace(/\n {8,}/g, ' ').replace(/^(\S.{50,}[^.:\n])\n(?=\S)/gm, '$1 ');
  const lines = unwrapped.split('\n').filter(Boolean);
  const drawn = lines.map((line) => {
    const [, command, meaning] = line.match(/^ +(\S.*?) {2,}(.*)/) ?? [];
    return command ? el('p.command', {}, el('code', {}, command), el('span', {}, meaning)) : el('p', {}, line);
  });
  return sheet('Commands', note('At a table, start a command with a slash. Anything else is chat.'), drawn);
}
