// The guided hands and the four drills, in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  cardsIn,
  connected,
  freezeClock,
  launchBrowser,
  pressAgain,
  reload,
  restart,
  shows,
  SMALL_PHONE,
  startRelay,
  startServer,
  typeLine,
  visit,
} from './harness.js';
import { answered, missOne, playLessons } from './learner.js';

const browser = await launchBrowser();
after(() => browser.close());

const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test('a newcomer learns, drills, comes back after a restart and finds a weak spot', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, SMALL_PHONE);
  await button(page, 'Learn to play').click();
  await shows(page, '.feedback', 'nearer to 21');
  await button(page, 'Stand').click();
  await shows(page, '#advice', 'Try hit');
  await playLessons(page);
  await button(page, 'To the drill').click();
  await shows(page, '.title', 'Basic strategy');
  assert.equal(new URL(page.url()).hash, '#drill=basic');
  assert(await button(page, 'Why').isDisabled(), 'Why would give the first answer away.');

  await typeLine(page, 'drill hard seed=1');
  await shows(page, '.title', 'Basic strategy: hard');
  const count = await missOne(page);
  const missed = await page.locator('#prompt').textContent();
  await restart(server, page, 'SIGTERM');
  await shows(page, '.tally', `${count - 1} of ${count} right`);
  await shows(page, '.title', 'Basic strategy: hard');

  await page.goBack();
  await shows(page, '#toast', `You got ${count - 1} of ${count} right.`);
  await button(page, 'Progress').click();
  await shows(page, '#sheet', `Decisions${count}Mistakes1`);
  await shows(page, '.trend', `Today1 of ${count}`);
  await button(page, new RegExp(`Why: ${missed}`, 'i')).click();
  await shows(page, '#why', `${missed}Close`);
  await page.keyboard.press('Escape');
  await button(page, 'Drill your weak spots').click();
  await shows(page, '.title', 'Weak spots');
  await shows(page, '#prompt', missed);
});

test('a miss waits for Next and moves no button, and the question outlasts a reload and a drop', async (t) => {
  const relay = await startRelay(t, await startServer(t));
  const page = await visit(t, browser, relay.url, SMALL_PHONE);
  await typeLine(page, 'drill seed=1');
  await shows(page, '.tally', 'First question');
  const [places, hand] = [await boxes(page, '#moves button, #aids button'), await cardsIn(page, '.question')];
  assert.equal(await missOne(page), 1);
  await shows(page, '.feedback', /Wrong\. Standing is better: hitting costs 16\.2% of the bet/);
  assert.deepEqual(await boxes(page, '#moves button, #aids button'), places);
  await page.keyboard.press('s');
  await page.keyboard.press('e');
  await shows(page, '#why', 'Best is to stand. You chose to hit.');
  await page.keyboard.press('Escape');
  assert.deepEqual(await cardsIn(page, '.question'), hand);

  await page.keyboard.press('Enter');
  await shows(page, '#prompt', 'Hard 12 against an 8');
  const next = await cardsIn(page, '.question');
  await reload(page);
  await answered(page, 1);
  assert.deepEqual(await cardsIn(page, '.question'), next);

  await connected(page);
  relay.silence();
  await page.keyboard.press('h');
  await shows(page, '#toast', 'Your answer did not reach the server.');
  assert.deepEqual(await cardsIn(page, '.question'), next);
  await pressAgain(page, 'h');
  await shows(page, '.tally', '1 of 2 right');
  await shows(page, '.feedback', /Last: .* Right\./);
  assert.equal(await button(page, 'Next').count(), 0);
});

test('the form takes a part and rules, and says why a drill cannot be had', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await page.keyboard.press('d');
  await page.locator('[name=part]').selectOption('surrender');
  await page.locator('#picker summary').click();
  await page.locator('#picker [name=preset]').selectOption('double-deck');
  await button(page, 'Start the drill').click();
  await shows(page, '#drills .outcome', 'These rules have no surrender');
  await page.locator('[name=part]').selectOption('pairs');
  await button(page, 'Start the drill').click();
  await shows(page, '.title', 'Basic strategy: pairsDouble deck');
  assert.deepEqual(await page.locator('#moves button').evaluateAll((all) => all.map((each) => each.dataset.key)), [
    'Hit',
    'Stand',
    'Double',
    'Split',
  ]);
  assert(await button(page, 'Split').isEnabled());

  await button(page, 'Drills').click();
  await page.getByLabel('Index plays').check();
  await button(page, 'Start the drill').click();
  await shows(page, '.question', /True count [+−]?\d/);
  await button(page, 'Leave').click();
  await page.waitForURL(({ hash }) => !hash);
  await reload(page);
  await button(page, 'Chart').click();
  await shows(page, '#strategy .rules', '2 decks');
});

test('a count is flashed at the chosen speed, and timed from Start', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await freezeClock(page);
  await button(page, 'Drills').click();
  await page.getByLabel('Running count').check();
  await page.locator('[name=show]').selectOption('pairs');
  await page.locator('#drills [name=length]').fill('6');
  await page.getByLabel('Seconds each').fill('20');
  await button(page, 'Start the drill').click();
  await shows(page, '#drills .outcome', 'Seconds each must be a number from 0.1 to 10.');
  await page.getByLabel('Seconds each').fill('0.5');
  await button(page, 'Start the drill').click();
  await shows(page, '#prompt', 'Start when you are ready');
  await page.clock.runFor(700);
  await page.keyboard.press('Enter');

  let count = 0;
  for (const pair of [1, 2, 3]) {
    await shows(page, '.flash', `${pair} of 3`);
    const cards = await page.locator('.spread .slot').evaluateAll((all) => all.map((each) => each.dataset.key));
    assert.equal(cards.length, 2);
    for (const [rank] of cards) count += Number('23456'.includes(rank)) - Number('TJQKA'.includes(rank));
    assert(await page.getByLabel('Your answer').isDisabled());
    await page.clock.runFor(500);
  }
  await shows(page, '#prompt', 'What is the running count?');
  await pressAgain(page, 'Enter');
  await shows(page, '#toast', 'Answer with a number');
  await page.keyboard.type(`${count}\n`);
  await shows(page, '.feedback', /^Right, the count is .* That took 1\.5 seconds, or 13 for a deck\.$/);
  await shows(page, '.tally', '1 of 1 right');
});

test('a count that has been shown, and its typed answer, outlast a drop', async (t) => {
  const relay = await startRelay(t, await startServer(t));
  const page = await visit(t, browser, relay.url);
  await typeLine(page, 'drill count length=5 seconds=0.1');
  await button(page, 'Start').click();
  await page.getByLabel('Your answer').fill('-2');
  relay.cut();
  await shows(page, '#connection', 'Reconnecting');
  relay.mend();
  await connected(page);
  await shows(page, '#prompt', 'What is the running count?');
  assert.equal(await page.getByLabel('Your answer').inputValue(), '-2');
});

test('the true count is read from a drawn tray and answered on the keypad, and then the bet', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, `${server.url}#drill=truecount`, SMALL_PHONE);
  await shows(page, '.title', 'True count');
  await typeLine(page, 'drill truecount decks=2 seed=1');
  await shows(page, '.question', 'Discards, of 2 decksRunning count +3');
  const [glass, discards] = await boxes(page, '.glass, .discards');
  assert(Math.abs(discards.height / glass.height - 1.25 / 2) < 0.02);
  assert.doesNotMatch(await page.locator('body').innerText(), /\[[#.|]+\]/);

  const places = await boxes(page, '#keypad button');
  for (const key of ['4', '5', 'Delete', 'Minus', 'Answer']) await button(page, key).click();
  await shows(page, '.feedback', 'Wrong. With 0.75 decks left, +3 divided by 0.75 is +4.');
  assert.equal(await page.getByLabel('Your answer').inputValue(), '−4');
  assert.deepEqual(await boxes(page, '#keypad button'), places);
  await button(page, 'Next').click();
  await shows(page, '.feedback', 'The ramp bets');
  for (const key of ['6', 'Answer']) await button(page, key).click();
  await shows(page, '.tally', '1 of 2 right');
  await page.locator('.tray').waitFor();
});

test('a guided hand ends with every card face up, and its result in the prompt', async (t) => {
  const page = await visit(t, browser, `${(await startServer(t)).url}#learn`, SMALL_PHONE);
  const ranks = async () =>
    (await cardsIn(page, '.question')).map((hand) => hand.map((card) => card.split(' ')[0]).join());
  const seen = [];
  await playLessons(page, async (screen) => {
    if (screen === 'learn-split') seen.push(await ranks(), await page.locator('#prompt').textContent());
  });
  assert.deepEqual(seen, [['king,7', '8,10', '8,ace'], 'You win 20']);
});

test('the cards of a missed count can be looked at again', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, SMALL_PHONE);
  await freezeClock(page);
  await typeLine(page, 'drill count pairs length=4 seconds=1 seed=1');
  await button(page, 'Start').click();
  const labels = (selector) => page.locator(selector).evaluateAll((all) => all.map((card) => card.ariaLabel));
  const flashed = [];
  for (const pair of [1, 2]) {
    await shows(page, '.flash', `${pair} of 2`);
    assert(await button(page, 'Last cards').isDisabled());
    flashed.push(...(await labels('.spread .slot')));
    await page.clock.runFor(1000);
  }
  for (const key of ['9', 'Answer', 'Last cards']) await button(page, key).click();
  await shows(page, '#sheet', 'The count is');
  assert.deepEqual(await labels('.recount .tile'), flashed);
});

test('leaving the guided hands gives no score', async (t) => {
  const page = await visit(t, browser, `${(await startServer(t)).url}#learn`);
  await button(page, 'Hit').click();
  await shows(page, '#prompt', 'You have 18');
  await button(page, 'Leave').click();
  await button(page, 'Play now').waitFor();
  assert.equal(await page.locator('#toast').textContent(), '');
});
