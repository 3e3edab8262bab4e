// The account dialog: a guest's name, registering, logging in, and looking after an account.

import { byId, el } from './dom.js';
import { asName, isGuestName } from './format.js';
import { fieldOf, NAME, onSubmit } from './forms.js';
import { closeDialog, openDialog } from './sheet.js';
import { announce } from './talk.js';

/** @import { Picture } from '../model.js' */
/** @import { Request } from '../wire.js' */
/** @import { Session } from './session.js' */

const dialog = byId('account');
const forms = [...dialog.querySelectorAll('form')];

/** What to say when each form's request is done. @type {Record<string, (name: string | null) => string>} */
const DONE = {
  name: (name) => `You are now ${name}.`,
  register: (name) => `You are registered as ${name}, with your chips and history.`,
  login: (name) => `You are logged in as ${name}.`,
  logout: () => 'You are logged out.',
  password: () => 'Your password is changed, and you are logged out everywhere else.',
  delete_account: () => 'Your account is deleted. You are a guest again.',
};

let currentName = '';

/** @param {Picture} picture */
export function drawAccount({ name, account }) {
  currentName = name ?? '';
  byId('account-title').textContent = `${account ? 'Account' : 'Guest'}: ${currentName}`;
  byId('as-guest').hidden = account;
  byId('as-member').hidden = !account;
}

/** @param {'name' | 'register' | 'login'} [way] the form to start typing in */
export function showAccount(way) {
  if (!dialog.hasAttribute('open')) {
    // A name that the server gave out cannot be kept, so only a chosen one is offered.
    const offered = isGuestName(currentName) ? '' : currentName;
    for (const form of forms) {
      if (['name', 'register'].includes(form.dataset.request ?? '')) fieldOf(form, 'name').value = offered;
    }
  }
  openDialog('account');
  for (const each of ['register', 'login']) {
    const shown = each === (way === 'login' ? 'login' : 'register');
    byId(`${each}-form`).hidden = !shown;
    byId(`${each}-tab`).ariaCurrent = shown ? 'true' : null;
  }
  if (!way) return;
  const name = fieldOf(/** @type {HTMLFormElement} */ (byId(`${way}-form`)), 'name');
  name.focus();
  name.select();
}

/** A form's fields are named as in its request. @param {HTMLFormElement} form */
function requestFrom(form) {
  const fields = [...new FormData(form)].map(([key, value]) => [key, key === 'name' ? asName(String(value)) : value]);
  return /** @type {Request} */ ({ type: form.dataset.request, ...Object.fromEntries(fields) });
}

/** Puts a switch after a form's passwords that shows them. @param {HTMLFormElement} form */
function offerToShow(form) {
  const passwords = [...form.querySelectorAll(/** @type {'input'} */ ('[type=password]'))];
  const box = /** @type {HTMLInputElement} */ (el('input', { type: 'checkbox' }));
  /** @param {boolean} shown */
  const show = (shown) => passwords.forEach((field) => (field.type = shown ? 'text' : 'password'));
  passwords
    .at(-1)
    ?.closest('label')
    ?.after(el('label.check', {}, box, 'Show the password'));
  for (const field of passwords) Object.assign(field, { spellcheck: false, autocapitalize: 'off' });
  box.addEventListener('change', () => show(box.checked));
  form.addEventListener('reset', () => show(false));
}

/** @param {Session} session */
export function listenToAccount(session) {
  byId('unencrypted').hidden = isSecureContext;
  for (const field of dialog.querySelectorAll('[name=name]')) Object.assign(field, NAME);
  // Nothing typed is left for the next person.
  dialog.addEventListener('close', () => {
    if (dialog.hasAttribute('open')) return;
    forms.forEach((form) => form.reset());
    dialog.querySelectorAll('details').forEach((section) => (section.open = false));
  });
  for (const form of forms) {
    offerToShow(form);
    onSubmit(form, async () => {
      const request = requestFrom(form);
      if ((await session.ask(request)).type === 'error') return;
      form.reset();
      closeDialog();
      announce('notice', DONE[request.type](session.picture.name));
    });
  }
}
