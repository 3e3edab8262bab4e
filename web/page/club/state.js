// The player's clubs, the one that is open, and an invitation that they have yet to take up.

import { isRefusal } from '../connection/link.js';
import { closeDialogs, openDialog } from '../dialogs/state.js';
import { dialogOf } from '../dialogs/view.js';
import { isInLobby } from '../picture/queries.js';
import { addClubChat, keepChatOf } from '../talk/state.js';
import { dismissPodium } from '../tournament/state.js';

/** @import { Heard, State } from '../../state.js' */
/** @import { ClubView } from '../../wire.js' */

/** @param {State} state @param {string | null} invitation */
export function keepInvitation({ kept }, invitation) {
  kept.invitation = invitation;
}

/** @param {State} state */
export function closeClub(state) {
  state.kept.club = null;
  state.dialogs = state.dialogs.filter(({ kind }) => kind !== 'club' && kind !== 'member');
}

/** @param {State} state @param {string[]} names */
function listClubs(state, names) {
  state.clubs = names;
  if (state.kept.club && !names.includes(state.kept.club.name)) closeClub(state);
  keepChatOf(state, names);
}

/** In the lobby a club takes the whole scene, and anywhere else it is a dialog. @param {State} state @param {ClubView} club @param {boolean} asked */
function showClub(state, club, asked) {
  const isOpen = state.kept.club?.name === club.name;
  if (!state.clubs.includes(club.name)) state.clubs = [...state.clubs, club.name];
  addClubChat(state, club.chat);
  if (asked || isOpen) state.kept.club = { ...club, chat: [] };
  if (!asked) return;
  if (isInLobby(state.picture)) {
    dismissPodium(state);
    closeDialogs(state);
  } else if (!isOpen || !dialogOf(state, 'club')) {
    openDialog(state, { kind: 'club' });
  }
}

/** @param {State} state @param {Heard} heard */
export function followClubs(state, { message, cause }) {
  if (message.type === 'club') showClub(state, message, !cause?.quiet);
  if (message.type === 'welcome') listClubs(state, message.clubs ?? []);
  if (message.type === 'tables' || message.type === 'clubs') {
    const names = message.clubs.map(({ name }) => name);
    listClubs(state, names);
  }
  const request = cause?.request;
  if (request?.type !== 'club') return;
  const unknown = isRefusal(message, 'no_such_club');
  if (request.invitation) {
    if (unknown || message.type === 'club') keepInvitation(state, null);
  } else if (unknown || message.type === 'ok') {
    const others = state.clubs.filter((name) => name !== request.name);
    listClubs(state, others);
  }
}
