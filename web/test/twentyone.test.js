// Twenty-One in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, cardsIn, launchBrowser, pressAgain, reload, shows, startServer, typeLine, visit } from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

test('the scorecard lasts through a reload, and starts empty in the next game', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'twentyone cards=Q,K,7,7,7,3,A,3,2,8,J,2,K,K');
  const play = async (round, total, key) => {
    await shows(page, '.title', `Round ${round}`);
    await shows(page, '#prompt', `You have ${total}`);
    await pressAgain(page, key);
  };
  await play(1, 20, 's');
  await play(2, 14, 'h');
  await shows(page, '#prompt', 'You have 21');
  await reload(page);
  await button(page, 'Stand').click();
  await play(3, 14, 'h');
  await play(3, 17, 's');
  await play(4, 10, 'h');
  await play(4, 20, 's');
  await play(5, 12, 'h');
  await shows(page, '.rank', 'Jack');
  assert.equal(await page.locator('.score').textContent(), 'Final score 73');
  assert.deepEqual(await page.locator('.scorecard td:last-child').allTextContents(), ['−1', '0', '−4', '−1', '−21']);
  await page.keyboard.press('y');
  await shows(page, '.score', 'Score 100');
  assert.equal(await page.locator('.scorecard').count(), 0);
});

test('leaving is free and gains nothing before a move, and says its cost after one', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  const start = async () => {
    await button(page, 'Twenty-One').click();
    await shows(page, '#prompt', 'You have');
    return cardsIn(page, '.hand');
  };
  const first = await start();
  await button(page, 'Leave').click();
  assert.deepEqual(await start(), first);

  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');
  const final = String(Number((await page.locator('.score').textContent()).match(/\d+/)) - 84).replace('-', '−');
  await button(page, 'Leave').click();
  await shows(
    page,
    '#sheet',
    `4 unfinished rounds will count as bust, at 21 points each, for a final score of ${final}.`,
  );
  await button(page, 'Leave anyway').click();
  await button(page, 'Play now').waitFor();
  await button(page, 'Stats').click();
  await shows(page, '#sheet', `Games1Best score${final}`);
});
