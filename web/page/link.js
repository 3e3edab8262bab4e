// The WebSocket: pairs each request with its reply, and comes back after a drop.

/** @import { Message, Request } from '../wire.js' */

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Message, quiet: boolean) => void} received `quiet` marks the reply to a quiet request
 * @property {(farewell: string | null) => void} closed with a farewell, it stays closed until `open`
 */

const PING_EVERY_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;

/** @type {Message} */
const OFFLINE = { type: 'error', code: 'offline', message: 'There is no connection to the server.' };

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<unknown, {quiet: boolean, resolve: (reply: Message) => void}>} */
  #unanswered = new Map();
  /** @type {string | null} */
  #farewell = null;
  #listener;
  #requests = 0;
  #retryMs = FIRST_RETRY_MS;
  #heard = true;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#checkPulse(), PING_EVERY_MS);
  }

  open() {
    if (this.#socket) return;
    const address = new URL('ws', location.href);
    address.protocol = address.protocol.replace('http', 'ws');
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => this.#listener.opened();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.drop();
    this.#farewell = null;
    this.#heard = true;
  }

  /** Gives up on this socket, and tries another unless the server has said goodbye. */
  drop() {
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    for (const { resolve } of this.#unanswered.values()) resolve(OFFLINE);
    this.#unanswered.clear();
    this.#listener.closed(this.#farewell);
    if (this.#farewell !== null) return;
    // The spread keeps a restarted server from getting everyone back in the same instant.
    setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  /** @param {Request} request @param {{quiet?: boolean}} options @returns {Promise<Message>} the reply */
  ask(request, { quiet = false } = {}) {
    const id = `page-${++this.#requests}`;
    if (!this.type(JSON.stringify({ ...request, id }))) return Promise.resolve(OFFLINE);
    return new Promise((resolve) => this.#unanswered.set(id, { quiet, resolve }));
  }

  /** Sends a line as it is, and says whether it could. The server reads words too. @param {string} line */
  type(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(line);
    return true;
  }

  /** @param {Message} message */
  #receive(message) {
    this.#heard = true;
    if (message.type === 'welcome') this.#retryMs = FIRST_RETRY_MS;
    if (message.type === 'goodbye' && message.reason !== 'shutdown') this.#farewell = message.message;
    const waiter = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    this.#listener.received(message, waiter?.quiet ?? false);
    waiter?.resolve(message);
  }

  /** A phone that changes network leaves a socket that looks open and carries nothing. */
  #checkPulse() {
    if (!this.#heard) return this.drop();
    this.#heard = false;
    void this.ask({ type: 'ping' }, { quiet: true });
  }
}
