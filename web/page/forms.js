// The forms for a new table and for the account. The server judges every value.

import { byId, el } from './dom.js';
import { RULES, spell } from './rules.js';
import { closeDialog } from './sheet.js';

/** @import { Picture, Request } from '../wire.js' */
/** @import { Link } from './link.js' */

/** @param {Picture} picture */
export function drawAccount({ name, account }) {
  byId('account-title').textContent = account ? `Account: ${name}` : `Guest: ${name}`;
  byId('as-guest').hidden = account;
  byId('as-member').hidden = !account;
}

function drawRuleFields() {
  const fields = Object.entries(RULES).map(([key, { label, choices }]) => {
    const name = `rules.${key}`;
    const options = choices?.map((choice) => el('option', { value: String(choice) }, spell(choice)));
    const field = options
      ? el('select', { name }, el('option', { value: '' }, 'as the game has it'), options)
      : el('input', { name, type: 'number', placeholder: 'as the game has it' });
    return el('label', {}, label, field);
  });
  byId('rule-fields').append(...fields);
}

/** @param {HTMLInputElement | HTMLSelectElement} field */
function valueOf(field) {
  if (field instanceof HTMLInputElement && field.type === 'checkbox') return field.checked;
  if (field.type === 'password') return field.value;
  const text = field.value.trim();
  if (!text) return undefined;
  if (field.name === 'cards') return text.split(/[\s,]+/).filter(Boolean);
  return field.type === 'number' ? Number(text) : text;
}

/** A form's fields are named as in its request; a blank one is left out. @param {HTMLFormElement} form @param {string} type */
function requestFrom(form, type) {
  /** @type {Request} */
  const request = { type };
  for (const field of form.querySelectorAll(/** @type {'input' | 'select'} */ ('[name]'))) {
    const value = valueOf(field);
    const [key, inner] = field.name.split('.');
    if (value !== undefined) request[key] = inner ? { .../** @type {object} */ (request[key]), [inner]: value } : value;
  }
  return request;
}

/** @param {Link} link */
export function listenToForms(link) {
  drawRuleFields();
  byId('unencrypted').hidden = isSecureContext;
  for (const form of document.querySelectorAll(/** @type {'form'} */ ('dialog form'))) {
    form.addEventListener('submit', async (event) => {
      event.preventDefault();
      if (form.ariaBusy) return;
      form.ariaBusy = 'true';
      const reply = await link.ask(requestFrom(form, event.submitter?.dataset.request ?? ''));
      form.ariaBusy = null;
      if (reply.type === 'error') return;
      form.reset();
      closeDialog();
    });
  }
}
