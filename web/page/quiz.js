// The pace of a drill. The server asks again at once; the page stops on a miss, and flashes the cards of a count.

import { amount, capitalised, CARDS_IN_DECK, signed } from './format.js';
import { shownDialog } from './sheet.js';
import { playSound } from './sound.js';
import { log } from './talk.js';

/** @import { Drill, Reply } from '../model.js' */
/** @import { Question } from '../wire.js' */

/**
 * @typedef {object} QuizView What is in view.
 * @property {Question} question
 * @property {'asking' | 'retrying' | 'sent' | 'held' | 'ready' | 'flashing'} stage `held` waits for Next, and `ready` for Start
 * @property {Drill['last']} last the grade to show with it
 * @property {number} [group] of the cards being flashed
 */

/** The server words a question for a terminal, which has no felt. @param {Question} question */
export function wordsOf({ text, title, tray, groups, actions }) {
  if (tray) return { prompt: 'What is the true count?', lesson: '' };
  if (groups) return { prompt: 'What is the running count?', lesson: text.replace(/^.*\? /, 'Start from 0. Cards ') };
  if (!actions) return { prompt: 'How many units do you bet?', lesson: text.replace(/ How many units\?$/, '') };
  if (title) {
    const [hand, ...rest] = text.split('. ');
    return { prompt: hand.replace(/ have .*\((\d+)\)/, ' have $1'), lesson: rest.join('. ') };
  }
  const hand = capitalised(text.replace(/^.*\((.*)\)([^:,]*).*/, '$1$2'));
  return { prompt: actions.includes('insure') ? `${hand}. Insurance?` : hand, lesson: '' };
}

/**
 * How a guided hand ended, once it has.
 * @param {QuizView} view
 */
export function endingOf({ stage, last }) {
  if (stage !== 'held' || !last?.showdown) return null;
  const { hands, dealer, net } = last.showdown;
  const [upcard, hole, ...drawn] = dealer.cards;
  return {
    hands,
    dealer: { cards: [hole, upcard, ...drawn], total: dealer.total },
    result: `You ${net < 0 ? 'lose' : 'win'} ${amount(Math.abs(net))}`,
  };
}

/** @param {Question} question */
function narrateQuestion({ text, tray, running_count: running }) {
  if (!tray) return text;
  return `The running count is ${signed(running ?? 0)}, in a ${tray.decks}-deck shoe. What is the true count?`;
}

export class Quiz {
  #drill;
  #draw;
  /** The grade that the player has moved on from. @type {Drill['last']} */
  #read = null;
  /** @type {{question: Question, group: number, began: number} | null} */
  #flash = null;
  /** @type {number | undefined} */
  #timer;

  /** @param {() => Drill | null} drill @param {() => void} draw */
  constructor(drill, draw) {
    this.#drill = drill;
    this.#draw = draw;
  }

  /** @returns {QuizView | null} */
  get view() {
    const { question, last = null } = this.#drill() ?? {};
    if (!question) return last && { question: last.question, stage: 'sent', last };
    const guided = last?.question.title;
    const stops = guided ? guided !== question.title : last && !last.correct && !question.groups;
    if (last && stops && last !== this.#read) return { question: last.question, stage: 'held', last };
    if (guided) return last.correct ? { question, stage: 'asking', last: null } : { question, stage: 'retrying', last };
    if (!question.groups) return { question, stage: 'asking', last };
    if (this.#flash?.question !== question) return { question, stage: 'ready', last };
    const { group } = this.#flash;
    return { question, stage: group < question.groups.length ? 'flashing' : 'asking', last: null, group };
  }

  /** @param {Reply} message already folded @returns {string | undefined} its sentence, for the log */
  take(message) {
    const { view } = this;
    if (message.type === 'question') return view?.stage === 'held' ? '' : narrateQuestion(message);
    if (message.type !== 'graded' || !view?.last) return undefined;
    const { last, question } = view;
    // The server's clock also ran while the player read the grade before.
    if (this.#flash?.question === question) {
      const seconds = (performance.now() - this.#flash.began) / 1000;
      const pace = amount((CARDS_IN_DECK * seconds) / (question.cards?.length ?? 1), 0);
      last.text = last.text.replace(/That took .*/, `That took ${amount(seconds)} seconds, or ${pace} for a deck.`);
    }
    return last.correct || question.title ? last.text : `Wrong. ${last.text}`;
  }

  /** Next, or Start. */
  proceed() {
    const { view } = this;
    if (view?.stage === 'ready') return this.flash();
    const question = this.#drill()?.question;
    if (view?.stage !== 'held' || !question) return;
    this.#read = view.last;
    log(narrateQuestion(question), 'question');
    this.#draw();
  }

  /** Shows the cards of a count from the first. The clock goes on through a second showing. */
  flash() {
    const question = this.#drill()?.question;
    if (!question?.groups) return;
    const began = this.#flash?.question === question ? this.#flash.began : performance.now();
    this.#show({ question, group: 0, began });
  }

  /** @param {{question: Question, group: number, began: number}} flash */
  #show(flash) {
    const { question, group } = flash;
    clearTimeout(this.#timer);
    // Cards that nobody saw cannot be counted, so it goes back to Start.
    this.#flash = document.hidden || shownDialog() || this.#drill()?.question !== question ? null : flash;
    if (this.#flash && group < (question.groups?.length ?? 0)) {
      playSound('card');
      this.#timer = setTimeout(() => this.#show({ ...flash, group: group + 1 }), 1000 * (question.seconds ?? 1));
    }
    this.#draw();
  }
}
