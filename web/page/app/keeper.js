// Keeps part of the state in the browser, for after a reload.

import { jsonSlot, slot } from '../ui/storage.js';

/** @import { Kept } from '../../state.js' */

/** A switch that is on until it is turned off. @param {string} name */
function switchSlot(name) {
  const text = slot('localStorage', `preference.${name}`);
  return { get: () => text.get() !== 'off', set: (/** @type {boolean} */ on) => text.set(on ? null : 'off') };
}

export class Keeper {
  /** @type {Record<string, {get: () => unknown, set(value: unknown): void}>} */
  #slots = /** @satisfies {Record<keyof Kept, unknown>} */ ({
    podium: jsonSlot('sessionStorage', 'podium', null),
    chat: jsonSlot('sessionStorage', 'said', { table: null, lines: [] }),
    club: jsonSlot('sessionStorage', 'club', null),
    invitation: jsonSlot('sessionStorage', 'invitation', null),
    offer: jsonSlot('sessionStorage', 'offer', null),
    bets: jsonSlot('sessionStorage', 'bets', { table: '', amounts: {} }),
    rules: jsonSlot('localStorage', 'rules', {}),
    pace: jsonSlot('localStorage', 'pace', {}),
    keys: switchSlot('keys'),
    bell: switchSlot('bell'),
    sound: switchSlot('sound'),
  });
  /** @type {Record<string, unknown>} */
  #saved = {};

  load() {
    for (const [name, kept] of Object.entries(this.#slots)) this.#saved[name] = kept.get();
    return /** @type {Kept} */ (/** @type {unknown} */ ({ ...this.#saved }));
  }

  /** @param {Kept} kept */
  save(kept) {
    for (const [name, value] of Object.entries(kept)) if (value !== this.#saved[name]) this.#slots[name].set(value);
    this.#saved = { ...kept };
  }
}
