// What the dialogs' forms share: a bad value is named and shown, and a refusal leaves the form as it was.

import { tell } from '../talk/state.js';
import { amount } from '../ui/format.js';

/** @import { Store } from '../app/store.js' */

/** Says what is wrong with a field, and brings it into view. @param {Store} store @param {HTMLInputElement} field @param {string} complaint */
export function refuse(store, field, complaint) {
  field.closest('details')?.setAttribute('open', '');
  store.update(tell, 'error', `${field.labels?.[0].firstChild?.textContent?.trim()} ${complaint}.`);
  field.focus();
  field.select();
}

/** @param {HTMLInputElement} field @returns {string | null} */
function complaintAbout(field) {
  const { type, value, required, minLength, min, max, step } = field;
  if (required && !(type === 'password' ? value : value.trim())) return 'is needed';
  if ([...value].length < minLength) return `needs at least ${minLength} characters`;
  if (field.dataset.longest && [...value].length > Number(field.dataset.longest)) {
    return `can have at most ${field.dataset.longest} characters`;
  }
  if (field.validity.valid) return null;
  if (type !== 'number') return field.title;
  return `must be a ${step === 'any' ? '' : 'whole '}number from ${amount(Number(min))} to ${amount(Number(max))}`;
}

/** Refuses the first bad field, if there is one. @param {Store} store @param {HTMLFormElement} form */
export function validate(store, form) {
  for (const field of form.querySelectorAll(/** @type {'input'} */ ('input:enabled'))) {
    const complaint = complaintAbout(field);
    if (!complaint) continue;
    refuse(store, field, complaint);
    return false;
  }
  return true;
}

/** Runs `send` on a form whose every field is sound, once at a time. @param {Store} store @param {HTMLFormElement} form @param {(pressed: HTMLElement | null) => Promise<unknown>} send */
export function onSubmit(store, form, send) {
  // The browser's own check says nothing of a field in a closed section.
  form.noValidate = true;
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    if (form.ariaBusy || !validate(store, form)) return;
    form.ariaBusy = 'true';
    await send(event.submitter);
    form.ariaBusy = null;
  });
}

/** Nothing typed is left for the next time. @param {HTMLFormElement} form */
export function resetOnClose(form) {
  const dialog = form.closest('dialog');
  dialog?.addEventListener('close', () => dialog.open || form.reset());
}

/** For a field that takes a name. Spaces become dashes; the server judges the finer points. */
export const NAME = {
  pattern: String.raw`\s*[\p{L}\p{M}\p{N}\p{Cf}_\- ]{1,20}\s*`,
  title: 'can have up to 20 letters, digits, dashes and underscores',
};
