// The address bar is always an invitation to where the player is. Back closes a dialog, and then goes to the lobby.

import { closeDialog } from '../dialogs/state.js';
import { isInLobby } from '../picture/queries.js';
import { asRequest } from '../rules/words.js';

/** @import { State } from '../../state.js' */
/** @import { DrillKind } from '../../wire.js' */
/** @import { Store } from './store.js' */

/**
 * The request that goes there.
 * @typedef {{type: 'join' | 'watch', table: string} | {type: 'club', invitation: string} | {type: 'twentyone'} | {type: 'drill', kind: DrillKind, part?: string | null, preset?: string | null}} Destination
 */

/** @returns {Destination | null} null is the lobby */
export function readAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [sit, watch, invitation] = ['table', 'watch', 'club'].map((key) => wanted.get(key));
  if (invitation) return { type: 'club', invitation };
  if (sit) return { type: 'join', table: sit };
  if (watch) return { type: 'watch', table: watch };
  if (wanted.has('learn')) return { type: 'drill', kind: 'learn', preset: wanted.get('learn') || null };
  if (wanted.has('drill')) {
    return { type: 'drill', kind: /** @type {DrillKind} */ (wanted.get('drill') || 'basic'), part: wanted.get('part') };
  }
  return wanted.has('twentyone') ? { type: 'twentyone' } : null;
}

/** @param {Readonly<State>} state */
function hashOf({ live, kept: { club } }) {
  const { table, twentyone, tournament, drill } = live;
  if (club && isInLobby(live)) return `#club=${club.invitation}`;
  if (drill?.kind === 'learn') {
    const { preset } = asRequest(drill.rules);
    return preset === 'casino' ? '#learn' : `#learn=${preset}`;
  }
  if (drill) return `#drill=${drill.kind}${drill.part ? `&part=${drill.part}` : ''}`;
  const plays = tournament ? tournament.entered && tournament.name : table?.you.length && table.table;
  const watches = table?.table ?? tournament?.name;
  if (plays) return `#${new URLSearchParams({ table: plays })}`;
  return watches ? `#${new URLSearchParams({ watch: watches })}` : twentyone && '#twentyone';
}

/**
 * The history has an entry for the lobby, one above it for any other place, and one on top for a dialog. Going back
 * takes a moment and would abort a reload, so a dialog's entry is left there once it is closed, and passed over.
 */
export class Address {
  #store;
  /** Nothing can be written while the page is going back. */
  #rewinding = false;
  /** Nor while the player is on their way to where it points, unless they are asked something first. */
  #following = false;
  #onDialogEntry = Boolean(history.state?.dialog);

  /** @param {Store} store @param {() => Promise<void>} moved called when the player has changed the address */
  constructor(store, moved) {
    this.#store = store;
    store.watch(() => this.#write());
    addEventListener('popstate', async () => {
      const [ours, fromDialog] = [this.#rewinding, this.#onDialogEntry];
      this.#rewinding = false;
      this.#onDialogEntry = Boolean(history.state?.dialog);
      // An address that was typed has no state.
      if (fromDialog && !ours && history.state) {
        if (store.state.dialogs.length) store.update(closeDialog);
        else history.back();
      } else {
        this.#following = !ours;
        if (!ours) await moved();
        this.#following = false;
        this.#write();
      }
    });
  }

  #write() {
    const { dialogs, connection } = this.#store.state;
    if (this.#rewinding || (this.#following && !dialogs.length)) return;
    // Until the greeting is over, the address says where to go.
    if (connection.state === 'open') this.#writePlace(hashOf(this.#store.state) || '');
    if (dialogs.length && !history.state?.dialog && !this.#rewinding) {
      history.replaceState({ ...history.state }, '');
      history.pushState({ ...history.state, dialog: true }, '');
    }
    this.#onDialogEntry = Boolean(history.state?.dialog);
  }

  /** @param {string} hash */
  #writePlace(hash) {
    const { aboveLobby, dialog } = history.state ?? {};
    if (aboveLobby && !hash) {
      this.#rewinding = true;
      history.go(dialog ? -2 : -1);
    } else if (aboveLobby) {
      if (hash !== location.hash) history.replaceState(history.state, '', hash);
    } else if (dialog && hash) {
      history.replaceState({ aboveLobby: true }, '', hash);
    } else {
      if (location.hash) history.replaceState({ dialog }, '', location.pathname);
      if (hash) history.pushState({ aboveLobby: true }, '', hash);
    }
  }
}
