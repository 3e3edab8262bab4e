// Sheets about the table: who is there, its rules, and computer players.

import { RULES, SETTINGS } from '../options.js';
import { roomName } from '../picture/queries.js';
import { isMoot, spell, WHAT_IS_RANKED } from '../rules/words.js';
import { describeFormat } from '../tournament/view.js';
import { breakable, button, el } from '../ui/dom.js';
import { amount, listed } from '../ui/format.js';
import { note, sheet } from '../ui/parts.js';

/** @import { Messages, Picture, Table } from '../../model.js' */
/** @import { Person } from '../../wire.js' */
/** @import { Values } from '../rules/words.js' */

/** @param {Messages['who']} who @param {Picture} picture */
export function peopleSheet(who, picture) {
  const { table } = picture;
  const title = table ? `Table ${table.table}` : `Tournament ${roomName(picture)}`;
  return sheet(title, drawPeople(who, picture), drawRules(picture), table && drawFairness(table));
}

/** @param {Messages['who']} who @param {Picture} picture */
function drawPeople({ people, watchers, removed }, { name: me, table, tournament }) {
  /** @param {Person} person */
  const plays = ({ name, seats }) => seats.length > 0 || Boolean(tournament?.players.includes(name));
  const maker = people.find((person) => person.maker && plays(person));
  /** @param {Person} person */
  const removable = ({ bot, seats }) =>
    tournament
      ? tournament.maker === me && !seats.length
      : Boolean(table?.you.length) && (maker ? maker.name === me : bot);
  /** @param {Person} person */
  const draw = (person) => drawPerson(person, person.name === me && !person.bot, removable(person));
  const watching = people.filter((person) => !plays(person));
  return [
    el('h3', {}, 'Players'),
    el('ul.entries', { 'data-key': 'players' }, people.filter(plays).map(draw)),
    !tournament && table && drawSeating(table),
    watchers > 0 && el('h3', { 'data-key': 'watching' }, `Watching: ${amount(watchers)}`),
    watchers > 0 && el('ul.entries', { 'data-key': 'watchers' }, watching.map(draw)),
    removed.length > 0 && el('h3', { 'data-key': 'removed' }, 'Removed'),
    removed.length > 0 && el('ul.entries', { 'data-key': 'outside' }, removed.map(drawRemoved)),
  ];
}

/** @param {string} name */
const drawRemoved = (name) =>
  el(
    'li.row',
    { 'data-key': name },
    el('bdi', {}, breakable(name)),
    button('Let back', { type: 'unkick', name }, { name: `Let back ${name}` }),
  );

/** @param {Table} table */
function drawSeating({ table, you, seats, settings }) {
  const full = seats.filter(({ bot }) => !bot).length >= settings.seats;
  return el(
    'div.row.wrapping',
    {},
    button(you.length ? 'Take another seat' : 'Take a seat', { type: 'join', table }, { disabled: full }),
    you.length > 1 && you.map((seat) => button(`Give up seat ${seat}`, { type: 'unseat', seat })),
  );
}

/** @param {Person} person @param {boolean} isMe @param {boolean} removable */
function drawPerson({ name, seats, bot, away, sitting_out: out, maker, muted }, isMe, removable) {
  const facts = [
    seats.length > 0 && `${seats.length > 1 ? 'seats' : 'seat'} ${listed(seats.map(String))}`,
    isMe && 'you',
    bot && 'bot',
    maker && 'maker',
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
    el('div', {}, el('bdi', {}, breakable(name)), note(facts.filter(Boolean).join(' · '))),
    !isMe && !bot && mute,
    !isMe && removable && button('Remove', bot ? { type: 'kick', name } : ['remove', name], { name: `Remove ${name}` }),
  );
}

/** @param {Picture} picture */
function drawRules({ table, tournament }) {
  const { rules, settings } = table ?? tournament ?? {};
  /** @type {Values} */
  const values = { ...rules, ...settings };
  const terms = [...RULES, ...SETTINGS]
    .filter((option) => !isMoot(option, values))
    .map((option) =>
      el('div', { title: option.help }, el('dt', {}, option.label), el('dd', {}, spell(option, values[option.key]))),
    );
  const ranking = table?.ranked
    ? 'This table is ranked: its rounds count toward Leaders.'
    : `This table is not ranked. ${WHAT_IS_RANKED}`;
  return [el('h3', {}, 'Rules'), note(tournament ? describeFormat(tournament) : ranking), el('dl.terms', {}, terms)];
}

/** @param {Table} table */
function drawFairness(table) {
  return [
    el('h3', {}, 'Checking the shoe'),
    note(
      table.next_shoe
        ? 'While you are seated, this page adds a random value to each shuffle. Save what it has received, and blackjack-lab verify checks every revealed shoe against the cards dealt.'
        : 'The cards here were chosen for practice, so there is nothing to check.',
    ),
    table.next_shoe && button('Save the log', 'saveLog'),
  ];
}

/** @param {Messages['bots']} reply @param {Picture} picture */
export function botsSheet({ bots }, { table, tournament }) {
  const verb = tournament ? tournament.state === 'entering' && 'Enter' : Boolean(table?.you.length) && 'Seat';
  const entries = bots.map(({ name, description }) =>
    el(
      'li.row',
      {},
      el('div', {}, el('b', {}, name), note(description)),
      verb && button(verb, { type: 'bot', player: name }, { name: `${verb} ${name}` }),
    ),
  );
  return sheet('Computer players', el('ul.entries', {}, entries));
}
