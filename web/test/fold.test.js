// After any events, the page's picture must be what the server says to `look`.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { narrate } from '../page/narrate.js';
import { emptyPicture, fold, myTurn } from '../page/picture.js';
import { connect, startServer } from './harness.js';

const STEPS = 1200;

/** Low cards in pairs, and aces: splits and insurance come often. */
const RICH_CARDS = '8 8 8 8 A 8 8 8 8 2 2 2 A 2 2 2 3 3 3 3 A A 3 3 3 3'.split(' ');

function seeded(seed) {
  return (choices) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((seed / 2 ** 32) * choices.length)];
  };
}

/** Less what only the picture holds: clocks' deadlines, results, and the last round's cards while bets are open. */
function comparable(table) {
  const local = [
    'type',
    'id',
    'deadline',
    'result',
    'insuranceNet',
    ...(table.phase === 'betting' ? ['hands', 'dealer'] : []),
  ];
  const clocks = ['seconds', 'bet_clock'];
  const kept = (key, value) => (local.includes(key) ? undefined : clocks.includes(key) ? value !== null : value);
  return JSON.parse(JSON.stringify(table, kept));
}

async function follower(t, server, seen) {
  const player = await connect(t, server);
  player.picture = emptyPicture();
  player.onMessage = (message) => {
    if (message.type === 'table' && message.id) return;
    fold(player.picture, message, 0);
    seen.add(message.action ?? message.type);
    assert.doesNotMatch(narrate(message, player.picture) ?? '', /undefined|null|NaN/);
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
    ['pass'],
    pick([['leave'], ['join', { table: 'fold' }], ['bot', { player: 'random' }], ['kick', { name: pick(bots)?.name }]]),
    pick([['resume'], rename, ['join', { table: 'fold' }]]),
  ]);
}

const TABLES = {
  'a practice table rich in pairs': { cards: Array(12).fill(RICH_CARDS).flat(), seed: 1, chips: 100_000 },
  'one deck dealt to its end': { rules: { decks: 1, penetration: 90 } },
  'no peek': { preset: 'european', seed: 2 },
  'no betting': { preset: 'classic' },
};

for (const [index, [name, settings]] of Object.entries(TABLES).entries()) {
  test(`the fold agrees with look: ${name}`, async (t) => {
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
        const { token } = await player.must('me');
        player.drop();
        const returned = (players[players.indexOf(player)] = await follower(t, server, seen));
        await returned.must('resume', { token });
      } else if (type !== 'leave' || players.some((other) => other !== player && other.picture.table?.you.length)) {
        await player.ask(type, fields);
      }
      for (const { ask, picture } of players) {
        const looked = await ask('look');
        if (looked.type === 'error') assert.equal(picture.table, null);
        else assert.deepEqual(comparable(picture.table), comparable(looked));
      }
    }
    assert.deepEqual(unseen(), []);
  });
}
