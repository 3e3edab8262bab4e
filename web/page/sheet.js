// Dialogs, and the pieces that their contents share.

import { breakable, button, byId, el, patch } from './dom.js';

/** @import { Request } from '../wire.js' */
/** @import { Child } from './dom.js' */

/** @param {string} id */
export function openDialog(id) {
  if (shownDialog()?.id === id) return;
  closeDialog();
  stackDialog(id);
}

/** Opens a dialog over any that is open. It must come after that one in the page. @param {string} id */
export function stackDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  dialog.querySelector('.outcome')?.replaceChildren();
  dialog.showModal();
  dialog.scrollTop = 0;
}

const openDialogs = () => [...document.querySelectorAll('dialog')].filter(({ open }) => open).reverse();

/** The one on top. */
export const shownDialog = () => openDialogs().at(0);

export const closeDialog = () => openDialogs().forEach((dialog) => dialog.close());

/** Says something in the open dialog, which hides the log, and returns whether there is one. @param {string} text */
export function tellDialog(text, tone = 'bad') {
  const outcome = shownDialog()?.querySelector('.outcome');
  outcome?.replaceChildren(el('p', { 'data-tone': tone }, text));
  return Boolean(outcome);
}

/** Shows a reply. @param {string} title @param {Child[]} content */
export function showSheet(title, ...content) {
  byId('sheet-title').textContent = title;
  patch(byId('sheet-body'), ...content);
  openDialog('sheet');
  byId('sheet').scrollTop = 0;
}

/** @param {string} title */
export const isSheetShown = (title) => shownDialog()?.id === 'sheet' && byId('sheet-title').textContent === title;

/** Changes a sheet, if it is still the one in view. @param {string} title @param {Child[]} content */
export function updateSheet(title, ...content) {
  if (isSheetShown(title)) patch(byId('sheet-body'), ...content);
}

/** Asks before something that cannot be undone. @param {string} question @param {string} cost @param {string} no @param {HTMLElement} yes */
export function confirm(question, cost, no, yes) {
  showSheet(question, el('p', {}, cost), el('div.row.wrapping', {}, button(no, 'close', { look: 'primary' }), yes));
}

/**
 * Players in order, with the reader's own row marked.
 * @param {string[]} headings of the figures
 * @param {{rank: number, name: string, figures: Child[], key?: Child, detail?: string}[]} players
 * @param {string | null} me
 */
export function drawRanking(headings, players, me) {
  const head = ['#', 'Player', ...headings].map((text, column) =>
    el(column < 2 ? 'th' : 'th.number', { scope: 'col' }, text),
  );
  const rows = players.map(({ rank, name, figures, key, detail }) =>
    el(
      'tr',
      { 'aria-current': name === me && 'true' },
      el('td', {}, `${rank}`),
      el('th', { scope: 'row' }, el('bdi', {}, breakable(name)), detail && el('small', {}, key, detail)),
      figures.map((figure) => el('td.number', {}, figure)),
    ),
  );
  return el('table.ranking', {}, el('thead', {}, el('tr', {}, head)), el('tbody', {}, rows));
}

/** @param {[label: string, value: string, tone?: string][]} entries */
export function figures(entries) {
  const items = entries.map(([label, value, tone]) =>
    el('div', {}, el('dt', {}, label), el('dd', { 'data-tone': tone }, value)),
  );
  return el('dl.figures', {}, items);
}

/** @param {string} label @param {Request | string} effect @param {boolean} current */
export function tab(label, effect, current) {
  const drawn = button(label, effect);
  if (current) drawn.setAttribute('aria-current', 'true');
  return drawn;
}

/** @param {string} text */
export const note = (text) => el('p.note', {}, text);
