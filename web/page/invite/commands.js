// Fetching an invitation, and passing it on.

import { openDialog, updateDialog } from '../dialogs/state.js';
import { isInLobby, roomName } from '../picture/queries.js';
import { tell } from '../talk/state.js';
import { inputById } from '../ui/dom.js';

/** @import { App, Commands } from '../../state.js' */
/** @import { ClubView } from '../../wire.js' */
/** @import { Store } from '../app/store.js' */

const PATIENCE_MS = 5000;

/** @param {Store} store @param {ClubView | null} club with none, it is to where the player is */
async function invite(store, club = null) {
  store.update(openDialog, { kind: 'invite', invitation: null, club });
  const query = new URLSearchParams(club ? { club: club.invitation } : { table: roomName(store.state.live) ?? '' });
  const invitation = await fetch(`invite?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => ({ url: null, qr: null, ssh: null, reason: 'The server did not answer, so there is no QR code.' }));
  store.update(updateDialog, { kind: 'invite', invitation, club });
}

/** @param {App} app @returns {Commands} */
export const inviteCommands = ({ store, session }) => ({
  invite: () => invite(store),
  inviteToClub: () => invite(store, store.state.kept.club),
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
