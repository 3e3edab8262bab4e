// The state at the start, and how each message reaches the features that it changes.

import { followBets, moveBets } from '../betting/state.js';
import { followClubs } from '../club/state.js';
import { isRefusal } from '../connection/link.js';
import { followAdvice, followCorrections, noAdvice } from '../controls/state.js';
import { present } from '../dialogs/state.js';
import { followQuiz } from '../drill/state.js';
import { followOffers, leaveLine } from '../evening/state.js';
import { record } from '../fairness/state.js';
import { followLobby } from '../lobby/state.js';
import { followBar } from '../order/state.js';
import { emptyPicture, fold } from '../picture/fold.js';
import { isInLobby, myTurn } from '../picture/queries.js';
import { ownRules } from '../rules/state.js';
import { announce, dismissRefusal, followTalk, moveTalk } from '../talk/state.js';
import { dismissPodium, followTournament } from '../tournament/state.js';
import { ACTIONS } from '../ui/format.js';

/** @import { Picture } from '../../model.js' */
/** @import { Connection, Heard, Kept, State } from '../../state.js' */

/** @param {Kept} kept @returns {State} */
export const initialState = (kept) => ({
  live: emptyPicture(),
  picture: emptyPicture(),
  connection: { state: 'connecting' },
  place: '',
  guestsOnly: null,
  barred: null,
  clubs: [],
  line: null,
  moving: false,
  unanswered: null,
  serial: 0,
  dialogs: [],
  talk: { log: [], toasts: [], news: [], to: '', chatInView: true, unread: false, lastCommand: '' },
  advice: noAdvice(),
  lobby: { page: null, after: null },
  wager: { begun: {}, picked: null },
  quiz: { read: null, flash: null, typed: '' },
  rules: ownRules(kept),
  trainer: { colouring: null, cards: [], upcard: 'T', odds: null, asking: false },
  transcript: { lines: [], unrevealed: new Set(), dealt: false },
  kept,
});

/** What changes the moment that a message arrives. @param {State} state @param {Heard} heard @param {number} at */
export function hear(state, heard, at) {
  fold(state.live, heard.message, at);
  if (heard.message.type === 'hello') state.guestsOnly = heard.message.guests_only ?? null;
  followBar(state, heard);
  record(state, heard);
  followCorrections(state, heard);
}

/** What changes when its turn comes to be shown. @param {State} state @param {Heard} heard @param {number} at */
export function show(state, heard, at) {
  const { message, cause } = heard;
  const before = { ...state.picture };
  fold(state.picture, message, at);
  if (ARRIVALS.includes(message.type)) followPlace(state);
  if (isRefusal(message, 'unanswered') && !cause?.quiet) state.unanswered = cause?.request ?? null;
  followTournament(state, heard);
  followLobby(state, heard);
  followClubs(state, heard);
  followOffers(state, heard, at);
  followBets(state, heard);
  followQuiz(state, heard);
  followAdvice(state, heard);
  present(state, heard);
  followTalk(state, heard, before);
}

const ARRIVALS = ['table', 'lobby', 'tournament', 'twentyone_round', 'twentyone_over', 'drill'];

/** @param {Picture} picture */
function placeOf({ table, twentyone, tournament, drill }) {
  if (drill) return `drill ${drill.kind} ${drill.part} ${JSON.stringify(drill.rules)}`;
  if (table) return `table ${table.table}`;
  return tournament ? `waiting ${tournament.name}` : twentyone ? 'twentyone' : 'lobby';
}

/** @param {State} state */
function followPlace(state) {
  const { picture, place: from } = state;
  if (placeOf(picture) === from) return;
  state.place = placeOf(picture);
  state.advice = noAdvice();
  state.rules = (picture.table ?? picture.drill)?.rules ?? ownRules(state.kept);
  // Logging in may change the place, and the end of an exam does.
  state.dialogs = state.dialogs.filter(({ kind }) => kind === 'account' || kind === 'exam_result');
  if (!isInLobby(picture)) dismissPodium(state);
  leaveLine(state);
  moveBets(state);
  moveTalk(state, from);
}

/** The server shows again any place that it still holds for the player. @param {State} state */
export function startAfresh(state) {
  state.live = emptyPicture();
  state.barred = null;
  leaveLine(state);
}

/** @param {State} state @param {Connection} connection */
export function connect(state, connection) {
  state.connection = connection;
  if (connection.state !== 'open') return;
  const [lost, { table, drill }] = [state.unanswered, state.picture];
  state.unanswered = null;
  if (!lost || !('turn' in lost)) return;
  if (drill && drill.question?.number === lost.turn) {
    announce(state, 'error', 'Your answer did not reach the server.');
  } else if (lost.type !== 'answer' && table && myTurn(table)?.turn === lost.turn) {
    announce(state, 'error', `${ACTIONS[lost.type].label} did not reach the table. It is still your turn.`);
  }
}

/** @param {State} state @param {boolean} moving */
export function setMoving(state, moving) {
  state.moving = moving;
  if (moving) dismissRefusal(state);
}

/** @param {State} state @param {'keys' | 'bell' | 'sound'} name @param {boolean} on */
export function prefer(state, name, on) {
  state.kept[name] = on;
}
