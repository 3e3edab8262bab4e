// The rules that the chart, the odds and the drills go by.

import { tellDialog } from '../dialogs/state.js';
import { PRESETS } from '../options.js';

/** @import { Kept, State } from '../../state.js' */
/** @import { Values } from './words.js' */

/** @param {Kept} kept */
export const ownRules = (kept) => ({ ...PRESETS[0].rules, ...kept.rules });

/** @param {State} state @param {Values} rules */
export function pickRules(state, rules) {
  state.rules = state.kept.rules = rules;
  tellDialog(state, 'error', '');
}
