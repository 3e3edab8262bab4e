// Makes the store, and joins the connection, the screen and each feature's commands to it.

import { accountCommands } from './account/commands.js';
import { appCommands } from './app/commands.js';
import { Keeper } from './app/keeper.js';
import { listenToKeys } from './app/keys.js';
import { Pacer } from './app/pace.js';
import { listenToPresses } from './app/presses.js';
import { Screen } from './app/screen.js';
import { initialState, show } from './app/state.js';
import { Store } from './app/store.js';
import { bettingCommands } from './betting/commands.js';
import { clubCommands } from './club/commands.js';
import { Session } from './connection/session.js';
import { createCommands } from './create/commands.js';
import { dialogCommands } from './dialogs/commands.js';
import { drillCommands } from './drill/commands.js';
import { Effects } from './effects/effects.js';
import { Speaker } from './effects/sound.js';
import { eveningCommands } from './evening/commands.js';
import { fairnessCommands } from './fairness/commands.js';
import { drawHelp } from './help/view.js';
import { inviteCommands } from './invite/commands.js';
import { lobbyCommands } from './lobby/commands.js';
import { orderCommands } from './order/commands.js';
import { rulesCommands } from './rules/commands.js';
import { seasonCommands } from './season/commands.js';
import { tableCommands } from './table/commands.js';
import { talkCommands } from './talk/commands.js';
import { tournamentCommands } from './tournament/commands.js';
import { trainerCommands } from './trainer/commands.js';
import { byId } from './ui/dom.js';

function start() {
  const storage = new Keeper();
  const store = new Store(initialState(storage.load()));
  const screen = new Screen();
  const speaker = new Speaker();
  const effects = new Effects(speaker);
  const pacer = new Pacer(store, (state, heard, at) => {
    show(state, heard, at);
    effects.notice(heard, state.picture);
  });
  const session = new Session(store, pacer);
  const app = { store, session, speaker };
  const features = [
    accountCommands,
    bettingCommands,
    clubCommands,
    createCommands,
    dialogCommands,
    drillCommands,
    eveningCommands,
    fairnessCommands,
    inviteCommands,
    lobbyCommands,
    orderCommands,
    rulesCommands,
    seasonCommands,
    tableCommands,
    talkCommands,
    tournamentCommands,
    trainerCommands,
    appCommands,
  ];
  const commands = Object.assign({}, ...features.map((feature) => feature(app)));
  listenToPresses(app, pacer, commands);
  listenToKeys(store, pacer);
  drawHelp();

  store.watch((state) => screen.draw(state));
  store.watch((state) => effects.play(state.kept));
  store.watch((state) => storage.save(state.kept));
  session.open();
}

// The notice is in the page from the first, for a browser that cannot even read this file.
if (
  CSS.supports('selector(:has(&))') &&
  CSS.supports('transition-timing-function', 'linear(0, 1)') &&
  'toSpliced' in []
) {
  byId('too-old').remove();
  start();
}
