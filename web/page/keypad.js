// Answering with a number. A phone's own number pad has no minus, and would cover the cards.

import { byId, el, inputById, patch } from './dom.js';
import { announce } from './talk.js';

/** @import { Request } from '../wire.js' */

/**
 * @typedef {object} Keypad
 * @property {string} [submit] what its one large button says; with nothing, it waits
 * @property {number} [turn] the question that a number answers, if one is wanted
 */

const KEYS = [...'12345−67890⌫'];
/** @type {Record<string, string | undefined>} */
const NAMES = { '−': 'Minus', '⌫': 'Delete' };

const field = inputById('number');
/** @type {Keypad} */
let drawn = {};
/** The question that the field's number is for. @type {number | undefined} */
let typedFor;

/** @param {Keypad | undefined} keypad */
export function drawKeypad(keypad) {
  drawn = keypad ?? {};
  const { submit, turn } = drawn;
  byId('keypad').hidden = !keypad;
  // A wrong answer stays in view beside its grade.
  if (!keypad || submit === 'Start' || (turn !== undefined && turn !== typedFor)) field.value = '';
  typedFor = turn ?? typedFor;
  for (const control of [field, ...byId('digits').children]) control.toggleAttribute('disabled', turn === undefined);
  byId('give-number').toggleAttribute('disabled', !submit);
  patch(byId('give-number'), submit ?? 'Answer', el('kbd', { 'aria-hidden': 'true' }, 'Enter'));
}

/** Returns whether a number is wanted. */
export function focusKeypad() {
  if (drawn.turn === undefined) return false;
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  return true;
}

/** @param {string} key */
function press(key) {
  const { value } = field;
  if (key === '⌫') field.value = value.slice(0, -1);
  else if (key === '−') field.value = /^[−-]/.test(value) ? value.slice(1) : `−${value.replace('+', '')}`;
  else field.value = `${value}${key}`.slice(0, field.maxLength);
}

/** @param {(request: Request) => Promise<unknown>} move @param {() => void} proceed */
export function listenToKeypad(move, proceed) {
  for (const key of KEYS) {
    const pressed = el('button', { type: 'button', 'aria-label': NAMES[key] }, key);
    pressed.addEventListener('click', () => press(key));
    byId('digits').append(pressed);
  }
  // The second half of a double click on Answer would land on Next.
  byId('give-number').addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
  byId('keypad').addEventListener('submit', (event) => {
    event.preventDefault();
    const { turn } = drawn;
    if (turn === undefined) return proceed();
    const typed = field.value.trim().replace('−', '-');
    if (!/^[+-]?\d+(\.\d+)?$/.test(typed)) return announce('error', 'Answer with a number, such as 3 or −2.');
    byId('prompt').focus({ preventScroll: true });
    void move({ type: 'answer', value: Number(typed), turn });
  });
}
