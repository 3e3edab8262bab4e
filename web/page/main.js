// Joins the connection to the screen, and the player's clicks and keys to the connection.

import { listenToAccount, showAccount } from './account.js';
import { listenToCreate, showCreate } from './create.js';
import { byId } from './dom.js';
import { showLastCount } from './drill.js';
import { drillWeakSpots, listenToDrills, showDrills } from './drill-form.js';
import { ACTIONS } from './format.js';
import { drawHelp } from './help.js';
import { copyInvitation, shareInvitation, showInvitation } from './invite.js';
import { listenToKeypad } from './keypad.js';
import { listenToKeys } from './keys.js';
import { leave } from './leave.js';
import { MOVE_PATIENCE_MS } from './link.js';
import { LiveSheet } from './live-sheet.js';
import { listenToOdds, showOdds } from './odds.js';
import { Pacer, pauseAfter } from './pace.js';
import { PEOPLE } from './people.js';
import { roomName } from './picture.js';
import { dismissPodium, rematch } from './podium.js';
import { listenToPreferences } from './preferences.js';
import { listenToPicker } from './rules-picker.js';
import { Screen } from './screen.js';
import { Session } from './session.js';
import { closeDialog, openDialog, shownDialog } from './sheet.js';
import { showPayTables, sideBetCancellations } from './side-bets.js';
import { confirmReset, STANDINGS } from './standings.js';
import { askForChart, colourChart, listenToChart } from './strategy-chart.js';
import { dismissNews, dismissRefusal, goToChat, listenToLine } from './talk.js';
import { showTables } from './tournament.js';
import { record, saveTranscript } from './transcript.js';
import { highestBet, listenToWager, offerBet } from './wager.js';

/** @import { Request } from '../wire.js' */

/** Tables opening and watchers arriving cause no event, so whatever shows them asks again. */
const REFRESH_MS = 3000;

/** Requests that a second, hasty press must not repeat. */
const MOVES = [...Object.keys(ACTIONS), 'bet', 'bets', 'deal', 'pass', 'back', 'again', 'join', 'twentyone', 'start'];

const screen = new Screen();
const pacer = new Pacer(() => screen.draw());
const session = new Session({
  received(message, cause) {
    const at = performance.now();
    record(message);
    // Nobody waits for the dealer's last card to leave the table.
    if (message.type === 'lobby' && message.reason === 'left') pacer.skip();
    screen.correct(message, session.picture);
    pacer.push(() => {
      screen.take(message, cause, at);
      return pauseAfter(message, screen.picture);
    });
    for (const sheet of sheets) sheet.follow(message, cause);
    if (message.type === 'lobby') refreshLobby();
  },
  connection(connection) {
    pacer.skip();
    screen.connect(connection);
    refresh();
  },
  wentBack: () => void leave(session),
});
const sheets = [new LiveSheet(session, PEOPLE), new LiveSheet(session, STANDINGS)];

function refreshLobby() {
  if (screen.inLobby) void session.ask({ type: 'tables', after: screen.lobby.after }, { quiet: true });
}

function refresh() {
  if (document.hidden) return;
  refreshLobby();
  for (const sheet of sheets) void sheet.refresh();
}

/** @param {string | null} after */
function turnLobbyPage(after) {
  screen.lobby.after = after;
  refreshLobby();
}

/** @param {Request} request */
async function move(request) {
  if (screen.moving) return null;
  screen.moving = true;
  dismissRefusal();
  const reply = await session.ask(request, { patience: MOVE_PATIENCE_MS });
  screen.moving = false;
  return reply;
}

/** What a button's `data-command` does. @type {Record<string, () => unknown>} */
const COMMANDS = {
  account: () => showAccount(),
  register: () => showAccount('register'),
  login: () => showAccount('login'),
  rename: () => showAccount('name'),
  async playWithFriends() {
    const reply = await move({ type: 'create', private: true });
    // The table is drawn first, since arriving closes any dialog.
    pacer.skip();
    if (reply?.type === 'ok') await COMMANDS.invite();
  },
  rematch: () => rematch(session),
  create: () => showCreate('table'),
  createTournament: () => showCreate('tournament'),
  help: () => openDialog('help'),
  close: () => shownDialog()?.close(),
  drillWeakSpots: () => drillWeakSpots(session),
  drills: () => showDrills(screen.picture),
  proceed: () => screen.quiz.proceed(),
  flash: () => screen.quiz.flash(),
  lastCount: () => showLastCount(screen.picture.drill),
  chart: () => askForChart(session),
  colourByAccuracy: () => colourChart('accuracy'),
  colourByPlay: () => colourChart('play'),
  print: () => print(),
  odds: () => showOdds(session),
  dismissNews,
  chat: goToChat,
  confirmReset: () => confirmReset(screen.picture),
  resetStandings() {
    closeDialog();
    void session.ask({ type: 'reset_standings' });
  },
  otherTables: () => showTables(screen.picture),
  highestBet: () => screen.picture.table && offerBet(highestBet(screen.picture.table)),
  payTables: () => showPayTables(screen.picture.table),
  dismissPodium() {
    dismissPodium();
    screen.draw();
  },
  leave: () => leave(session),
  invite: () => showInvitation(roomName(screen.picture) ?? '', Boolean(screen.picture.tournament)),
  copyInvitation,
  shareInvitation,
  saveLog: () => saveTranscript(session),
  firstTables: () => turnLobbyPage(null),
  moreTables: () => turnLobbyPage(screen.lobby.page?.next ?? null),
  reconnect: () => session.open(),
};

addEventListener('click', ({ target, detail: clicks }) => {
  const pressed = target instanceof Element ? target.closest('button') : null;
  if (!pressed) return pacer.skip();
  // After a click, Enter should bet and not press the same button again.
  if (clicks > 0 && byId('controls').contains(pressed)) byId('prompt').focus({ preventScroll: true });
  const { command, send } = pressed.dataset;
  // The second half of a double click on Decline would land on Next.
  if (command === 'proceed' && clicks > 1) return;
  if (command) COMMANDS[command]();
  if (!send) return;
  const request = JSON.parse(send);
  if (!MOVES.includes(request.type)) void session.ask(request);
  // An answer is only ever to a question that the player has seen.
  else if (pacer.behind && request.type in ACTIONS) pacer.skip();
  else if (clicks < 2) void move(request);
});

// The second half of a double click on Stand would land on Bet.
byId('place-bet').addEventListener('click', (event) => event.detail > 1 && event.preventDefault());

byId('clear-bet').addEventListener('click', () => {
  for (const request of sideBetCancellations(session.picture.table)) void session.ask(request);
});

drawHelp();
listenToAccount(session);
listenToChart(session);
listenToCreate(session);
listenToDrills(session);
listenToKeypad(move, () => screen.quiz.proceed());
listenToKeys(pacer);
listenToLine(session, () => leave(session));
listenToOdds(session);
listenToPicker();
listenToPreferences();
listenToWager(move);
document.addEventListener('visibilitychange', refresh);
setInterval(refresh, REFRESH_MS);
screen.draw();
session.open();
