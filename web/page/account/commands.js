// The account dialog: a guest's name, registering, logging in, and looking after an account.

import { NAME, onSubmit } from '../dialogs/forms.js';
import { closeDialogs, openDialog } from '../dialogs/state.js';
import { dialogOf } from '../dialogs/view.js';
import { announce, tell } from '../talk/state.js';
import { byId, el, fieldOf, formById } from '../ui/dom.js';
import { asName, isGuestName } from '../ui/format.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { Request } from '../../wire.js' */
/** @import { Store } from '../app/store.js' */

/** What to say when each form's request is done. @type {Record<string, (name: string | null) => string>} */
export const ACCOUNT_DONE = {
  name: (name) => `You are now ${name}.`,
  register: (name) => `You are registered as ${name}, with your chips and history.`,
  login: (name) => `You are logged in as ${name}.`,
  logout: () => 'You are logged out.',
  password: () => 'Your password is changed, and you are logged out everywhere else.',
  delete_account: () => 'Your account is deleted. You are a guest again.',
};

/** @param {string} form @param {string} name */
const offerName = (form, name) => (fieldOf(formById(`${form}-form`), 'name').value = name);

/** @param {Store} store @param {'name' | 'register' | 'login'} [form] the one to start typing in */
export function showAccount(store, form) {
  const { name } = store.state.picture;
  // A name that the server gave out cannot be kept, so only a chosen one is offered.
  if (!dialogOf(store.state, 'account')) {
    for (const each of ['name', 'register']) offerName(each, name && !isGuestName(name) ? name : '');
  }
  store.update(openDialog, { kind: 'account', way: form === 'login' ? form : 'register' });
  if (!form) return;
  const field = fieldOf(formById(`${form}-form`), 'name');
  field.focus();
  field.select();
}

/** For someone whose token the server no longer takes. @param {Store} store @param {{name: string}} account */
export function askToLogIn(store, { name }) {
  showAccount(store, 'login');
  offerName('login', name);
  if (name) fieldOf(formById('login-form'), 'password').focus();
  store.update(tell, 'notice', `You are no longer logged in here. Log in to go on${name && ` as ${name}`}.`);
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

/** @param {App} app @returns {Commands} */
export function accountCommands({ store, session }) {
  const dialog = byId('account');
  const forms = [...dialog.querySelectorAll('form')];
  for (const field of dialog.querySelectorAll('[name=name]')) Object.assign(field, NAME);
  // Nothing typed is left for the next person.
  dialog.addEventListener('close', () => {
    if (dialog.hasAttribute('open')) return;
    forms.forEach((form) => form.reset());
    dialog.querySelectorAll('details').forEach((section) => (section.open = false));
  });
  for (const form of forms) {
    offerToShow(form);
    onSubmit(store, form, async () => {
      const request = requestFrom(form);
      if ((await session.ask(request)).type === 'error') return;
      form.reset();
      store.update(closeDialogs);
      store.update(announce, 'notice', ACCOUNT_DONE[request.type](store.state.live.name));
    });
  }
  return {
    account: () => showAccount(store),
    register: () => showAccount(store, 'register'),
    login: () => showAccount(store, 'login'),
    rename: () => showAccount(store, 'name'),
  };
}
