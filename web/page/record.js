// Statistics, history and the leaderboards.

import { inlineCards } from './cards.js';
import { button, el } from './dom.js';
import { amount, OUTCOMES, outcomeTone, signed, tone } from './format.js';
import { WHAT_IS_RANKED } from './rules.js';
import { figures, note, showSheet } from './sheet.js';

/** @import { Messages } from '../model.js' */
/** @import { Request, RoundRecord } from '../wire.js' */
/** @import { Child } from './dom.js' */

/** @satisfies {Record<string, Request>} */
const TABS = {
  Statistics: { type: 'stats' },
  History: { type: 'history' },
  Leaders: { type: 'leaderboard', by: 'net' },
};

/** @param {string} label @param {Request} request @param {boolean} current */
function tab(label, request, current) {
  const drawn = button(label, request);
  if (current) drawn.setAttribute('aria-current', 'true');
  return drawn;
}

/** @param {keyof typeof TABS} title @param {Child[]} content */
function showTab(title, ...content) {
  const tabs = Object.entries(TABS).map(([label, request]) => tab(label, request, label === title));
  showSheet(title, el('div.tabs', {}, tabs), ...content);
}

/** @param {Messages['stats']} stats */
export function showStats(stats) {
  const { games, best, mean } = stats.twentyone;
  showTab(
    'Statistics',
    el('h3', {}, 'Blackjack'),
    figures([
      ['Net', signed(stats.net), tone(stats.net)],
      ['Rounds', amount(stats.rounds)],
      ['Best win', amount(stats.best_win)],
      ['Hands won', amount(stats.wins)],
      ['Hands lost', amount(stats.losses)],
      ['Pushes', amount(stats.pushes)],
      ['Naturals', amount(stats.naturals)],
      ['Rebuys', amount(stats.rebuys)],
    ]),
    el('h3', {}, 'Twenty-One'),
    figures([
      ['Games', amount(games)],
      ['Best score', best === null ? '–' : amount(best)],
      ['Mean score', mean === null ? '–' : amount(mean)],
    ]),
    note('These count every table but practice. Leaders counts only ranked tables, so its net may differ.'),
  );
}

/** @param {Messages['history']} page */
export function showHistory({ rounds, next }) {
  showTab(
    'History',
    rounds.length ? el('ol.entries', {}, rounds.map(drawRound)) : note('No rounds yet. Practice is not kept.'),
    next !== null && button('Older rounds', { type: 'history', before: next }),
  );
}

/** @param {RoundRecord} round */
function drawRound({ time, table, dealer, dealer_total: dealerTotal, hands, insurance, net }) {
  const when = new Date(time * 1000).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  const played = hands.map((hand) =>
    el(
      'p',
      {},
      el('span.label', {}, 'You'),
      inlineCards(hand.cards),
      ` ${hand.total} `,
      el(
        'span.note',
        {},
        [hand.stake > 0 && `stake ${amount(hand.stake)}`, ...hand.actions].filter(Boolean).join(', '),
      ),
      el('span.end', { 'data-tone': outcomeTone(hand.outcome) }, OUTCOMES[hand.outcome]),
    ),
  );
  return el(
    'li',
    {},
    el('p', {}, el('span.note', {}, `${when} · ${table}`), el('b.end', { 'data-tone': tone(net) }, signed(net))),
    el('p', {}, el('span.label', {}, 'Dealer'), inlineCards(dealer), ` ${dealerTotal}`),
    played,
    insurance !== null && note(`Insurance ${signed(insurance)}`),
  );
}

/** @param {Messages['leaderboard']} board @param {string | null} me */
export function showLeaders({ by, players }, me) {
  const byNet = by === 'net';
  const headings = ['#', 'Player', byNet ? 'Rounds' : 'Games', byNet ? 'Net' : 'Mean'];
  const rows = players.map(({ rank, name, value, played }) =>
    el(
      'tr',
      { 'aria-current': name === me && 'true' },
      el('td', {}, `${rank}`),
      el('th', { scope: 'row' }, el('bdi', {}, name)),
      el('td.number', {}, amount(played)),
      el('td.number', {}, byNet ? signed(value) : amount(value)),
    ),
  );
  const head = el(
    'tr',
    {},
    headings.map((text, column) => el(column < 2 ? 'th' : 'th.number', { scope: 'col' }, text)),
  );
  showTab(
    'Leaders',
    el(
      'div.tabs',
      {},
      tab('By chips won', { type: 'leaderboard', by: 'net' }, byNet),
      tab('By Twenty-One', { type: 'leaderboard', by: 'twentyone' }, !byNet),
    ),
    rows.length ? el('table', {}, el('thead', {}, head), el('tbody', {}, rows)) : note('Nobody is ranked yet.'),
    note(
      byNet
        ? `Only accounts’ rounds at ranked tables count, so a net here may differ from Statistics. ${WHAT_IS_RANKED}`
        : 'The mean of each account’s last 20 games. Those who have played 20 come first.',
    ),
  );
}
