// Words around the felt: the log, the chat, toasts, and the line that takes both chat and commands.

import { byId, el, inputById } from './dom.js';
import { roomName } from './picture.js';
import { jsonSlot } from './storage.js';

/** @import { Session } from './session.js' */

const LINES_KEPT = 200;
const TOAST_MS = 6000;

/** The table's chat, which a reload keeps. */
const saved = jsonSlot('sessionStorage', 'chat', {
  table: /** @type {string | null} */ (null),
  lines: /** @type {[name: string, text: string][]} */ ([]),
});

/** @param {HTMLElement} list @param {HTMLElement} line */
function append(list, line) {
  const readingBack = list.matches(':hover, :focus') && list.scrollHeight - list.scrollTop - list.clientHeight > 40;
  list.append(line);
  if (list.childElementCount > LINES_KEPT) list.firstElementChild?.remove();
  if (!readingBack) requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
}

/** @param {string} text @param {string} kind the type of the message that it tells */
export const log = (text, kind) => append(byId('log'), el('p', { 'data-kind': kind }, text));

/** @param {string} name @param {string} text */
const chatLine = (name, text) => [el('b', {}, el('bdi', {}, name), ': '), el('bdi', {}, text)];

/** Chat has a panel of its own, so that it cannot pass for the server. @param {string} name @param {string} text */
export function chat(name, text) {
  const { table, lines } = saved.get();
  saved.set({ table, lines: [...lines.slice(1 - LINES_KEPT), [name, text]] });
  append(byId('chat'), el('p', {}, chatLine(name, text)));
  if (byId('chat').getBoundingClientRect().top < innerHeight) return;
  toast('chat', ...chatLine(name, text));
  markUnread(true);
}

/** @param {boolean} unread */
const markUnread = (unread) => document.body.toggleAttribute('data-unread', unread);

/** On a small screen the chat lies below the table. */
export function goToChat() {
  byId('talk').scrollIntoView({ block: 'end' });
  byId('line').focus({ preventScroll: true });
}

/** @param {string | null} table */
export function showChatOf(table) {
  if (saved.get().table !== table) saved.set({ table, lines: [] });
  byId('chat').replaceChildren();
  markUnread(false);
  byId('toast').querySelector('[data-kind=chat]')?.remove();
  for (const line of saved.get().lines) append(byId('chat'), el('p', {}, chatLine(...line)));
}

/** Says something briefly, where the eye is. @param {string} kind @param {(Node | string)[]} content */
export function toast(kind, ...content) {
  const note = el('p', { 'data-kind': kind }, content);
  // Chat never pushes out what the server said.
  byId('toast')
    .querySelector(kind === 'chat' ? '[data-kind=chat]' : ':not([data-kind=chat], p *)')
    ?.remove();
  byId('toast').append(note);
  note.addEventListener('click', () => note.remove());
  setTimeout(() => note.remove(), TOAST_MS);
}

/** A refusal is out of date once the player tries something else. */
export const dismissRefusal = () => byId('toast').querySelector('[data-kind=error]')?.remove();

export const dismissToasts = () => byId('toast').replaceChildren();

/** Something of the page's own, for the log and for the eye. @param {string} kind @param {string} text */
export function announce(kind, text) {
  log(text, kind);
  toast(kind, text);
}

/** What happened while the player was away stays up until they have read it. @param {string} text */
export function news(text) {
  byId('news-list').append(el('li', {}, text));
  byId('news').hidden = false;
}

export function dismissNews() {
  byId('news-list').replaceChildren();
  byId('news').hidden = true;
}

/** @param {Session} session @param {() => void} leave */
export function listenToLine(session, leave) {
  const field = inputById('line');
  let last = '';
  new IntersectionObserver(() => markUnread(false), { threshold: 0.5 }).observe(byId('chat'));
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowUp' || field.value) return;
    event.preventDefault();
    field.value = last;
  });
  byId('talk').addEventListener('submit', async (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text || text === '/') return;
    field.value = '';
    if (roomName(session.picture) && !text.startsWith('/')) {
      if ((await session.ask({ type: 'say', text })).type === 'ok' || field.value) return;
      // What was not sent comes back selected: Enter sends it again, and typing replaces it.
      field.value = text;
      return field.select();
    }
    const command = text.replace(/^\/\s*/, '');
    last = /^(login|register|password|delete_account|resume)\b/i.test(command) ? '' : text;
    dismissRefusal();
    // The keys go back to the game.
    byId('stage').focus({ preventScroll: true });
    scrollTo(0, 0);
    if (/^leave$/i.test(command)) leave();
    else void session.type(command);
  });
}
