// Casino rules and side bets in the real page. The tour in scenes.js plays a Charlie and a later double.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  connect,
  launchBrowser,
  PHONE,
  reload,
  restart,
  shows,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

test('a side bet is raised, cleared, and kept over a reload and a restart', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, PHONE);
  await typeLine(page, 'create es side_pairs=true cards=8h,Ts,8d,Ac');
  await button(page, /^Pairs 6.1% house edge/).tap();
  await button(page, /^Pairs 5 staked/).tap();
  await shows(page, '#me', '990');
  await button(page, 'Clear').tap();
  await button(page, /^Pairs 6.1% house edge/).tap();
  await shows(page, '.on-side', 'Pairs 5');
  await reload(page);
  await shows(page, '.on-side', 'Pairs 5');
  await button(page, 'Bet').tap();
  await button(page, 'Give up').waitFor();
  await restart(server, page, 'SIGTERM');
  await shows(page, '.on-side', 'Pairs 5');
  await page.keyboard.press('r');
  await shows(page, '#prompt', 'You won 57.5');
  await shows(page, '#log', 'a pair in one colour');
});

test('the form keeps a late surrender late, and a blackjack takes only the opening bet', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await button(page, 'New table').click();
  const form = page.locator('#create');
  await form.getByText('House rules', { exact: true }).click();
  assert(await form.getByLabel(/^Original bets only/).isDisabled());
  await form.getByLabel(/^Dealer peeks/).selectOption('no');
  await form.getByLabel(/^Original bets only/).selectOption('yes');
  await form.getByText('Practice', { exact: true }).click();
  await page.getByLabel('First cards').fill('6 T 5 A 9 T T 6 A');
  await button(page, 'Open the table').click();
  await shows(page, '.house-rules', 'only the opening bet');
  for (const [round, move] of [
    [2, 'Double'],
    [3, 'Surrender'],
  ]) {
    await button(page, 'Bet').click();
    await button(page, move).click();
    await shows(page, '.title', `Round ${round}`);
    await shows(page, '#prompt', 'You lost 5.');
  }
  await shows(page, '#log', 'takes only the opening bet');
});

test('at a full table with every side bet, a phone shows all the results without scrolling', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, PHONE);
  await button(page, 'New table').tap();
  const form = page.locator('#create');
  assert.equal(await form.locator('input:focus').count(), 0, 'A phone’s keyboard would cover the form.');
  await form.getByLabel('Table name').fill('full');
  for (const section of ['Side bets', 'Seats and clocks', 'Practice'])
    await form.getByText(section, { exact: true }).tap();
  const names = ['Pairs', 'Poker', 'Twenty'];
  for (const name of names) await form.getByLabel(`${name} side bet`).selectOption('yes');
  for (const clock of ['turn_seconds', 'bet_seconds']) await form.locator(`[name=${clock}]`).fill('0');
  await form.getByLabel('First cards').fill('8h 7h T T T T T Ks 8d 7d 6 6 6 6 6 9c');
  await button(page, 'Open the table').tap();
  await shows(page, '.title', 'full');

  const others = [];
  for (const name of ['ann', 'bo', 'chen', 'dev', 'eve', 'fay']) {
    const player = await connect(t, server, name);
    await player.must('join', { table: 'full' });
    for (const bet of names) await player.must('side_bet', { name: bet.toLowerCase(), amount: 5 });
    await player.must('bet', { amount: 5 });
    others.push(player);
  }
  for (const name of names) await button(page, new RegExp(`^${name} .* house edge`)).tap();
  await button(page, 'Bet').tap();
  await button(page, 'Stand').tap();
  await shows(page, '#prompt', 'Waiting for ann');
  for (const player of others) await player.must('stand');
  await shows(page, '.title', 'Round 2');
  await shows(page, '#prompt', 'You won 45');
  await shows(page, '[aria-label="Seat 2: ann"] .side-total', 'Side +50');
  await shows(page, '[data-mine] .on-side', 'Pairs +60');
  const scene = await page.locator('#scene').boundingBox();
  for (const selector of ['.dealer', '[data-mine]']) {
    const { y, height } = await page.locator(selector).boundingBox();
    assert(y >= scene.y && y + height <= scene.y + scene.height, `${selector} is out of view.`);
  }
});
