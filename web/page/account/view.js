// Which of the account dialog's forms are shown.

import { byId, patch } from '../ui/dom.js';

/** @import { Picture } from '../../model.js' */

/** @param {'register' | 'login'} way @param {Picture} picture */
export function drawAccount(way, { name, account }) {
  patch(byId('account-title'), `${account ? 'Account' : 'Guest'}: ${name ?? ''}`);
  byId('as-guest').hidden = account;
  byId('as-member').hidden = !account;
  for (const each of ['register', 'login']) {
    byId(`${each}-form`).hidden = each !== way;
    byId(`${each}-tab`).ariaCurrent = each === way ? 'true' : null;
  }
}
