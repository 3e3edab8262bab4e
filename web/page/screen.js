// What is on the screen: messages go in, and the whole page is drawn from the result.

import { drawAccount } from './account.js';
import { drawControls } from './controls.js';
import { byId, patch } from './dom.js';
import { drawDrill } from './drill.js';
import { Effects } from './effects.js';
import { ACTIONS } from './format.js';
import { drawFrame } from './frame.js';
import { isRefusal } from './link.js';
import { drawLobby } from './lobby.js';
import { narrate } from './narrate.js';
import { emptyPicture, fold, isInLobby, mySeats, myTurn, roomName } from './picture.js';
import { dismissPodium, hasPodium, keepPodium } from './podium.js';
import { Quiz } from './quiz.js';
import { inPageWords } from './refusals.js';
import { Replies } from './replies.js';
import { pickRules } from './rules-picker.js';
import { closeDialog, shownDialog, tellDialog } from './sheet.js';
import { drawTable } from './table.js';
import { announce, dismissNews, dismissToasts, log, news, showChatOf, toast } from './talk.js';
import { drawWaitingRoom, narrateTournament } from './tournament.js';
import { drawTwentyOne } from './twentyone.js';
import { rememberBet } from './wager.js';

/** @import { Picture, Reply } from '../model.js' */
/** @import { Request } from '../wire.js' */
/** @import { Cause } from './link.js' */
/** @import { Connection } from './session.js' */

/** @param {Picture} picture */
function placeOf({ table, twentyone, tournament, drill }) {
  if (drill) return `drill ${drill.kind} ${drill.part} ${JSON.stringify(drill.rules)}`;
  if (table) return `table ${table.table}`;
  return tournament ? `waiting ${tournament.name}` : twentyone ? 'twentyone' : 'lobby';
}

/** What the server says unasked that the player must not miss. */
const HEADLINES = ['notice', 'round_void', 'rebought', 'last_round', 'eliminated'];

/** @type {import('./controls.js').Coaching} */
const NO_ADVICE = { hint: null, advice: '' };

export class Screen {
  picture = emptyPicture();
  /** The page of the lobby in view, and the table that it comes after. @type {import('./lobby.js').Lobby} */
  lobby = { page: null, after: null };
  /** @type {Connection} */
  #connection = { state: 'connecting' };
  #coaching = NO_ADVICE;
  /** The coach's last, until the player's next move. @type {string | undefined} */
  #correction;
  quiz = new Quiz(
    () => this.picture.drill,
    () => this.draw(),
  );
  #effects = new Effects();
  #replies = new Replies();
  /** What was being sent when the connection was lost. @type {Request | null} */
  #unanswered = null;
  /** @type {number | undefined} */
  #tick;
  #place = '';
  #drawnTurn = 0;

  get inLobby() {
    return isInLobby(this.picture);
  }

  /** Whether a move is on its way to the server. */
  get moving() {
    return byId('controls').ariaBusy === 'true';
  }

  set moving(moving) {
    byId('controls').ariaBusy = String(moving);
  }

  /** @param {Connection} connection */
  connect(connection) {
    this.#connection = connection;
    if (connection.state === 'open') this.#reportLostMove();
    this.draw();
  }

  #reportLostMove() {
    const [lost, { table, drill }] = [this.#unanswered, this.picture];
    this.#unanswered = null;
    if (!lost || !('turn' in lost)) return;
    if (drill && drill.question?.number === lost.turn)
      return announce('error', 'Your answer did not reach the server.');
    if (lost.type === 'answer' || !table || myTurn(table)?.turn !== lost.turn) return;
    const message = `${ACTIONS[lost.type].label} did not reach the table. It is still your turn.`;
    announce('error', message);
  }

  /** A correction does not wait for the dealer's cards. @param {Reply} message @param {Picture} picture up to the message */
  correct(message, picture) {
    const mine = (message.type === 'acted' || message.type === 'bet') && picture.table?.you.includes(message.seat);
    if (mine || message.type === 'twentyone_hand') this.#correction = undefined;
    if (message.type !== 'correction') return;
    this.#correction = narrate(message, picture);
    this.#coaching = NO_ADVICE;
    this.draw();
  }

  /** @param {Reply} message @param {Cause | null} cause @param {number} at */
  take(message, cause, at) {
    const { tournament: before, drill } = this.picture;
    const again = message.type === 'table' && !this.picture.preface && this.#place === `table ${message.table}`;
    fold(this.picture, message, at);
    if (['table', 'lobby', 'tournament', 'twentyone_round', 'twentyone_over', 'drill'].includes(message.type))
      this.#followPlace();
    if (message.type === 'tournament_over') keepPodium(message);
    const page = this.#replies.take(message, this.picture, cause);
    if (page && cause?.quiet) this.lobby.page = page;
    if (cause?.quiet && message.type !== 'welcome') return;
    if (isRefusal(message, ...(cause?.expected ?? []))) return;
    if (isRefusal(message, 'unanswered')) this.#unanswered = cause?.request ?? null;
    // A second click on a turn already answered, or a table sent again for a new name.
    if (isRefusal(message, 'stale_turn') || again) return;

    // The podium says that it is over.
    if (message.type === 'lobby' && before && hasPodium()) return dismissToasts();

    const now = message.type === 'tournament' && this.picture.tournament;
    const sentence = now
      ? narrateTournament(now, before)
      : (inPageWords(message, cause) ?? this.quiz.take(message) ?? narrate(message, this.picture) ?? '');
    if (sentence) log(sentence, message.type);
    if (sentence) this.#alert(message, sentence);
    // The guided hands are not a test.
    const scored = drill?.kind !== 'learn' && (drill?.question?.number ?? 0) > 1;
    if (sentence && scored && message.type === 'lobby' && message.reason === 'left') toast('notice', sentence);
    this.#coach(message, sentence, cause);
    this.#effects.notice(message, this.picture);
  }

  #followPlace() {
    const place = placeOf(this.picture);
    if (place === this.#place) return;
    this.#place = place;
    this.#correction = undefined;
    this.#coaching = NO_ADVICE;
    pickRules((this.picture.table ?? this.picture.drill)?.rules);
    if (this.#connection.state === 'open') dismissNews();
    if (!this.inLobby) dismissPodium();
    // The account is the one dialog that belongs to no place, and logging in may change the place.
    if (shownDialog()?.id !== 'account') closeDialog();
    showChatOf(roomName(this.picture));
    scrollTo(0, 0);
  }

  /** Advice is shown until the hand that it is about changes. @param {Reply} message @param {string} sentence @param {Cause | null} cause */
  #coach(message, sentence, cause) {
    const { table, tournament } = this.picture;
    const early = tournament && table?.phase === 'betting' && mySeats(table).some(({ bet }) => bet === null);
    if (early && message.type === 'ok' && cause?.request?.type === 'bet') {
      this.#coaching = { ...this.#coaching, advice: 'Your bet is held until your turn. Until then you can change it.' };
    }
    const mine = 'seat' in message && table?.you.includes(message.seat ?? 0);
    if (message.type === 'hint') this.#coaching = { hint: message, advice: sentence };
    else if (message.type === 'count' || message.type === 'counted')
      this.#coaching = { ...this.#coaching, advice: sentence };
    else if (
      (mine && ['acted', 'bet'].includes(message.type)) ||
      ['table', 'card', 'shuffle', 'twentyone_hand', 'twentyone_over'].includes(message.type)
    ) {
      this.#coaching = NO_ADVICE;
    }
    if (mine && message.type === 'bet' && message.amount) rememberBet(message.seat, message.amount);
  }

  /** Repeats, where the eye is, what the player must not miss. @param {Reply} message @param {string} sentence */
  #alert(message, sentence) {
    const unasked = HEADLINES.includes(message.type) || (message.type === 'lobby' && message.reason !== 'left');
    if (message.type === 'error') tellDialog(sentence) || toast('error', sentence);
    else if (unasked && this.#connection.state !== 'open') news(sentence);
    else if (unasked || message.type === 'ok') tellDialog(sentence, 'even') || toast('notice', sentence);
    else if ((message.type === 'seated' && message.bot) || message.type === 'tournament') tellDialog(sentence, 'even');
  }

  draw() {
    const { table, tournament } = this.picture;
    const focused = document.activeElement;
    patch(byId('scene'), this.#drawScene());
    drawControls(
      this.picture,
      { ...this.#coaching, correction: this.#correction },
      this.quiz.view,
      this.#connection.state === 'open',
    );
    drawAccount(this.picture);
    drawFrame(this.picture, this.#connection);
    this.#follow(focused);
    this.#effects.play();

    clearTimeout(this.#tick);
    const deadline =
      table?.betTurn?.deadline ?? table?.deadline ?? table?.turns[0]?.deadline ?? tournament?.deadline ?? 0;
    const left = deadline - performance.now();
    if (left > 0) this.#tick = setTimeout(() => this.draw(), (left % 1000) + 1);
  }

  #drawScene() {
    const { name, table, twentyone, tournament, drill } = this.picture;
    if (drill) return drawDrill(drill, this.quiz.view);
    if (table) return drawTable(table, this.picture);
    if (tournament) return drawWaitingRoom(tournament, name);
    return twentyone ? drawTwentyOne(twentyone) : drawLobby(this.lobby, this.picture);
  }

  /** Keeps the keyboard and the eye with the play. @param {Element | null} focused what had the focus before drawing */
  #follow(focused) {
    const { table } = this.picture;
    const vanished =
      focused instanceof HTMLElement && byId('stage').contains(focused)
        ? focused.matches(':disabled, [hidden] *')
        : !focused?.isConnected;
    if (vanished) byId(this.inLobby ? 'stage' : 'prompt').focus({ preventScroll: true });
    const turn = (table && myTurn(table)?.turn) ?? 0;
    if (turn && turn !== this.#drawnTurn && document.activeElement !== byId('line')) {
      document.querySelector('[data-mine] [aria-current]')?.scrollIntoView({ block: 'nearest' });
    }
    this.#drawnTurn = turn;
  }
}
