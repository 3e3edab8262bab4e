// An evening on the page: from a table to a tournament, its pause, its latecomers, and what follows its podium.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { entrant, playUntil, winningCards } from './entrants.js';
import * as harness from './harness.js';

const { button, connect, openTable, PHONE, reload, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

const NO_CLOCKS = { turn_seconds: 0, bet_seconds: 0 };

test('someone asked to a tournament in the middle of a hand joins when it is over, even after a reload', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T 9 7');
  const page = await visit(t, browser, `${server.url}#table=ours`, PHONE);
  await ann.must('pass');
  await button(page, 'Bet').tap();
  await shows(page, '#prompt', 'Your turn');
  await button(page, 'Help').tap();
  await ann.must('tournament', { everyone: true });
  await shows(page, '#help .call', 'ann asks everyone here');
  await button(page.locator('#help'), 'Join').tap();
  await shows(page, '#offered', 'when this round is over');
  await reload(page);
  await shows(page, '#offered', 'when this round is over');
  await button(page, 'Stand').tap();
  await shows(page, '.waiting', '2 entered');
  assert(await page.locator('#offered').isHidden());
});

test('a table becomes a tournament, which pauses and whose bets rise, and its podium talks', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create ours double-deck');
  await shows(page, '.title', 'ours');
  const ann = await entrant(t, server, { name: 'ann' }, 50);
  await ann.must('join', { table: 'ours' });
  await button(page, 'Bet').click();
  await button(page, 'Tournament').click();
  await page.evaluate(() => document.querySelectorAll('#create details').forEach((each) => (each.open = true)));
  const fields = { table: 'cup', rounds: 2, raise: ' 2 : 25, ', cards: winningCards(2, 2).join(' '), ...NO_CLOCKS };
  for (const [name, value] of Object.entries(fields)) await page.locator(`#create [name=${name}]`).fill(String(value));
  await button(page, 'Open the tournament').click();
  await shows(page, '.waiting', 'The lowest bet rises to 25 in round 2.');
  await ann.must('join', { table: (await ann.until(({ type }) => type === 'invited')).table });
  assert.equal(ann.picture.tournament.rules.decks, 2);

  await button(page, 'Start').click();
  await button(page, 'Pause').click();
  await shows(page, '.paused', 'Paused');
  await reload(page);
  await shows(page, '#prompt', 'Paused');
  await button(page, 'Bet').click();
  await shows(page, '#advice', 'held until play goes on');
  await button(page, 'Resume').click();
  await page.locator('.paused').waitFor({ state: 'hidden' });
  const played = ann.play();
  await playUntil(page, page.locator('#prompt', { hasText: 'Your bet: 25 to' }));
  assert.equal(await page.getByLabel('Chips to bet').inputValue(), '25');
  await Promise.all([played, playUntil(page, page.locator('.podium'))]);

  await typeLine(page, 'gg');
  await ann.until(({ text }) => text === 'gg');
  await ann.must('say', { text: 'again?' });
  await ann.must('again');
  await shows(page, '.podium', 'ann has opened the rematch');
  await reload(page);
  await shows(page, '#chat', 'ann: again?');
  await button(page, 'Rematch').click();
  await shows(page, '.waiting', '2 entered');
  assert(await page.locator('#offered').isHidden());
});

test('a latecomer enters from the lobby, and withdraws after a question', async (t) => {
  const server = await startServer(t);
  const [ann, bo] = [await connect(t, server, 'ann'), await connect(t, server, 'bo')];
  await ann.must('tournament', { name: 'cup', rounds: 5, late_entry: 2 });
  await bo.must('join', { table: 'cup' });
  await ann.must('start');
  const page = await visit(t, browser, server.url, PHONE);
  await button(page, 'Enter late cup').waitFor();
  await button(page, 'Watch cup').tap();
  await button(page, 'Enter late').tap();
  await page.locator('.seat[data-mine]').waitFor();
  assert.equal(await button(page, 'Pause').count(), 0);
  await button(page, 'Table').tap();
  await button(page, 'Withdraw').tap();
  await button(page, 'Withdraw for good').tap();
  await button(page, 'Watch cup').waitFor();
  assert.equal(await button(page, 'Rejoin cup').count(), 0);
});

test('a full table has a line, which outlasts a reload and a restart, and holds a seat', async (t) => {
  const server = await startServer(t);
  const [ann, program] = [await connect(t, server, 'ann'), await connect(t, server, 'robot')];
  await ann.must('create', { table: 'small', seats: 2 });
  await program.must('hello', { bot: true });
  await program.must('join', { table: 'small' });
  const { token } = await ann.must('me');
  const page = await visit(t, browser, server.url, PHONE);
  await button(page, 'Watch small').tap();
  await button(page, 'Wait for a seat').waitFor();
  await button(page, 'Leave').tap();
  await button(page, 'Wait for a seat at small').tap();
  await shows(page, '#prompt', 'You are 1st in line');
  await reload(page);
  await shows(page, '#prompt', 'You are 1st in line');
  await harness.restart(server, page, 'SIGTERM');
  await shows(page, '#prompt', 'You are 1st in line');
  const back = await connect(t, server);
  await back.must('resume', { token });
  await back.must('leave');
  await shows(page, '#prompt', /A seat is held for you\d+s/);
  await button(page, 'Take a seat').tap();
  await shows(page, '#prompt', 'Bet 5 to 500');
});
