// Words around the felt: the log, the chat, toasts and news.

import { clubInScene } from '../club/view.js';
import { byId, el, inputById, patch, setValue } from '../ui/dom.js';
import { chosenHearer, drawChatLine, hearersOf, isInPanel } from './line.js';

/** @import { State } from '../../state.js' */

/**
 * A screen reader reads out what is added to a log, so the lines that are there stay as they are.
 * @template T
 * @param {HTMLElement} list @param {T[]} lines @param {(line: T) => HTMLElement} drawLine
 */
function drawLines(list, lines, drawLine) {
  const rows = /** @type {(Element & {line?: T})[]} */ ([...list.children]);
  if (rows.length === lines.length && rows.at(-1)?.line === lines.at(-1)) return;
  const readingBack = list.matches(':hover, :focus') && list.scrollHeight - list.scrollTop - list.clientHeight > 40;
  const wanted = new Set(/** @type {unknown[]} */ (lines));
  for (const row of rows) if (!wanted.has(row.line)) row.remove();
  const left = rows.filter((row) => row.isConnected);
  for (const line of lines) {
    if (left[0]?.line === line) left.shift();
    else list.insertBefore(Object.assign(drawLine(line), { line }), left[0] ?? null);
  }
  if (!readingBack) requestAnimationFrame(() => (list.scrollTop = list.scrollHeight));
}

/** @param {State} state */
export function drawTalk(state) {
  const { talk, kept, picture } = state;
  drawLines(byId('log'), talk.log, ({ kind, text }) => el('p', { 'data-kind': kind }, text));
  const said = kept.chat.lines.filter((line) => isInPanel(state, line));
  drawLines(byId('chat'), said, (line) => el('p', {}, drawChatLine(line, line.name !== picture.name)));
  byId('chat').toggleAttribute('data-one-club', Boolean(clubInScene(state)));
  const toasts = talk.toasts
    .filter(({ until }) => until > performance.now())
    .map(({ id, kind, said, text }) =>
      el('p', { 'data-key': id, 'data-kind': kind }, said ? drawChatLine(said) : text),
    );
  patch(byId('toast'), toasts);
  patch(
    byId('news-list'),
    talk.news.map(({ text }) => el('li', {}, text)),
  );
  byId('news').hidden = !talk.news.length;
  document.body.toggleAttribute('data-unread', talk.unread);
  drawHearers(state);
}

/** @param {State} state */
function drawHearers(state) {
  const [hearers, chosen, field] = [hearersOf(state), chosenHearer(state), inputById('hearer')];
  const here = state.picture.table && !state.picture.tournament ? 'To the table' : 'To the tournament';
  patch(
    field,
    hearers.map((club) => el('option', { value: club, 'data-key': club }, club ? `To the club ${club}` : here)),
  );
  setValue(field, chosen ?? '');
  field.hidden = hearers.length < 2;
  inputById('line').placeholder = chosen === undefined ? 'A command' : chosen ? `Chat to ${chosen}` : 'Chat or /help';
}
