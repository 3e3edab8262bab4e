// Holds the state, and tells whoever watches it of each change.

/** @import { State } from '../../state.js' */

export class Store {
  #state;
  /** @type {Set<(state: State) => void>} */
  #watchers = new Set();
  #busy = false;
  #changed = false;

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** @returns {Readonly<State>} */
  get state() {
    return this.#state;
  }

  /**
   * Applies a function from a `state.js`. Unless it is part of another change, the screen is true when this returns.
   * @template {unknown[]} A
   * @param {(state: State, ...args: A) => unknown} change @param {A} args
   */
  update(change, ...args) {
    this.#changed = true;
    if (this.#busy) return void change(this.#state, ...args);
    this.#busy = true;
    try {
      change(this.#state, ...args);
      // Drawing can move the focus, whose listeners make changes of their own.
      while (this.#changed) {
        this.#changed = false;
        for (const watcher of this.#watchers) watcher(this.#state);
      }
    } finally {
      this.#busy = false;
    }
  }

  /** Calls `watcher` now, and after each change. @param {(state: State) => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    watcher(this.#state);
  }

  /** @param {(state: State) => boolean} holds @returns {Promise<void>} */
  until(holds) {
    return new Promise((resolve) => {
      /** @param {State} state */
      const watcher = (state) => holds(state) && this.#watchers.delete(watcher) && resolve();
      this.watch(watcher);
    });
  }
}
