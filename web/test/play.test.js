// Playing in the real page: by touch, by keyboard, and beside other kinds of client.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  cardsIn,
  connect,
  DESKTOP,
  launchBrowser,
  PHONE,
  shows,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

const moves = (page) => page.locator('#moves button').evaluateAll((all) => all.map(({ dataset }) => dataset.key));

test('a round with a split, by touch, from the form for a new table', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, PHONE);
  await button(page, 'New table').tap();
  await page.getByLabel('Table name').fill(' Ours ');
  await page.getByLabel('Lowest bet').fill('600');
  await page.getByText('House rules').tap();
  await page.getByLabel(/^Surrender/).selectOption('no');
  await page.getByText('Practice', { exact: true }).tap();
  await page.getByLabel('First cards').fill('8s, 6h 8d,10c 3c Kh 9d 9c');
  await button(page, 'Open the table').tap();
  await shows(page, '#create [role=alert]', 'must not be more than max_bet');
  await page.getByLabel('Lowest bet').fill('');
  await button(page, 'Open the table').tap();

  // The page ignores the second half of a double tap, and a test taps faster than a thumb.
  const move = async (name) => {
    await page.locator('.dealer').tap();
    await button(page, name).tap();
  };
  await button(page, 'Add 25').tap();
  await button(page, 'Add 5').tap();
  await move('Bet');
  await shows(page, '#prompt', 'Your turn: 16 against 6');
  assert.deepEqual(await moves(page), ['Hit', 'Stand', 'Double', 'Split']);
  assert.deepEqual(await cardsIn(page, '.dealer'), [['6 of hearts', 'face-down card']]);
  await move('Split');
  await shows(page, '#prompt', 'Your turn: 11');
  await move('Double');
  await shows(page, '#prompt', 'Your turn: 17');
  await move('Stand');

  await shows(page, '#prompt', 'You won 90.');
  assert.deepEqual(await cardsIn(page, '[data-mine]'), [
    ['8 of spades', '3 of clubs', 'king of hearts'],
    ['8 of diamonds', '9 of diamonds'],
  ]);
  assert.deepEqual(await page.locator('.result').allTextContents(), ['Win +60', 'Win +30']);
  await shows(page, '#me', '1,090 lent');
});

test('insurance, a hint and a review by keyboard alone, told to a screen reader', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await page.keyboard.type('/create cards=T,A,9,7,5,T,6,T,T\n');
  await shows(page, '#prompt', 'Bet 5 to 500');
  await page.keyboard.press('Escape');
  await page.keyboard.type('20\n');
  await shows(page, '#prompt', 'Insurance?');
  await page.keyboard.type('hy');
  await shows(page, '#prompt', 'Your turn: 19 against an ace');
  await page.keyboard.press('t');
  await shows(page, '#advice', 'Best is to stand');
  await page.keyboard.press('c');
  await shows(page, '#advice', 'running count −2');
  await page.keyboard.press('H');
  await shows(page, '#prompt', 'You lost 30.');
  await page.keyboard.press('v');
  await shows(page, '#sheet', 'You chose to hit. Better: stand.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await shows(page, '[data-mine] .stake', '20');

  const told = await page.getByRole('log', { name: 'Log' }).innerText();
  for (const line of [
    'Dealer: ace (soft 11).\nYou: 10, 9 (19).',
    'Your turn, on 10, 9 (19): insure or decline?',
    'You drew 5: 24, bust.',
    'You lost 30. You have 970 chips.',
  ]) {
    assert(told.includes(line), `${line} is not in:\n${told}`);
  }
});

test('a key during the deal skips the animation and answers nothing', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, { ...DESKTOP, reducedMotion: 'no-preference' });
  await typeLine(page, 'create cards=2,6,3,T,4');
  await shows(page, '#prompt', 'Bet');
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  // The page's own listener comes first, so it has the turn by the time that this one does.
  await page.evaluate(() => {
    const { send } = WebSocket.prototype;
    window.turnArrived = new Promise((resolve) => {
      WebSocket.prototype.send = function (line) {
        this.addEventListener('message', ({ data }) => JSON.parse(data).type === 'turn' && resolve());
        send.call(this, line);
      };
    });
  });
  await page.keyboard.press('Enter');
  await page.evaluate(() => window.turnArrived);
  assert.equal((await cardsIn(page, '.felt')).flat().length, 1);

  await page.keyboard.press('h');
  await page.clock.resume();
  await page.keyboard.press('t');
  await shows(page, '#advice', 'Best is to hit');
  assert.equal(await page.locator('#prompt').textContent(), 'Your turn: 5 against 6');
});

test('the second half of a double click does not answer the next turn', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'twentyone cards=2,3,4,5');
  await button(page, 'Hit').click();
  await shows(page, '#prompt', 'You have 9');
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await button(page, 'Hint').click();
  await shows(page, '#advice', 'Best is to hit');
  assert.equal(await page.locator('#prompt').textContent(), 'You have 9');
});

test('nothing moves under reduced motion', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'twentyone');
  const animation = () =>
    page
      .locator('.hand .card')
      .first()
      .evaluate((card) => getComputedStyle(card).animationName);
  assert.equal(await animation(), 'none');
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  assert.equal(await animation(), 'deal');
});

test('a game of Twenty-One, across a reload', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'twentyone cards=Q,K,7,7,7,3,A,3,2,8,J,2,K,K');
  const play = async (round, total, key) => {
    await shows(page, '.title', `Round ${round}`);
    await shows(page, '#prompt', `You have ${total}`);
    await page.keyboard.press(key);
  };
  await play(1, 20, 's');
  await play(2, 14, 'h');
  await shows(page, '#prompt', 'You have 21');
  await page.reload();
  for (const step of [
    [2, 21, 's'],
    [3, 14, 'h'],
    [3, 17, 's'],
    [4, 10, 'h'],
    [4, 20, 's'],
    [5, 12, 'h'],
  ])
    await play(...step);
  await shows(page, '.rank', 'Jack');
  assert.equal(await page.locator('.score').textContent(), 'Final score 73');
  assert.deepEqual(await page.locator('.scorecard td:last-child').allTextContents(), ['0', '−4', '−1', '−21']);
  await page.keyboard.press('y');
  await shows(page, '.score', 'Score 100');
  await button(page, 'Leave').click();
  await button(page, 'Play now').waitFor();
});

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
  assert.equal(await page.locator('#chat img, #chat bdi *').count(), 0);
  await typeLine(page, 'hit me <3');
  await ann.until(({ text }) => text === 'hit me <3');

  await button(page, 'Table').click();
  await button(page, 'Mute ann').click();
  await shows(page, '#sheet [role=alert]', 'ann');
  await button(page, 'Close').click();
  await ann.must('say', { text: 'unheard' });
  await ann.must('pass');
  await shows(page, '#log', 'ann sat out.');
  assert.doesNotMatch(await page.locator('#chat').textContent(), /unheard/);
});

test('the lobby lists a table to watch, and bots come and go', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await ann.must('create', { table: 'open', preset: 'classic' });
  const page = await visit(t, browser, server.url);
  await shows(page, '.tables li', /House\sedge\s[\d.]+%/);
  await button(page, 'Watch open').click();
  await shows(page, '.title', 'Watching');
  await page.reload();
  await shows(page, '.title', 'Watching');
  await button(page, 'Sit in seat 5').click();
  await page.locator('[data-mine][aria-label^="Seat 5"]').waitFor();
  await button(page, 'Deal').click();
  await ann.until(({ type, seat }) => type === 'bet' && seat === 5);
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
