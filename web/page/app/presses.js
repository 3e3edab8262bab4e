// Clicks and taps. A button carries its request in `data-send`, or the name of a command in `data-command`.

import { byId } from '../ui/dom.js';
import { ACTIONS } from '../ui/format.js';
import { focusGame } from './screen.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { Pacer } from './pace.js' */

/** Requests that wait for the last of them to be answered. */
const MOVES = [...Object.keys(ACTIONS), 'deal', 'rebet', 'pass', 'back', 'again', 'join', 'twentyone', 'start'];

/** @param {EventTarget | null} target */
const buttonAt = (target) => (target instanceof Element ? target.closest('button') : null);

/** @param {App} app @param {Pacer} pacer @param {Commands} commands */
export function listenToPresses({ session }, pacer, commands) {
  // By the second half of a double click, something else may lie under it: the next turn, or the next person.
  let mayRepeat = false;
  /** @param {MouseEvent} event */
  function guard(event) {
    const pressed = buttonAt(event.target);
    if (pressed && event.detail > 1 && !mayRepeat) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      mayRepeat = Boolean(pressed?.hasAttribute('data-repeats'));
    }
  }
  addEventListener('click', guard, { capture: true });
  addEventListener('input', () => (mayRepeat = true));

  addEventListener('click', ({ target, detail: clicks }) => {
    const pressed = buttonAt(target);
    if (!pressed) return pacer.skip();
    // After a click, Enter should bet and not press the same button again.
    if (clicks > 0 && byId('controls').contains(pressed)) focusGame();
    const { command, send } = pressed.dataset;
    if (command) commands[command](pressed.value);
    if (!send) return;
    const request = JSON.parse(send);
    if (!MOVES.includes(request.type)) void session.ask(request);
    // An answer is only ever to a question that the player has seen.
    else if (pacer.behind && request.type in ACTIONS) pacer.skip();
    else void session.move(request);
  });
}
