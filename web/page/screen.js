// What is on the screen: messages go in, and the whole page is drawn from the result.

import { showBots } from './company.js';
import { drawControls } from './controls.js';
import { button, byId, el, inputById, patch } from './dom.js';
import { amount } from './format.js';
import { drawAccount } from './forms.js';
import { drawLobby, drawTables } from './lobby.js';
import { narrate } from './narrate.js';
import { emptyPicture, fold, myTurn } from './picture.js';
import { ringBell } from './preferences.js';
import { showHistory, showLeaders, showStats } from './record.js';
import { showReview } from './review.js';
import { closeDialog, showCommands, showSheet, tellDialog } from './sheet.js';
import { drawTable } from './table.js';
import { chat, log, toast } from './talk.js';
import { drawTwentyOne } from './twentyone.js';
import { rememberBet } from './wager.js';

/** @import { Message, Messages } from '../wire.js' */
/** @import { Connection } from './session.js' */

export class Screen {
  picture = emptyPicture();
  /** @type {Connection} */
  connection = { state: 'connecting' };
  /** The page of the lobby in view, and the table that it comes after. @type {{page: Messages['tables'] | null, after: string | null}} */
  lobby = { page: null, after: null };
  /** @type {import('./controls.js').Coaching} */
  #coaching = { hint: null, advice: '' };
  /** Whether the player was the last to act, and so is still watching. */
  #attentive = false;
  /** @type {number | undefined} */
  #tick;
  #drawnPlace = '';
  #drawnTurn = 0;

  get inLobby() {
    return !this.picture.table && !this.picture.twentyone;
  }

  /** @param {Message} message @param {boolean} quiet the reply to something that the page asked by itself @param {number} at */
  take(message, quiet, at) {
    if (message.type === 'tables' && quiet) this.lobby.page = message;
    if (quiet && message.type !== 'welcome') return;
    fold(this.picture, message, at);
    // A second click on a turn already answered.
    if (message.type === 'error' && message.code === 'stale_turn') return;

    const sentence = narrate(message, this.picture) ?? '';
    if (sentence) log(sentence, message.type);
    this.#coach(message, sentence);
    this.#alert(message, sentence);
    this.#present(message);
  }

  /** Advice is shown until the hand that it is about changes. @param {Message} message @param {string} sentence */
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
    if (mine && message.type === 'bet' && message.amount) rememberBet(message.amount);
  }

  /** Calls for the player's attention. @param {Message} message @param {string} sentence */
  #alert(message, sentence) {
    const { table } = this.picture;
    if (message.type === 'turn' && table?.you.includes(message.seat)) {
      if (!this.#attentive && table.seats.some(({ seat, bot }) => !bot && !table.you.includes(seat))) ringBell();
      this.#attentive = true;
    } else if (message.type === 'round_over' || (message.type === 'acted' && !table?.you.includes(message.seat))) {
      this.#attentive = false;
    }
    const unasked =
      ['notice', 'round_void'].includes(message.type) || (message.type === 'lobby' && message.reason !== 'left');
    if (message.type === 'error') {
      if (!tellDialog(sentence)) toast('error', sentence);
    } else if (sentence && (unasked || message.type === 'ok' || (message.type === 'seated' && message.bot))) {
      if (!tellDialog(sentence, 'even') && message.type !== 'seated') toast('notice', sentence);
    }
  }

  /** A reply looks the same whether a button or a typed command asked for it. @param {Message} message */
  #present(message) {
    switch (message.type) {
      case 'chat':
        return chat(message.name, message.text);
      case 'stats':
        return showStats(message);
      case 'history':
        return showHistory(message);
      case 'leaderboard':
        return showLeaders(message, this.picture.name);
      case 'review':
        return showReview(message);
      case 'bots':
        return showBots(message, Boolean(this.picture.table?.you.length));
      case 'tables':
        return showSheet('Tables', drawTables(message));
      case 'help':
        return showCommands(message.text);
      case 'goodbye':
        return closeDialog();
      case 'seated':
        return message.you && closeDialog();
    }
  }

  draw() {
    const { table, twentyone } = this.picture;
    const focused = document.activeElement;
    const scene = table
      ? drawTable(table)
      : twentyone
        ? drawTwentyOne(twentyone)
        : drawLobby(this.lobby.page, this.lobby.after !== null);
    patch(byId('scene'), scene);
    drawControls(this.picture, this.#coaching);
    drawAccount(this.picture);
    this.#drawFrame();
    this.#follow(focused);

    clearTimeout(this.#tick);
    const deadline = table?.deadline ?? table?.turns[0]?.deadline ?? 0;
    const left = deadline - performance.now();
    if (left > 0) this.#tick = setTimeout(() => this.draw(), (left % 1000) + 1);
  }

  #drawFrame() {
    const { picture, connection } = this;
    const { table, twentyone } = picture;
    const lent = table?.practice ? table.balance : null;
    const chips = lent ?? picture.balance;
    patch(
      byId('me'),
      el('bdi', {}, picture.name ?? 'Account'),
      chips !== null &&
        el(
          'span.balance',
          {},
          ' ',
          el('i.chip', { 'data-value': 25 }),
          amount(chips),
          lent !== null && el('small', {}, ' lent'),
        ),
    );
    const waiting = { connecting: 'Connecting…', reconnecting: 'Connection lost. Reconnecting…', open: '' };
    patch(
      byId('connection'),
      connection.state === 'closed' ? [connection.why, button('Reconnect', 'reconnect')] : waiting[connection.state],
    );
    document.body.dataset.connection = connection.state;
    document.body.dataset.place = table ? 'table' : twentyone ? 'twentyone' : 'lobby';
    document.title = `${table && myTurn(table) ? '● Your turn · ' : ''}${table ? `${table.table} · ` : ''}Blackjack`;
    inputById('line').placeholder = table ? 'Chat or /help' : 'A command';
  }

  /** Keeps the keyboard and the eye with the play. @param {Element | null} focused what had the focus before drawing */
  #follow(focused) {
    const { table, twentyone } = this.picture;
    const place = table ? `table ${table.table}` : twentyone ? 'twentyone' : 'lobby';
    if (place !== this.#drawnPlace) {
      closeDialog();
      byId('chat').replaceChildren();
      scrollTo(0, 0);
    }
    const vanished =
      focused instanceof HTMLElement && byId('stage').contains(focused)
        ? focused.matches(':disabled, [hidden] *')
        : !focused?.isConnected;
    if (vanished) byId(this.inLobby ? 'stage' : 'prompt').focus({ preventScroll: true });
    const turn = (table && myTurn(table)?.turn) ?? 0;
    if (turn && turn !== this.#drawnTurn && document.activeElement !== byId('line')) {
      document.querySelector('[data-mine] [aria-current]')?.scrollIntoView({ block: 'nearest' });
    }
    [this.#drawnPlace, this.#drawnTurn] = [place, turn];
  }
}
