// Keeping order: a closed door, what can be done about a person, and an admin's list of reports.

import { drawChatLine } from '../talk/line.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { duration, when } from '../ui/format.js';
import { note } from '../ui/parts.js';

/** @import { Messages, Picture } from '../../model.js' */
/** @import { Barred, State } from '../../state.js' */
/** @import { Report, ReportKind } from '../../wire.js' */

/** @param {Barred} barred @param {State} state */
export const drawBarred = ({ why, way }, { picture: { account }, guestsOnly }) =>
  el(
    'div.felt.hero.barred',
    { 'data-key': 'barred' },
    el('h1', {}, 'Blackjack'),
    el('p', { role: 'alert' }, why),
    el(
      'div.ways',
      {},
      way === 'register' && button('Register', 'register', { look: 'primary' }),
      way === 'club' && button('Join a club', 'joinClub', { look: 'primary' }),
      way === 'wait' && button('Try again', 'startOver'),
      !account && !guestsOnly && button('Log in', 'login'),
    ),
  );

/** @param {string} name @param {Picture} picture */
export function personButton(name, { admin }) {
  const label = admin ? 'Moderate' : 'Report';
  return button(label, ['person', name], { name: `${label} ${name}` });
}

/** @param {string} name @param {Picture} picture */
export function drawPerson(name, { admin }) {
  patch(byId('person-title'), `${admin ? 'Moderate' : 'Report'} ${name}`);
  byId('as-admin').hidden = !admin;
  byId('as-reporter').hidden = admin;
}

/** @type {Record<ReportKind, (name: string | null) => string>} */
const DEEDS = {
  report: (name) => `reported ${name}`,
  kick: (name) => `kicked ${name}`,
  unkick: (name) => `let ${name} back`,
  silence: (name) => `silenced ${name}`,
  ban: (name) => `banned ${name}`,
  unban: (name) => `unbanned ${name}`,
  announce: () => 'announced',
  make_admin: (name) => `made ${name} an admin`,
  undo_admin: (name) => `made ${name} an ordinary player`,
};

/** @param {Messages['reports']} page @param {boolean} older whether it is not the first page @param {Picture} picture */
export function drawReports({ reports, next }, older, picture) {
  const entries = reports.map((report) => drawReport(report, picture));
  patch(
    byId('reports-list'),
    reports.length ? el('ol.entries', {}, entries) : note('Nothing has been reported, and no admin has acted.'),
    el(
      'div.row',
      {},
      older && button('Newest', { type: 'reports' }),
      next !== null && button('Older', { type: 'reports', before: next }),
    ),
  );
}

/** @param {Report} report @param {Picture} picture */
function drawReport({ number, time, kind, by, name, minutes, reason, chat }, picture) {
  const deed = `${by ?? 'The host'} ${DEEDS[kind](name)}${minutes ? ` for ${duration(60 * minutes)}` : ''}`;
  const lines = chat.map((line) => el('div', {}, drawChatLine(line)));
  return el(
    'li',
    { 'data-key': number },
    el(
      'div.row',
      {},
      el('div', {}, el('b', {}, deed), reason && el('p', {}, el('bdi', {}, reason)), note(when(time))),
      name && name !== picture.name && personButton(name, picture),
    ),
    lines.length > 0 && el('blockquote.said', {}, lines),
  );
}
