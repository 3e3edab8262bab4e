// How the last tournament ended.

import { asRequest } from '../rules/words.js';

/** @import { Picture, Tournament } from '../../model.js' */
/** @import { Heard, State } from '../../state.js' */
/** @import { Request } from '../../wire.js' */

/** @param {State} state @param {Heard} heard @param {Picture} before */
export function followTournament({ kept }, { message }, { tournament }) {
  if (message.type !== 'tournament_over') return;
  const { name, places } = message;
  kept.podium = { name, places, again: tournament?.name === name ? remake(tournament) : null };
}

/** @param {Tournament} tournament @returns {Request} */
function remake({ name, rules, settings, chips, rounds, eliminate, advance }) {
  return { type: 'tournament', name, ...asRequest(rules), ...settings, chips, rounds, eliminate, advance };
}

/** @param {State} state */
export function dismissPodium({ kept }) {
  kept.podium = null;
}
