// Casino rules and side bets in the real page. The tour in scenes.js plays a Charlie and a later double.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, connected, launchBrowser, PHONE, restart, shows, startServer, typeLine, visit } from './harness.js';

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
  await page.reload();
  await connected(page);
  await shows(page, '.on-side', 'Pairs 5');
  await button(page, 'Bet').tap();
  await button(page, 'Give up').waitFor();
  await restart(server, page, 'SIGTERM');
  await shows(page, '.on-side', 'Pairs 5');
  await page.keyboard.press('r');
  await shows(page, '#prompt', 'You won 57.5');
  await shows(page, '#log', 'pairs side bet +60, with a pair in one colour');
  assert.doesNotMatch(await page.locator('#log').innerText(), /Upgrade/);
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
