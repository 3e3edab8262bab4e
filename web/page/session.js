// What the page does unasked: stays the same player, follows invitations and adds to each shuffle.

import { listenToAddress, readAddress, writeAddress } from './address.js';
import { randomHex } from './format.js';
import { Identity } from './identity.js';
import { isRefusal, Link, OFFLINE } from './link.js';
import { REVISION } from './options.js';
import { emptyPicture, fold, isInLobby } from './picture.js';

/** @import { Picture, Reply } from '../model.js' */
/** @import { Message, Request } from '../wire.js' */
/** @import { Destination } from './address.js' */
/** @import { Asking, Cause } from './link.js' */

/**
 * @typedef {{state: 'connecting' | 'open' | 'reconnecting'} | {state: 'closed', why: string}} Connection
 * @typedef {object} Listener
 * @property {(message: Reply, cause: Cause | null) => void} received
 * @property {(connection: Connection) => void} connection
 * @property {() => void} wentBack the player pressed Back, toward the lobby
 */

const QUIET = { quiet: true };

/** @param {string} name */
const nameKey = (name) => name.trim().normalize('NFKC').toUpperCase().toLowerCase();

/** @param {Picture} picture @param {Destination} destination */
function isAt({ table, twentyone, tournament, drill }, destination) {
  if (destination.type === 'drill')
    return drill?.kind === destination.kind && drill.part === (destination.part ?? null);
  if (destination.type === 'twentyone') return Boolean(twentyone);
  if (tournament && nameKey(tournament.name) === nameKey(destination.table)) {
    return tournament.entered || destination.type === 'watch';
  }
  if (!table || nameKey(table.table) !== nameKey(destination.table)) return false;
  return table.you.length > 0 || destination.type === 'watch';
}

export class Session {
  #picture = emptyPicture();
  #listener;
  #link;
  #identity;
  /** Counts sockets, so that a greeting that outlives its own can stop. */
  #attempt = 0;
  #greeted = false;
  #everGreeted = false;
  /** @type {string | null} */
  #contributedTo = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#link = new Link({
      opened: () => void this.#greet(),
      received: (message, cause) => this.#receive(message, cause),
      closed: (why) => {
        this.#attempt++;
        this.#greeted = false;
        this.#contributedTo = null;
        listener.connection(why === null ? { state: 'reconnecting' } : { state: 'closed', why });
      },
    });
    this.#identity = new Identity(() => void this.#followLogout());
    listenToAddress({ moved: () => void this.#followPlayer(), rewound: () => this.#writeAddress() });
    addEventListener('online', () => this.#link.wake());
    addEventListener('offline', () => this.#link.wake());
    document.addEventListener('visibilitychange', () => document.hidden || this.#link.wake());
  }

  /** Up to the last message; what is drawn runs a little behind. */
  get picture() {
    return this.#picture;
  }

  open() {
    this.#link.open();
  }

  /** @param {Request} request @param {Asking} asking */
  ask(request, asking = {}) {
    return this.#send(() => this.#link.ask(request, asking), { ...asking, request });
  }

  /** Sends a command in words. @param {string} line */
  type(line) {
    return this.#send(() => this.#link.type(line), { request: null });
  }

  /** A request that gets no reply is reported like any refusal. @param {() => Promise<Reply>} send @param {Cause} cause */
  async #send(send, cause) {
    // Until the greeting is over, the socket speaks for a stranger.
    const reply = this.#greeted ? await send() : OFFLINE;
    if (isRefusal(reply, 'offline', 'unanswered')) this.#listener.received(reply, cause);
    return reply;
  }

  async #greet() {
    const attempt = this.#attempt;
    // The server shows again any place that it still holds for the player.
    this.#picture = emptyPicture();
    void this.#link.ask({ type: 'hello', revision: REVISION }, QUIET);
    let isSecondGuest;
    for (;;) {
      const token = await this.#identity.claim();
      isSecondGuest = !token && this.#identity.isPlayingElsewhere;
      if (attempt !== this.#attempt) return;
      const reply = await this.#link.ask(token ? { type: 'resume', token } : { type: 'me' }, QUIET);
      if (attempt !== this.#attempt) return;
      if (reply.type === 'welcome') break;
      // Any other refusal passes, so the token is kept for the next try.
      if (!token || !isRefusal(reply, 'bad_login')) return this.#link.drop();
      if (this.#identity.forget(token))
        this.#notify('The server no longer knows your last visit, so it starts afresh.');
    }

    const placed = !isInLobby(this.#picture);
    if (!placed) this.#listener.received({ type: 'lobby', reason: 'left', message: '' }, null);
    const returned = this.#everGreeted && placed;
    this.#everGreeted = true;
    if (!returned) await this.#followAddress();
    if (attempt !== this.#attempt) return;
    this.#greeted = true;
    this.#writeAddress();
    this.#listener.connection({ state: 'open' });
    if (isSecondGuest) this.#notify('Your game is open in another tab, so here you are a new guest.');
  }

  /** @param {string} message */
  #notify(message) {
    this.#listener.received({ type: 'notice', message }, null);
  }

  async #followLogout() {
    this.#notify('You logged out in another tab.');
    if (this.#greeted && (await this.#link.ask({ type: 'logout' }, QUIET)).type === 'welcome') return;
    history.replaceState(null, '', location.pathname);
    this.#link.drop();
    this.#link.open();
  }

  /** @param {Message} message @param {Cause | null} cause */
  #receive(message, cause) {
    if (message.type === 'welcome') {
      this.#identity.remember(message, cause?.request?.type === 'resume' ? cause.request.token : null);
      void this.#link.ask({ type: 'coach' }, QUIET);
    }
    fold(this.#picture, message, performance.now());
    if (['table', 'tournament', 'twentyone_round', 'drill'].includes(message.type)) this.#identity.played();
    if (['table', 'lobby', 'seated', 'tournament', 'twentyone_round', 'drill'].includes(message.type))
      this.#writeAddress();
    this.#contribute();
    this.#listener.received(message, cause);
  }

  async #followPlayer() {
    if (!this.#greeted) return;
    if (readAddress()) await this.#followAddress();
    else if (!isInLobby(this.#picture)) this.#listener.wentBack();
    // Until they have really left, the address stays where they are.
    this.#writeAddress();
  }

  async #followAddress() {
    const destination = readAddress();
    // Joining one's own table would take a second seat.
    if (!destination || isAt(this.#picture, destination)) return;
    const reply = await this.#link.ask(destination);
    // A full table, or a tournament that has started, can still be watched.
    if (isRefusal(reply, 'table_full', 'not_allowed') && destination.type === 'join') {
      await this.#link.ask({ ...destination, type: 'watch' });
    }
  }

  #writeAddress() {
    if (this.#greeted) writeAddress(this.#picture);
  }

  #contribute() {
    const { table } = this.#picture;
    if (!table?.you.length || !table.next_shoe || table.next_shoe === this.#contributedTo) return;
    this.#contributedTo = table.next_shoe;
    void this.#link.ask({ type: 'entropy', value: randomHex(), shoe: table.next_shoe }, QUIET);
  }
}
