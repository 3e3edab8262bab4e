// Staying the same player: reloads, drops, restarts, accounts and invitations.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import {
  binary,
  button,
  cardsIn,
  connect,
  connected,
  LAN_HOST,
  launchBrowser,
  shows,
  standPat,
  startRelay,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

async function enter(page, how, name, password) {
  await page.getByLabel('Account name').fill(name);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, how).click();
}

test('a reload and a lost connection both keep the seat and the open turn', async (t) => {
  const relay = await startRelay(t, await startServer(t));
  const page = await visit(t, browser, relay.url);
  await typeLine(page, 'create ours cards=Th,7s,9c,Kd');
  await button(page, 'Bet').click();
  await shows(page, '#prompt', 'Your turn: 19');

  await page.reload();
  await connected(page);
  assert.deepEqual(await cardsIn(page, '[data-mine]'), [['10 of hearts', '9 of clubs']]);
  assert.equal(await page.locator('[data-mine]').count(), 1);

  relay.cut();
  await shows(page, '#connection', 'Reconnecting');
  await typeLine(page, 'still there?');
  assert.equal(await page.locator('#line').inputValue(), 'still there?');
  relay.mend();
  await connected(page);
  await button(page, 'Stand').click();
  await shows(page, '#prompt', 'You won 5.');
});

test('an invitation seats a friend in one click, or lets them watch a full table', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create pair private=true seats=2');
  await button(page, 'Invite').click();
  const link = await page.getByLabel('This link seats them').inputValue();

  const friend = await visit(t, browser, link);
  await friend.locator('[data-mine][aria-label^="Seat 2"]').waitFor();
  await friend.locator('#me').click();
  await friend.getByLabel('Play under another name').fill('zoë');
  await button(friend, 'Rename').click();
  await shows(page, '.plate', 'zoë');

  await shows(await visit(t, browser, link), '.title', 'Watching');
  await shows(await visit(t, browser, `${server.url}#table=gone`), '#toast', 'gone');
});

test('an account comes back after a restart, and moves to a second tab', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await page.locator('#me').click();
  await enter(page, 'Log in', 'maya', ' two  spaces ');
  await shows(page, '#account [role=alert]', /password/);
  await button(page, 'Register').click();
  await shows(page, '#me', 'maya');
  await typeLine(page, 'create brief');
  await shows(page, '.title', 'brief');
  const guest = await visit(t, browser, server.url);

  await server.stop('SIGTERM');
  await shows(page, '#connection', 'Reconnecting');
  await shows(guest, '#connection', 'Reconnecting');
  await server.start(server.port, server.webPort);
  await connected(page);
  await button(page, 'Play now').waitFor();
  await connected(guest);
  await shows(guest, '#log', 'Your last visit has ended.');

  const second = await page.context().newPage();
  await second.goto(server.url);
  await shows(second, '#me', 'maya');
  await button(page, 'Reconnect').waitFor();

  await second.locator('#me').click();
  await second.getByText('Change the password').click();
  await second.getByLabel('Current password').fill(' two  spaces ');
  await second.getByLabel('New password').fill('another secret');
  await button(second, 'Change it').click();
  await second.locator('#account').waitFor({ state: 'hidden' });
  await second.reload();
  await shows(second, '#me', 'maya');
  await second.locator('#me').click();
  await button(second, 'Log out').click();
  await shows(second, '#me', 'guest');
  assert.equal(await second.evaluate(() => localStorage.getItem('token')), null);

  await second.locator('#me').click();
  await enter(second, 'Log in', 'maya', 'another secret');
  await shows(second, '#me', 'maya');
  await second.locator('#me').click();
  await second.getByText('Delete the account').click();
  await second.getByLabel('Password, to confirm').fill('another secret');
  await button(second, 'Delete it for good').click();
  await shows(second, '#me', 'guest');
  const other = await connect(t, server);
  assert.equal((await other.ask('login', { name: 'maya', password: 'another secret' })).code, 'bad_login');
});

test('on plain HTTP, the page adds to every shuffle, and its log verifies', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url.replace('127.0.0.1', LAN_HOST));
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await typeLine(page, 'create fair classic');
  for (const round of [1, 2, 3, 4, 5]) await standPat(page, 'Deal', round);
  await button(page, 'Invite').click();
  await button(page, 'Copy the link').click();
  await shows(page, '#sheet [role=alert]', 'Copied.');
  await button(page, 'Close').click();

  await button(page, 'Table').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the log').click()]);
  const file = await download.path();
  const log = readFileSync(file, 'utf8');
  const messages = log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  // A hand dealt 21 has no turn, and its next shoe is shuffled before anyone can answer the commitment.
  const steps = messages.filter(({ type }) => type === 'shuffle' || type === 'turn');
  const shuffles = steps.filter(({ type }, index) => type === 'shuffle' && steps[index - 1]?.type !== 'shuffle');
  const added = shuffles.map(({ entropy }) => entropy?.join() ?? '');
  assert(added.length > 1);
  assert.equal(new Set(added).size, added.length);
  for (const value of added) assert.match(value, /^[0-9a-f]{32}$/);
  assert(!log.includes(await page.evaluate(() => sessionStorage.getItem('token'))));
  const report = execFileSync(binary('blackjack-lab'), ['verify', file], { encoding: 'utf8' });
  assert(report.includes(shuffles[0].shoe.slice(0, 8)), report);
});

test('a typed command cannot take the page out of JSON', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await typeLine(page, 'twentyone cards=K,9,2');
  await shows(page, '#prompt', 'You have 19');
  await typeLine(page, 'mode words');
  await page.locator('#log [data-kind=error]').waitFor();
  await button(page, 'Hit').click();
  await shows(page, '#prompt', 'You have 21');
});
