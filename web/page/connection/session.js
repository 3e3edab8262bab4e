// What the page does unasked: stays the same player, follows invitations and adds to each shuffle.

import { ACCOUNT_DONE, askToLogIn } from '../account/commands.js';
import { Address, readAddress } from '../app/address.js';
import { forfeitBy } from '../app/forfeits.js';
import { connect, setMoving, startAfresh } from '../app/state.js';
import { followInvitation } from '../club/commands.js';
import { closeClub } from '../club/state.js';
import { confirmed } from '../dialogs/commands.js';
import { closeDialogs } from '../dialogs/state.js';
import { noteBan } from '../order/state.js';
import { hasBet, isInLobby } from '../picture/queries.js';
import { typeOf } from '../talk/typed.js';
import { randomHex } from '../ui/format.js';
import { Identity } from './identity.js';
import { DECLINED, isRefusal, Link, MOVE_PATIENCE_MS, OFFLINE } from './link.js';

/** @import { Reply } from '../../model.js' */
/** @import { Connection, Heard, State } from '../../state.js' */
/** @import { Message, Request } from '../../wire.js' */
/** @import { Destination } from '../app/address.js' */
/** @import { Pacer } from '../app/pace.js' */
/** @import { Store } from '../app/store.js' */
/** @import { Asking, Cause } from './link.js' */

const QUIET = { quiet: true };

/** @param {string} name */
const nameKey = (name) => name.trim().normalize('NFKC').toUpperCase().toLowerCase();

/** @param {Readonly<State>} state @param {Destination} destination */
function isAt({ live, kept }, destination) {
  const { table, twentyone, tournament, drill } = live;
  if (destination.type === 'club') return isInLobby(live) && kept.club?.invitation === destination.invitation;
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
  #store;
  #pacer;
  #link;
  #identity;
  /** @type {((heard: Heard) => void)[]} */
  #listeners = [];
  /** @type {(() => void)[]} */
  #greetings = [];
  /** Counts sockets, so that a greeting that outlives its own can stop. */
  #attempt = 0;
  #everGreeted = false;
  /** @type {string | null} */
  #contributedTo = null;
  /** A registration whose reply was lost, and which may have ended the guest's token. @type {{name: string, password: string} | null} */
  #registering = null;
  /** Where someone who must first log in was going. @type {Destination | null} */
  #afterLogin = null;
  /** Settles once the player's coach, system and plan are known. @type {Promise<Reply> | null} */
  #coachKnown = null;
  /** The last tournament that this socket has heard the end of. @type {string | null} */
  #ended = null;

  /** @param {Store} store @param {Pacer} pacer */
  constructor(store, pacer) {
    this.#store = store;
    this.#pacer = pacer;
    this.#link = new Link({
      opened: () => void this.#greet(),
      received: (message, cause) => this.#receive(message, cause),
      closed: (why) => {
        this.#attempt++;
        this.#contributedTo = null;
        this.#connect(why === null ? { state: 'reconnecting' } : { state: 'closed', why });
      },
    });
    this.#identity = new Identity(() => void this.#followLogout());
    new Address(store, () => this.#followPlayer());
    addEventListener('online', () => this.#link.wake());
    addEventListener('offline', () => this.#link.wake());
    document.addEventListener('visibilitychange', () => document.hidden || this.#link.wake());
  }

  get #live() {
    return this.#store.state.live;
  }

  /** Until the greeting is over, the socket speaks for a stranger. */
  get #greeted() {
    return this.#store.state.connection.state === 'open';
  }

  open() {
    this.#link.open();
  }

  /** Connects again, to see whether a ban has ended. */
  startOver() {
    this.#link.drop();
    this.#link.open();
  }

  /** @param {(heard: Heard) => void} listener called with each message as it arrives */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {() => void} listener called each time that the page is connected */
  whenGreeted(listener) {
    this.#greetings.push(listener);
  }

  /** Every request of the player's comes this way, so nothing is forfeited unasked. @param {Request} request @param {Asking} asking @returns {Promise<Reply>} */
  async ask(request, asking = {}) {
    if (typeOf(request) === 'leave' && this.#canTakeBackBet) await this.takeBackBet();
    const forfeit = forfeitBy(request, this.#live);
    if (forfeit && !(await confirmed(this.#store, forfeit))) return DECLINED;
    if (request.type === 'register' && this.#greeted) this.#expectAccount(request);
    const reply = this.#greeted ? await this.#link.ask(request, asking) : OFFLINE;
    // A request that gets no reply is reported like any refusal.
    if (isRefusal(reply, 'offline', 'unanswered')) this.#pacer.push({ message: reply, cause: { ...asking, request } });
    if (request.type === 'register' && !isRefusal(reply, 'unanswered', 'offline')) this.#expectAccount(null);
    return reply;
  }

  get #canTakeBackBet() {
    const { table, tournament } = this.#live;
    return !tournament && table?.phase === 'betting' && hasBet(table);
  }

  /** A bet that has not been dealt to need not keep anyone at a table. */
  async takeBackBet() {
    if (this.#canTakeBackBet) await this.ask({ type: 'pass' }, QUIET);
  }

  /** Sends a request that a table answers at once, unless the last such is still on its way. @param {Request} request */
  async move(request) {
    if (this.#store.state.moving) return null;
    this.#store.update(setMoving, true);
    const reply = await this.ask(request, { patience: MOVE_PATIENCE_MS });
    this.#store.update(setMoving, false);
    return reply;
  }

  /** @param {{name: string, password: string} | null} registering */
  #expectAccount(registering) {
    this.#registering = registering;
    this.#identity.expectAccount(registering?.name ?? null);
  }

  /** @param {Connection} connection */
  #connect(connection) {
    this.#pacer.skip();
    this.#store.update(connect, connection);
  }

  async #greet() {
    const attempt = this.#attempt;
    const isCurrent = () => attempt === this.#attempt;
    const address = readAddress();
    const wasAtClub = address?.type === 'club' && address.invitation === this.#store.state.kept.club?.invitation;
    this.#store.update(startAfresh);
    this.#ended = null;
    void this.#link.ask({ type: 'mode', mode: 'narrated' }, QUIET);
    const returning = await this.#comeBack(isCurrent);
    if (!returning) return;

    const placed = !isInLobby(this.#live);
    if (!placed) this.#pacer.push({ message: { type: 'lobby', reason: 'left', message: '' }, cause: null });
    const { barred, kept } = this.#store.state;
    /** @type {Destination | null} */
    const invited = kept.invitation ? { type: 'club', invitation: kept.invitation } : null;
    // A club that was open may have shut the player out meanwhile, and only a link that they follow joins it.
    const wanted = (this.#everGreeted && placed) || wasAtClub ? null : (readAddress() ?? invited);
    // The address may be that of a tournament which has ended meanwhile, or of one of its tables.
    const ended = this.#ended;
    const destination =
      ended && wanted && 'table' in wanted && nameKey(wanted.table).startsWith(nameKey(ended)) ? null : wanted;
    this.#everGreeted = true;
    // A question must wait until its answer can be sent.
    const isToClub = destination?.type === 'club';
    const later = returning.loggedOut || barred || isToClub || (destination && forfeitBy(destination, this.#live));
    if (!later) await this.#go(destination, (request) => this.#link.ask(request));
    // The drills' form starts from them.
    await this.#coachKnown;
    if (!isCurrent()) return;
    this.#connect({ state: 'open' });
    for (const listener of this.#greetings) listener();
    if (returning.loggedOut) {
      this.#afterLogin = destination;
      askToLogIn(this.#store, returning.loggedOut);
    } else if (barred && (!isToClub || barred.way === 'wait')) {
      this.#afterLogin = destination;
    } else if (later) {
      await this.#go(destination);
    }
    if (returning.isSecondGuest) this.#notify('Your game is open in another tab, so here you are a new guest.');
  }

  /**
   * Becomes whoever this tab was. It returns nothing if the socket is lost meanwhile.
   * @param {() => boolean} isCurrent
   * @returns {Promise<{loggedOut: {name: string} | null, isSecondGuest: boolean} | undefined>}
   */
  async #comeBack(isCurrent) {
    let loggedOut = null;
    for (;;) {
      const token = await this.#identity.claim().catch(() => undefined);
      const isSecondGuest = !token && this.#identity.isPlayingElsewhere;
      if (!isCurrent()) return;
      if (token === undefined) return void this.#link.drop();
      const reply = await this.#link.ask(token ? { type: 'resume', token } : { type: 'me' }, QUIET);
      if (!isCurrent()) return;
      if (reply.type === 'welcome') {
        this.#expectAccount(null);
        return { loggedOut, isSecondGuest };
      }
      const isUnsafe = this.#store.state.guestsOnly && token && this.#identity.isAccount(token);
      if (reply.type === 'error' && reply.code === 'not_allowed' && token && !isUnsafe) {
        // A ban may end, so its token is kept. Meanwhile a stranger stands in, who can log in as someone else.
        this.#store.update(noteBan, reply.message);
        await this.#link.ask({ type: 'me' }, QUIET);
        return isCurrent() ? { loggedOut: null, isSecondGuest: false } : undefined;
      }
      const isUseless = isRefusal(reply, 'bad_login', 'not_allowed');
      // Any other refusal passes, so the token is kept for the next try.
      if (!token || !isUseless) return void this.#link.drop();
      if (this.#registering) {
        const login = await this.#link.ask({ ...this.#registering, type: 'login' }, QUIET);
        if (!isCurrent()) return;
        if (login.type === 'welcome') {
          this.#identity.forget(token);
          this.#expectAccount(null);
          this.#store.update(closeDialogs);
          this.#notify(ACCOUNT_DONE.register(login.name));
          return { loggedOut, isSecondGuest };
        }
      }
      const lost = this.#identity.forget(token);
      if (lost.account) loggedOut = lost.account;
      else if (lost.played) this.#notify('The server no longer knows your last visit, so it starts afresh.');
    }
  }

  /** @param {string} message */
  #notify(message) {
    this.#pacer.push({ message: { type: 'notice', message }, cause: null });
  }

  async #followLogout() {
    this.#notify('You logged out in another tab.');
    if (this.#greeted && (await this.#link.ask({ type: 'logout' }, QUIET)).type === 'welcome') return;
    history.replaceState(null, '', location.pathname);
    this.startOver();
  }

  /** @param {Message} message @param {Cause | null} cause */
  #receive(message, cause) {
    const leftAccount = message.type === 'welcome' && this.#live.account && !message.account && !cause?.quiet;
    if (message.type === 'welcome') {
      const standsIn = this.#store.state.barred?.way === 'wait' && !message.account;
      if (!standsIn) this.#identity.remember(message, cause?.request ?? null);
      this.#coachKnown = this.#link.ask({ type: 'coach' }, QUIET);
    }
    this.#pacer.push({ message, cause });
    const joinedClub = message.type === 'club' && !cause?.quiet;
    if (joinedClub || ['table', 'tournament', 'twentyone_round', 'drill'].includes(message.type))
      this.#identity.played();
    if (message.type === 'tournament_over') this.#ended = message.name;
    this.#contribute();
    for (const listener of this.#listeners) listener({ message, cause });
    if (leftAccount) void this.#returnToGuest();
    if (message.type === 'welcome' && message.account && this.#afterLogin) {
      if (isInLobby(this.#live)) void this.#go(this.#afterLogin);
      this.#afterLogin = null;
    }
  }

  /** Someone who logs out is again the guest that they were before they logged in. */
  async #returnToGuest() {
    const token = await this.#identity.claimEarlierGuest();
    if (token && isRefusal(await this.ask({ type: 'resume', token }, QUIET), 'bad_login')) this.#identity.forget(token);
  }

  /** The player has typed an address, or pressed Back or Forward. */
  async #followPlayer() {
    const destination = readAddress();
    if (!this.#greeted) return;
    if (destination) return this.#go(destination);
    this.#store.update(closeClub);
    if (!isInLobby(this.#live)) await this.ask({ type: 'leave' });
  }

  /** @param {Destination | null} destination @param {(request: Request) => Promise<Reply>} ask */
  async #go(destination, ask = (request) => this.ask(request)) {
    // Joining one's own table would take a second seat.
    if (!destination || isAt(this.#store.state, destination)) return;
    if (destination.type === 'club')
      return followInvitation({ store: this.#store, session: this }, destination.invitation);
    const reply = await ask(destination);
    // A full table, or a tournament that has started, can still be watched.
    if (isRefusal(reply, 'table_full', 'not_allowed') && destination.type === 'join')
      await ask({ ...destination, type: 'watch' });
  }

  #contribute() {
    const { table } = this.#live;
    if (!table?.you.length || !table.next_shoe || table.next_shoe === this.#contributedTo) return;
    this.#contributedTo = table.next_shoe;
    void this.#link.ask({ type: 'entropy', value: randomHex(), shoe: table.next_shoe }, QUIET);
  }
}
