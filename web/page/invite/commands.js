// Fetching an invitation, and passing it on.

import { openDialog, updateDialog } from '../dialogs/state.js';
import { isInLobby, roomName } from '../picture/queries.js';
import { tell } from '../talk/state.js';
import { inputById } from '../ui/dom.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { Store } from '../app/store.js' */

const PATIENCE_MS = 5000;

/** @param {Store} store */
async function invite(store) {
  store.update(openDialog, { kind: 'invite', invitation: null });
  const query = new URLSearchParams({ table: roomName(store.state.live) ?? '' });
  const invitation = await fetch(`invite?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => ({ url: null, qr: null, ssh: null, reason: 'The server did not answer, so there is no QR code.' }));
  store.update(updateDialog, { kind: 'invite', invitation });
}

/** @param {App} app @returns {Commands} */
export const inviteCommands = ({ store, session }) => ({
  invite: () => invite(store),
  async playWithFriends() {
    if ((await session.move({ type: 'create', private: true }))?.type !== 'ok') return;
    // The table is drawn first, since arriving closes any dialog.
    await store.until(({ picture }) => !isInLobby(picture));
    await invite(store);
  },
  copyInvitation() {
    inputById('invitation').select();
    // `navigator.clipboard` is missing on plain HTTP, which is how friends on one network play.
    if (document.execCommand('copy')) store.update(tell, 'done', 'Copied.');
    else store.update(tell, 'error', 'The browser would not copy it. The link is selected: copy it yourself.');
  },
  shareInvitation: () =>
    navigator.share({ title: 'Blackjack', url: inputById('invitation').value }).catch(({ name }) => {
      if (name !== 'AbortError') store.update(tell, 'error', 'The browser would not share it. Copy the link instead.');
    }),
});
