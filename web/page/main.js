// Joins the connection to the screen, and the player's clicks and keys to the connection.

import { copyInvitation, showInvitation, showTable } from './company.js';
import { byId } from './dom.js';
import { ACTIONS } from './format.js';
import { listenToForms } from './forms.js';
import { listenToKeys } from './keys.js';
import { Pacer, pauseAfter } from './pace.js';
import { listenToPreferences } from './preferences.js';
import { Screen } from './screen.js';
import { Session } from './session.js';
import { closeDialog, listenToDialogs, openDialog } from './sheet.js';
import { listenToLine } from './talk.js';
import { record, saveTranscript } from './transcript.js';
import { listenToWager } from './wager.js';

/** @import { Request } from '../wire.js' */

const LOBBY_REFRESH_MS = 4000;

/** Requests that a second, hasty press must not repeat. */
const MOVES = [...Object.keys(ACTIONS), 'bet', 'deal', 'again', 'join', 'twentyone'];

const screen = new Screen();
const pacer = new Pacer(() => screen.draw());
const { link } = new Session({
  received(message, quiet) {
    const at = performance.now();
    record(message);
    // Nobody waits for the dealer's last card to leave the table.
    if (message.type === 'lobby') pacer.skip();
    pacer.push(() => {
      screen.take(message, quiet, at);
      return pauseAfter(message, screen.picture);
    });
    if (message.type === 'lobby') refreshLobby();
  },
  connection(connection) {
    screen.connection = connection;
    pacer.skip();
    refreshLobby();
  },
});

function refreshLobby() {
  if (!screen.inLobby || screen.connection.state !== 'open' || document.hidden) return;
  void link.ask({ type: 'tables', after: screen.lobby.after }, { quiet: true });
}

/** @param {string | null} after */
function turnLobbyPage(after) {
  screen.lobby.after = after;
  refreshLobby();
}

let moving = false;

/** @param {Request} request */
async function move(request) {
  if (pacer.behind) return pacer.skip();
  if (moving) return;
  moving = true;
  await link.ask(request);
  moving = false;
}

/** What a button's `data-command` does. @type {Record<string, () => unknown>} */
const COMMANDS = {
  account: () => openDialog('account'),
  create: () => openDialog('create'),
  help: () => openDialog('help'),
  close: closeDialog,
  table: () => screen.picture.table && showTable(screen.picture.table, screen.picture.name),
  invite: () => screen.picture.table && showInvitation(screen.picture.table),
  copyInvitation,
  saveLog: saveTranscript,
  firstTables: () => turnLobbyPage(null),
  moreTables: () => turnLobbyPage(screen.lobby.page?.next ?? null),
  reconnect: () => link.open(),
};

addEventListener('click', ({ target, detail: clicks }) => {
  const pressed = target instanceof Element ? target.closest('button') : null;
  if (!pressed) return pacer.skip();
  // After a click, Enter should bet and not press the same button again.
  if (clicks > 0 && byId('controls').contains(pressed)) byId('prompt').focus({ preventScroll: true });
  const { command, send } = pressed.dataset;
  if (command) COMMANDS[command]();
  if (!send) return;
  const request = JSON.parse(send);
  if (!MOVES.includes(request.type)) void link.ask(request);
  else if (clicks < 2) void move(request);
});

// The second half of a double click on Stand would land on Bet.
byId('place-bet').addEventListener('click', (event) => event.detail > 1 && event.preventDefault());

listenToDialogs();
listenToForms(link);
listenToKeys(pacer);
listenToLine(link, () => Boolean(screen.picture.table));
listenToPreferences();
listenToWager(move);
document.addEventListener('visibilitychange', refreshLobby);
setInterval(refreshLobby, LOBBY_REFRESH_MS);
screen.draw();
link.open();
