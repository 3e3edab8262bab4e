// The form that starts a drill.

import { byId, el } from './dom.js';
import { fieldOf, onSubmit } from './forms.js';
import { movePickerTo, pickedRules, validateRules } from './rules-picker.js';
import { closeDialog, openDialog } from './sheet.js';
import { jsonSlot } from './storage.js';
import { SYSTEMS } from './systems.js';

/** @import { Picture } from '../model.js' */
/** @import { DrillKind } from '../wire.js' */
/** @import { Session } from './session.js' */

export const KINDS = {
  basic: { label: 'Basic strategy', about: 'The best play for a hand. Start here.' },
  indices: { label: 'Index plays', about: 'Plays that change with the count.' },
  count: { label: 'Running count', about: 'Count cards against the clock.' },
  truecount: { label: 'True count', about: 'Read a discard tray, then bet.' },
};

const form = /** @type {HTMLFormElement} */ (byId('drills-form'));

/** The count drill's pace, which a counter sets once and then works on. */
const saved = jsonSlot('localStorage', 'pace', /** @type {Record<string, string>} */ ({}));
const PACE = ['show', 'seconds', 'length'];

/** @param {string} name */
const chosen = (name) => fieldOf(form, name).value;

function showOptions() {
  for (const group of form.querySelectorAll(/** @type {'div'} */ ('[data-kind]'))) {
    group.hidden = !group.dataset.kind?.split(' ').includes(chosen('kind'));
    for (const field of group.querySelectorAll('input')) field.disabled = group.hidden;
  }
}

/** @param {Picture} picture */
export function showDrills({ drill, system }) {
  fieldOf(form, 'system').value = drill?.system ?? system;
  if (drill && drill.kind !== 'learn') fieldOf(form, 'kind').value = drill.kind;
  if (drill?.kind === 'basic') fieldOf(form, 'part').value = drill.part ?? 'all';
  showOptions();
  movePickerTo('drills');
  openDialog('drills');
}

/** @param {Session} session */
async function submit(session) {
  if (!validateRules()) return;
  const kind = /** @type {DrillKind} */ (chosen('kind'));
  const pace = { show: chosen('show'), seconds: Number(chosen('seconds')), length: Number(chosen('length')) };
  const options =
    kind === 'basic' ? { part: chosen('part') } : { system: chosen('system'), ...(kind === 'count' && pace) };
  const hasStarted = await start(session, kind, options);
  if (hasStarted && kind === 'count') saved.set(Object.fromEntries(PACE.map((name) => [name, chosen(name)])));
}

/** The basic drill asks what was missed first. @param {Session} session */
export const drillWeakSpots = (session) => void start(session, 'basic', {});

/** @param {Session} session @param {DrillKind} kind @param {object} options */
async function start(session, kind, options) {
  if ((await session.ask({ type: 'drill', kind, ...options, ...pickedRules() })).type === 'error') return false;
  closeDialog();
  // The keys go to the drill, and not back to the button that opened this.
  byId('prompt').focus({ preventScroll: true });
  return true;
}

/** @param {Session} session */
export function listenToDrills(session) {
  const kinds = Object.entries(KINDS).map(([value, { label, about }], index) =>
    el(
      'label',
      {},
      el('input', { type: 'radio', name: 'kind', value, checked: !index }),
      label,
      el('small', {}, about),
    ),
  );
  byId('drill-kinds').append(...kinds);
  fieldOf(form, 'system').append(...Object.entries(SYSTEMS).map(([value, name]) => el('option', { value }, name)));
  for (const name of PACE) fieldOf(form, name).value = saved.get()[name] ?? chosen(name);
  form.addEventListener('change', showOptions);
  onSubmit(form, () => submit(session));
}
