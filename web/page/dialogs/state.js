// Which dialogs are open.

import { dialogOf } from './view.js';

/** @import { Answer, Dialog, Heard, Presented, State } from '../../state.js' */

/** @param {State} state @param {Dialog} dialog */
export function openDialog(state, dialog) {
  state.dialogs = [];
  stackDialog(state, dialog);
}

/** Opens a dialog over any that is open. @param {State} state @param {Dialog} dialog */
export function stackDialog(state, dialog) {
  const under = state.dialogs.filter(({ kind }) => kind !== 'why' && kind !== 'confirm');
  state.dialogs = [...under, Object.assign(dialog, { id: ++state.serial })];
}

/** Changes a dialog, if it is still open. @param {State} state @param {Dialog} dialog */
export function updateDialog(state, dialog) {
  Object.assign(dialogOf(state, dialog.kind) ?? {}, dialog);
}

/** Closes the one on top. @param {State} state */
export function closeDialog(state) {
  state.dialogs.pop();
}

/** @param {State} state */
export function closeDialogs(state) {
  state.dialogs = [];
}

/** Answers yes to what is being asked. @param {State} state */
export function agree(state) {
  const asked = state.dialogs.pop();
  if (asked?.kind === 'confirm') asked.agreed = true;
}

/** Says something in the open dialog, and returns whether there is one. @param {State} state @param {string} kind @param {string} text */
export function tellDialog(state, kind, text) {
  const top = state.dialogs.at(-1);
  if (top) top.outcome = text ? { id: ++state.serial, kind, text } : undefined;
  return Boolean(top);
}

/** @type {Presented[]} */
const PRESENTED = [
  'bots',
  'chart',
  'clubs',
  'coach',
  'exam_result',
  'help',
  'history',
  'leaderboard',
  'plan',
  'progress',
  'reports',
  'review',
  'season',
  'standings',
  'stats',
  'tables',
  'tournaments',
  'who',
  'why',
];

/** A reply looks the same whether a button or a typed command asked for it. @param {State} state @param {Heard} heard */
export function present(state, { message, cause }) {
  if (message.type === 'goodbye' || (message.type === 'seated' && message.you)) return closeDialogs(state);
  const kind = PRESENTED.find((each) => each === message.type);
  if (!kind) return;
  const answer = /** @type {Answer} */ ({ kind, reply: message, request: cause?.request ?? null });
  if (cause?.quiet) {
    if (['who', 'standings', 'reports', 'season'].includes(kind)) updateDialog(state, answer);
  } else if (kind === 'why') {
    // It opens over the chart or the list that led to it.
    stackDialog(state, answer);
  } else if ((kind === 'coach' || kind === 'chart') && dialogOf(state, kind)) {
    updateDialog(state, answer);
  } else {
    openDialog(state, answer);
    if (answer.kind === 'chart') state.rules = answer.reply.rules;
  }
}
