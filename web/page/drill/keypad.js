// Answering with a number. A phone's own number pad has no minus, and would cover the cards.

import { button, byId, el, inputById, patch, setValue } from '../ui/dom.js';

/**
 * @typedef {object} Keypad
 * @property {string} [submit] what its one large button says; with nothing, it waits
 * @property {boolean} [halves] whether the answer may end in a half
 * @property {boolean} [open] whether a number is wanted
 */

const KEYS = [...'12345−67890⌫'];
/** @type {Record<string, string | undefined>} */
const NAMES = { '½': 'And a half', '−': 'Minus', '⌫': 'Delete' };

/** @param {Keypad | undefined} keypad @param {string} typed */
export function drawKeypad(keypad, typed) {
  byId('keypad').hidden = !keypad;
  if (!keypad) return;
  const { submit, open, halves } = keypad;
  setValue(inputById('number'), typed);
  inputById('number').disabled = !open;
  patch(
    byId('digits'),
    (halves ? KEYS.toSpliced(5, 0, '½') : KEYS).map((key) =>
      button(key, ['pressDigit', key], { name: NAMES[key], disabled: !open, repeats: true }),
    ),
  );
  byId('give-number').toggleAttribute('disabled', !submit);
  patch(byId('give-number'), submit ?? 'Answer', el('kbd', { 'aria-hidden': 'true' }, 'Enter'));
}
