// Which player this tab is. An account belongs to the whole browser. A guest belongs to one open tab at a time,
// and outlives it. Web Locks would say which are free, but plain HTTP has none, so tabs ask each other.

import { typeOf } from '../talk/typed.js';
import { randomHex } from '../ui/format.js';
import { jsonSlot, slot } from '../ui/storage.js';

/** @import { Messages } from '../../model.js' */
/** @import { Request } from '../../wire.js' */

/** @typedef {{token: string, tab: string | null, played: boolean}} Guest `tab` holds the guest, unless it crashed */

const GUESTS_KEPT = 8;
const ROLL_CALL_MS = 1000;
const COOKIE_PATIENCE_MS = 4000;

/** @param {RequestInit} options */
async function useCookie(options) {
  const response = await fetch('cookie/players', { ...options, signal: AbortSignal.timeout(COOKIE_PATIENCE_MS) });
  if (response.status >= 500) throw new Error('The server is not there.');
  // A proxy that refuses it must not keep anyone from playing.
  return response.ok ? response.text() : '';
}

export class Identity {
  #accountToken = slot('localStorage', 'token');
  /** The name that goes with that token, for asking its owner to log in again. */
  #accountName = slot('localStorage', 'account');
  /** The name that a guest is registering, until the reply comes. */
  #expectedName = slot('localStorage', 'registering');
  /** This tab's guest, for after a reload. */
  #tabToken = slot('sessionStorage', 'token');
  /** Whoever played last comes first. */
  #guests = jsonSlot('localStorage', 'guests', /** @type {Guest[]} */ ([]));
  /** @type {Promise<unknown>} */
  #backingUp = Promise.resolve();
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
    await this.#restore();
    const own = this.#current?.token ?? this.#tabToken.get();
    // A duplicated tab starts with a copy of its parent's token.
    if (own && (await this.#take(own))) return own;
    this.#current = null;
    if (this.#accountToken.get()) return this.#accountToken.get();
    return this.#takeAny(own);
  }

  /** After a logout, the guest who was here before the account. */
  claimEarlierGuest() {
    return this.#takeAny(this.#current?.token ?? null);
  }

  /** @param {string | null} except */
  async #takeAny(except) {
    for (const { token } of this.#guests.get()) if (token !== except && (await this.#take(token))) return token;
    return null;
  }

  /** @param {string | null} name */
  expectAccount(name) {
    this.#expectedName.set(name);
  }

  /** @param {string} token */
  isAccount(token) {
    return token === this.#accountToken.get();
  }

  /** After a `claim` that found nobody, any guest who has played is held by another tab. */
  get isPlayingElsewhere() {
    return this.#guests.get().some(({ played }) => played);
  }

  /** @param {Messages['welcome']} welcome @param {Request | null} request what it answers */
  remember({ token, account, name }, request) {
    if (account) this.#accountName.set(name);
    if (this.#current?.account && !account) this.#forgetAccount();
    // Past an address's limit, a new guest has no token.
    if (!token && !account) this.#current = null;
    if (!token || (token === this.#current?.token && account === this.#current.account)) return;
    // A guest who registers is the account from then on. One who logs in is only put aside.
    const replaced =
      request?.type === 'resume'
        ? request.token
        : request && typeOf(request) === 'register'
          ? this.#current?.token
          : token;
    this.#release();
    this.#current = { token, account };
    this.#tabToken.set(account ? null : token);
    if (account) this.#accountToken.set(token);

    const known = this.#guests.get();
    const index = known.findIndex((guest) => guest.token === replaced);
    const kept = account ? [] : [{ token, tab: this.#tab, played: known[index]?.played ?? false }];
    this.#guests.set(
      index < 0 ? [...known.slice(0, GUESTS_KEPT - kept.length), ...kept] : known.toSpliced(index, 1, ...kept),
    );
    this.#backUp();
  }

  #forgetAccount() {
    this.#accountToken.set(null);
    this.#accountName.set(null);
    this.#backUp();
  }

  /** Makes this tab's guest the one that the browser finds when it is next opened. */
  played() {
    const known = this.#guests.get();
    const mine = known.find(({ token }) => token === this.#current?.token);
    if (!mine || (mine.played && mine === known[0])) return;
    this.#guests.set([{ ...mine, played: true }, ...known.filter((guest) => guest !== mine)]);
    this.#backUp();
  }

  /** Returns what went with a token that the server no longer knows. @param {string} token */
  forget(token) {
    const known = this.#guests.get();
    const wasAccount = this.#accountToken.get() === token;
    const name = wasAccount ? (this.#accountName.get() ?? '') : this.#expectedName.get();
    this.#guests.set(known.filter((guest) => guest.token !== token));
    if (wasAccount) this.#forgetAccount();
    if (this.#tabToken.get() === token) this.#tabToken.set(null);
    if (this.#current?.token === token) this.#current = null;
    const played = !known.some((guest) => guest.token === token && !guest.played);
    return { played, account: name === null ? null : { name } };
  }

  /** Safari deletes what is stored here after seven days without a visit, but keeps a cookie that the server sets. */
  #backUp() {
    const players = () => {
      const [token, name, guest] = [this.#accountToken.get(), this.#accountName.get(), this.#guests.get()[0]?.token];
      return new URLSearchParams({ token: token ?? '', name: name ?? '', guest: guest ?? '' });
    };
    // One at a time, so that the last is the one that stays. One that fails is made good on the next visit.
    this.#backingUp = this.#backingUp
      .then(() => useCookie({ method: 'PUT', body: players(), keepalive: true }))
      .catch(() => {});
  }

  /** It fails if the server does not answer, since a new guest would then overwrite the cookie. */
  async #restore() {
    if (this.#accountToken.get() || this.#guests.get().length) return;
    const { token, name, guest } = Object.fromEntries(new URLSearchParams(await useCookie({ method: 'POST' })));
    if (token) this.#accountToken.set(token);
    if (token) this.#accountName.set(name);
    if (guest && !this.#guests.get().length) this.#guests.set([{ token: guest, tab: null, played: false }]);
  }

  /** Takes a guest for this tab, unless another open tab has them. @param {string} token */
  async #take(token) {
    const holder = () => this.#guests.get().find((guest) => guest.token === token)?.tab;
    const tab = holder();
    if (tab && tab !== this.#tab) {
      if (await this.#answers(tab)) return false;
      // Another new tab may have been waiting too.
      if (holder() && holder() !== tab) return false;
    }
    this.#guests.set(this.#guests.get().map((guest) => (guest.token === token ? { ...guest, tab: this.#tab } : guest)));
    return true;
  }

  #release() {
    this.#guests.set(this.#guests.get().map((guest) => (guest.tab === this.#tab ? { ...guest, tab: null } : guest)));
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
