// Sheets about the table: who is there, its rules, computer players and the invitation.

import { button, el } from './dom.js';
import { RULES, SETTINGS, spell } from './rules.js';
import { invitation } from './session.js';
import { note, showSheet, tellDialog } from './sheet.js';

/** @import { Messages, Picture, Rules, Settings, Table } from '../wire.js' */

/** @param {Table} table @param {Picture['name']} me */
export function showTable(table, me) {
  const others = new Map(table.seats.filter(({ name, left }) => name !== me && !left).map((seat) => [seat.name, seat]));
  const people = [...others.values()].map(({ name, bot }) =>
    el(
      'li.row',
      { 'data-key': name },
      el('bdi', {}, name, bot && ' (bot)'),
      !bot && button('Mute', { type: 'mute', name }, { name: `Mute ${name}` }),
      !bot && button('Unmute', { type: 'unmute', name }, { name: `Unmute ${name}` }),
      (table.maker === me || (bot && !others.has(table.maker ?? ''))) &&
        button('Remove', { type: 'kick', name }, { name: `Remove ${name}` }),
    ),
  );
  const terms = [
    ...Object.entries(RULES).map(([key, { label }]) => [label, spell(table.rules[/** @type {keyof Rules} */ (key)])]),
    ...Object.entries(SETTINGS).map(([key, label]) => [
      label,
      spell(table.settings[/** @type {keyof Settings} */ (key)]),
    ]),
  ];
  showSheet(
    `Table ${table.table}`,
    el('h3', {}, 'Company'),
    people.length ? el('ul.entries', {}, people) : note('Nobody else is seated.'),
    button(table.you.length ? 'Take another seat' : 'Take a seat', { type: 'join', table: table.table }),
    el('h3', {}, 'Rules'),
    el(
      'dl.terms',
      {},
      terms.map(([label, value]) => el('div', {}, el('dt', {}, label), el('dd', {}, value))),
    ),
    el('h3', {}, 'Checking the shoe'),
    note(
      table.next_shoe
        ? 'While you are seated, this page adds a random value to each shuffle. Save what it has received, and blackjack-lab verify checks every revealed shoe against the cards dealt.'
        : 'The cards here were chosen for practice, so there is nothing to check.',
    ),
    table.next_shoe && button('Save the log', 'saveLog'),
  );
}

/** @param {Messages['bots']} reply @param {boolean} seated */
export function showBots({ bots }, seated) {
  const entries = bots.map(({ name, description }) =>
    el(
      'li.row',
      {},
      el('div', {}, el('b', {}, name), note(description)),
      seated && button('Seat', { type: 'bot', player: name }, { name: `Seat ${name}` }),
    ),
  );
  showSheet('Computer players', el('ul.entries', {}, entries));
}

/** @param {Table} table */
export function showInvitation({ table }) {
  const field = el('input', { id: 'invitation', readonly: true, value: invitation(table), 'data-key': table });
  showSheet(
    'Invite a friend',
    el('label', {}, 'This link seats them at your table', field),
    button('Copy the link', 'copyInvitation', { look: 'primary' }),
    ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname) &&
      note(
        'This address works only on this computer. For friends elsewhere, open the page by an address that they can reach.',
      ),
    note(`In a terminal, they type: join ${table}`),
  );
}

export function copyInvitation() {
  /** @type {HTMLInputElement} */ (document.getElementById('invitation')).select();
  // `navigator.clipboard` is missing on plain HTTP, which is how friends on one network play.
  if (document.execCommand('copy')) tellDialog('Copied.', 'good');
  else tellDialog('The browser would not copy it. The link is selected: copy it yourself.');
}
