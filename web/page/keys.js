// Single keys. A key presses the button on screen that shows it, so it does nothing unless that is legal.

import { byId, inputById } from './dom.js';
import { focusKeypad } from './keypad.js';
import { isOn } from './preferences.js';
import { shownDialog } from './sheet.js';
import { focusWager } from './wager.js';

/** @import { Pacer } from './pace.js' */

/** @param {Pacer} pacer */
export function listenToKeys(pacer) {
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || shownDialog() || !(target instanceof HTMLElement)) return;
    if (key === 'Escape') return byId('stage').focus({ preventScroll: true });
    // A key held down must not answer the next question too.
    if (event.repeat && key === 'Enter') return event.preventDefault();
    if (target.matches('input:not([type=checkbox])') || event.repeat || (key.length > 1 && key !== 'Enter')) return;
    if (target.matches('button') && (key === 'Enter' || key === ' ')) return;
    const unseen = pacer.behind;
    pacer.skip();
    // A key that starts some typing answers nothing, so it need not be lost.
    if (unseen && !/^[\d/m]$/i.test(key)) return;
    if (isOn('keys') && press(key)) event.preventDefault();
  });
}

/** @param {string} key @returns {boolean} whether the key is used up */
function press(key) {
  if (key === '/' || key.toUpperCase() === 'M') {
    const line = inputById('line');
    line.focus();
    if (key === '/') line.value = '/';
    return true;
  }
  if (/^\d$/.test(key) && !byId('wager').hidden) {
    focusWager();
    return false;
  }
  if (/^[\d+-]$/.test(key) && focusKeypad()) return false;
  const pressed = [...document.querySelectorAll('button')].find(
    (button) => button.getAttribute('aria-keyshortcuts')?.toUpperCase() === key.toUpperCase() && button.offsetParent,
  );
  pressed?.click();
  return Boolean(pressed);
}
