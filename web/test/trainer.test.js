// Reasons, the coach, the review, the chart and the odds, in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  connect,
  freezeClock,
  DESKTOP,
  launchBrowser,
  openTable,
  restart,
  settled,
  shows,
  standPat,
  startServer,
  typeLine,
  visit,
} from './harness.js';
import { missOne } from './learner.js';

const browser = await launchBrowser();
after(() => browser.close());

const percent = (chance) => `${Math.round(100 * chance)}%`;

test('Why draws the server’s chances, at a table and in Twenty-One', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  const why = await (await connect(t, server)).must('odds', { cards: ['T', '3'], upcard: '6' });
  await typeLine(page, 'create cards=T,6,3,T,T');
  await button(page, 'Why').click();
  await shows(page, '#toast', 'There is no decision to explain yet.');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Your turn: 13');
  await page.keyboard.press('e');
  await shows(page, '#why', why.text);
  await shows(page, '.risk', `A hit busts${percent(why.bust)}`);
  const endings = ['17', '18', '19', '20', '21', 'bust'].map((end) => percent(why.dealer[end]));
  assert.deepEqual(await page.locator('.endings dd').allTextContents(), endings);
  for (const [action, { win, push, lose }] of Object.entries(why.chances)) {
    const widths = await page
      .locator(`.choices [data-key=${action}] rect`)
      .evaluateAll((parts) => parts.map((part) => Number(part.getAttribute('width'))));
    assert.deepEqual(widths.map(percent), [win, push, lose].map(percent));
  }
  await page.keyboard.press('Escape');
  await page.keyboard.press('s');
  await shows(page, '#prompt', 'You won');
  await page.keyboard.press('e');
  await shows(page, '#why', 'Best is to stand, as you did.');
  await page.keyboard.press('Escape');

  await typeLine(page, '/twentyone cards=T,6');
  await shows(page, '#prompt', 'You have 16');
  await button(page, 'Why').click();
  await shows(page, '#why-body', /Stand−5Hit−13\.4A hit busts60%$/);
});

test('the coach is remembered, and corrects privately without waiting for the dealer', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, { ...DESKTOP, reducedMotion: 'no-preference' });
  await button(page, 'Coach').click();
  await button(page, /^Basic/).click();
  await shows(page, '[aria-pressed=true]', 'Basic');
  await restart(server, page, 'SIGTERM');
  await freezeClock(page);
  await typeLine(page, 'create ours cards=5,6,3,T,2,2');
  await page.getByTitle('Coach: basic').waitFor();
  const ann = await connect(t, server, 'ann');
  await ann.must('watch', { table: 'ours' });
  await button(page, 'Bet').click();
  // Moving the clock before the reply would make the page give the connection up.
  await settled(page);
  while (!(await button(page, 'Stand').and(page.locator(':enabled')).count())) await page.clock.runFor(200);
  await page.clock.runFor(1000);
  await button(page, 'Stand').click();
  await shows(page, '#advice', 'Coach: You had 5 3 against 6. Hitting is better: standing costs');
  assert.equal(await page.locator('.result').count(), 0);
  await page.clock.resume();
  await shows(page, '#prompt', 'You lost');
  await shows(page, '#advice', 'Hitting is better');
  await shows(page, '#log', 'Hitting is better');
  await ann.must('ping');
  assert(ann.heard.some(({ type }) => type === 'acted') && !ann.heard.some(({ type }) => type === 'correction'));

  await typeLine(page, '/twentyone cards=T,9,2,5,5');
  await shows(page, '#prompt', 'You have 19');
  assert.equal(await page.locator('#advice').textContent(), '');
  await button(page, 'Hit').click();
  await shows(page, '#advice', 'Standing is better');
  // Another decision is open by now, and Why explains the mistake.
  await button(page, 'Why').click();
  await shows(page, '#why', 'Best is to stand. You chose to hit.');
  await button(page, 'This decision').click();
  await shows(page, '#why .best', /^Best is to stand\.$/);
  await button(page, 'Close').click();
  await button(page, 'Stand').click();
  await shows(page, '.title', 'Round 2');
  assert.equal(await page.locator('#advice').textContent(), '');
});

test('the review names its tables, keeps lent chips apart, goes back and outlasts Play again', async (t) => {
  const server = await startServer(t, '--no-limits');
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create own private=true');
  await standPat(page, 'Bet', 1);
  await typeLine(page, `/create lent cards=5,T,3,T,${Array(20).fill('K,J,Q,9').join()}`);
  await shows(page, '.title', 'lent');
  for (let round = 1; round <= 21; round++) await standPat(page, 'Bet', round);
  await button(page, 'Review').click();
  await shows(page, '#sheet', 'Your last 20 rounds with lent chips, at lent');
  await shows(page, '#sheet', 'no mistakes');
  await button(page, 'Earlier rounds').click();
  await shows(page, '#sheet', '1 earlier round with lent chips');
  await shows(page, '.entries', /lent, round 1.*You chose to stand\. Better: hit/);
  assert(await button(page, 'Earlier rounds').isDisabled());
  await button(page, 'Your chips').click();
  await shows(page, '#sheet', 'Your last round with your own chips, at own');
  await button(page, 'Close').click();

  await typeLine(page, `/twentyone cards=2,3,${Array(12).fill('T').join()}`);
  for (const round of [1, 2, 3, 4, 5]) {
    await shows(page, '.title', `Round ${round}`);
    await button(page, 'Stand').click();
  }
  await button(page, 'Play again').click();
  await shows(page, '.title', 'Round 1');
  await button(page, 'Review').click();
  await shows(page, '#sheet', /Your last game of Twenty-One5 rounds, 5 decisions, 1 mistake/);
});

test('the chart has the table’s rules or any, shows accuracy and reasons, and prints on one sheet', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'drill seed=1');
  await missOne(page);
  await typeLine(page, 'create decks=2 soft17=stand');
  await page.getByTitle('Coach: off').click();
  await button(page, 'Chart').click();
  await shows(page, '#strategy .rules', '2 decks, dealer stands on soft 17');
  assert.equal(await page.locator('.sections button').count(), 340);
  assert.equal(await button(page, /^Soft 18 against an ace/).textContent(), 'H');
  const weak = page.locator('.sections [data-mark=weak]');
  assert.match(await weak.getAttribute('aria-label'), /^Hard 17 against a 10: S, stand\. You got 0 of 1 right/);
  const paint = (cell) => cell.evaluate((each) => getComputedStyle(each).backgroundColor);
  assert.notEqual(await paint(weak), await paint(button(page, /^Hard 18 against a 10/)));

  await weak.click();
  await shows(page, '#why', 'You got 0 of 1 right.Best is to stand.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await shows(page, '#why-title', 'Hard 16 against a 10');
  await button(page.locator('#why'), 'Close').click();
  await button(page, 'The play').click();
  assert.equal(await paint(weak), await paint(button(page, /^Hard 18 against a 10/)));

  await page.locator('#picker summary').click();
  await page.locator('#picker [name=penetration]').fill('999');
  await page.keyboard.press('Tab');
  await shows(page, '#strategy .outcome', 'must be a whole number');
  await page.locator('#picker [name=preset]').selectOption('european');
  await shows(page, '#picked', 'European');
  await page.locator('.sections [data-play=R]').first().waitFor({ state: 'detached' });
  assert.equal(await page.locator('#strategy .outcome').textContent(), '');

  for (const paper of [{ format: 'A4' }, { format: 'Letter' }, { format: 'Letter', landscape: true }]) {
    const pdf = await page.pdf(paper);
    assert.equal(pdf.toString('latin1').match(/\/Type \/Page\b/g).length, 1, JSON.stringify(paper));
  }
  await page.emulateMedia({ media: 'print' });
  const printed = await page.locator('body').innerText();
  assert.match(printed, /Hard totals[^]*Soft totals[^]*Pairs[^]*Basic strategy for: \d decks/);
  assert.doesNotMatch(printed, /Close|Your accuracy|Stats/);
});

test('a visitor sets up a hand and rules, and sees the odds', async (t) => {
  const server = await startServer(t);
  const [page, asker] = [await visit(t, browser, server.url), await connect(t, server)];
  const hand = { cards: ['A', '7'], upcard: '9' };
  await button(page, 'Odds').click();
  for (const name of ['Dealer shows 9', 'Add ace', 'Add 7']) await button(page, name).click();
  await shows(page, '#odds', (await asker.must('odds', hand)).text);
  await page.locator('#picker summary').click();
  await page.locator('#picker [name=decks]').selectOption('1');
  await shows(page, '#odds', (await asker.must('odds', { ...hand, rules: { decks: 1 } })).text);

  for (const name of ['Add 10', 'Add 10']) await button(page, name).click();
  await shows(page, '#odds-found [data-tone=bad]', /bust|over 21/);
  await button(page, 'Undo').click();
  await shows(page, '#odds-found', 'hard 18');
  await button(page, 'Clear').click();
  await shows(page, '#odds-found', 'Pick two cards');
});

test('a table with hints off offers only the review', async (t) => {
  const server = await startServer(t);
  const [page, ann] = [await visit(t, browser, server.url), await connect(t, server, 'ann')];
  await typeLine(page, 'coach exact');
  await button(page, 'Close').click();
  await openTable(ann, 'strict', '5 T 3 T', { hints: false });
  await typeLine(page, 'join strict');
  await shows(page, '.title', 'strict');
  await ann.must('pass');
  await standPat(page, 'Bet', 1);
  assert.deepEqual(await page.locator('#aids button').allTextContents(), ['ReviewV', 'Sit outX']);
  for (const command of ['/chart', '/progress']) {
    await typeLine(page, command);
    await shows(page, '#toast', 'off at this table');
  }
  assert.doesNotMatch(await page.locator('body').innerText(), /Coach|is better/);
  await button(page, 'Review').click();
  await shows(page, '#sheet', 'Better: hit');
  assert.equal(await button(page, /^(Chart|Odds|Coach|Progress|Drill.*|Why.*)$/).count(), 0);
});
