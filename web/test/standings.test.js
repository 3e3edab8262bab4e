// Competing at an ordinary table: chips at each seat, and the Standings sheet.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import * as harness from './harness.js';

const { button, connect, openTable, rowsOf, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

test('standings follow the play, keep those who left, outlast a restart and can be reset', async (t) => {
  const server = await startServer(t);
  const [page, ann] = [await visit(t, browser, server.url), await connect(t, server, 'ann')];
  await typeLine(page, 'name maya');
  // Twice, the page has 20 and ann 11 against a 17.
  await typeLine(page, 'create ours chips=100 turn_seconds=0 bet_seconds=0 cards=T,5,T,T,6,7,T,5,T,T,6,7');
  await shows(page, '.title', 'ours');
  await ann.must('join', { table: 'ours' });
  for (const amount of [40, 60]) {
    await ann.must('bet', { amount });
    await button(page, 'Bet').click();
    await button(page, 'Stand').click();
    await button(page, 'Standings').click();
    await shows(page, '#sheet', 'ann');
    await ann.must('stand');
    await shows(page, '#sheet tr', amount === 40 ? '60−40' : '0−100');
    await button(page, 'Close').click();
  }
  assert.deepEqual(await page.locator('.seat .chips').allTextContents(), ['110 chips', '0 chips']);
  await ann.must('rebuy');
  await shows(page, '#toast', 'ann rebuys, and has 100 chips.');
  await ann.must('leave');

  await harness.restart(server, page, 'SIGTERM');
  await button(page, 'Standings').click();
  await shows(page, '#sheet', 'maya has played best');
  const [first, second] = await rowsOf(page, '#sheet');
  assert.deepEqual(first, ['1', 'maya2 rounds · no mistakes', '110', '+10']);
  assert.match(second.join(' '), /^2 annleft · 2 rounds · 1 rebuy · mistakes cost [\d.]+ 100 −100$/);
  const [hers, mine] = await page
    .locator('.chart polyline')
    .evaluateAll((lines) => lines.map(({ points }) => Object.fromEntries([...points].map(({ x, y }) => [x, -y]))));
  assert.deepEqual([mine[1], mine[2], hers[1]], [5, 10, -40]);

  await button(page, 'Reset the standings').click();
  await button(page, 'Reset').click();
  await shows(page, '#toast', 'The standings start afresh.');
  await button(page, 'Standings').click();
  await shows(page, '#sheet tr', 'maya0 rounds');
  assert.equal(await page.locator('.chart').count(), 0);
});

test('only the maker is offered a reset, and without hints nobody is graded', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'A 9 K 8', { hints: false });
  await ann.must('bet', { amount: 10 });
  const page = await visit(t, browser, `${server.url}#watch=ours`);
  await shows(page, '.seat .chips', '1,015');
  await page.keyboard.press('l');
  await shows(page, '#sheet', 'ann');
  assert.deepEqual(await rowsOf(page, '#sheet'), [['1', 'ann1 round', '1,015', '+15']]);
  assert.equal(await button(page, /Reset/).count(), 0);
});
