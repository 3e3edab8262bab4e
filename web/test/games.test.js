// Free Bet and Spanish 21 in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, launchBrowser, PHONE, reload, shows, startServer, typeLine, visit } from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

test('a newcomer on a phone is taught Free Bet, and goes on to its drill and both its charts', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, PHONE);
  await button(page, 'Learn Free Bet').tap();
  for (const [title, plays, result] of [
    ['Free doubles', ['Free double'], 'You win 20'],
    ['A token loses nothing', ['Free double'], 'You lose 10'],
    ['Free splits', ['Free split', 'Free double', 'Hit', 'Stand'], 'You win 30'],
    ['Play a free hand to win', ['Free split', 'Stand', 'Hit', 'Stand'], 'You win 10'],
    ['22', ['Stand'], 'A push'],
    ['Fewer busts', ['Hit', 'Stand'], 'You win 10'],
    ['Doubles that cost chips', ['Hit', 'Stand'], 'You win 10'],
  ]) {
    await shows(page, '.tally', title);
    for (const play of plays) {
      const asked = await page.locator('.feedback').innerText();
      await button(page, play).tap();
      await page.locator('.feedback').filter({ hasNotText: asked }).waitFor();
    }
    await shows(page, '#prompt', result);
    await button(page, /^(Next|To the drill)$/).tap();
  }
  await shows(page, '.title', 'Basic strategy');
  await button(page, 'Chart').tap();
  await button(page, /^Hard 9 against a 10: Df, double for free/).waitFor();
  await button(page, /^Hard 17 against a 7, on a free hand: H/).tap();
  await shows(page, 'dialog[open]', 'a token gains nothing from a push');
});

test('free moves and tokens are shown, and kept over a reload', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, PHONE);
  await typeLine(page, 'create free-bet chips=5 cards=8,6,8,T,3,9,T,6');
  await button(page, 'Bet').tap();
  await button(page, 'Free split').tap();
  await button(page, 'Free double').tap();
  await shows(page, '#prompt', 'on a free hand');
  await reload(page);
  await shows(page, '#prompt', 'on a free hand');
  assert.equal(await page.locator('.token').count(), 2);
  await button(page, 'Stand').tap();
  await shows(page, '.result', '22 pushes');
});

test('a doubled hand is rescued, and a bonus is named', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'create spanish-21 side_match=20-5 cards=7,9,4,K,3,6s,K,8s,K,7s');
  await button(page, 'Bet').click();
  await button(page, 'Double').click();
  await button(page, 'Why').click();
  await shows(page, '#why .best', 'Best is to rescue.');
  await button(page, 'Close').click();
  await button(page, 'Rescue').click();
  await shows(page, '.result', 'Rescued');
  await button(page, 'Bet').click();
  await button(page, 'Hit').click();
  await shows(page, '#log', '6-7-8 in spades pays 3:1');
  assert.doesNotMatch(await page.locator('body').innerText(), /NaN|undefined/);
});
