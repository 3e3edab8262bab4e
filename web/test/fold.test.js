// In whole random games, the page's picture must be the Rust one after every message, and what `look` says.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { emptyPicture, fold } from '../page/picture/fold.js';
import { chipsAt, myTurn } from '../page/picture/queries.js';
import { binary, connect, startServer } from './harness.js';

const STEPS = 600;

/** Low cards in pairs, and aces: splits and insurance come often. */
const RICH_CARDS = '8 8 8 8 A 8 8 8 8 2 2 2 A 2 2 2 3 3 3 3 A A 3 3 3 3'.split(' ');

function seeded(seed) {
  return (choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((seed / 2 ** 32) * choices.length)];
  };
}

/** What the page keeps beside the wire's own fields. */
const PAGE_ONLY = [
  'type',
  'id',
  'narration',
  'deadline',
  'result',
  'insuranceNet',
  'sideResults',
  'dealerDrawing',
  'unpaid',
];

const without = (keys, value) =>
  JSON.parse(JSON.stringify(value, (key, kept) => (keys.includes(key) ? undefined : kept)));

/** Less the clocks' readings, the last round's cards while bets are open, and the side bets' edges once they are not. */
function comparable(table) {
  const running = (key, value) => (['seconds', 'bet_clock'].includes(key) ? value !== null : value);
  const shown = without(
    [...PAGE_ONLY, 'seen', ...(table.phase === 'betting' ? ['hands', 'dealer'] : ['offers', 'off_the_top'])],
    table,
  );
  // The protocol gives side bets no order.
  shown.side_bets?.placed.sort((one, other) => one.seat - other.seat || one.name.localeCompare(other.name));
  return JSON.parse(JSON.stringify(shown, running));
}

/** The picture as protocol/examples/fold.rs prints its own. */
function describe({ name, account, balance, table, twentyone, tournament }) {
  const place = table && {
    table: without(PAGE_ONLY, table),
    results: table.seats.flatMap(({ hands }) =>
      hands.map(({ result }) => (result ? [result.outcome, result.net] : null)),
    ),
    side_results: without(
      PAGE_ONLY,
      table.seats.flatMap(({ sideResults }) => sideResults ?? []),
    ),
  };
  return { name, account, balance, place: place ?? twentyone, tournament: without(PAGE_ONLY, tournament) };
}

function assertFoldsAgree(messages) {
  const input = messages.map((message) => `${JSON.stringify(message)}\n`).join('');
  const pictures = execFileSync(binary('examples/fold'), { input, encoding: 'utf8', maxBuffer: Infinity }).split('\n');
  const picture = emptyPicture();
  for (const [index, message] of messages.entries()) {
    fold(picture, message, 0);
    assert.deepEqual({ message, ...describe(picture) }, { message, ...JSON.parse(pictures[index]) });
  }
}

/** Drops a player's connection and resumes on another, as a page that has been reloaded or has kept its picture. */
async function comeBack(t, server, seen, player, reloaded) {
  const { token } = await player.must('me');
  player.drop();
  const returned = await follower(t, server, seen);
  if (reloaded) assertFoldsAgree(player.folded);
  else Object.assign(returned, { picture: player.picture, folded: player.folded });
  await returned.must('resume', { token });
  return returned;
}

async function follower(t, server, seen) {
  const player = await connect(t, server);
  Object.assign(player, { picture: emptyPicture(), folded: [] });
  player.onMessage = (message) => {
    if (message.type === 'table' && message.id) return;
    player.folded.push(message);
    fold(player.picture, message, 0);
    seen.add(message.action ?? message.type);
  };
  return player;
}

function chooseRequest({ table }, pick) {
  if (!table) return [pick(['join', 'join', 'watch']), { table: 'fold' }];
  const turn = myTurn(table);
  if (turn && pick([1, 1, 1, 1, 1, 0])) return [turn.actions.includes('split') ? 'split' : pick(turn.actions)];
  // No event tells the others that the maker has taken a new name while out of their seat.
  const rename = table.you.length ? ['name', { name: `p${pick([1, 2, 3, 4, 5, 6])}` }] : ['ping'];
  const bots = table.seats.filter(({ bot }) => bot);
  return pick([
    ...Array(12).fill(['bet', { amount: pick([5, 7, 10, 25]) }]),
    ...Array(4).fill(['deal']),
    ...(table.side_bets?.offers ?? []).map(({ name }) => ['side_bet', { name, amount: pick([0, 1, 5]) }]),
    pick([['pass'], ['pass'], ['rebuy'], ['tables'], ['unseat', { seat: table.you[0] ?? 1 }]]),
    ['bets', { amounts: table.you.map(() => pick([5, 10])) }],
    pick([['leave'], ['join', { table: 'fold' }], ['bot', { player: 'random' }], ['kick', { name: pick(bots)?.name }]]),
    pick([['resume'], rename, ['join', { table: 'fold' }]]),
  ]);
}

const TABLES = {
  'a practice table rich in pairs': { cards: Array(12).fill(RICH_CARDS).flat(), seed: 1, chips: 100_000 },
  'one deck dealt to its end': { rules: { decks: 1, penetration: 90 }, seed: 3 },
  'no peek, and few chips': { preset: 'european', seed: 2, chips: 30 },
  'side bets and early surrender': { preset: 'es charlie=5 side_pairs=true side_poker=true side_twenty=true', seed: 5 },
  'no betting': { preset: 'classic', seed: 4 },
  // Only a real shoe has commitments, and only a real table is ranked.
  'a ranked table': {},
};

for (const [index, [name, settings]] of Object.entries(TABLES).entries()) {
  test(`the fold agrees with Rust’s and with look: ${name}`, async (t) => {
    const [server, pick, seen] = [await startServer(t, '--no-limits'), seeded(index + 1), new Set()];
    const players = await Promise.all([1, 2, 3, 4].map(() => follower(t, server, seen)));
    await players[0].must('create', { table: 'fold', turn_seconds: 3600, bet_seconds: 3600, ...settings });

    const wanted = [
      'hit',
      'result',
      'shuffle',
      'passed',
      'left',
      'lobby',
      ...(index ? [] : ['split', 'double', 'insure']),
    ];
    const unseen = () => wanted.filter((kind) => !seen.has(kind));

    // The server's own chance steers the run too, so it goes on until the rarer events have come up.
    for (let step = 0; step < (unseen().length ? 10 * STEPS : STEPS); step++) {
      const player = pick(players);
      const [type, fields] = chooseRequest(player.picture, pick);
      if (type === 'resume') {
        players[players.indexOf(player)] = await comeBack(t, server, seen, player, pick([true, false]));
      } else if (type !== 'leave' || players.some((other) => other !== player && other.picture.table?.you.length)) {
        await player.ask(type, fields);
      }
      for (const { ask, picture } of players) {
        const looked = await ask('look');
        if (looked.type === 'error') assert.equal(picture.table, null);
        else assert.deepEqual(comparable(picture.table), comparable(looked));
        // What the others are shown at a seat is what its owner has in the header.
        for (const seat of picture.table?.seats.filter(({ seat }) => looked.you.includes(seat)) ?? []) {
          assert.equal(chipsAt({ ...picture.table, you: [] }, seat), looked.balance);
        }
      }
    }
    assert.deepEqual(unseen(), []);
    for (const { folded } of players) assertFoldsAgree(folded);
  });
}

test('the fold agrees with Rust’s over games of Twenty-One, and every scorecard adds up', async (t) => {
  const [server, pick, seen] = [await startServer(t, '--no-limits'), seeded(21), new Set()];
  let player = await follower(t, server, seen);
  let finished = 0;
  for (let step = 0; step < STEPS; step++) {
    const game = player.picture.twentyone;
    const start = ['twentyone', { seed: step }];
    const moves = game?.rank
      ? Array(8).fill(['again'])
      : Array(20)
          .fill([['hit'], ['stand']])
          .flat();
    const [type, fields] = game
      ? pick([...moves, ['resume'], ['resume'], pick([['leave'], ['cancel'], start])])
      : start;
    if (type === 'resume') player = await comeBack(t, server, seen, player, pick([true, false]));
    else await player.ask(type, fields);

    const { played, round, rank, score } = player.picture.twentyone ?? { played: [], round: 1, score: 100 };
    assert.deepEqual(
      played.map((each) => each.round),
      [1, 2, 3, 4, 5].slice(0, rank ? 5 : round - 1),
    );
    assert.equal(
      played.reduce((left, { cost }) => left - cost, 100),
      score,
    );
    if (rank) finished++;
  }
  assert(finished > 20);
  assertFoldsAgree(player.folded);
});

test('the fold agrees with Rust’s through a tournament of several tables', async (t) => {
  const [server, pick, seen] = [await startServer(t, '--no-limits'), seeded(15), new Set()];
  const players = await Promise.all([1, 2, 3, 4, 5, 6].map(() => follower(t, server, seen)));
  const plan = {
    rounds: 6,
    chips: 100,
    seats: 4,
    eliminate: [3],
    raise: [{ round: 2, min_bet: 10 }],
    seed: 5,
    turn_seconds: 3600,
    bet_seconds: 3600,
  };
  await players[0].must('tournament', { name: 'cup', ...plan });
  await players[1].must('register', { name: 'boss', password: 'correct horse' });
  await server.run('admin', 'boss');
  await players[1].until(({ type }) => type === 'admin');
  for (const player of players.slice(1)) await player.must('join', { table: 'cup' });
  await players[0].must('start');
  for (let step = 0; step < 10 * STEPS && !seen.has('tournament_over'); step++) {
    const player = pick(players);
    await player.must('ping');
    const { table, tournament } = player.picture;
    const turn = table && myTurn(table);
    const [type, fields] = pick([
      ...Array(12).fill(turn ? [pick(turn.actions)] : ['bet', { amount: pick([5, 10, 25]) }]),
      ['join', { table: 'cup' }],
      pick([['resume'], ['resume'], ['leave'], ['watch', { table: pick(tournament?.tables ?? ['cup']) }]]),
    ]);
    if (type === 'resume')
      players[players.indexOf(player)] = await comeBack(t, server, seen, player, pick([true, false]));
    else await player.ask(type, fields);
  }
  const wanted = ['bet_turn', 'stacks', 'last_round', 'eliminated', 'tournament_over'];
  assert.deepEqual(
    wanted.filter((kind) => !seen.has(kind)),
    [],
  );
  for (const { folded } of players) assertFoldsAgree(folded);
});
