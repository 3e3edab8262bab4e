// The screen must not say what is not so.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import * as harness from './harness.js';

const { button, connect, openTable, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

test('a password that is too long to send is refused, and nothing is said to be done', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'register maya correct horse');
  await shows(page, '#me', 'maya');
  await page.locator('#me').click();
  await page.getByText('Delete the account').click();
  const field = page.getByLabel('Password, to confirm');
  await field.fill('x'.repeat(4200));
  await button(page, 'Delete it for good').click();
  await shows(page, '#account .outcome', 'at most 256 characters');
  // Past the form's own check, the server refuses the line with no id.
  await field.evaluate((each) => delete each.dataset.longest);
  await button(page, 'Delete it for good').click();
  await shows(page, '#account .outcome', '4096 bytes');
  await button(page, 'Close').click();
  await button(page, 'Stats').click();
  await shows(page, '#sheet', 'Blackjacks');
  assert.doesNotMatch(await page.locator('#log').textContent(), /deleted/);
});

test('typed commands are netcat’s, and none with a password can be brought back', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  const recalled = async () => {
    await page.locator('#line').press('ArrowUp');
    return page.locator('#line').inputValue();
  };
  for (const secret of [
    '/delete hunter22',
    '/ DELETE hunter22',
    '/delte hunter22',
    'Login maya hunter22',
    'hunter22',
  ]) {
    await typeLine(page, secret);
    assert.equal(await recalled(), '', secret);
  }
  await typeLine(page, `/twentyone cards=${Array(30).fill('T').join()}`);
  for (const again of ['/y', '/again']) {
    for (let round = 1; round <= 5; round++) await typeLine(page, '/s');
    await button(page, 'Play again').waitFor();
    await typeLine(page, again);
    await shows(page, '.title', 'Round 1');
  }
  assert.equal(await recalled(), '/again');
  await typeLine(page, '/drill truecount');
  await typeLine(page, '/3');
  await shows(page, '.tally', 'of 1 right');
  await typeLine(page, '/create decks=2');
  await typeLine(page, '/rules');
  await shows(page, '#sheet', 'Decks2');
});

test('a seat shows the header’s chips in mid-hand, and giving up a seat changes no result', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T T T T 7 T 8');
  const page = await visit(t, browser, `${server.url}#table=ours`);
  await typeLine(page, '/join ours');
  await page.getByLabel('Chips to bet on seat 3').fill('90');
  await button(page, 'Bet').click();
  await ann.must('bet', { amount: 40 });
  await shows(page, '#prompt', 'Waiting for ann');
  await shows(page, '#me', '905');
  assert.deepEqual(await page.locator('.seat .chips').allTextContents(), ['960 chips', '905 chips', '905 chips']);
  await ann.must('stand');
  for (const seat of [2, 3]) {
    await shows(page, '#prompt', `Seat ${seat}:`);
    await button(page, 'Stand').click();
  }
  await shows(page, '#prompt', 'You won 85.');
  await button(page, 'Give up seat 2').click();
  await button(page, 'Sit in seat 2').waitFor();
  assert.match(await page.locator('#prompt').textContent(), /^You won 85\./);
});

test('the form ranks what the server ranks, and adds a surrender as typing does', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  const form = page.locator('#create');
  await button(page, 'New table').click();
  await form.getByText('House rules', { exact: true }).click();
  await form.getByLabel('Dealer on soft 17').selectOption('stand');
  await shows(page, '#will-rank', 'will not be ranked');
  await form.locator('[name=resplit_aces]').selectOption('true');
  await shows(page, '#will-rank', 'It will be ranked');
  await button(page, 'Open the table').click();
  await shows(page, '.title small', /^Ranked/);

  await button(page, 'Leave').click();
  await button(page, 'New table').click();
  await form.getByLabel(/^Game/).selectOption('European');
  await form.locator('[name=surrender]').selectOption('true');
  await button(page, 'Open the table').click();
  await shows(page, '.title small', /^Unranked/);
  const print = () => page.locator('.house-rules').textContent();
  const fromForm = await print();
  await typeLine(page, '/create typed european surrender=true');
  await shows(page, '.title', 'typed');
  assert.equal(fromForm, await print());
  assert.match(fromForm, /early surrender/i);
});

test('Clear takes a bet back, a seat can be skipped, and Rebet repeats the side bets', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T 9 T T 9 T T 9 T T 9', { rules: { side_pairs: true } });
  const page = await visit(t, browser, `${server.url}#table=ours`, harness.PHONE);
  await page.getByLabel('Chips to bet').fill('200');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Waiting for the others');
  await button(page, 'Clear').click();
  await shows(page, '#me', '1,000');
  await ann.must('bet', { amount: 10 });
  await shows(page, '[aria-label="Seat 1: ann"] .stake', '10');
  assert.equal(await page.getByLabel('Chips to bet').inputValue(), '0');
  assert.equal((await ann.must('look')).phase, 'betting');

  await typeLine(page, '/join ours');
  await button(page, /^Pairs/).click();
  await page.getByLabel('Chips to bet on seat 2').fill('0');
  await page.getByLabel('Chips to bet on seat 3').fill('20');
  for (const [round, press] of ['Bet', /^Rebet/].entries()) {
    if (round) await ann.must('bet', { amount: 10 });
    await button(page, press).click();
    await shows(page, '#prompt', 'Waiting for ann');
    const { seats, side_bets: side } = await ann.must('look');
    assert.deepEqual(
      seats.map(({ bet }) => bet),
      [10, null, 20],
    );
    assert.deepEqual(side.placed, [{ seat: 3, name: 'pairs', amount: 5 }]);
    await ann.must('stand');
    await button(page, 'Stand').click();
    await shows(page, '.title', `Round ${round + 2}`);
    assert.equal(await page.getByLabel('Chips to bet on seat 2').inputValue(), '0');
  }
});
