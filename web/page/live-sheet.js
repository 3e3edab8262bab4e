// A sheet that stays true while it is open, by asking again.

import { isSheetShown, showSheet, updateSheet } from './sheet.js';

/** @import { Messages, Picture, Reply } from '../model.js' */
/** @import { Child } from './dom.js' */
/** @import { Cause } from './link.js' */
/** @import { Session } from './session.js' */

/**
 * @template {'who' | 'standings'} T
 * @typedef {object} Subject
 * @property {T} type of the request, and of its reply
 * @property {string[]} changes the events that put it out of date
 * @property {(picture: Picture) => string} title
 * @property {(reply: Messages[T], picture: Picture) => Child[]} draw
 */

/** @template {'who' | 'standings'} T */
export class LiveSheet {
  #session;
  #subject;
  #asking = false;

  /** @param {Session} session @param {Subject<T>} subject */
  constructor(session, subject) {
    this.#session = session;
    this.#subject = subject;
  }

  async refresh() {
    if (this.#asking || !isSheetShown(this.#subject.title(this.#session.picture))) return;
    this.#asking = true;
    await this.#session.ask({ type: this.#subject.type }, { quiet: true });
    this.#asking = false;
  }

  /** @param {Reply} message @param {Cause | null} cause */
  follow(message, cause) {
    const [{ picture }, { type, changes, title, draw }] = [this.#session, this.#subject];
    if (message.type === type) {
      (cause?.quiet ? updateSheet : showSheet)(title(picture), ...draw(/** @type {Messages[T]} */ (message), picture));
    } else if (changes.includes(message.type) || (message.type === 'ok' && !cause?.quiet)) {
      void this.refresh();
    }
  }
}
