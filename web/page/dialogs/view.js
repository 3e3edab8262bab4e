// Opens and closes the page's dialog elements to match the state.

import { offerParts } from '../evening/view.js';
import { amSittingOut, hasBet, isMyBetTurn, mySeats, myTurn } from '../picture/queries.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { secondsTo } from '../ui/format.js';
import { sheet } from '../ui/parts.js';

/** @import { Confirmation, Dialog, Sheet, Shown, State } from '../../state.js' */

/** Any other kind is drawn in the element `sheet`. @type {Partial<Record<Dialog['kind'], string>>} */
const ELEMENTS = {
  account: 'account',
  chart: 'strategy',
  create: 'create',
  drills: 'drills',
  guide: 'help',
  joinClub: 'join-club',
  newClub: 'new-club',
  odds: 'odds',
  person: 'person',
  reports: 'reports',
  why: 'why',
};

/** @type {Record<string, string | undefined>} */
const TONES = { error: 'bad', done: 'good' };

/** @param {Dialog} dialog */
export const elementOf = ({ kind }) => ELEMENTS[kind] ?? 'sheet';

/** @template {Dialog['kind']} K @param {Readonly<State>} state @param {K} kind */
export const dialogOf = ({ dialogs }, kind) =>
  /** @type {(Shown & {kind: K}) | undefined} */ (dialogs.find((dialog) => dialog.kind === kind));

/** @param {State} state @param {(dialog: Shown, state: State) => Sheet | void} drawContents */
export function drawDialogs(state, drawContents) {
  const shown = new Map(state.dialogs.map((dialog) => [elementOf(dialog), dialog]));
  for (const element of [...document.querySelectorAll('dialog')].reverse()) if (!shown.has(element.id)) element.close();
  for (const [id, dialog] of shown) {
    const element = /** @type {HTMLDialogElement} */ (byId(id));
    const { outcome } = dialog;
    const drawn = drawContents(dialog, state);
    if (drawn) {
      patch(byId(`${id}-title`), drawn.title);
      patch(byId(`${id}-body`), ...drawn.content);
    }
    const part = (/** @type {string} */ selector) => /** @type {Element} */ (element.querySelector(selector));
    patch(
      part('.outcome'),
      outcome && el('p', { 'data-key': outcome.id, 'data-tone': TONES[outcome.kind] ?? 'even' }, outcome.text),
    );
    const call = drawCall(state);
    patch(part('.call'), call.length ? call : offerParts(state));
    if (!element.open) element.showModal();
    if (element.dataset.shows !== String(dialog.id)) element.scrollTop = 0;
    element.dataset.shows = String(dialog.id);
  }
}

/** A dialog covers the table, so it says when the table is waiting for the player. @param {State} state */
function drawCall({ picture: { table, tournament }, line }) {
  if (!table) return [];
  const turn = myTurn(table) ?? (isMyBetTurn(table) && !tournament?.paused ? table.bet_turn : null);
  const owesBet =
    table.phase === 'betting' && !amSittingOut(table) && mySeats(table).some(({ passed }) => !passed) && !hasBet(table);
  const seconds = secondsTo(turn ? turn.deadline : owesBet ? table.deadline : line?.deadline);
  const awaited = turn && table.seats.some(({ seat, bot }) => !bot && !table.you.includes(seat));
  if (seconds === null && !awaited) return [];
  return [
    el('b', { role: 'alert' }, myTurn(table) ? 'Your turn' : line ? 'Your seat' : 'Your bet'),
    seconds !== null && el('span.clock', {}, `${seconds}s`),
    button('To the table', 'backToGame'),
  ];
}

/** @param {Confirmation} asking */
export const confirmationSheet = ({ question, cost, no, yes }) =>
  sheet(
    question,
    el('p', {}, cost),
    el('div.row.wrapping', {}, button(no, 'close', { look: 'primary' }), button(yes, 'agree', { look: 'danger' })),
  );
