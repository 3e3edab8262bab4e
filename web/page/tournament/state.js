// How the last tournament ended.

/** @import { Heard, State } from '../../state.js' */

/** @param {State} state @param {Heard} heard */
export function followTournament({ kept }, { message }) {
  if (message.type === 'tournament_over') kept.podium = { name: message.name, places: message.places };
}

/** @param {State} state */
export function dismissPodium({ kept }) {
  kept.podium = null;
}
