// The chart's colours, and the hand that is set up for its odds.

/** @import { State, Trainer } from '../../state.js' */

/** @param {State} state @param {Partial<Trainer>} changes */
export function changeTrainer({ trainer }, changes) {
  Object.assign(trainer, changes);
}
