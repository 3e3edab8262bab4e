// Reporting a person, and all that an admin can do.

import { NAME, onSubmit, resetOnClose } from '../dialogs/forms.js';
import { closeDialog, stackDialog } from '../dialogs/state.js';
import { dialogOf } from '../dialogs/view.js';
import { inPageWords } from '../talk/refusals.js';
import { tell } from '../talk/state.js';
import { fieldOf, formById } from '../ui/dom.js';
import { asName } from '../ui/format.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { Request } from '../../wire.js' */

/** @typedef {'report' | 'mute' | 'unmute' | 'kick' | 'silence' | 'ban' | 'unban'} Deed */

/** @param {HTMLFormElement} form @param {Deed} type @param {string} name @returns {Request} */
function requestFrom(form, type, name) {
  if (type === 'mute' || type === 'unmute' || type === 'unban') return { type, name };
  const reason = fieldOf(form, 'reason').value.trim() || null;
  if (type === 'report') return { type, name, reason };
  return { type, name, reason, minutes: Number(fieldOf(form, 'minutes').value) || null };
}

/** @param {App} app @returns {Commands} */
export function orderCommands({ store, session }) {
  const [terms, finding, announcing] = ['person-form', 'find-form', 'announce-form'].map(formById);
  [terms, finding, announcing].forEach(resetOnClose);
  Object.assign(fieldOf(finding, 'name'), NAME);
  /** @param {string} name */
  const person = (name) => store.update(stackDialog, { kind: 'person', name });
  const refreshReports = () => dialogOf(store.state, 'reports') && session.ask({ type: 'reports' }, { quiet: true });

  onSubmit(store, finding, async () => person(asName(fieldOf(finding, 'name').value)));
  onSubmit(store, announcing, async () => {
    if ((await session.ask({ type: 'announce', text: fieldOf(announcing, 'text').value })).type === 'ok')
      announcing.reset();
  });
  onSubmit(store, terms, async (pressed) => {
    const name = dialogOf(store.state, 'person')?.name;
    // Enter presses the first button, which is Report, and an admin has to choose.
    if (!name || !(pressed instanceof HTMLButtonElement) || pressed.closest('[hidden]')) return;
    const request = requestFrom(terms, /** @type {Deed} */ (pressed.value), name);
    const reply = await session.ask(request);
    if (reply.type !== 'ok' || !dialogOf(store.state, 'person')) return;
    store.update(closeDialog);
    store.update(tell, 'notice', inPageWords(reply, { request }) ?? 'Done.');
    await refreshReports();
  });
  // A new report, like an announcement, comes as a notice.
  session.listen(({ message }) => {
    const request = dialogOf(store.state, 'reports')?.request;
    if (message.type === 'notice' && !(request && 'before' in request)) void refreshReports();
  });
  return { person, startOver: () => session.startOver() };
}
