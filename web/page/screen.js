// What is on the screen: messages go in, and the whole page is drawn from the result.

import { drawAccount } from './account.js';
import { drawControls } from './controls.js';
import { byId, patch } from './dom.js';
import { Effects } from './effects.js';
import { ACTIONS } from './format.js';
import { drawFrame } from './frame.js';
import { drawLobby } from './lobby.js';
import { narrate } from './narrate.js';
import { emptyPicture, fold, myTurn } from './picture.js';
import { present } from './replies.js';
import { closeDialog, shownDialog, tellDialog } from './sheet.js';
import { drawTable } from './table.js';
import { announce, dismissNews, log, news, showChatOf, toast } from './talk.js';
import { drawTwentyOne } from './twentyone.js';
import { inPageWords } from './voice.js';
import { rememberBet } from './wager.js';

/** @import { Listing, Picture, Reply } from '../model.js' */
/** @import { Request } from '../wire.js' */
/** @import { Cause } from './link.js' */
/** @import { Connection } from './session.js' */

/** @param {Picture} picture */
const placeOf = ({ table, twentyone }) => (table ? `table ${table.table}` : twentyone ? 'twentyone' : 'lobby');

export class Screen {
  picture = emptyPicture();
  /** The page of the lobby in view, and the table that it comes after. @type {import('./lobby.js').Lobby} */
  lobby = { page: null, after: null };
  /** @type {Connection} */
  #connection = { state: 'connecting' };
  /** @type {import('./controls.js').Coaching} */
  #coaching = { hint: null, advice: '' };
  #effects = new Effects();
  /** What was being sent when the connection was lost. @type {Request | null} */
  #unanswered = null;
  /** @type {number | undefined} */
  #tick;
  #place = '';
  #drawnTurn = 0;

  get inLobby() {
    return placeOf(this.picture) === 'lobby';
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
    const [lost, { table }] = [this.#unanswered, this.picture];
    this.#unanswered = null;
    if (!lost || !('turn' in lost) || !table || myTurn(table)?.turn !== lost.turn) return;
    const message = `${ACTIONS[lost.type].label} did not reach the table. It is still your turn.`;
    announce('error', message);
  }

  /** @param {Reply} message @param {Cause | null} cause @param {number} at */
  take(message, cause, at) {
    const ranked = this.picture.preface?.ranked ?? [];
    /** @type {Listing[]} */
    const listings =
      message.type === 'tables' ? message.tables.map((info) => ({ ...info, ranked: ranked.includes(info.table) })) : [];
    const again = message.type === 'table' && !this.picture.preface && this.#place === `table ${message.table}`;
    fold(this.picture, message, at);
    if (['table', 'lobby', 'twentyone_round', 'twentyone_over'].includes(message.type)) this.#followPlace();
    if (cause?.quiet && message.type === 'tables') this.lobby.page = { listings, next: message.next };
    if (cause?.quiet && message.type !== 'welcome') return;
    if (message.type === 'error' && message.code === 'unanswered') this.#unanswered = cause?.request ?? null;
    // A second click on a turn already answered, or a table sent again for a new name.
    if ((message.type === 'error' && message.code === 'stale_turn') || again) return;

    const sentence = inPageWords(message, cause) ?? narrate(message, this.picture) ?? '';
    if (sentence) log(sentence, message.type);
    if (sentence) this.#alert(message, sentence);
    this.#coach(message, sentence);
    this.#effects.notice(message, this.picture);
    present(message, this.picture, listings);
  }

  #followPlace() {
    const place = placeOf(this.picture);
    if (place === this.#place) return;
    this.#place = place;
    if (this.#connection.state === 'open') dismissNews();
    // The account is the one dialog that belongs to no place, and logging in may change the place.
    if (shownDialog()?.id !== 'account') closeDialog();
    showChatOf(this.picture.table?.table ?? null);
    scrollTo(0, 0);
  }

  /** Advice is shown until the hand that it is about changes. @param {Reply} message @param {string} sentence */
  #coach(message, sentence) {
    const mine = 'seat' in message && this.picture.table?.you.includes(message.seat ?? 0);
    if (message.type === 'hint') this.#coaching = { hint: message, advice: sentence };
    else if (message.type === 'count') this.#coaching.advice = sentence;
    else if (
      (mine && message.type === 'acted') ||
      ['table', 'card', 'shuffle', 'twentyone_hand', 'twentyone_over'].includes(message.type)
    ) {
      this.#coaching = { hint: null, advice: '' };
    }
    if (mine && message.type === 'bet' && message.amount) rememberBet(message.seat, message.amount);
  }

  /** Repeats, where the eye is, what the player must not miss. @param {Reply} message @param {string} sentence */
  #alert(message, sentence) {
    const unasked =
      ['notice', 'round_void'].includes(message.type) || (message.type === 'lobby' && message.reason !== 'left');
    if (message.type === 'error') tellDialog(sentence) || toast('error', sentence);
    else if (unasked && this.#connection.state !== 'open') news(sentence);
    else if (unasked || message.type === 'ok') tellDialog(sentence, 'even') || toast('notice', sentence);
    else if (message.type === 'seated' && message.bot) tellDialog(sentence, 'even');
  }

  draw() {
    const { table, twentyone, account } = this.picture;
    const focused = document.activeElement;
    const scene = table ? drawTable(table) : twentyone ? drawTwentyOne(twentyone) : drawLobby(this.lobby, account);
    patch(byId('scene'), scene);
    drawControls(this.picture, this.#coaching, this.#connection.state === 'open');
    drawAccount(this.picture);
    drawFrame(this.picture, this.#connection);
    this.#follow(focused);
    this.#effects.play();

    clearTimeout(this.#tick);
    const deadline = table?.deadline ?? table?.turns[0]?.deadline ?? 0;
    const left = deadline - performance.now();
    if (left > 0) this.#tick = setTimeout(() => this.draw(), (left % 1000) + 1);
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
