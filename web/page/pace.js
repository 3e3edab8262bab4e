// The server never pauses for effect, so the page spaces out what it shows.

/** @import { Picture, Reply } from '../model.js' */

/** Past this backlog the page is keeping a player from their turn. */
const LONGEST_DELAY_MS = 4000;

export const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** How long a message is left in view before the next. @param {Reply} message @param {Picture} picture */
export function pauseAfter(message, { table, tournament }) {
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
  /** @type {{step: () => number, at: number}[]} */
  #steps = [];
  /** @type {number | undefined} */
  #timer;
  #draw;

  /** @param {() => void} draw called after each run of steps */
  constructor(draw) {
    this.#draw = draw;
  }

  /** Whether something has arrived that is not yet shown. */
  get behind() {
    return this.#steps.length > 0;
  }

  /** @param {() => number} step changes what is shown, and returns the milliseconds to leave it so */
  push(step) {
    this.#steps.push({ step, at: performance.now() });
    if (this.#timer === undefined) this.#run(false);
  }

  skip() {
    this.#run(true);
  }

  /** @param {boolean} hurry */
  #run(hurry) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (let next; (next = this.#steps.shift());) {
      const pause = next.step();
      const late = performance.now() - next.at > LONGEST_DELAY_MS;
      if (pause && !(hurry || late || reducedMotion.matches || document.hidden)) {
        this.#timer = setTimeout(() => this.#run(false), pause);
        break;
      }
    }
    this.#draw();
  }
}
