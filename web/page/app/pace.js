// The server never pauses for effect, so the page spaces out what it shows.

import { hear } from './state.js';

/** @import { Picture, Reply } from '../../model.js' */
/** @import { Heard, State } from '../../state.js' */
/** @import { Store } from './store.js' */

/** Past this backlog the page is keeping a player from their turn. */
const LONGEST_DELAY_MS = 4000;

/** Whether anyone wants to see things move. */
export const isAnimated = () => !document.hidden && !matchMedia('(prefers-reduced-motion: reduce)').matches;

/** How long a message is left in view before the next. @param {Reply} message @param {Picture} picture */
function pauseAfter(message, { table, tournament }) {
  switch (message.type) {
    case 'card':
      if (table?.phase === 'over') return 420;
      return table && table.dealer.cards.length < 2 ? 110 : 220;
    case 'reveal':
      return 480;
    case 'acted':
      return table?.you.includes(message.seat) ? 0 : 160;
    // In a tournament nobody waits to bet, and a bet clears its seat's cards.
    case 'round_over':
      return tournament ? 1500 : 0;
    case 'bet':
      return tournament && !table?.you.includes(message.seat) ? 160 : 0;
    case 'tournament_over':
      return 2000;
    case 'twentyone_hand':
      return message.bust ? 900 : 0;
    default:
      return 0;
  }
}

export class Pacer {
  /** @type {{heard: Heard, at: number}[]} */
  #waiting = [];
  /** @type {number | undefined} */
  #timer;
  #store;
  #show;

  /** @param {Store} store @param {(state: State, heard: Heard, at: number) => void} show changes what is shown */
  constructor(store, show) {
    this.#store = store;
    this.#show = show;
  }

  /** Whether something has arrived that is not yet shown. */
  get behind() {
    return this.#waiting.length > 0;
  }

  /** @param {Heard} heard */
  push(heard) {
    const [{ message }, at] = [heard, performance.now()];
    // Nobody waits for the dealer's last card to leave the table.
    if (message.type === 'lobby' && message.reason === 'left') this.skip();
    this.#store.update((state) => {
      hear(state, heard, at);
      // Nor to see who is there.
      if (message.type === 'who' || message.type === 'standings') return this.#show(state, heard, at);
      this.#waiting.push({ heard, at });
      if (this.#timer === undefined) this.#run(state, false);
    });
  }

  skip() {
    if (this.#timer !== undefined) this.#store.update((state) => this.#run(state, true));
  }

  /** @param {State} state @param {boolean} hurry */
  #run(state, hurry) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (let next; (next = this.#waiting.shift());) {
      this.#show(state, next.heard, next.at);
      const pause = pauseAfter(next.heard.message, state.picture);
      if (pause && !hurry && performance.now() - next.at <= LONGEST_DELAY_MS && isAnimated()) {
        this.#timer = setTimeout(() => this.#store.update((later) => this.#run(later, false)), pause);
        return;
      }
    }
  }
}
