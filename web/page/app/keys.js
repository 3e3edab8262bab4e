// Single keys. A key presses the button on screen that shows it, so it does nothing unless that is legal.

import { byId, inputById } from '../ui/dom.js';

/** @import { Pacer } from './pace.js' */
/** @import { Store } from './store.js' */

/** Nobody reads a new question and answers it this fast. */
const DOUBLE_PRESS_MS = 300;

/** A key that is held down or pressed twice must not answer the next question too. */
function guardKeys() {
  let last = { key: '', at: 0 };
  // What has been typed or clicked since is something new to answer.
  for (const type of ['input', 'pointerdown']) addEventListener(type, () => (last = { key: '', at: 0 }));
  /** @param {KeyboardEvent} event */
  function guard(event) {
    const [key, at, { target }] = [event.key.toLowerCase(), performance.now(), event];
    const again = event.repeat || (key === last.key && at - last.at < DOUBLE_PRESS_MS);
    last = { key, at };
    if (!again || event.ctrlKey || event.metaKey || !(target instanceof HTMLElement)) return;
    const presses = target.matches(TYPED_IN)
      ? key === 'enter'
      : /^([a-z]|enter)$/.test(key) || (key === ' ' && target.matches('button'));
    if (!presses || (target.matches('[data-repeats]') && !/^[a-z]$/.test(key))) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('keydown', guard, { capture: true });
}

const TYPED_IN = 'input:not([type=checkbox]), select';

/** @param {Store} store @param {Pacer} pacer */
export function listenToKeys(store, pacer) {
  guardKeys();
  addEventListener('keydown', (event) => {
    const { key, target } = event;
    const { dialogs, kept } = store.state;
    if (event.ctrlKey || event.metaKey || event.altKey || dialogs.length || !(target instanceof HTMLElement)) return;
    if (key === 'Escape') return byId('stage').focus({ preventScroll: true });
    if (target.matches(TYPED_IN) || event.repeat || (key.length > 1 && key !== 'Enter')) return;
    if (target.matches('button') && (key === 'Enter' || key === ' ')) return;
    const unseen = pacer.behind;
    pacer.skip();
    // A key that starts some typing answers nothing, so it need not be lost.
    if (unseen && !/^[\d/m]$/i.test(key)) return;
    if (kept.keys && press(key)) event.preventDefault();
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
    byId('amounts').querySelector('input')?.focus();
    return false;
  }
  const number = inputById('number');
  if (/^[\d+-]$/.test(key) && !byId('keypad').hidden && !number.disabled) {
    number.focus();
    number.setSelectionRange(number.value.length, number.value.length);
    return false;
  }
  const pressed = [...document.querySelectorAll('button')].find(
    (button) => button.getAttribute('aria-keyshortcuts')?.toUpperCase() === key.toUpperCase() && button.offsetParent,
  );
  pressed?.click();
  return Boolean(pressed);
}
