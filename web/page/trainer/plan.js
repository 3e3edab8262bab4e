// The counter's plan, which the coach, the drills and the exam go by.

import { gameName } from '../rules/words.js';
import { button, el } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';
import { drillButton, trainerTabs } from './parts.js';

/** @import { Plan } from '../../wire.js' */

/** @param {Plan} plan */
export function planSheet({ own, rules, terms, text }) {
  const field = el('textarea', { id: 'plan-text', rows: 3, spellcheck: 'false', autocapitalize: 'off' }, text);
  return sheet(
    own ? 'Your plan' : 'The default plan',
    trainerTabs('Plan'),
    el('p', {}, el('b', {}, gameName(rules))),
    terms.map((term) => el('p', {}, term)),
    drillButton(false),
    el('h3', {}, 'Change it'),
    note('Paste the plan that blackjack-lab report prints, or open the file that it saves.'),
    el('label', { 'data-key': text }, 'The plan in words', field),
    el('label', {}, 'Or its file', el('input', { id: 'plan-file', type: 'file' })),
    el(
      'div.row.wrapping',
      {},
      button('Use this plan', 'usePlan'),
      own && button('Drop it', { type: 'plan', text: 'off' }),
    ),
  );
}
