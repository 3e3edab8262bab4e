// The page beside other people: chat, the Table sheet, bots, renames and sitting out.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  cardsIn,
  connect,
  launchBrowser,
  openTab,
  openTable,
  PHONE,
  reload,
  settled,
  shows,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

test('TCP and the browser share a table, and chat is only ever text', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await ann.must('create', { table: 'Łódź', cards: ['Th', '9s', '7c', '9h', '7d', 'Kc'] });
  const page = await visit(t, browser, `${server.url}#table=${encodeURIComponent('łódź')}`);
  await ann.must('bet', { amount: 10 });
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Waiting for ann');
  await ann.must('stand');
  await shows(page, '#prompt .clock', /^\d+s$/);
  await button(page, 'Stand').click();
  await ann.until(({ type }) => type === 'round_over');
  assert.deepEqual(
    ann.heard.filter(({ type }) => type === 'result').map(({ net }) => net),
    [10, -5],
  );
  await shows(page, '#prompt', 'You lost 5.');

  const markup = '<img src=x onerror=alert(1)><b>hi</b> &amp; ';
  await ann.must('say', { text: `${markup}\u001b[31m\u202ered` });
  await shows(page, '#chat', 'red');
  assert.equal(await page.locator('#chat p').textContent(), `ann: ${markup}[31mred`);
  assert.equal(await page.locator('#chat img, #chat bdi :not(button)').count(), 0);
  await typeLine(page, 'hit me <3');
  await ann.until(({ text }) => text === 'hit me <3');
});

test('the lobby lists a table to watch, and bots come and go', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await ann.must('create', { table: 'open', preset: 'classic' });
  const page = await visit(t, browser, server.url);
  await shows(page, '.tables li', /House\sedge\s[\d.]+%/);
  await button(page, 'Watch open').click();
  await shows(page, '.title', 'Watching');
  await reload(page);
  await shows(page, '.title', 'Watching');
  await button(page, 'Sit in seat 5').click();
  await page.locator('[data-mine][aria-label^="Seat 5"]').waitFor();
  await button(page, 'Deal').click();
  await ann.until(({ type, seat }) => type === 'bet' && seat === 5);
  await settled(page);
  await button(page, 'Sit out').click();
  await ann.until(({ type }) => type === 'passed');

  await button(page, 'Leave').click();
  await button(page, 'Play now').click();
  await button(page, 'Bots').click();
  await button(page, 'Seat counter').click();
  await button(page, 'Close').click();
  await shows(page, '.plate', /counter.*bot/);
  await button(page, 'Table').click();
  await button(page, /^Remove counter/).click();
  await page.locator('.plate', { hasText: 'counter' }).waitFor({ state: 'detached' });
});

test('the Table sheet stays true, and watchers can be muted and removed', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create ours');
  await button(page, 'Table').click();
  await shows(page, '#sheet', 'you · maker');
  const [ann, bo] = [await connect(t, server, 'ann'), await connect(t, server, 'bo')];
  await bo.must('watch', { table: 'ours' });
  await ann.must('join', { table: 'ours' });
  await shows(page, '#sheet li', 'annseat 2');

  await button(page, 'Mute bo').click();
  await shows(page, '#sheet li', 'bomuted');
  assert.equal(await page.locator('#sheet [role=alert]').textContent(), 'You will not see what bo says.');
  await bo.must('name', { name: 'bob' });
  await bo.must('say', { text: 'unheard' });
  await ann.must('say', { text: 'heard' });
  await shows(page, '#chat', 'ann: heard');
  assert.equal(await page.locator('#chat p').count(), 1);
  await button(page, 'Unmute bob').click();
  await button(page, 'Mute bob').waitFor();
  await button(page, 'Remove bob').click();
  await button(page, 'Remove').click();
  await bo.until(({ type, reason }) => type === 'lobby' && reason === 'removed');
  await button(page, 'Mute bob').waitFor({ state: 'detached' });
});

test('a rename is announced, and leaves the last round on the felt', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'As Ah 9c Ks Kh 8d');
  const page = await visit(t, browser, `${server.url}#table=ours`);
  await ann.must('bet', { amount: 10 });
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'You won');
  const felt = await cardsIn(page, '.felt');
  await ann.must('name', { name: 'anna' });
  await ann.must('say', { text: 'better' });
  await shows(page, '#chat', 'anna: better');
  await shows(page, '#log', 'ann is now called anna.');
  assert.deepEqual(await cardsIn(page, '.felt'), felt);
  await shows(page, '#prompt', 'You won');
});

test('someone who missed two clocks is told so, and can come back', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'A 9 K 8 A 9 K 8', { bet_seconds: 0.01 });
  const page = await visit(t, browser, `${server.url}#table=ours`);
  for (const round of [1, 2]) {
    await ann.must('bet', { amount: 10 });
    await shows(page, '.title', `Round ${round + 1}`);
  }
  await shows(page, '#prompt', 'You are sitting out');
  await reload(page);
  await shows(page, '[data-mine]', 'sitting out');
  await button(page, 'I’m back').click();
  await ann.until(({ type, out }) => type === 'sitting_out' && !out);
  await shows(page, '#prompt', 'Bet 5 to 500');
});

test('on a phone, a toast shields the buttons under it, and Chat shows what is unread', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T 9 9 T T');
  const page = await visit(t, browser, `${server.url}#table=ours`, PHONE);
  await ann.must('say', { text: 'Welcome to the table, and the very best of luck to you tonight' });
  await shows(page, '#toast', 'Welcome');
  const { x, y } = await button(page, 'Leave').boundingBox();
  await page.touchscreen.tap(x + 10, y + 10);
  assert.equal(await page.locator('#toast p').count(), 0);

  await page.locator('[data-unread] [data-command=chat]').tap();
  await page.locator('body:not([data-unread])').waitFor();
  await page.keyboard.type('thanks\n');
  await ann.until(({ text }) => text === 'thanks');
});

test('one tap opens a private table and its invitation, and guests there are asked their names', async (t) => {
  const server = await startServer(t);
  const host = await visit(t, browser, server.url, PHONE);
  await button(host, 'Play with friends').tap();
  const link = await host.locator('#invitation').inputValue();
  await button(host, 'Close').tap();
  await button(host, 'Set your name').waitFor();
  assert.deepEqual((await (await connect(t, server)).must('tables')).tables, []);

  const friend = await visit(t, browser, link, PHONE);
  await button(friend, 'Set your name').tap();
  await friend.keyboard.type('Bea\n');
  await shows(host, '.plate', 'Bea');
  await button(friend, 'Set your name').waitFor({ state: 'detached' });

  await shows(await openTab(friend.context(), server.url), '#toast', 'open in another tab');
});

test('Leaders tells a guest and a new account how to be listed', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await button(page, 'Leaders').click();
  await shows(page, '#sheet', 'Guests are not ranked.');
  await button(page.locator('#sheet'), 'Register').click();
  await page.keyboard.type('maya');
  await page.keyboard.press('Tab');
  await page.keyboard.type('correct horse\n');
  await shows(page, '#toast', 'You are registered');
  await button(page, 'Leaders').click();
  await shows(page, '#sheet', 'You will be listed after your next round at a ranked table.');
});
