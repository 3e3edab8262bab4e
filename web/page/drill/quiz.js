// The pace of a drill. The server asks again at once; the page stops on a miss, and flashes the cards of a count.

import { cellName } from '../trainer/parts.js';
import { amount, capitalised, rankName, signed, standing } from '../ui/format.js';

/** @import { Drill, Reply } from '../../model.js' */
/** @import { State } from '../../state.js' */
/** @import { Question } from '../../wire.js' */

/**
 * @typedef {object} QuizView What is in view.
 * @property {Question} question
 * @property {'asking' | 'retrying' | 'sent' | 'held' | 'ready' | 'flashing'} stage `held` waits for Next, and `ready` for Start
 * @property {Drill['last']} last the grade to show with it
 * @property {number} [group] of the cards being flashed
 */

/** @type {Record<NonNullable<Question['asks']>, string>} */
const PROMPTS = {
  running_count: 'What is the running count?',
  true_count: 'What is the true count?',
  units: 'How many units do you bet?',
  bet: 'How much do you bet?',
  hands: 'On how many hands?',
};

/** How many times the cards change before it is asked. A finished round lies for a moment. @param {Question} question */
export const stepsOf = ({ groups, dealt, actions }) => groups?.length ?? (dealt ? dealt.length + (actions ? 0 : 2) : 0);

/** What is asked, less what the felt shows. @param {Question} question */
export function promptOf(question) {
  const { text, title, asks, table, actions, cell, total: points, upcard } = question;
  if (!actions) return asks ? PROMPTS[asks] : text;
  if (table) return actions.includes('insure') ? 'Insurance?' : `Your play${standing(question)}`;
  const dealer = upcard ? rankName(upcard) : '';
  if (title) return `You have ${points} against the dealer’s ${dealer}${standing(question)}`;
  if (actions.includes('insure')) return `${points} against an ace. Insurance?`;
  return cell ? capitalised(cellName(cell)) : `${points} against ${dealer}${standing(question)}`;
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
    result: net === 0 ? 'A push' : `You ${net < 0 ? 'lose' : 'win'} ${amount(Math.abs(net))}`,
  };
}

/** @param {Question} question */
export function narrateQuestion({ text, tray, running_count: running }) {
  if (!tray || typeof running !== 'number') return text;
  return `The running count is ${signed(running)}, in a ${tray.decks}-deck shoe. What is the true count?`;
}

/** @param {Readonly<State>} state @returns {QuizView | null} */
export function quizView({ picture, quiz: { read, flash } }) {
  const { question, last = null } = picture.drill ?? {};
  if (!question) return last && { question: last.question, stage: 'sent', last };
  if (picture.drill?.kind === 'exam') {
    const group = flash?.question === question ? flash.group : 0;
    return { question, stage: group < stepsOf(question) ? 'flashing' : 'asking', last: null, group };
  }
  const guided = last?.question.title;
  const stops = guided ? guided !== question.title : last && !last.correct && !question.groups;
  if (last && stops && last !== read) return { question: last.question, stage: 'held', last };
  if (guided) return last.correct ? { question, stage: 'asking', last: null } : { question, stage: 'retrying', last };
  if (!question.groups) return { question, stage: 'asking', last };
  if (flash?.question !== question) return { question, stage: 'ready', last };
  return {
    question,
    stage: flash.group < question.groups.length ? 'flashing' : 'asking',
    last: null,
    group: flash.group,
  };
}

/** A question is not told until the grade before it has been read. @param {Reply} message @param {QuizView | null} view with the message folded in */
export function narrateQuiz(message, view) {
  if (message.type !== 'question') return undefined;
  // A log of an exam would tell its questions before their cards are dealt.
  return view?.stage === 'held' || message.dealt ? '' : narrateQuestion(message);
}
