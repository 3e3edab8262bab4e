// The WebSocket: pairs each request with its reply, notices silence, and comes back after a drop.

/** @import { Reply } from '../../model.js' */
/** @import { Message, Request } from '../../wire.js' */

/**
 * @typedef {object} Asking
 * @property {boolean} [quiet] the page asks for its own ends, and the reply is not for the player
 * @property {number} [patience] how many milliseconds of silence mean that the connection is lost
 *
 * @typedef {Asking & {request: Request}} Cause why a reply came
 *
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Message, cause: Cause | null) => void} received an event has no cause
 * @property {(farewell: string | null) => void} closed with a farewell, it stays closed until `open`
 */

/** A table answers a move at once, and the player's clock is running. */
export const MOVE_PATIENCE_MS = 2_500;
/** A password or a review may take the server a while. */
const PATIENCE_MS = 10_000;
const OPENING_PATIENCE_MS = 5_000;
const PING_AFTER_MS = 5_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;

/** @type {Reply} */
export const OFFLINE = {
  type: 'error',
  code: 'offline',
  message: 'There is no connection to the server. Nothing was sent.',
};
/** @type {Reply} */
const UNANSWERED = {
  type: 'error',
  code: 'unanswered',
  message: 'The connection was lost before the server answered.',
};

/** @type {Reply} */
export const DECLINED = { type: 'error', code: 'declined', message: '' };

/** @param {Reply} reply @param {string[]} codes */
export const isRefusal = (reply, ...codes) => reply.type === 'error' && codes.includes(reply.code);

const isServed = () =>
  fetch('.', { method: 'HEAD', cache: 'no-store', signal: AbortSignal.timeout(OPENING_PATIENCE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Oldest first, which is the order of their replies. @type {(Cause & {resolve: (reply: Reply) => void})[]} */
  #waiting = [];
  /** @type {string | null} */
  #farewell = null;
  /** What happens next if nothing is heard: a ping, giving up, or another try. @type {number | undefined} */
  #timer;
  #giveUpAt = Infinity;
  #listener;
  #requests = 0;
  #retryMs = FIRST_RETRY_MS;
  /** Whether the last socket failed to open. */
  #unreachable = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  open() {
    if (this.#socket) return;
    const address = new URL('ws', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    this.#socket = new WebSocket(address);
    this.#unreachable = true;
    this.#socket.onopen = () => {
      this.#unreachable = false;
      this.#heard();
      this.#listener.opened();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.drop();
    this.#farewell = null;
    this.#expect(OPENING_PATIENCE_MS);
  }

  /** Gives up on this socket, and tries another unless the server has said goodbye. */
  drop() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#giveUpAt = Infinity;
    clearTimeout(this.#timer);
    for (const { resolve } of this.#waiting.splice(0)) resolve(UNANSWERED);
    this.#listener.closed(this.#farewell);
    if (this.#farewell === null) this.#retryLater();
  }

  #retryLater() {
    clearTimeout(this.#timer);
    // The spread keeps a restarted server from getting everyone back in the same instant.
    this.#timer = setTimeout(() => this.#retry(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /** Firefox delays each WebSocket after a failed one, by up to a minute, so none is tried until the server answers. */
  async #retry() {
    const reachable = !this.#unreachable || (await isServed());
    if (this.#socket || this.#farewell !== null) return;
    if (reachable) this.open();
    else this.#retryLater();
  }

  /** For when the page or the network comes back: a socket that looks open may carry nothing. */
  wake() {
    if (this.#farewell !== null) return;
    this.#retryMs = FIRST_RETRY_MS;
    if (this.#socket?.readyState === WebSocket.OPEN) return this.#ping(MOVE_PATIENCE_MS);
    this.drop();
    void this.#retry();
  }

  /** @param {Request} request @param {Asking} asking @returns {Promise<Reply>} */
  ask(request, asking = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return Promise.resolve(OFFLINE);
    const id = ++this.#requests;
    this.#socket.send(JSON.stringify({ ...request, id }));
    this.#expect(asking.patience ?? PATIENCE_MS);
    return new Promise((resolve) => this.#waiting.push({ ...asking, request, resolve }));
  }

  /** @param {number} patience */
  #ping(patience) {
    void this.ask({ type: 'ping' }, { quiet: true, patience });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === 'welcome') this.#retryMs = FIRST_RETRY_MS;
    if (message.type === 'goodbye' && message.reason !== 'shutdown') this.#farewell = message.message;
    // Replies come in order. A line that the server could not read is refused in its turn, with no id.
    const cause = message.id !== undefined || message.type === 'error' ? this.#waiting.shift() : undefined;
    this.#heard();
    this.#listener.received(message, cause ?? null);
    cause?.resolve(message);
  }

  #heard() {
    this.#giveUpAt = Infinity;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ping(PING_AFTER_MS), PING_AFTER_MS);
    for (const { patience } of this.#waiting) this.#expect(patience ?? PATIENCE_MS);
  }

  /** Drops the socket unless it carries something within this time. @param {number} milliseconds */
  #expect(milliseconds) {
    const at = performance.now() + milliseconds;
    if (at >= this.#giveUpAt) return;
    this.#giveUpAt = at;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.drop(), milliseconds);
  }
}
