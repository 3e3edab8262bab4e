// Which of the account dialog's forms are shown.

import { byId, patch } from '../ui/dom.js';

/** @import { Picture } from '../../model.js' */

/** @param {'register' | 'login'} way @param {Picture} picture @param {string | null} guestsOnly */
export function drawAccount(way, { name, account }, guestsOnly) {
  patch(byId('account-title'), `${account ? 'Account' : 'Guest'}: ${name ?? ''}`);
  patch(byId('guests-only'), guestsOnly ?? '');
  byId('guests-only').hidden = !guestsOnly;
  byId('unencrypted').hidden = isSecureContext || Boolean(guestsOnly);
  byId('as-guest').hidden = account || Boolean(guestsOnly);
  byId('as-member').hidden = !account;
  for (const each of ['register', 'login']) {
    byId(`${each}-form`).hidden = each !== way;
    byId(`${each}-tab`).ariaCurrent = each === way ? 'true' : null;
  }
}
