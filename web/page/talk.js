// Beside the felt: the log, the chat, and the line that takes both chat and commands.

import { byId, el, inputById } from './dom.js';

/** @import { Link } from './link.js' */

const LINES_KEPT = 200;
const TOAST_MS = 6000;

/** @param {HTMLElement} list @param {HTMLElement} line */
function append(list, line) {
  const readingBack = list.matches(':hover, :focus') && list.scrollHeight - list.scrollTop - list.clientHeight > 40;
  list.append(line);
  if (list.childElementCount > LINES_KEPT) list.firstElementChild?.remove();
  if (!readingBack) list.scrollTop = list.scrollHeight;
}

/** @param {string} text @param {string} kind the type of the message that it tells */
export const log = (text, kind) => append(byId('log'), el('p', { 'data-kind': kind }, text));

/** @param {string} name @param {string} text */
const chatLine = (name, text) => [el('b', {}, el('bdi', {}, name), ': '), el('bdi', {}, text)];

/** Chat has a panel of its own, so that it cannot pass for the server. @param {string} name @param {string} text */
export function chat(name, text) {
  append(byId('chat'), el('p', {}, chatLine(name, text)));
  if (byId('chat').getBoundingClientRect().top > innerHeight) toast('chat', ...chatLine(name, text));
}

/** Repeats, where the eye is, something that the log has already said. @param {string} kind @param {(Node | string)[]} content */
export function toast(kind, ...content) {
  const note = el('p', { 'data-kind': kind }, content);
  byId('toast').replaceChildren(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/** @param {Link} link @param {() => boolean} atTable */
export function listenToLine(link, atTable) {
  const field = inputById('line');
  byId('talk').addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text || text === '/') return;
    field.value = '';
    const isChat = atTable() && !text.startsWith('/');
    const sent = isChat ? (await link.ask({ type: 'say', text })).type === 'ok' : link.type(text.replace(/^\//, ''));
    if (!sent) field.value ||= text;
  });
}
