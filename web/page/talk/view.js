// Words around the felt: the log, the chat, toasts and news.

import { roomName } from '../picture/queries.js';
import { byId, el, inputById, patch } from '../ui/dom.js';

/** @import { State } from '../../state.js' */

/** @param {string} name @param {string} text */
const chatLine = (name, text) => [el('b', {}, el('bdi', {}, name), ': '), el('bdi', {}, text)];

/**
 * A screen reader reads out what is added to a log, so the lines that are there stay as they are.
 * @template T
 * @param {HTMLElement} list @param {T[]} lines @param {(line: T) => HTMLElement} drawLine
 */
function drawLines(list, lines, drawLine) {
  const rows = /** @type {(Element & {line?: T})[]} */ ([...list.children]);
  const last = rows.at(-1)?.line;
  if (last === lines.at(-1)) return;
  const readingBack = list.matches(':hover, :focus') && list.scrollHeight - list.scrollTop - list.clientHeight > 40;
  list.append(
    ...lines.slice(last ? lines.indexOf(last) + 1 : 0).map((line) => Object.assign(drawLine(line), { line })),
  );
  while (list.childElementCount > lines.length) list.firstElementChild?.remove();
  if (!readingBack) requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
}

/** @param {State} state */
export function drawTalk({ talk, kept, picture }) {
  drawLines(byId('log'), talk.log, ({ kind, text }) => el('p', { 'data-kind': kind }, text));
  drawLines(byId('chat'), kept.chat.lines, ([name, text]) => el('p', {}, chatLine(name, text)));
  const toasts = talk.toasts
    .filter(({ until }) => until > performance.now())
    .map(({ id, kind, name, text }) =>
      el('p', { 'data-key': id, 'data-kind': kind }, name ? chatLine(name, text) : text),
    );
  patch(byId('toast'), toasts);
  patch(
    byId('news-list'),
    talk.news.map(({ text }) => el('li', {}, text)),
  );
  byId('news').hidden = !talk.news.length;
  document.body.toggleAttribute('data-unread', talk.unread);
  inputById('line').placeholder = roomName(picture) ? 'Chat or /help' : 'A command';
}
