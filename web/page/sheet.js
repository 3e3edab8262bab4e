// Dialogs, and the pieces that their contents share.

import { byId, el, patch } from './dom.js';

/** @import { Child } from './dom.js' */

/** @param {string} id */
export function openDialog(id) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (dialog.open) return;
  closeDialog();
  dialog.querySelector('.outcome')?.replaceChildren();
  dialog.showModal();
  dialog.scrollTop = 0;
}

export const shownDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector('dialog[open]'));

export const closeDialog = () => shownDialog()?.close();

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

/** @param {[label: string, value: string, tone?: string][]} entries */
export function figures(entries) {
  const items = entries.map(([label, value, tone]) =>
    el('div', {}, el('dt', {}, label), el('dd', { 'data-tone': tone }, value)),
  );
  return el('dl.figures', {}, items);
}

/** @param {string} text */
export const note = (text) => el('p.note', {}, text);
