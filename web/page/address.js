// The address bar: always an invitation to where the player is, with the lobby one step Back.

/** @import { Picture } from '../model.js' */
/** @import { DrillKind } from '../wire.js' */

/**
 * The request that goes there.
 * @typedef {{type: 'join' | 'watch', table: string} | {type: 'twentyone'} | {type: 'drill', kind: DrillKind, part?: string | null}} Destination
 */

/** Going back takes a moment, and nothing can be written meanwhile. */
let rewinding = false;

/** @returns {Destination | null} null is the lobby */
export function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [sit, watch] = [wanted.get('table'), wanted.get('watch')];
  if (sit) return { type: 'join', table: sit };
  if (watch) return { type: 'watch', table: watch };
  if (wanted.has('learn')) return { type: 'drill', kind: 'learn' };
  if (wanted.has('drill')) {
    return { type: 'drill', kind: /** @type {DrillKind} */ (wanted.get('drill') || 'basic'), part: wanted.get('part') };
  }
  return wanted.has('twentyone') ? { type: 'twentyone' } : null;
}

/** @param {Picture} picture */
function hashOf({ table, twentyone, tournament, drill }) {
  if (drill)
    return drill.kind === 'learn' ? '#learn' : `#drill=${drill.kind}${drill.part ? `&part=${drill.part}` : ''}`;
  const plays = tournament ? tournament.entered && tournament.name : table?.you.length && table.table;
  const watches = table?.table ?? tournament?.name;
  if (plays) return `#${new URLSearchParams({ table: plays })}`;
  return watches ? `#${new URLSearchParams({ watch: watches })}` : twentyone && '#twentyone';
}

/** @param {Picture} picture */
export function writeAddress(picture) {
  if (rewinding) return;
  const hash = hashOf(picture);
  const aboveLobby = history.state?.aboveLobby;
  if (!aboveLobby) {
    if (location.hash) history.replaceState(null, '', location.pathname);
    if (hash) history.pushState({ aboveLobby: true }, '', hash);
  } else if (!hash) {
    rewinding = true;
    history.back();
  } else if (hash !== location.hash) {
    history.replaceState(history.state, '', hash);
  }
}

/** @param {{moved: () => void, rewound: () => void}} listener the player changed the address, or the page did */
export function listenToAddress({ moved, rewound }) {
  addEventListener('popstate', () => {
    const ours = rewinding;
    rewinding = false;
    if (ours) rewound();
    else moved();
  });
}
