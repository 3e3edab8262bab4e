// Sheets about the table: who is there, its rules, and computer players.

import { clubButton } from '../club/view.js';
import { RULES, SETTINGS } from '../options.js';
import { personButton } from '../order/view.js';
import { isFull, isHouseBot, isPlayingTournament, roomName } from '../picture/queries.js';
import { isMoot, spell, WHAT_IS_RANKED } from '../rules/words.js';
import { describeFormat } from '../tournament/view.js';
import { breakable, button, el } from '../ui/dom.js';
import { amount, listed } from '../ui/format.js';
import { drawName, note, sheet } from '../ui/parts.js';

/** @import { Messages, Picture, Table } from '../../model.js' */
/** @import { Person } from '../../wire.js' */
/** @import { Values } from '../rules/words.js' */

/** @param {Messages['who']} who @param {Picture} picture */
export function peopleSheet(who, picture) {
  const { table } = picture;
  const title = table ? `Table ${table.table}` : `Tournament ${roomName(picture)}`;
  return sheet(title, drawEvening(picture), drawPeople(who, picture), drawRules(picture), table && drawFairness(table));
}

/** @param {Picture} picture */
function drawEvening(picture) {
  const { table, tournament } = picture;
  const club = (tournament ?? table)?.club;
  const ways = [
    !tournament && Boolean(table?.you.length) && button('Tournament for everyone', 'takeEveryone'),
    club && clubButton('Open the club', club),
    isPlayingTournament(picture) && button('Withdraw', { type: 'withdraw' }),
  ];
  return ways.some(Boolean) && el('div.row.wrapping', { 'data-key': 'evening' }, ways);
}

/** @param {Messages['who']} who @param {Picture} picture */
function drawPeople({ people, watchers, removed }, picture) {
  const { name: me, table, tournament } = picture;
  /** @param {Person} person */
  const plays = ({ name, seats }) => seats.length > 0 || Boolean(tournament?.players.includes(name));
  const maker = people.find((person) => person.maker && plays(person));
  /** @param {Person} person */
  const removable = (person) =>
    tournament
      ? tournament.maker === me && !person.seats.length
      : Boolean(table?.you.length) && (maker ? maker.name === me : isHouseBot(person));
  /** @param {Person} person */
  const draw = (person) => drawPerson(person, removable(person), picture);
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

/** @param {Table} view */
function drawSeating(view) {
  const [{ table, you }, full] = [view, isFull(view)];
  return el(
    'div.row.wrapping',
    {},
    button(you.length ? 'Take another seat' : 'Take a seat', { type: 'join', table }, { disabled: full }),
    you.length > 1 && you.map((seat) => button(`Give up seat ${seat}`, { type: 'unseat', seat })),
  );
}

/** @param {Person} person @param {boolean} removable @param {Picture} picture */
function drawPerson(person, removable, picture) {
  const { name, admin, seats, bot, away, sitting_out: out, maker, muted } = person;
  const [isMe, isOurs] = [name === picture.name, isHouseBot(person)];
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
    'li.row.person',
    { 'data-key': name },
    el('div', {}, drawName(name, admin), note(facts.filter(Boolean).join(' · '))),
    !isMe && !isOurs && [mute, personButton(name, picture)],
    !isMe &&
      !admin &&
      removable &&
      button('Remove', isOurs ? { type: 'kick', name } : ['remove', name], { name: `Remove ${name}` }),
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
