// Sheets about the table: who is there, its rules, and computer players.

import { button, el } from './dom.js';
import { amount, listed } from './format.js';
import { RULES, SETTINGS } from './options.js';
import { isMoot, spell, WHAT_IS_RANKED } from './rules.js';
import { isSheetShown, note, showSheet, updateSheet } from './sheet.js';

/** @import { Messages, Reply, Table } from '../model.js' */
/** @import { Person, Who } from '../wire.js' */
/** @import { Cause } from './link.js' */
/** @import { Session } from './session.js' */

const CHANGES = ['seated', 'left', 'away', 'sitting_out', 'table'];

/** The Table sheet, which stays true while it is open. */
export class Company {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  show() {
    void this.#session.ask({ type: 'who' });
  }

  async refresh() {
    const { table } = this.#session.picture;
    if (table && isSheetShown(title(table))) await this.#session.ask({ type: 'who' }, { quiet: true });
  }

  /** @param {Reply} message @param {Cause | null} cause */
  follow(message, cause) {
    const { table, name } = this.#session.picture;
    if (table && message.type === 'who') {
      (cause?.quiet ? updateSheet : showSheet)(title(table), drawPeople(table, message, name), drawTerms(table));
    } else if (CHANGES.includes(message.type) || (message.type === 'ok' && !cause?.quiet)) {
      void this.refresh();
    }
  }
}

/** @param {Table} table */
const title = (table) => `Table ${table.table}`;

/** @param {Table} table @param {Who} who @param {string | null} me */
function drawPeople(table, { people, watchers }, me) {
  const seated = people.filter(({ seats }) => seats.length);
  const maker = seated.find((person) => person.maker);
  /** @param {Person} person */
  const removable = ({ bot }) => table.you.length > 0 && (maker ? maker.name === me : bot);
  /** @param {Person} person */
  const draw = (person) => drawPerson(person, person.name === me && !person.bot, removable(person));
  const watching = people.filter(({ seats }) => !seats.length);
  const full = table.seats.filter(({ bot }) => !bot).length >= table.settings.seats;
  const spare = table.you.length > 1 ? table.you : [];
  return [
    el('h3', {}, 'Players'),
    el('ul.entries', { 'data-key': 'players' }, seated.map(draw)),
    el(
      'div.row.wrapping',
      {},
      button(
        table.you.length ? 'Take another seat' : 'Take a seat',
        { type: 'join', table: table.table },
        { disabled: full },
      ),
      spare.map((seat) => button(`Give up seat ${seat}`, { type: 'unseat', seat })),
    ),
    watchers > 0 && el('h3', { 'data-key': 'watching' }, `Watching: ${amount(watchers)}`),
    watchers > 0 && el('ul.entries', { 'data-key': 'watchers' }, watching.map(draw)),
  ];
}

/** @param {Person} person @param {boolean} isMe @param {boolean} removable */
function drawPerson({ name, seats, bot, away, sitting_out: out, maker, muted }, isMe, removable) {
  const facts = [
    seats.length > 0 && `${seats.length > 1 ? 'seats' : 'seat'} ${listed(seats.map(String))}`,
    isMe && 'you',
    bot && 'bot',
    maker && 'made the table',
    away && 'away',
    out && 'sitting out',
    muted && 'muted',
  ];
  const label = muted ? 'Unmute' : 'Mute';
  const mute = button(label, { type: muted ? 'unmute' : 'mute', name }, { name: `${label} ${name}` });
  // It is one switch, so it keeps the focus when it flips.
  mute.dataset.key = 'mute';
  return el(
    'li.row',
    { 'data-key': name },
    el('div', {}, el('bdi', {}, name), note(facts.filter(Boolean).join(' · '))),
    !isMe && !bot && mute,
    !isMe && removable && button('Remove', { type: 'kick', name }, { name: `Remove ${name}` }),
  );
}

/** @param {Table} table */
function drawTerms(table) {
  /** @type {import('./rules.js').Values} */
  const values = { ...table.rules, ...table.settings };
  const terms = [...RULES, ...SETTINGS]
    .filter((option) => !isMoot(option, values))
    .map((option) =>
      el('div', { title: option.help }, el('dt', {}, option.label), el('dd', {}, spell(option, values[option.key]))),
    );
  return [
    el('h3', {}, 'Rules'),
    note(
      table.ranked
        ? 'This table is ranked: its rounds count toward Leaders.'
        : `This table is not ranked. ${WHAT_IS_RANKED}`,
    ),
    el('dl.terms', {}, terms),
    el('h3', {}, 'Checking the shoe'),
    note(
      table.next_shoe
        ? 'While you are seated, this page adds a random value to each shuffle. Save what it has received, and blackjack-lab verify checks every revealed shoe against the cards dealt.'
        : 'The cards here were chosen for practice, so there is nothing to check.',
    ),
    table.next_shoe && button('Save the log', 'saveLog'),
  ];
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
