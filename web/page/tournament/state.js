// How the last tournament ended.

/** @import { Heard, State } from '../../state.js' */

/** @param {State} state @param {Heard} heard */
export function followTournament({ kept, picture }, { message }) {
  if (message.type !== 'tournament_over') return;
  kept.podium = { name: message.name, places: message.places, club: picture.tournament?.club };
}

/** @param {State} state */
export function dismissPodium({ kept }) {
  kept.podium = null;
}
