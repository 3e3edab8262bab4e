// A tournament around its tables: the waiting room, the state of the race, and the other tables.

import { describeGame } from '../rules/words.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, duration, isGuestName, listed, ordinal, secondsTo } from '../ui/format.js';
import { adminMark, note, sheet } from '../ui/parts.js';

/** @import { Picture, Tournament } from '../../model.js' */
/** @import { Child } from '../ui/dom.js' */

/** @param {Tournament} tournament */
export const stageName = ({ is_final: final, stage }) =>
  final ? (stage > 1 ? 'Final table' : 'Tournament') : `Stage ${stage}`;

/** @param {Tournament} tournament */
const whoGoesOn = ({ advance }) => (advance === 1 ? 'the best one goes on' : `the best ${advance} go on`);

/** How it is won, in sentences. @param {Tournament} tournament */
export function describeFormat(tournament) {
  const { chips, rounds, settings, eliminate, entrants, raise, late_entry: late } = tournament;
  const cuts = `${eliminate.length > 1 ? 'rounds' : 'round'} ${listed(eliminate.map(String))}`;
  const sentences = [
    `Everyone gets ${counted(chips, 'chip')}, and the most after ${counted(rounds, 'round')} wins.`,
    `Bets are ${amount(settings.min_bet)} to ${amount(settings.max_bet)}, made in turn.`,
    eliminate.length > 0 && `The lowest stack is out after ${cuts}.`,
    raise.length > 0 &&
      `The lowest bet rises to ${listed(raise.map((to) => `${amount(to.min_bet)} in round ${to.round}`))}.`,
    late > 0 && `People can enter until round ${late} ends.`,
    entrants > settings.seats && `There are several tables, and from each ${whoGoesOn(tournament)}.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** @param {Tournament} tournament @param {string | null} me */
export function drawWaitingRoom(tournament, me) {
  const { name, practice, rules, players, admins, entrants, maker, deadline } = tournament;
  const { label, changes } = describeGame(rules);
  const seconds = secondsTo(deadline);
  const plates = players.map((player) =>
    el(
      'li',
      { 'data-key': player, 'data-mine': player === me },
      el('div.plate', {}, el('bdi', {}, player), adminMark(admins?.includes(player)), player === maker && ' ★'),
    ),
  );
  const unnamed = entrants - players.length;
  return [
    el(
      'div.heading',
      {},
      el('div.title', {}, el('h1', {}, name), el('small', {}, `${practice ? 'Practice' : 'Ranked'} tournament`)),
      button('Invite', 'invite'),
      tournament.entered && seconds === null && button('Bots', { type: 'bots' }, { key: 'B' }),
      button('People', { type: 'who' }, { key: 'I' }),
      button('Chat', 'chat'),
      button('Leave', 'leave'),
    ),
    el(
      'div.felt.waiting',
      {},
      el('h2', {}, seconds === null ? 'Waiting room' : `Starts in ${duration(seconds)}`),
      el('p.terms', {}, describeFormat(tournament)),
      el('p.game', {}, changes ? `${label}. ${changes}.` : `${label} rules`),
      el('h3', {}, `${amount(entrants)} entered`),
      el('ul.entrants', {}, plates, unnamed > 0 && el('li', {}, `and ${amount(unnamed)} more`)),
      tournament.entered && isGuestName(me ?? '') && button('Set your name', 'rename'),
    ),
  ];
}

/**
 * What a bet depends on, always in view.
 * @param {Tournament} tournament @param {string | null} me @param {boolean} overtaken by results that it does not count yet
 */
export function drawRace(tournament, me, overtaken) {
  const { round, rounds, rounds_left: left, playoff, eliminate, leader, place, out, state } = tournament;
  const [youLead, leads, youAre] = overtaken ? ['You led', ' led', 'You were'] : ['You lead', ' leads', 'You are'];
  const playing = state === 'playing';
  const cut = playing && !playoff && eliminate.includes(round);
  const rise = tournament.raise.find((each) => each.round === round + 1);
  const warning = cut ? ', lowest out' : rise ? ', bets rise' : '';
  const toCome = left ? `${left} more${warning}` : 'Last round';
  /** @param {string} kind @param {Child} term @param {string} value */
  const fact = (kind, term, value) => el(`div.${kind}`, {}, el('dt', {}, term), el('dd', {}, value));
  return el(
    'dl.race',
    { 'data-urgent': playing && (cut || !left) },
    fact(
      'round',
      playoff ? `Round ${round}` : `Round ${round} of ${rounds}`,
      playing ? (playoff ? 'Playoff' : toCome) : 'Finished',
    ),
    leader
      ? fact(
          'leader',
          leader.name === me
            ? youLead
            : [el('bdi', {}, leader.name), adminMark(tournament.admins?.includes(leader.name)), leads],
          amount(leader.chips),
        )
      : fact('leader', 'The lead', 'Tied'),
    place ? fact('place', out ? 'You finished' : youAre, ordinal(place)) : null,
  );
}

/** @param {Tournament} tournament @param {string | null} me */
export const pauseButton = ({ maker, paused }, me) => maker === me && !paused && button('Pause', { type: 'pause' });

/** @param {Tournament} tournament @param {string | null} me */
export const drawPause = ({ maker }, me) =>
  el(
    'div.paused',
    {},
    el('p', { role: 'status' }, el('b', {}, 'Paused. '), 'No clock runs, and nothing more is dealt.'),
    maker === me && button('Resume', { type: 'unpause' }, { look: 'primary' }),
  );

/** @param {Picture} picture */
export function otherTablesSheet({ tournament, table }) {
  if (!tournament) return;
  const others = tournament.tables.map((name) =>
    button(name, { type: 'watch', table: name }, { name: `Watch ${name}`, disabled: name === table?.table }),
  );
  return sheet(
    'Watch a table',
    el('div.row.wrapping', {}, others),
    note(`From each table ${whoGoesOn(tournament)}. Players are moved when every table has finished.`),
  );
}
