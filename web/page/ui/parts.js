// The pieces that sheets share.

import { breakable, button, el } from './dom.js';

/** @import { Sheet } from '../../state.js' */
/** @import { Child, Effect } from './dom.js' */

/** @param {string} title @param {Child[]} content @returns {Sheet} */
export const sheet = (title, ...content) => ({ title, content });

/** It lies outside the name, where no player's own text can go. @param {boolean | undefined} admin */
export const adminMark = (admin) => (admin ? el('span.admin', {}, ' ', el('span', {}, 'admin')) : null);

/** @param {string} name @param {boolean | undefined} admin */
export const drawName = (name, admin) => [el('bdi', {}, breakable(name)), adminMark(admin)];

/**
 * Players in order, with the reader's own row marked.
 * @param {string[]} headings of the figures
 * @param {{rank: number, name: string, admin?: boolean, figures: Child[], key?: Child, detail?: string}[]} players
 * @param {string | null} me
 */
export function drawRanking(headings, players, me) {
  const head = ['#', 'Player', ...headings].map((text, column) =>
    el(column < 2 ? 'th' : 'th.number', { scope: 'col' }, text),
  );
  const rows = players.map(({ rank, name, admin, figures, key, detail }) =>
    el(
      'tr',
      { 'aria-current': name === me && 'true' },
      el('td', {}, `${rank}`),
      el('th', { scope: 'row' }, drawName(name, admin), detail && el('small', {}, key, detail)),
      figures.map((figure) => el('td.number', {}, figure)),
    ),
  );
  return el('table.ranking', {}, el('thead', {}, el('tr', {}, head)), el('tbody', {}, rows));
}

/** @param {[label: string, value: string, tone?: string][]} entries */
export function figures(entries) {
  const items = entries.map(([label, value, tone]) =>
    el('div', {}, el('dt', {}, label), el('dd', { 'data-tone': tone }, value)),
  );
  return el('dl.figures', {}, items);
}

/** @param {string} label @param {Effect} effect @param {boolean} current */
export function tab(label, effect, current) {
  const drawn = button(label, effect);
  if (current) drawn.setAttribute('aria-current', 'true');
  return drawn;
}

/** @param {string} text */
export const note = (text) => el('p.note', {}, text);
