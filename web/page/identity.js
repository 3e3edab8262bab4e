// Which player this tab is. An account belongs to the whole browser. A guest belongs to one open tab at a time,
// and outlives it. Web Locks would say which are free, but plain HTTP has none, so tabs ask each other.

import { randomHex } from './format.js';
import { jsonSlot, slot } from './storage.js';

/** @import { Messages } from '../model.js' */

/** @typedef {{token: string, tab: string | null, played: boolean}} Guest `tab` holds the guest, unless it crashed */

const GUESTS_KEPT = 8;
const ROLL_CALL_MS = 1000;

const accountToken = slot('localStorage', 'token');
/** This tab's guest, for after a reload. */
const tabToken = slot('sessionStorage', 'token');
/** Whoever played last comes first. */
const guests = jsonSlot('localStorage', 'guests', /** @type {Guest[]} */ ([]));

export class Identity {
  #tab = randomHex();
  #tabs = new BroadcastChannel('tabs');
  /** @type {{token: string, account: boolean} | null} */
  #current = null;

  /** @param {() => void} loggedOut called when another tab logs this one's account out */
  constructor(loggedOut) {
    this.#tabs.addEventListener('message', ({ data }) => {
      if (data.call === this.#tab) this.#tabs.postMessage({ present: this.#tab });
    });
    addEventListener('storage', ({ key, newValue }) => {
      if (key !== 'token' || newValue !== null || !this.#current?.account) return;
      this.#current = null;
      loggedOut();
    });
    addEventListener('pagehide', () => this.#release());
  }

  /** The token to come back with, or null to be a new guest. */
  async claim() {
    if (this.#current?.account) return this.#current.token;
    const own = this.#current?.token ?? tabToken.get();
    // A duplicated tab starts with a copy of its parent's token.
    if (own && (await this.#take(own))) return own;
    this.#current = null;
    if (accountToken.get()) return accountToken.get();
    for (const { token } of guests.get()) if (token !== own && (await this.#take(token))) return token;
    return null;
  }

  /** After a `claim` that found nobody, any guest who has played is held by another tab. */
  get isPlayingElsewhere() {
    return guests.get().some(({ played }) => played);
  }

  /** @param {Messages['welcome']} welcome @param {string | null} resumed the token that it answers */
  remember({ token, account }, resumed) {
    if (!token && this.#current?.account) accountToken.set(null);
    if (!token || (token === this.#current?.token && account === this.#current.account)) return;
    const before = resumed ?? this.#current?.token;
    if (this.#current?.account && !account) accountToken.set(null);
    this.#current = { token, account };
    tabToken.set(account ? null : token);
    if (account) accountToken.set(token);

    // A guest who registers is the account from then on, and must not outlast logging out of it.
    const known = guests.get();
    const index = known.findIndex((guest) => guest.token === before);
    const kept = account ? [] : [{ token, tab: this.#tab, played: known[index]?.played ?? false }];
    guests.set(index < 0 ? [...known.slice(0, GUESTS_KEPT - 1), ...kept] : known.toSpliced(index, 1, ...kept));
  }

  /** Makes this tab's guest the one that the browser finds when it is next opened. */
  played() {
    const known = guests.get();
    const mine = known.find(({ token }) => token === this.#current?.token);
    if (!mine || (mine.played && mine === known[0])) return;
    guests.set([{ ...mine, played: true }, ...known.filter((guest) => guest !== mine)]);
  }

  /** @param {string} token one that the server no longer knows @returns {boolean} whether anything went with it */
  forget(token) {
    const known = guests.get();
    const unplayed = known.some((guest) => guest.token === token && !guest.played);
    guests.set(known.filter((guest) => guest.token !== token));
    for (const saved of [tabToken, accountToken]) if (saved.get() === token) saved.set(null);
    this.#current = null;
    return !unplayed;
  }

  /** Takes a guest for this tab, unless another open tab has them. @param {string} token */
  async #take(token) {
    const holder = () => guests.get().find((guest) => guest.token === token)?.tab;
    const tab = holder();
    if (tab && tab !== this.#tab) {
      if (await this.#answers(tab)) return false;
      // Another new tab may have been waiting too.
      if (holder() && holder() !== tab) return false;
    }
    guests.set(guests.get().map((guest) => (guest.token === token ? { ...guest, tab: this.#tab } : guest)));
    return true;
  }

  #release() {
    guests.set(guests.get().map((guest) => (guest.tab === this.#tab ? { ...guest, tab: null } : guest)));
  }

  /** @param {string} tab @returns {Promise<boolean>} */
  #answers(tab) {
    const signal = AbortSignal.timeout(ROLL_CALL_MS);
    this.#tabs.postMessage({ call: tab });
    return new Promise((resolve) => {
      this.#tabs.addEventListener('message', ({ data }) => data.present === tab && resolve(true), { signal });
      signal.addEventListener('abort', () => resolve(false));
    });
  }
}
