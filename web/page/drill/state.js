// Where the player is in a drill's question: reading a grade, watching a count, or typing a number.

import { log } from '../talk/state.js';
import { narrateQuestion, quizView, stepsOf } from './quiz.js';

/** @import { Heard, Kept, Quiz, State } from '../../state.js' */
/** @import { Question } from '../../wire.js' */

/** @param {State} state @param {Heard} heard */
export function followQuiz(state, { message }) {
  if (message.type !== 'question') return;
  const [{ flash }, question] = [state.quiz, state.picture.drill?.question];
  if (flash && question && state.connection.state !== 'open' && hasShown(flash, question)) {
    // A drop does not make anyone count the same cards again.
    state.quiz.flash = { ...flash, question };
  } else if (quizView(state)?.stage !== 'held') {
    // A wrong answer stays in view beside its grade.
    state.quiz.typed = '';
  }
}

/** @param {NonNullable<Quiz['flash']>} flash @param {Question} question */
function hasShown({ question: shown, group }, question) {
  const [before, now] = [shown, question].map(({ number, groups, dealt }) => JSON.stringify([number, groups, dealt]));
  return before === now && group >= stepsOf(shown);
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
