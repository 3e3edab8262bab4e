// Closing a dialog, and asking before something that cannot be undone.

import { focusGame } from '../app/screen.js';
import { agree, closeDialog, closeDialogs, openDialog, stackDialog } from './state.js';
import { elementOf } from './view.js';

/** @import { App, Commands, Confirmation } from '../../state.js' */
/** @import { Store } from '../app/store.js' */

/** Whether the player says yes. @param {Store} store @param {Confirmation} asking */
export async function confirmed(store, asking) {
  const dialog = { kind: /** @type {const} */ ('confirm'), agreed: false, ...asking };
  store.update(stackDialog, dialog);
  await store.until(({ dialogs }) => dialogs.every((each) => each !== dialog));
  return dialog.agreed;
}

/** @param {App} app @returns {Commands} */
export function dialogCommands({ store }) {
  for (const element of document.querySelectorAll('dialog')) {
    element.addEventListener('cancel', (event) => {
      // Where the browser insists on closing it, the state follows.
      event.preventDefault();
      if (event.cancelable) store.update(closeDialog);
    });
    element.addEventListener('close', () => {
      const top = store.state.dialogs.at(-1);
      if (top && !element.open && elementOf(top) === element.id) store.update(closeDialog);
    });
  }
  return {
    close: () => store.update(closeDialog),
    agree: () => store.update(agree),
    help: () => store.update(openDialog, { kind: 'guide' }),
    listCommands: () => store.update(openDialog, { kind: 'commands' }),
    backToGame() {
      store.update(closeDialogs);
      focusGame();
    },
  };
}
