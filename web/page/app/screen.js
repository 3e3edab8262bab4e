// Draws the whole page from the state.

import { drawAccount } from '../account/view.js';
import { payTablesSheet } from '../betting/side-bets.js';
import { clubInScene, clubSheet, drawClub, drawClubs, drawJoining, memberSheet } from '../club/view.js';
import { drawControls } from '../controls/view.js';
import { confirmationSheet, drawDialogs } from '../dialogs/view.js';
import { resultSheet } from '../drill/exam.js';
import { quizView } from '../drill/quiz.js';
import { drawDrill, lastCountSheet } from '../drill/view.js';
import { drawOffer } from '../evening/view.js';
import { commandsSheet, helpSheet } from '../help/view.js';
import { invitationSheet } from '../invite/view.js';
import { drawTournaments } from '../lobby/listings.js';
import { drawLobby, tablesSheet } from '../lobby/view.js';
import { drawBarred, drawPerson, drawReports } from '../order/view.js';
import { isInLobby, myTurn } from '../picture/queries.js';
import { drawPicker } from '../rules/view.js';
import { seasonSheet } from '../season/view.js';
import { standingsSheet } from '../standings/view.js';
import { historySheet, leadersSheet, statsSheet } from '../stats/view.js';
import { botsSheet, peopleSheet } from '../table/people.js';
import { drawTable } from '../table/view.js';
import { drawTalk } from '../talk/view.js';
import { drawWaitingRoom, otherTablesSheet } from '../tournament/view.js';
import { drawStrategy } from '../trainer/chart.js';
import { coachSheet } from '../trainer/coach.js';
import { drawOdds } from '../trainer/odds.js';
import { planSheet } from '../trainer/plan.js';
import { progressSheet } from '../trainer/progress.js';
import { reviewSheet } from '../trainer/review.js';
import { whySheet } from '../trainer/why.js';
import { drawTwentyOne } from '../twentyone/view.js';
import { byId, patch } from '../ui/dom.js';
import { sheet } from '../ui/parts.js';
import { drawFrame } from './frame.js';

/** @import { Sheet, Shown, State } from '../../state.js' */

/** Puts the keys back with the game. */
export const focusGame = () => byId('prompt').focus({ preventScroll: true });

export class Screen {
  /** @type {number | undefined} */
  #tick;
  #drawnPlace = '';
  #drawnTurn = 0;

  /** @param {State} state */
  draw(state) {
    const focused = document.activeElement;
    patch(byId('scene'), drawScene(state));
    drawControls(state);
    drawFrame(state);
    drawTalk(state);
    drawOffer(state);
    drawDialogs(state, drawContents);
    this.#follow(state, focused);

    clearTimeout(this.#tick);
    const wait = untilNextChange(state);
    if (wait < Infinity) this.#tick = setTimeout(() => this.draw(state), wait + 1);
  }

  /** Keeps the keyboard and the eye with the play. @param {State} state @param {Element | null} focused what had the focus before drawing */
  #follow(state, focused) {
    const { picture, dialogs } = state;
    const place = clubInScene(state)?.name ?? state.place;
    if (place !== this.#drawnPlace) scrollTo(0, 0);
    this.#drawnPlace = place;
    const vanished =
      focused instanceof HTMLElement && byId('stage').contains(focused)
        ? focused.matches(':disabled, [hidden] *')
        : !focused?.isConnected;
    if (vanished && !dialogs.length) byId(isInLobby(picture) ? 'stage' : 'prompt').focus({ preventScroll: true });
    const turn = (picture.table && myTurn(picture.table)?.turn) ?? 0;
    if (turn && turn !== this.#drawnTurn && document.activeElement !== byId('line')) {
      document.querySelector('[data-mine] [aria-current]')?.scrollIntoView({ block: 'nearest' });
    }
    this.#drawnTurn = turn;
  }
}

/** @param {State} state */
function drawScene(state) {
  const { name, table, twentyone, tournament, drill } = state.picture;
  if (drill) return drawDrill(drill, quizView(state));
  if (table) return drawTable(table, state.picture);
  if (tournament) return drawWaitingRoom(tournament, name);
  if (twentyone) return drawTwentyOne(twentyone);
  if (state.barred) return drawBarred(state.barred, state);
  const club = clubInScene(state);
  return club ? drawClub(club, state.picture) : drawLobby(state);
}

/** The milliseconds until a clock ticks or a toast goes. @param {State} state */
function untilNextChange({ picture: { table, tournament }, talk, line }) {
  const now = performance.now();
  const deadline =
    table?.bet_turn?.deadline ?? table?.deadline ?? table?.turns[0]?.deadline ?? tournament?.deadline ?? 0;
  const waits = [
    (deadline - now) % 1000,
    ((line?.deadline ?? 0) - now) % 1000,
    ...talk.toasts.map(({ until }) => until - now),
  ];
  return Math.min(...waits.filter((wait) => wait > 0));
}

/** A dialog with an element of its own is drawn there, and any other is returned. @param {Shown} dialog @param {State} state @returns {Sheet | void} */
function drawContents(dialog, state) {
  const { picture } = state;
  switch (dialog.kind) {
    case 'account':
      return drawAccount(dialog.way, picture, state.guestsOnly);
    case 'bots':
      return botsSheet(dialog.reply, picture);
    case 'chart':
      return drawStrategy(dialog.reply, state);
    case 'club':
      return clubSheet(state);
    case 'clubs':
      return sheet('Clubs', drawClubs(dialog.reply.clubs));
    case 'coach':
      return coachSheet(picture);
    case 'commands':
      return commandsSheet();
    case 'confirm':
      return confirmationSheet(dialog);
    case 'drills':
      return drawPicker('drills', state.rules);
    case 'exam_result':
      return resultSheet(dialog.reply);
    case 'help':
      return helpSheet(dialog.reply.text);
    case 'history':
      return historySheet(dialog.reply);
    case 'invite':
      return invitationSheet(dialog.invitation, dialog.club, picture);
    case 'joinClub':
      return drawJoining(state);
    case 'lastCount':
      return lastCountSheet(picture.drill);
    case 'leaderboard':
      return leadersSheet(dialog.reply, picture);
    case 'member':
      return memberSheet(dialog.name, state);
    case 'odds':
      return drawOdds(state);
    case 'otherTables':
      return otherTablesSheet(picture);
    case 'payTables':
      return payTablesSheet(picture.table);
    case 'person':
      return drawPerson(dialog.name, picture);
    case 'plan':
      return planSheet(dialog.reply);
    case 'progress':
      return progressSheet(dialog.reply, state.rules);
    case 'reports':
      return drawReports(dialog.reply, Boolean(dialog.request && 'before' in dialog.request), picture);
    case 'review':
      return reviewSheet(dialog.reply, dialog.request?.type === 'review' && Boolean(dialog.request.before));
    case 'season':
      return seasonSheet(dialog.reply, state);
    case 'standings':
      return standingsSheet(dialog.reply, picture);
    case 'stats':
      return statsSheet(dialog.reply);
    case 'tables':
      return tablesSheet(dialog.reply);
    case 'tournaments':
      return sheet('Tournaments', drawTournaments(dialog.reply.tournaments));
    case 'who':
      return peopleSheet(dialog.reply, picture);
    case 'why':
      return whySheet(dialog.reply, dialog.request, state);
  }
}
