// Where the player is in a drill's question: reading a grade, watching a count, or typing a number.

import { log } from '../talk/state.js';
import { narrateQuestion, quizView } from './quiz.js';

/** @import { Heard, Kept, Quiz, State } from '../../state.js' */

/** @param {State} state @param {Heard} heard */
export function followQuiz(state, { message }) {
  // A wrong answer stays in view beside its grade.
  if (message.type === 'question' && quizView(state)?.stage !== 'held') state.quiz.typed = '';
}

/** Moves on from a grade to the question that is waiting. @param {State} state */
export function readGrade(state) {
  const { question, last = null } = state.picture.drill ?? {};
  if (!question) return;
  Object.assign(state.quiz, { read: last, typed: '' });
  log(state, 'question', narrateQuestion(question));
}

/** @param {State} state @param {Quiz['flash']} flash */
export function setFlash({ quiz }, flash) {
  quiz.flash = flash;
}

/** @param {State} state @param {string} typed */
export function typeNumber({ quiz }, typed) {
  quiz.typed = typed;
}

/** @param {State} state @param {Kept['pace']} pace */
export function keepPace({ kept }, pace) {
  kept.pace = pace;
}
