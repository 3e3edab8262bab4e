// A second press must not land on something else, and nothing is forfeited unasked.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import * as harness from './harness.js';

const { button, connect, freezeClock, PHONE, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

/** The second half of a double click, wherever the mouse is. */
async function secondHalf(page) {
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
}

test('a key pressed twice within 250 ms answers one question, in Twenty-One and in a drill', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await freezeClock(page);
  /** Presses the key twice, with the next question in view by the second. */
  async function twice(key, selector, next) {
    await page.keyboard.press(key);
    await shows(page, selector, next);
    await page.clock.runFor(250);
    await page.keyboard.press(key);
    // The reply to this comes after any to the key.
    await button(page, 'Stats').click();
    await button(page, 'Close').click();
    assert.match(await page.locator(selector).textContent(), next);
  }
  await typeLine(page, 'drill seed=1');
  await shows(page, '.tally', 'First question');
  await twice('s', '.tally', /^1 of 1 right/);
  await typeLine(page, 'twentyone cards=T,T,T,9,T,8');
  await shows(page, '#prompt', 'You have 20');
  await twice('s', '.title', /Round 2/);
  await page.keyboard.press('s');
  await shows(page, '.title', 'Round 3');
});

test('a double click on Remove asks once, and removes nobody else, and can be undone', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create ours');
  await shows(page, '.title', 'ours');
  const [ann, bo] = [await connect(t, server, 'ann'), await connect(t, server, 'bo')];
  for (const player of [ann, bo]) await player.must('join', { table: 'ours' });
  await button(page, 'Table').click();
  await button(page, 'Remove ann').click();
  await secondHalf(page);
  await shows(page, '#sheet-title', 'Remove ann?');
  await button(page, 'Let them stay').click();
  await button(page, 'Remove ann').click();
  await button(page, 'Remove').click();
  await ann.until(({ reason }) => reason === 'removed');
  await button(page, 'Remove ann').waitFor({ state: 'detached' });
  await secondHalf(page);
  assert.equal(await page.locator('#sheet-title').textContent(), 'Table ours');
  assert.equal((await bo.must('look')).table, 'ours');
  await button(page, 'Let back ann').click();
  await button(page, 'Let back ann').waitFor({ state: 'detached' });
  await ann.must('join', { table: 'ours' });
});

test('chips can be pressed as fast as one likes', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await button(page, 'Play now').click();
  await button(page, 'Add 25').click({ clickCount: 3 });
  assert.equal(await page.getByLabel('Chips to bet').inputValue(), '75');
});

test('anything that would forfeit a game of Twenty-One asks first, but not before a move', async (t) => {
  const server = await startServer(t);
  await (await connect(t, server)).must('create', { table: 'ours' });
  const page = await visit(t, browser, server.url, PHONE);
  await typeLine(page, 'register maya correct horse');
  await shows(page, '#me', 'maya');
  await button(page, 'Twenty-One').click();
  await shows(page, '#prompt', 'You have');
  await page.goto(`${server.url}#table=ours`);
  await shows(page, '.title', 'ours');

  await typeLine(page, '/twentyone');
  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');
  for (const attempt of [
    () => page.goto(`${server.url}#table=ours`),
    () => page.goto('about:blank').then(() => page.goto(`${server.url}#table=ours`)),
    () => typeLine(page, '/leave'),
    () => typeLine(page, '/Sit ours'),
    () => typeLine(page, '/practice'),
    () =>
      page
        .locator('#me')
        .click()
        .then(() => button(page, 'Log out').click()),
  ]) {
    await attempt();
    await shows(page, '#sheet[open]', '4 unfinished rounds will count as bust');
    await button(page, 'Keep playing').click();
  }
  await button(page, 'Close').click();
  await button(page, 'Stats').click();
  await shows(page, '#sheet', 'Games0');
  await page.goto(`${server.url}#table=ours`);
  await button(page, 'Leave anyway').click();
  await shows(page, '.title', 'ours');
});
