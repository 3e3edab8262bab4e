// What the player's mistakes cost, by day, and where they are weakest.

import { drawExams } from '../drill/exam.js';
import { asRequest } from '../rules/words.js';
import { button, el } from '../ui/dom.js';
import { amount, capitalised, counted } from '../ui/format.js';
import { figures, note, sheet } from '../ui/parts.js';
import { drawBar, drillButton, trainerTabs } from './parts.js';

/** @import { Day, Progress, Rules, Tally, WeakCell } from '../../wire.js' */
/** @import { Values } from '../rules/words.js' */

const DAYS_UNFOLDED = 7;

/** @param {Tally} tally */
const cost = ({ cost_percent: share }) => `${amount(share, 2)}%`;

/** @param {Progress} progress @param {Rules | Values} rules */
export function progressSheet(progress, rules) {
  const { decisions, mistakes, tables, drills, counting, days, weakest, exams } = progress;
  /** @param {string} where @param {Tally} tally */
  const part = (where, tally) =>
    tally.decisions > 0 &&
    `${where}, ${amount(tally.mistakes)} of ${amount(tally.decisions)} wrong, costing ${cost(tally)}.`;
  const right = amount(counting.decisions - counting.mistakes);
  const parts = [
    part('At tables', tables),
    part('In drills', drills),
    counting.decisions > 0 && `In counting, ${right} of ${counted(counting.decisions, 'answer')} right.`,
  ].filter(Boolean);
  return sheet(
    'Progress',
    trainerTabs('Progress'),
    decisions > 0 &&
      figures([
        ['Decisions', amount(decisions)],
        ['Mistakes', amount(mistakes)],
        ['Cost, of your bets', cost(progress), mistakes ? 'bad' : 'good'],
      ]),
    note(parts.join(' ') || 'Nothing yet. Play or drill, and your weak spots will show here.'),
    exams.length > 0 && drawExams(exams, progress.pass_mark),
    decisions > 0 && drawTrend(days.filter((day) => day.decisions > 0).toReversed()),
    weakest.length > 0 && [
      el('h3', {}, 'Weak spots, the worst first'),
      el(
        'ol.entries',
        {},
        weakest.map((weak) => drawWeak(weak, rules)),
      ),
    ],
    drillButton(weakest.length > 0),
  );
}

/** @param {Day[]} days latest first */
function drawTrend(days) {
  const worst = Math.max(...days.map((day) => day.cost_percent)) || 1;
  /** @param {Day} day */
  const row = (day) =>
    el(
      'tr',
      {},
      el('th', { scope: 'row' }, ['Today', 'Yesterday'][day.days_ago] ?? `${day.days_ago} days ago`),
      el('td.number', {}, `${amount(day.mistakes)} of ${amount(day.decisions)}`),
      el('td', {}, el('div.risk', {}, drawBar([day.cost_percent / worst, 'bad']), el('span', {}, cost(day)))),
    );
  /** @param {Day[]} some */
  const table = (some) => {
    const head = ['Day', 'Wrong', 'Cost'].map((text, at) => el(at ? 'th.number' : 'th', { scope: 'col' }, text));
    return el('table.trend', {}, el('thead', {}, el('tr', {}, head)), el('tbody', {}, some.map(row)));
  };
  const earlier = days.slice(DAYS_UNFOLDED);
  return [
    el('h3', {}, 'By day'),
    table(days.slice(0, DAYS_UNFOLDED)),
    earlier.length > 0 && el('details', {}, el('summary', {}, 'Earlier days'), table(earlier)),
  ];
}

/** @param {WeakCell} weak @param {Rules | Values} rules */
function drawWeak({ cell, name, index, rules: its, decisions, mistakes, cost: bets }, rules) {
  const record = note(`${amount(mistakes)} of ${amount(decisions)} wrong, which cost ${amount(bets, 2)} of a bet`);
  return el(
    'li.row',
    { 'data-key': cell },
    el('div', {}, el('b', {}, capitalised(name), index && ', by the count'), record),
    button('Why', { type: 'odds', cell, ...(its ? { index } : asRequest(rules)) }, { name: `Why: ${name}` }),
  );
}
