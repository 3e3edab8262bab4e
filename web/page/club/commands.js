// Making, joining and running a club.

import { showAccount } from '../account/commands.js';
import { confirmed } from '../dialogs/commands.js';
import { NAME, onSubmit, resetOnClose } from '../dialogs/forms.js';
import { closeDialog, openDialog, stackDialog } from '../dialogs/state.js';
import { dialogOf } from '../dialogs/view.js';
import { refreshLobby } from '../lobby/commands.js';
import { tell } from '../talk/state.js';
import { byId, fieldOf, formById } from '../ui/dom.js';
import { asName, isGuestName } from '../ui/format.js';
import { closeClub, keepInvitation } from './state.js';
import { clubInScene } from './view.js';

/** @import { App, Commands, Confirmation } from '../../state.js' */
/** @import { ClubAction } from '../../wire.js' */

const QUIET = { quiet: true };

/** What is lost by each action that cannot be undone. @type {Partial<Record<ClubAction, (club: string, member: string) => Confirmation>>} */
const LOSSES = {
  new_invitation: () => ({
    question: 'Replace the invitation?',
    cost: 'The old link and code stop working. Everyone who has joined stays.',
    no: 'Keep it',
    yes: 'Replace',
  }),
  remove: (club, member) => ({
    question: `Remove ${member} from ${club}?`,
    cost: 'They lose any seat at its tables. The invitation is replaced, so that they cannot come back by it.',
    no: 'Let them stay',
    yes: 'Remove',
  }),
  hand_over: (club, member) => ({
    question: `Hand ${club} over to ${member}?`,
    cost: 'You become a moderator, and only they can give it back.',
    no: 'Keep it',
    yes: 'Hand over',
  }),
  leave: (club) => ({
    question: `Leave ${club}?`,
    cost: 'You will need an invitation to come back.',
    no: 'Stay',
    yes: 'Leave it',
  }),
  delete: (club) => ({
    question: `Delete ${club}?`,
    cost: 'Its members, chat and seasons are gone for good.',
    no: 'Keep it',
    yes: 'Delete it for good',
  }),
};

/** Who is online and which tables are open cause no event. @param {App} app */
export async function refreshClub({ store: { state }, session }) {
  const club = dialogOf(state, 'club') ? state.kept.club : clubInScene(state);
  if (club) await session.ask({ type: 'club', name: club.name, action: 'show' }, QUIET);
}

/** @param {App['store']} store */
function askToJoin(store) {
  const form = formById('join-club-form');
  store.update(openDialog, { kind: 'joinClub' });
  fieldOf(form, 'invitation').value = store.state.kept.invitation ?? '';
  fieldOf(form, isGuestName(store.state.live.name ?? '') ? 'name' : 'invitation').focus();
}

/** It is kept until it has worked, since a guest may first log in or register. @param {Pick<App, 'store' | 'session'>} app @param {string} invitation */
export async function followInvitation({ store, session }, invitation) {
  store.update(keepInvitation, invitation);
  if (isGuestName(store.state.live.name ?? '')) askToJoin(store);
  else await session.ask({ type: 'club', invitation });
}

/** @param {App} app */
function listenToForms({ store, session }) {
  const [joining, making] = [formById('join-club-form'), formById('new-club-form')];
  for (const form of [joining, making]) {
    Object.assign(fieldOf(form, 'name'), NAME);
    resetOnClose(form);
  }
  onSubmit(store, making, () => session.ask({ type: 'club', name: asName(fieldOf(making, 'name').value) }));
  onSubmit(store, joining, async () => {
    const [name, invitation] = [fieldOf(joining, 'name'), fieldOf(joining, 'invitation').value];
    if (!name.disabled && (await session.ask({ type: 'name', name: asName(name.value) })).type === 'error') return;
    await session.ask({ type: 'club', invitation });
  });
  byId('join-club').addEventListener(
    'close',
    () => {
      if (!store.state.dialogs.length) store.update(keepInvitation, null);
      else if (dialogOf(store.state, 'account') && fieldOf(joining, 'invitation').value.trim())
        store.update(keepInvitation, fieldOf(joining, 'invitation').value);
    },
    { capture: true },
  );
}

/** @param {App} app @returns {Commands} */
export function clubCommands(app) {
  const { store, session } = app;
  listenToForms(app);
  session.listen(({ message, cause }) => {
    const { kept, clubs } = store.state;
    const signedIn = message.type === 'welcome' && message.account && !cause?.quiet;
    if (signedIn && kept.invitation) void session.ask({ type: 'club', invitation: kept.invitation });
    // Only a notice tells of being removed, or of a club's end.
    if (message.type === 'notice' && clubs.length) void session.ask({ type: 'clubs' }, QUIET);
  });
  /** @param {ClubAction} action @param {string} [member] */
  async function act(action, member) {
    const name = store.state.kept.club?.name;
    const loss = name && LOSSES[action]?.(name, member ?? '');
    if (!name || (loss && !(await confirmed(store, loss)))) return;
    if (member) store.update(closeDialog);
    await session.ask({ type: 'club', name, action, member });
    refreshLobby(app);
  }
  return {
    joinClub: () => askToJoin(store),
    async newClub() {
      if (!store.state.live.account) {
        showAccount(store, 'register');
        store.update(tell, 'notice', 'A club’s owner needs an account. Its members do not.');
        await store.until((state) => !dialogOf(state, 'account'));
      }
      if (store.state.live.account) store.update(openDialog, { kind: 'newClub' });
    },
    closeClub: () => store.update(closeClub),
    member: (name) => store.update(stackDialog, { kind: 'member', name }),
    promote: (name) => act('promote', name),
    demote: (name) => act('demote', name),
    handOver: (name) => act('hand_over', name),
    removeMember: (name) => act('remove', name),
    replaceInvitation: () => act('new_invitation'),
    leaveClub: () => act('leave'),
    deleteClub: () => act('delete'),
  };
}
