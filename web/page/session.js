// What the page does unasked: stays the same player, follows invitations and adds to each shuffle.

import { Link } from './link.js';
import { emptyPicture, fold } from './picture.js';
import { accountToken, tabToken } from './saved.js';

/** @import { Message } from '../wire.js' */

/**
 * @typedef {{state: 'connecting' | 'open' | 'reconnecting'} | {state: 'closed', why: string}} Connection
 * @typedef {object} Listener
 * @property {(message: Message, quiet: boolean) => void} received
 * @property {(connection: Connection) => void} connection
 */

const QUIET = { quiet: true };

/** The address that seats someone at a table. @param {string} table */
export const invitation = (table) => new URL(`#${new URLSearchParams({ table })}`, location.href).href;

/** @param {string} name */
const nameKey = (name) => name.trim().normalize('NFKC').toUpperCase().toLowerCase();

export class Session {
  /** Up to the last message; what is drawn runs a little behind. */
  #picture = emptyPicture();
  #listener;
  #greeted = false;
  #everGreeted = false;
  /** @type {string | null} */
  #contributedTo = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.link = new Link({
      opened: () => void this.#greet(),
      received: (message, quiet) => this.#receive(message, quiet),
      closed: (why) => {
        this.#greeted = false;
        this.#contributedTo = null;
        listener.connection(why === null ? { state: 'reconnecting' } : { state: 'closed', why });
      },
    });
    addEventListener('hashchange', () => void this.#followAddress());
  }

  async #greet() {
    // The server shows again any place that it still holds for the player.
    this.#picture = emptyPicture();
    const token = tabToken.get() ?? accountToken.get();
    let reply = await this.link.ask(token ? { type: 'resume', token } : { type: 'me' }, QUIET);
    if (reply.type === 'error' && reply.code === 'bad_login') {
      this.#forget(token);
      this.#listener.received({ type: 'notice', message: 'Your last visit has ended.' }, false);
      if (accountToken.get()) return this.link.drop();
      reply = await this.link.ask({ type: 'me' }, QUIET);
    }
    // Any other refusal passes, so the token is kept for the next try.
    if (reply.type !== 'welcome') return this.link.drop();

    const placed = Boolean(this.#picture.table ?? this.#picture.twentyone);
    if (!placed) this.#listener.received({ type: 'lobby', reason: 'left', message: '' }, false);
    const returned = this.#everGreeted && placed;
    this.#everGreeted = true;
    this.#greeted = true;
    if (returned) this.#writeAddress();
    else await this.#followAddress();
    if (this.#greeted) this.#listener.connection({ state: 'open' });
  }

  /** @param {string | null} token */
  #forget(token) {
    tabToken.set(null);
    if (accountToken.get() === token) accountToken.set(null);
  }

  /** @param {Message} message @param {boolean} quiet */
  #receive(message, quiet) {
    if (message.type === 'welcome' && message.token) {
      this.#forget(tabToken.get());
      tabToken.set(message.token);
      if (message.account) accountToken.set(message.token);
    }
    fold(this.#picture, message, performance.now());
    if (this.#greeted && ['table', 'lobby', 'seated', 'twentyone_round'].includes(message.type)) this.#writeAddress();
    this.#contribute();
    this.#listener.received(message, quiet);
  }

  async #followAddress() {
    if (!this.#greeted) return;
    const wanted = new URLSearchParams(location.hash.slice(1));
    const table = wanted.get('table') ?? wanted.get('watch');
    const here = this.#picture.table;
    // Joining one's own table would take a second seat.
    const there = table && here && nameKey(here.table) === nameKey(table) && (here.you.length || !wanted.has('table'));
    if (table && !there) {
      const reply = await this.link.ask({ type: wanted.has('table') ? 'join' : 'watch', table });
      if (reply.type === 'error' && reply.code === 'table_full') await this.link.ask({ type: 'watch', table });
    }
    if (this.#greeted) this.#writeAddress();
  }

  /** The address bar is always an invitation to where the player is. */
  #writeAddress() {
    const { table } = this.#picture;
    const place = table ? `#${new URLSearchParams({ [table.you.length ? 'table' : 'watch']: table.table })}` : '';
    if (place !== location.hash) history.replaceState(null, '', location.pathname + place);
  }

  #contribute() {
    const { table } = this.#picture;
    if (!table?.you.length || !table.next_shoe || table.next_shoe === this.#contributedTo) return;
    this.#contributedTo = table.next_shoe;
    // Unlike most of `crypto`, this is there on plain HTTP too.
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const value = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
    void this.link.ask({ type: 'entropy', value, shoe: table.next_shoe }, QUIET);
  }
}
