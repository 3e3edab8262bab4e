// Tournaments, from the form to the podium.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { entrant, playUntil, winningCards } from './entrants.js';
import * as harness from './harness.js';

const { button, connected, reload, rowsOf, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

const NO_CLOCKS = { turn_seconds: 0, bet_seconds: 0 };

const race = (page) => page.locator('.race :is(dt, dd)').allTextContents();
const inRound = (page, round) => page.locator('.race', { hasText: `Round ${round} of` });
const steps = (page) => page.locator('.steps li').allTextContents();

async function arrive(t, url, name = 'maya') {
  const page = await visit(t, browser, url, harness.PHONE);
  await typeLine(page, `/name ${name}`);
  await shows(page, '#me', name);
  return page;
}

test('one is made on the page and finished with others, through a reload, a drop, a restart and a crash', async (t) => {
  const server = await startServer(t);
  const relay = await harness.startRelay(t, server);
  const page = await arrive(t, relay.url);
  await button(page, 'New tournament').click();
  await page.getByText('Eliminations, rising bets').click();
  await page.getByText('Seats and clocks').click();
  await page.getByText('Practice', { exact: true }).click();
  for (const [name, value] of Object.entries({
    table: 'Friday cup',
    rounds: 4,
    chips: 500,
    eliminate: ' 2, ',
    cards: winningCards(3, 3, 2, 2).join(' '),
    ...NO_CLOCKS,
  })) {
    await page.locator(`#create [name=${name}]`).fill(String(value));
  }
  await shows(page, '#will-rank', 'will not be ranked');
  await button(page, 'Open the tournament').click();
  await shows(page, '.waiting', 'Everyone gets 500 chips, and the most after 4 rounds wins.');
  assert(await button(page, 'Start').isDisabled());

  let ann = await entrant(t, server, { name: 'ann' }, 50);
  const bo = await entrant(t, server, { name: 'bo' }, 10);
  for (const player of [ann, bo]) await player.must('join', { table: 'Friday-cup' });
  await ann.must('say', { text: 'ready' });
  await shows(page, '#chat', 'ann: ready');
  await reload(page);
  await shows(page, '.waiting', '3 entered');
  await button(page, 'Start').click();
  await inRound(page, 1).waitFor();
  await shows(page, '#chat', 'ann: ready');
  await page.getByLabel('Chips to bet').fill('30');
  const playTo = (round) =>
    Promise.all([
      playUntil(page, inRound(page, round)),
      ...[ann, bo].map((player) => player.play(() => player.picture.tournament?.round === round)),
    ]);
  const holder = () => page.locator('.seat:has(.first-base)').getAttribute('aria-label');
  const firstHolder = await holder();
  await playTo(2);
  assert.notEqual(await holder(), firstHolder);
  const second = ['Round 2 of 4', '2 more, lowest out', 'ann leads', '550', 'You are', '2nd'];
  assert.deepEqual(await race(page), second);

  await reload(page);
  assert.deepEqual(await race(page), second);
  await shows(page, '#me', '530 in play');
  await playTo(3);
  await shows(page, '#log', 'bo has the lowest stack, and is out.');

  // Whoever drops keeps their turn.
  relay.cut();
  await ann.until(({ type }) => type === 'away');
  relay.mend();
  await connected(page);
  await Promise.all([playUntil(page, inRound(page, 4)), ann.play(() => ann.picture.tournament.round === 4)]);

  for (const signal of ['SIGTERM', 'SIGKILL']) {
    await harness.restart(server, page, signal);
    assert.deepEqual(await race(page), ['Round 4 of 4', 'Last round', 'ann leads', '650', 'You are', '2nd']);
  }
  ann = await entrant(t, server, ann, 50);
  await button(page, 'Highest bet').click();
  await Promise.all([playUntil(page, page.locator('.podium')), ann.play()]);
  const { places } = ann.heard.find(({ type }) => type === 'tournament_over');
  assert.deepEqual([places[2].name, places[2].note], ['bo', 'out in round 2']);
  const podium = places.map(
    ({ name, chips }, at) =>
      `${name}${['1st', '2nd', '3rd'][at]}${at < 2 ? `${chips.toLocaleString('en')} chips` : 'Out in round 2'}`,
  );
  assert.deepEqual(await steps(page), podium);
  assert.equal(await page.locator('#me').textContent(), 'maya 1,000');

  await reload(page);
  assert.deepEqual(await steps(page), podium);
  await button(page, 'To the lobby').click();
  await button(page, 'Play now').waitFor();
});

test('an early bet is held, leaving asks first, and someone who is out stays to watch', async (t) => {
  const server = await startServer(t);
  const [ann, bo] = [await entrant(t, server, { name: 'ann' }, 50), await entrant(t, server, { name: 'bo' }, 40)];
  const cards = winningCards(3, 3, 2);
  await ann.must('tournament', { name: 'cup', rounds: 3, eliminate: [2], cards, seed: 1, ...NO_CLOCKS });
  await bo.must('join', { table: 'cup' });
  const page = await arrive(t, `${server.url}#table=cup`);
  await shows(page, '#prompt', 'Waiting for ann to start');
  await ann.must('start');

  await shows(page, '#prompt', /Waiting for \w+ to bet/);
  await page.keyboard.type('15\n');
  await shows(page, '#advice', 'held until your turn');
  const others = Promise.all([ann, bo].map((player) => player.play(() => player.picture.tournament?.round === 3)));
  await shows(page, '#prompt', 'Your turn: 20');
  assert.equal(await page.locator('#advice').textContent(), '');
  await shows(page, '[data-mine] .stake', '15');

  await button(page, 'Leave').click();
  await shows(page, '#sheet', 'You will bet the minimum and stand');
  await button(page, 'Keep playing').click();
  await Promise.all([playUntil(page, inRound(page, 3)), others]);
  await shows(page, '#prompt', 'You are out.');
  assert.deepEqual((await race(page)).slice(-2), ['You finished', '3rd']);
  await button(page, 'Standings').click();
  await shows(page, '#sheet tr', 'mayaout');
  await Promise.all([ann.play(), bo.play()]);
  await shows(page, '.podium', 'ann wins cup!You finished 3rd of 3.');
});

test('with several tables, players are moved, and a watcher goes from one to another', async (t) => {
  const server = await startServer(t);
  const others = await Promise.all(['ann', 'bo', 'chen'].map((name, at) => entrant(t, server, { name }, 10 + at)));
  await others[0].must('tournament', { name: 'cup', rounds: 1, seats: 2, cards: winningCards(2), ...NO_CLOCKS });
  for (const player of others.slice(1)) await player.must('join', { table: 'cup' });
  const page = await arrive(t, `${server.url}#table=cup`);
  const watcher = await arrive(t, `${server.url}#watch=cup`, 'wanda');
  await watcher.emulateMedia({ reducedMotion: 'no-preference' });
  await button(watcher, 'Enter it').waitFor();
  await others[0].must('start');

  await shows(watcher, '.title', 'Stage 1 · Watching');
  const here = await watcher.locator('.title h1').textContent();
  const elsewhere = others[0].picture.tournament.tables.find((table) => table !== here);
  await button(watcher, 'Watch').click();
  await button(watcher, `Watch ${elsewhere}`).click();
  await shows(watcher, '.title h1', elsewhere);
  await reload(watcher);
  await shows(watcher, '.title h1', elsewhere);
  // An invitation that is opened late leads to the rail.
  await shows(await visit(t, browser, `${server.url}#table=cup`), '.title', 'Watching');

  await page.getByLabel('Chips to bet').fill('100');
  const played = Promise.all(others.map((player) => player.play()));
  await playUntil(page, page.locator('.title', { hasText: 'Final table' }));
  await shows(page, '#me', '1,000 in play');
  assert.equal(await page.getByLabel('Chips to bet').inputValue(), '5');
  await page.getByLabel('Chips to bet').fill('100');
  await Promise.all([playUntil(page, page.locator('.podium')), played]);
  await shows(page, '.podium', 'You win cup!');
  await shows(watcher, '.podium', 'maya wins cup!');
});

test('a public one is entered from the lobby, and counts in the record and on the leaderboard', async (t) => {
  const server = await startServer(t);
  const ann = await entrant(t, server, { name: 'ann' }, 50);
  await ann.must('register', { name: 'ann', password: 'correct horse' });
  await ann.must('tournament', { name: 'cup', rounds: 1, rules: { decks: 2 }, ...NO_CLOCKS });
  const page = await arrive(t, server.url);
  await typeLine(page, 'register maya correct horse');
  await button(page, 'Register').waitFor({ state: 'detached' });
  await shows(page, '.tables li', 'cup Casino · Not started2 decks1 round · 1,000 chips each');
  await typeLine(page, 'tournaments');
  await button(page.locator('#sheet'), 'Enter cup').click();
  await shows(page, '.title', 'Ranked tournament');
  await ann.must('start');
  const onlooker = await visit(t, browser, server.url);
  await shows(onlooker, '.tables li', 'Under way');
  assert.equal(await button(onlooker, /^Rejoin/).count(), 0);
  // Only a shuffled shoe is ranked, and the page adds a random value to it, so either may win.
  await Promise.all([playUntil(page, page.locator('.podium')), ann.play()]);
  const { places } = ann.heard.find(({ type }) => type === 'tournament_over');
  const { place } = places.find(({ name }) => name === 'maya');

  await button(page, 'Stats').click();
  await shows(page, '#sheet li', `cup${place === 1 ? '1st' : '2nd'} of 2`);
  await button(page.locator('#sheet'), 'Leaders').click();
  await button(page, 'Tournaments').click();
  await shows(page, '#sheet', 'Beaten');
  const { players } = await ann.must('leaderboard', { by: 'tournaments' });
  assert.equal(players[0].name, places[0].name);
  assert.deepEqual(
    await rowsOf(page, '#sheet'),
    players.map(({ rank, name, played, value }) => [rank, name, played, value].map(String)),
  );
});

test('a rematch has the same terms and bots, whoever asks first, and a latecomer watches', async (t) => {
  const server = await startServer(t);
  const maya = await arrive(t, server.url);
  const cards = winningCards(4).join();
  await typeLine(maya, `tournament cup rounds=1 chips=300 decks=2 turn_seconds=0 bet_seconds=0 cards=${cards}`);
  await shows(maya, '.waiting', '1 entered');
  await typeLine(maya, '/bot basic');
  const [ann, bo] = [await arrive(t, maya.url(), 'ann'), await arrive(t, maya.url(), 'bo')];
  await shows(maya, '.waiting', '4 entered');
  const terms = () => maya.locator('.waiting p').allTextContents();
  const before = await terms();
  await button(maya, 'Start').click();
  await maya.getByLabel('Chips to bet').fill('100');
  await Promise.all([maya, ann, bo].map((page) => playUntil(page, page.locator('.podium'))));

  await reload(ann);
  await Promise.all([maya, ann].map((page) => button(page, 'Rematch').click()));
  for (const page of [maya, ann]) {
    await shows(page, '.waiting', '3 entered');
    assert.equal(await page.locator('#log [data-kind=error]').count(), 0);
  }
  await shows(maya, '.entrants', 'basic-bot');
  assert.deepEqual(await terms(), before);
  assert.deepEqual((await (await harness.connect(t, server)).must('tournaments')).tournaments, []);

  await button((await button(ann, 'Start').isVisible()) ? ann : maya, 'Start').click();
  await inRound(maya, 1).waitFor();
  await button(bo, 'Rematch').click();
  await shows(bo, '.title', 'Watching');
});

test('someone who has missed two clocks is offered the way back', async (t) => {
  const server = await startServer(t);
  const ann = await entrant(t, server, { name: 'ann' }, 50);
  await ann.must('tournament', { name: 'cup', rounds: 100, seed: 1, turn_seconds: 0.5, bet_seconds: 0.5 });
  const page = await arrive(t, `${server.url}#table=cup`);
  await ann.must('start');
  await button(page, 'I’m back').click();
  await ann.until(({ type, name, out }) => type === 'sitting_out' && name === 'maya' && !out);
});

test('someone who has left gets the podium in the lobby', async (t) => {
  const server = await startServer(t);
  const ann = await entrant(t, server, { name: 'ann' }, 50);
  await ann.must('tournament', { name: 'cup', rounds: 2, cards: winningCards(2, 2), ...NO_CLOCKS });
  const page = await arrive(t, `${server.url}#table=${ann.picture.tournament.name}`);
  await ann.must('start');
  await inRound(page, 1).waitFor();
  await button(page, 'Leave').click();
  await button(page, 'Leave anyway').click();
  await button(page, 'Play now').waitFor();
  await ann.play();
  await shows(page, '.podium', 'You finished 2nd of 2.');
  await button(page, 'Rematch').click();
  await shows(page, '.waiting', '1 entered');
});

test('a private one can be rejoined, and someone who is offline at its end gets the podium and a rematch', async (t) => {
  const server = await startServer(t, '--config', harness.configFile(t, 'return_seconds = 0.2'));
  const relay = await harness.startRelay(t, server);
  const ann = await entrant(t, server, { name: 'ann' }, 50);
  await ann.must('tournament', { name: 'cup', private: true, rounds: 2, cards: winningCards(2, 2), ...NO_CLOCKS });
  const { name } = ann.picture.tournament;
  const page = await arrive(t, `${relay.url}#table=${name}`);
  await ann.must('start');
  await inRound(page, 1).waitFor();
  await button(page, 'Leave').click();
  await button(page, 'Leave anyway').click();
  await button(page, `Rejoin ${name}`).click();
  await shows(page, '[data-mine]', 'maya');

  relay.cut();
  await ann.play();
  // An ordinary table that has taken the name is no rematch.
  await ann.ask('create', { table: name });
  relay.mend();
  await shows(page, '.podium', 'You finished 2nd of 2.');
  await connected(page);
  assert.equal(await page.locator('#log [data-kind=error]').count(), 0);
  await button(page, 'Rematch').click();
  await shows(page, '.waiting', '1 entered');
});
