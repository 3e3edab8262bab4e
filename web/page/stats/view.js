// Statistics, history and the leaderboards.

import { WHAT_IS_RANKED } from '../rules/words.js';
import { inlineCards } from '../ui/cards.js';
import { button, el } from '../ui/dom.js';
import { amount, counted, ordinal, OUTCOMES, outcomeTone, signed, tone, when } from '../ui/format.js';
import { drawRanking, figures, note, sheet, tab } from '../ui/parts.js';

/** @import { Messages, Picture } from '../../model.js' */
/** @import { Ranking, Request, RoundRecord, TournamentRecord } from '../../wire.js' */
/** @import { Child } from '../ui/dom.js' */

/** @satisfies {Record<string, Request>} */
const TABS = {
  Statistics: { type: 'stats' },
  History: { type: 'history' },
  Leaders: { type: 'leaderboard', by: 'net' },
};

/** @param {keyof typeof TABS} title @param {Child[]} content */
function tabbed(title, ...content) {
  const tabs = Object.entries(TABS).map(([label, request]) => tab(label, request, label === title));
  return sheet(title, el('div.tabs', {}, tabs), ...content);
}

/** @param {Messages['stats']} stats */
export function statsSheet(stats) {
  const { games, best, mean } = stats.twentyone;
  return tabbed(
    'Statistics',
    el('h3', {}, 'Blackjack'),
    figures([
      ['Net', signed(stats.net), tone(stats.net)],
      ['Rounds', amount(stats.rounds)],
      ['Best win', amount(stats.best_win)],
      ['Hands won', amount(stats.wins)],
      ['Hands lost', amount(stats.losses)],
      ['Pushes', amount(stats.pushes)],
      ['Blackjacks', amount(stats.naturals)],
      ['Rebuys', amount(stats.rebuys)],
    ]),
    el('h3', {}, 'Twenty-One'),
    figures([
      ['Games', amount(games)],
      ['Best score', best === null ? '–' : amount(best)],
      ['Mean score', mean === null ? '–' : amount(mean)],
    ]),
    note(
      'These count every table but practice and tournaments. Leaders counts only ranked tables, so its net may differ.',
    ),
    stats.tournaments.played > 0 && drawTournamentRecord(stats.tournaments),
  );
}

/** @param {TournamentRecord} record */
function drawTournamentRecord({ played, won, beaten, results }) {
  const entries = results.map(({ name, time, place, entrants, chips }) =>
    el(
      'li',
      {},
      el('p', {}, el('bdi', {}, name), el('b.end', {}, `${ordinal(place)} of ${amount(entrants)}`)),
      note(`${when(time)} · ${counted(chips, 'chip')}`),
    ),
  );
  return [
    el('h3', {}, 'Tournaments'),
    figures([
      ['Played', amount(played)],
      ['Won', amount(won)],
      ['Accounts beaten', amount(beaten)],
    ]),
    el('ol.entries', {}, entries),
  ];
}

/** @param {Messages['history']} page */
export function historySheet({ rounds, next }) {
  return tabbed(
    'History',
    rounds.length ? el('ol.entries', {}, rounds.map(drawRound)) : note('No rounds yet. Practice is not kept.'),
    next !== null && button('Older rounds', { type: 'history', before: next }),
  );
}

/** @param {RoundRecord} round */
function drawRound({ time, table, dealer, dealer_total: dealerTotal, hands, insurance, net }) {
  const onSide = hands.reduce((rest, hand) => rest - hand.net, net - (insurance ?? 0));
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
        [
          hand.stake > 0 && `stake ${amount(hand.stake)}`,
          hand.tokens && `free bet ${amount(hand.tokens)}`,
          ...hand.actions,
        ]
          .filter(Boolean)
          .join(', '),
      ),
      el('span.end', { 'data-tone': outcomeTone(hand.outcome) }, OUTCOMES[hand.outcome]),
    ),
  );
  return el(
    'li',
    {},
    el('p', {}, el('span.note', {}, `${when(time)} · ${table}`), el('b.end', { 'data-tone': tone(net) }, signed(net))),
    el('p', {}, el('span.label', {}, 'Dealer'), inlineCards(dealer), ` ${dealerTotal}`),
    played,
    insurance !== null && note(`Insurance ${signed(insurance)}`),
    Math.abs(onSide) > 0.05 && note(`Side bets ${signed(onSide)}`),
  );
}

/** @type {Record<Ranking, {label: string, headings: string[], entry: string, about: string}>} */
const BOARDS = {
  net: {
    label: 'Chips won',
    headings: ['Rounds', 'Net'],
    entry: 'your next round at a ranked table. What you won as a guest does not count here',
    about: `Only accounts’ rounds at ranked tables count, so a net here may differ from Statistics. ${WHAT_IS_RANKED}`,
  },
  twentyone: {
    label: 'Twenty-One',
    headings: ['Games', 'Mean'],
    entry: 'your next game',
    about: 'The mean of each account’s last 20 games. Those who have played 20 come first.',
  },
  tournaments: {
    label: 'Tournaments',
    headings: ['Played', 'Beaten'],
    entry: 'you finish a ranked tournament',
    about: 'A point for each account that finished behind you. Guests, bots and practice do not count.',
  },
};

/** @param {Messages['leaderboard']} board @param {Picture} picture */
export function leadersSheet({ by, players, you }, { name: me, account }) {
  const boards = /** @type {Ranking[]} */ (Object.keys(BOARDS));
  const tabs = boards.map((each) => tab(BOARDS[each].label, { type: 'leaderboard', by: each }, each === by));
  const below = you && !players.some(({ name }) => name === you.name) ? [you] : [];
  const rows = [...players, ...below].map(({ rank, name, admin, value, played }) => ({
    rank,
    name,
    admin,
    figures: [amount(played), (by === 'net' ? signed : amount)(value)],
  }));
  return tabbed(
    'Leaders',
    el('div.tabs.boards', {}, tabs),
    rows.length ? drawRanking(BOARDS[by].headings, rows, me) : note('Nobody is ranked yet.'),
    !account && [el('p', {}, 'Guests are not ranked.'), button('Register', 'register')],
    account && !you && el('p', {}, `You will be listed after ${BOARDS[by].entry}.`),
    note(BOARDS[by].about),
  );
}
