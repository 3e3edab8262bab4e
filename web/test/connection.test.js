// Losing the connection or the server, and coming back.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launchFirefox } from './firefox.js';
import {
  button,
  cardsIn,
  configFile,
  connect,
  connected,
  freezeClock,
  launchBrowser,
  nameOf,
  openTable,
  pressAgain,
  reload,
  restart,
  shows,
  startRelay,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

const stateOf = (page) => page.locator('body').getAttribute('data-connection');

/** A page behind a relay, with 11 against a 7 and its clock stopped. */
async function atEleven(t) {
  const relay = await startRelay(t, await startServer(t));
  const page = await visit(t, browser, relay.url);
  await freezeClock(page);
  await typeLine(page, 'create ours cards=6h,7s,5c,Kd,Ts');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Your turn: 11');
  return { relay, page };
}

test('a move into a silent socket is noticed within 3 seconds, and can be made again', async (t) => {
  const { relay, page } = await atEleven(t);
  relay.silence();
  await button(page, 'Double').click();
  await page.clock.runFor(2500);
  assert.equal(await stateOf(page), 'reconnecting');
  assert.equal(await page.locator('#controls button:enabled').count(), 0);

  await page.clock.runFor(500);
  await shows(page, '#toast', 'Double did not reach the table. It is still your turn.');
  await button(page, 'Double').click();
  await shows(page, '#prompt', 'You won 10.');
});

test('a silent socket is noticed by a player who is only waiting', async (t) => {
  const { relay, page } = await atEleven(t);
  relay.silence();
  await page.clock.runFor(10_000);
  assert.equal(await stateOf(page), 'reconnecting');
});

test('the page reconnects at once when it is shown again or the network returns', async (t) => {
  const { relay, page } = await atEleven(t);
  for (const wake of [
    () => document.dispatchEvent(new Event('visibilitychange')),
    () => dispatchEvent(new Event('online')),
  ]) {
    relay.cut();
    await shows(page, '#connection', 'Reconnecting');
    relay.mend();
    // No timer runs, so only the event can do it.
    await page.evaluate(wake);
    await connected(page);
  }
  assert.deepEqual(await cardsIn(page, '[data-mine]'), [['6 of hearts', '5 of clubs']]);
});

test('with no connection, every button and form says so', async (t) => {
  const relay = await startRelay(t, await startServer(t));
  const page = await visit(t, browser, relay.url);
  relay.cut();
  await shows(page, '#connection', 'Reconnecting');
  await button(page, 'Play now').click();
  await shows(page, '#toast', 'no connection');
  await button(page, 'New table').click();
  await button(page, 'Open the table').click();
  await shows(page, '#create [role=alert]', 'no connection');
  await button(page, 'Close').click();
  await button(page, 'Register').click();
  await page.keyboard.type('maya');
  await page.locator('#register-form [name=password]').fill('correct horse');
  await page.keyboard.press('Enter');
  await shows(page, '#account [role=alert]', 'no connection');

  relay.mend();
  await connected(page);
  await pressAgain(page, 'Enter');
  await shows(page, '#toast', 'You are registered');
  relay.cut();
  await shows(page, '#connection', 'Reconnecting');
  await page.locator('#me').click();
  await button(page, 'Log out').click();
  await shows(page, '#account [role=alert]', 'no connection');
});

test('a reload during betting keeps the place in the round, the amount and the chat', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T 9 7 T 9 K');
  const page = await visit(t, browser, `${server.url}#table=ours`);
  await ann.must('say', { text: 'bet big' });
  await ann.must('bet', { amount: 10 });
  await shows(page, '#chat', 'bet big');
  await button(page, 'Add 25').click();

  await reload(page);
  await shows(page, '#chat', 'ann: bet big');
  assert.equal(await page.getByLabel('Chips to bet').inputValue(), '25');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Waiting for ann');
  assert.equal((await cardsIn(page, '[data-mine]')).flat().length, 2);
});

test('someone who comes back is told how the round that they missed ended, and what was said', async (t) => {
  const server = await startServer(t);
  const [ann, relay] = [await connect(t, server, 'ann'), await startRelay(t, server)];
  // The only turn is ann's, since the page is dealt a blackjack.
  await openTable(ann, 'ours', 'T A 9 T K 8');
  const page = await visit(t, browser, `${relay.url}#table=ours`);
  await ann.must('bet', { amount: 10 });
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Waiting for ann');
  await ann.must('say', { text: 'before' });
  await shows(page, '#chat', 'before');
  relay.cut();
  await ann.until(({ type }) => type === 'away');
  await ann.must('say', { text: 'during' });
  await ann.must('stand');
  relay.mend();
  await shows(page, '#news', '7.5');
  await connected(page);
  assert.deepEqual(await page.locator('#chat p').allTextContents(), ['ann: before', 'ann: during']);
  // It is about the last round, so it goes with the next.
  await button(page, 'Bet').click();
  await page.locator('#news').waitFor({ state: 'hidden' });
});

test('a restart returns a guest to their hand unasked, and a crash says that the round is void', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  const name = await nameOf(page);
  await typeLine(page, 'create ours seed=1 cards=Th,7s,9c,Kd,T,7,9,K');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Your turn: 19');
  await restart(server, page, 'SIGTERM');
  assert.equal(await nameOf(page), name);
  assert.deepEqual(await cardsIn(page, '[data-mine]'), [['10 of hearts', '9 of clubs']]);

  await restart(server, page, 'SIGKILL');
  await shows(page, '#news', 'is void');
  assert.equal(await nameOf(page), name);
});

test('someone who is seated again after a long drop is told so', async (t) => {
  const server = await startServer(t, '--config', configFile(t, 'return_seconds = 0.2'));
  const [ann, relay] = [await connect(t, server, 'ann'), await startRelay(t, server)];
  await ann.must('create', { table: 'ours' });
  const page = await visit(t, browser, `${relay.url}#table=ours`);
  relay.cut();
  await ann.until(({ type }) => type === 'left');
  relay.mend();
  await shows(page, '#news', /away for too long.*You are now seated at ours again/);
  await shows(page, '#prompt', 'Bet 5 to 500');
});

test('Firefox comes back from a drop, a reload, a long stop and emptied storage', async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  await openTable(await connect(t, server, 'ann'), 'ours', 'T 9 7 T 9 K');
  const { page, see, name, connection } = await (await launchFirefox(t))(`${relay.url}#table=ours`);
  const me = await name();
  const isBack = async () => {
    await connection('open');
    await see('Bet 5 to 500');
    assert.equal(await name(), me);
  };
  relay.cut();
  await connection('reconnecting');
  relay.mend();
  await isBack();
  await page.reload();
  await isBack();

  // Each WebSocket that fails makes Firefox wait longer before the next.
  await page.evaluate(() => {
    window.tried = { sockets: 0, polls: 0 };
    window.WebSocket = new Proxy(WebSocket, { construct: (Real, args) => ++window.tried.sockets && new Real(...args) });
    window.fetch = new Proxy(fetch, { apply: (real, _, args) => ++window.tried.polls && real(...args) });
  });
  await server.stop('SIGTERM');
  await page.waitForFunction(() => window.tried.polls >= 3);
  await server.start(server.port, server.webPort);
  await isBack();
  assert.equal(await page.evaluate(() => window.tried.sockets), 2);

  await page.evaluate(() => [localStorage, sessionStorage].forEach((each) => each.clear()));
  await page.reload();
  await isBack();
});
