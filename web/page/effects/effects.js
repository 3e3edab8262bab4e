// What passes: chips on their way, a shuffle, and sounds. None of it holds up the play or takes a click.

import { isAnimated } from '../app/pace.js';
import { handAt } from '../picture/queries.js';
import { drawStack } from '../ui/cards.js';
import { byId, el } from '../ui/dom.js';

/** @import { Picture, Reply, Table } from '../../model.js' */
/** @import { Heard, Kept } from '../../state.js' */
/** @import { Sound, Speaker } from './sound.js' */

const LEG_MS = 380;
const RIFFLED_CARDS = 8;

export class Effects {
  #speaker;
  /** A set, so that a skipped deal is heard once. @type {Set<Sound>} */
  #sounds = new Set();
  /** @type {(() => void)[]} */
  #motions = [];
  /** Whether the player was the last to act, and so is still watching. */
  #attentive = false;

  /** @param {Speaker} speaker */
  constructor(speaker) {
    this.#speaker = speaker;
  }

  /** @param {Heard} heard @param {Picture} picture with the message folded in */
  notice({ message }, { table }) {
    if (['card', 'reveal', 'twentyone_hand', 'question'].includes(message.type)) this.#sounds.add('card');
    if (!table) return;
    this.#callPlayer(message, table);
    if (message.type === 'shuffle') {
      this.#sounds.add('shuffle');
      this.#motions.push(riffle);
    }
    if (!('seat' in message)) return;
    const seat = `.seat[data-key="seat ${message.seat}"]`;
    const [owner, circle] = [`${seat} .plate`, `${seat} .hands`];
    if (message.type === 'bet') this.#moveChips(message.amount, owner, circle);
    if (message.type === 'acted' && !message.free && ['double', 'split', 'insure'].includes(message.action)) {
      this.#moveChips(message.insurance ?? message.stake, owner, circle);
    }
    if (message.type === 'result') {
      if (message.net > 0) this.#moveChips(message.net, '.dealer .fan', circle, owner);
      else if (message.net < 0) this.#moveChips(-message.net, circle, '.dealer .fan');
      else this.#moveChips(handAt(table, message)?.stake ?? 0, circle, owner);
    }
  }

  /** Called once what was noticed has been drawn. @param {Kept} wanted */
  play(wanted) {
    for (const sound of this.#sounds) this.#speaker.play(sound, wanted);
    this.#sounds.clear();
    for (const motion of this.#motions.splice(0)) if (isAnimated()) motion();
  }

  /** @param {number} chips @param {string[]} stops */
  #moveChips(chips, ...stops) {
    if (!chips) return;
    this.#sounds.add('chips');
    this.#motions.push(() => fly(chips, stops));
  }

  /** @param {Reply} message @param {Table} table */
  #callPlayer(message, { you, seats }) {
    // A bet that was held is asked for with no time, and needs nobody's attention.
    if (
      (message.type === 'turn' || (message.type === 'bet_turn' && message.seconds !== 0)) &&
      you.includes(message.seat)
    ) {
      if (!this.#attentive && seats.some(({ seat, bot }) => !bot && !you.includes(seat))) this.#sounds.add('bell');
      this.#attentive = true;
    } else if (
      message.type === 'round_over' ||
      ((message.type === 'acted' || message.type === 'bet') && !you.includes(message.seat))
    ) {
      this.#attentive = false;
    }
  }
}

/** The middle of an element, as a `translate`. @param {string} selector */
function centreOf(selector) {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box && `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}

/** @param {HTMLElement} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
function animate(element, frames, timing) {
  byId('passing').append(element);
  element.animate(frames, { fill: 'both', ...timing }).onfinish = () => element.remove();
}

/** @param {number} chips @param {string[]} stops */
function fly(chips, stops) {
  const points = stops.map(centreOf);
  if (points.includes(undefined)) return;
  const frames = points.map((translate) => ({ translate, opacity: 1, easing: 'ease-in-out' }));
  animate(drawStack(chips), [...frames, { translate: points.at(-1), opacity: 0 }], {
    duration: LEG_MS * points.length,
  });
}

/** The shoe's cards part, fall together again, and go back in. */
function riffle() {
  const translate = centreOf('.shoe .card');
  if (!translate) return;
  for (let index = 0; index < RIFFLED_CARDS; index++) {
    const side = index % 2 ? 1 : -1;
    const frames = [
      'none',
      `translate(${side * 28 - 50}px, 24px) rotate(${side * 18}deg)`,
      `translate(-50px, ${24 - index}px)`,
      'none',
    ];
    const card = el('span.card', { 'data-suit': 'back' });
    animate(
      card,
      frames.map((transform) => ({ translate, transform, easing: 'ease-in-out' })),
      { duration: 900, delay: 40 * index },
    );
  }
}
