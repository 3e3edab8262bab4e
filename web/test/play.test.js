// Playing in the real page: by touch, by keyboard, and beside other kinds of client.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import {
  button,
  cardsIn,
  connect,
  DESKTOP,
  freezeClock,
  launchBrowser,
  openTable,
  PHONE,
  pressAgain,
  reload,
  shows,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

const moves = (page) =>
  page.locator('#moves button:enabled').evaluateAll((all) => all.map(({ dataset }) => dataset.key));

test('a round with a split, by touch, from the form for a new table', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, PHONE);
  await button(page, 'New table').tap();
  await page.getByLabel('Table name').fill(' Friday  night ');
  await page.getByLabel('Lowest bet').fill('600');
  await page.getByText('House rules', { exact: true }).tap();
  await page
    .locator('#create')
    .getByLabel(/^Surrender/)
    .selectOption('no');
  await page.getByText('Practice', { exact: true }).tap();
  await page.getByLabel('First cards').fill('8s, 6h 8d,10c 3c Kh 9d 9c');
  await button(page, 'Open the table').tap();
  await shows(page, '#create [role=alert]', 'Lowest bet must not be more than the highest bet, 500.');
  await page.getByLabel('Lowest bet').fill('');
  await button(page, 'Open the table').tap();

  await shows(page, '.title', 'Friday-night');

  // The page ignores the second half of a double tap, and a test taps faster than a thumb.
  const move = async (name) => {
    await page.locator('.dealer').tap();
    await button(page, name).tap();
  };
  await button(page, 'Add 100').tap();
  await button(page, 'Clear').tap();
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
  await page.keyboard.type('9999\n');
  await shows(page, '#toast', 'A bet here is a whole number of chips from 5 to 500.');
  await page.keyboard.type('20\n');
  await shows(page, '#prompt', 'Insurance? It costs 10');
  await page.keyboard.type('hy');
  await shows(page, '#prompt', 'Your turn: 19 against an ace');
  await page.keyboard.press('t');
  await shows(page, '#advice', 'Best is to stand');
  await page.keyboard.press('c');
  await shows(page, '#advice', 'running count -2');
  await page.keyboard.press('H');
  await shows(page, '#prompt', 'You lost 30.');
  await page.keyboard.press('v');
  await shows(page, '#sheet', 'You chose to hit. Better: stand.');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await shows(page, '[data-mine] .stake', '20');

  const told = await page.getByRole('log', { name: 'Log' }).innerText();
  for (const line of [
    'Dealer: A ?, one card face down. You: 10 9 (19), bet 20.',
    'The dealer shows an ace. Insurance for your 10 9 (19)?',
    'You draw a 5: 10 9 5 (24). Bust!',
    '970',
  ]) {
    assert(told.includes(line), `${line} is not in:\n${told}`);
  }
});

test('a key during the deal skips the animation and answers nothing', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, { ...DESKTOP, reducedMotion: 'no-preference' });
  await typeLine(page, 'create cards=2,6,3,T,4');
  await shows(page, '#prompt', 'Bet');
  await freezeClock(page);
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

test('each action keeps its place, whatever is legal and whatever is said', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, PHONE);
  await typeLine(page, 'create two cards=8,T,A,8,9,5,2,T');
  await shows(page, '.title', 'two');
  await typeLine(page, '/join two');
  await page.getByLabel('Chips to bet on seat 2').waitFor();
  await button(page, 'Bet').click();
  const boxes = (selector) =>
    page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

  await shows(page, '#prompt', 'Seat 1: Insurance?');
  const places = await boxes('#moves button');
  assert.equal(places.length, 5);
  for (const { bottom } of await boxes('#upper-moves button')) assert(bottom <= places[0].top);
  for (const [key, prompt] of [
    ['n', 'Seat 2: Insurance?'],
    ['n', 'Seat 1: 16'],
    ['t', 'Best is to'],
    ['h', 'Seat 1: 18'],
    ['s', 'Seat 2: 19'],
  ]) {
    await pressAgain(page, key);
    await shows(page, '#asking', prompt);
    assert.deepEqual(await boxes('#moves button'), places, prompt);
  }
});

test('each seat has its own bet, and a seat can be given back', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'create cards=T,T,9,T,T,T');
  await button(page, 'Sit in seat 4').click();
  await page.getByLabel('Chips to bet on seat 4').waitFor();
  await button(page, 'Add 5').click();
  await button(page, 'Add 5').click();
  await page.getByLabel('Chips to bet on seat 4').click();
  await button(page, 'Clear').click();
  await button(page, 'Add 25').click();
  await button(page, 'Bet').click();
  for (const seat of [1, 4]) {
    await shows(page, '#prompt', `Seat ${seat}: 20`);
    await pressAgain(page, 's');
  }
  await shows(page, '#prompt', 'You won 35.');
  assert.deepEqual(await page.locator('.result').allTextContents(), ['Win +10', 'Win +25']);
  assert.deepEqual(await page.locator('.seat-number').allTextContents(), ['1', '4']);
  await button(page, 'Give up seat 1').click();
  await button(page, 'Sit in seat 1').waitFor();
  assert.equal(await page.getByLabel('Chips to bet', { exact: true }).inputValue(), '25');
});

test('a rebuy is offered only when it would be taken', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create min_bet=25 chips=40 cards=T,T,7,T');
  await button(page, 'Bet').click();
  await button(page, 'Stand').click();
  await button(page, 'Rebuy').click();
  await shows(page, '#me', '40 lent');
  await button(page, 'Bet').waitFor();

  await typeLine(page, '/create rich min_bet=5000 max_bet=9000');
  await button(page, 'Find another table').waitFor();
  assert.equal(await button(page, 'Rebuy').count(), 0);
  assert.match(await page.locator('#prompt').textContent(), /5,?000/);
  await button(page, 'Find another table').click();
  await button(page, 'Play now').waitFor();
});

test('Back goes to the lobby, and it and Leave ask first during a hand', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T 9 9 T T');
  const page = await visit(t, browser, `${server.url}#table=ours`);
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Waiting for the others');
  await page.evaluate(() => history.back());
  await button(page, 'Play now').waitFor();
  await page.waitForURL(server.url);
  // The bet came back, so nothing waits for it.
  await ann.until(({ type }) => type === 'passed');

  await page.evaluate(() => history.forward());
  await button(page, 'Bet').click();
  await ann.must('bet', { amount: 5 });
  await shows(page, '#prompt', 'Waiting for ann');
  await page.evaluate(() => history.back());
  await shows(page, '#sheet', 'Your stake of 5 stays in play');
  await button(page, 'Keep playing').click();
  await page.waitForURL(/#table=ours$/);
  await button(page, 'Leave').click();
  await button(page, 'Leave anyway').click();
  await button(page, 'Play now').waitFor();
  await page.waitForURL(server.url);
  await ann.must('stand');
  await shows(page, '#toast', /ours.*5/);
});

test('a refused command leaves the keys with the game, and is answered in the page’s idiom', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await page.keyboard.type('/join nowhere\n');
  await shows(page, '#toast', 'nowhere');
  assert.doesNotMatch(await page.locator('#toast').textContent(), /type [^/]/i);
  await page.keyboard.type('/twentyone cards=K,9,2\n');
  await shows(page, '#prompt', 'You have 19');
  await page.keyboard.type('/mode words\n');
  await shows(page, '#toast', 'JSON');
  await page.keyboard.press('h');
  await shows(page, '#prompt', 'You have 21');
});

test('the form shows each game’s own rules, and names a bad value in a closed section', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await button(page, 'New table').click();
  await shows(page, '#will-rank', 'will be ranked');
  await page.getByLabel('Table name').fill('ours');
  await page.locator('#create').getByLabel(/^Game/).selectOption('European');
  const rules = page.getByText('House rules', { exact: true });
  await rules.click();
  assert.equal(await page.locator('#create').getByLabel('Dealer on soft 17').inputValue(), 'stand');
  await page.locator('#create').getByLabel('Percent dealt').fill('99');
  await page
    .locator('#create')
    .getByLabel(/^Decks/)
    .selectOption('3');
  await shows(page, '#will-rank', 'will not be ranked');
  await rules.click();
  await button(page, 'Open the table').click();
  await shows(page, '#create [role=alert]', 'Percent dealt must be a whole number from 0 to 97.');
  await page.keyboard.type('50\n');
  await shows(page, '.title', 'Unranked');

  await (await connect(t, server)).must('create', { table: 'usual' });
  const other = await visit(t, browser, server.url);
  await shows(other, '.tables li', /ours European · Unranked3 decks, shuffled after 50% is dealt/);
  await shows(other, '.tables li', 'usual Casino · Ranked');
  await button(other, 'Join usual').click();
  await shows(other, '.title', /usualRanked/);
});

test('chips fly, the shoe is shuffled and sounds play, unless they are turned off', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url, { ...DESKTOP, reducedMotion: 'no-preference' });
  await page.addInitScript(() => {
    window.happened = new Set();
    for (const [owner, method, name] of [
      [Element, 'animate', (element) => element.className],
      [OscillatorNode, 'start', () => 'tone'],
      [AudioBufferSourceNode, 'start', () => 'rustle'],
    ]) {
      const original = owner.prototype[method];
      owner.prototype[method] = function (...args) {
        window.happened.add(name(this));
        return original.apply(this, args);
      };
    }
  });
  const inARound = async () => {
    await reload(page);
    await typeLine(page, '/create cards=A,9,K,8');
    await shows(page, '#prompt', /^Bet/);
    await button(page, 'Bet').click();
    await shows(page, '#prompt', 'You won');
    return page.evaluate(() => [...window.happened].sort());
  };
  assert.deepEqual(await inARound(), ['card', 'rustle', 'stack', 'tone']);
  await button(page, 'Leave').click();
  await page.waitForURL((url) => !url.hash);
  await page.getByLabel('Sound').uncheck();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  assert.deepEqual(await inARound(), []);
  assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
});
