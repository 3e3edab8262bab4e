// Staying the same player: guests, tabs and accounts.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import {
  button,
  chromiumOptions,
  connect,
  connected,
  LAN_HOST,
  launchBrowser,
  nameOf,
  openTab,
  reload,
  shows,
  standPat,
  startRelay,
  startServer,
  typeLine,
  visit,
} from './harness.js';
import { chromium } from 'playwright-core';

const browser = await launchBrowser();
after(() => browser.close());

async function enter(page, way, name, password) {
  await button(page.locator('#scene'), way).click();
  await page.keyboard.type(name);
  await page.keyboard.press('Tab');
  await page.keyboard.type(`${password}\n`);
}

const rename = async (page, name) => {
  await page.locator('#me').click();
  await page.locator('#account').getByLabel('Your name').fill(name);
  await button(page, 'Rename').click();
};

test('on plain HTTP, a reopened browser finds its guest, and a second tab is another', async (t) => {
  const url = (await startServer(t)).url.replace('127.0.0.1', LAN_HOST);
  const profile = mkdtempSync(path.join(tmpdir(), 'blackjack-'));
  const launch = () => chromium.launchPersistentContext(profile, { ...chromiumOptions(), reducedMotion: 'reduce' });
  let context = await launch();
  t.after(async () => {
    await context.close();
    rmSync(profile, { recursive: true, maxRetries: 5 });
  });
  const first = await openTab(context, url);
  assert.equal(await first.evaluate(() => isSecureContext), false);
  await typeLine(first, 'create ours');
  await standPat(first, 'Bet', 1);
  const me = await first.locator('#me').textContent();

  const second = await openTab(context, url);
  // A tab opened from another starts with a copy of its storage.
  const [copy] = await Promise.all([context.waitForEvent('page'), first.evaluate(() => void open('/'))]);
  await connected(copy);
  const names = () => Promise.all([first, second, copy].map(nameOf));
  const before = await names();
  assert.equal(new Set(before).size, 3);
  await reload(second);
  assert.deepEqual(await names(), before);
  assert.equal(await first.locator('body').getAttribute('data-connection'), 'open');

  await context.close();
  context = await launch();
  const reopened = await openTab(context, url);
  assert.equal(await reopened.locator('#me').textContent(), me);
  await shows(reopened, '.title', 'ours');
});

test('tokens and switches saved by the first release still work', async (t) => {
  const server = await startServer(t);
  const [guest, member] = [await connect(t, server, 'gus'), await connect(t, server)];
  const account = await member.must('register', { name: 'maya', password: 'correct horse' });
  for (const [store, { token, name }] of [
    ['sessionStorage', await guest.must('me')],
    ['localStorage', account],
  ]) {
    const page = await visit(t, browser, server.url);
    // The page stays as it is, and the next one to load finds only what the first release would have left.
    await page.evaluate(
      ([store, token]) => {
        for (const each of [localStorage, sessionStorage]) each.clear();
        window[store].setItem('token', token);
        localStorage.setItem('preference.keys', 'off');
      },
      [store, token],
    );
    await page.goto(server.url);
    await connected(page);
    assert.equal(await nameOf(page), name);
    assert.equal(await page.getByLabel('Single keys').isChecked(), false);
  }
});

test('Register offers the guest’s name, and keeps their chips and history', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  await button(page, 'Register').click();
  assert.equal(await page.locator('#register-form [name=name]').inputValue(), '');
  await button(page, 'Close').click();
  await rename(page, '   ');
  await shows(page, '#account [role=alert]', 'Your name is needed.');
  await button(page, 'Close').click();
  await rename(page, 'Mary Ann');
  await shows(page, '#me', 'Mary-Ann');
  await button(page, 'Play now').click();
  await standPat(page, 'Bet', 1);
  await button(page, 'Leave').click();
  await button(page, 'Register').click();
  const me = await page.locator('#me').textContent();

  const form = page.locator('#register-form');
  assert.equal(await form.getByLabel('Account name').inputValue(), 'Mary-Ann');
  await form.getByLabel('Show the password').check();
  const password = form.getByLabel('Password', { exact: true });
  await password.fill('left behind');
  assert.equal(await password.getAttribute('type'), 'text');
  await page.keyboard.press('Escape');
  await button(page, 'Register').click();
  assert.deepEqual([await password.inputValue(), await password.getAttribute('type')], ['', 'password']);

  await password.fill('correct horse');
  await page.keyboard.press('Enter');
  await shows(page, '#toast', 'You are registered as Mary-Ann');
  assert.equal(await page.locator('#me').textContent(), me);
  await button(page, 'History').click();
  await shows(page, '#sheet li', 'Dealer');
  await button(page, 'Close').click();
  await rename(page, 'mary');
  await shows(page, '#toast', 'You are now mary.');
  await reload(page);
  await page.locator('#me').click();
  await shows(page, '#account-title', 'Account: mary');
});

test('an account moves between tabs, and logging out of one logs out all', async (t) => {
  const server = await startServer(t);
  await (await connect(t, server)).must('register', { name: 'maya', password: ' two  spaces ' });
  const first = await visit(t, browser, server.url);
  const second = await openTab(first.context(), server.url);
  // Each login has a token of its own.
  for (const page of [first, second]) {
    await enter(page, 'Log in', 'maya', ' two  spaces ');
    await shows(page, '#toast', 'You are logged in as maya.');
  }
  await button(first, 'Reconnect').waitFor();
  const third = await openTab(first.context(), server.url);
  assert.equal(await nameOf(third), 'maya');

  await third.locator('#me').click();
  await button(third, 'Log out').click();
  for (const page of [first, second, third]) {
    await shows(page, '#me', 'guest');
    await reload(page);
    assert.match(await nameOf(page), /^guest/);
  }
});

test('a guest who logs in as someone at the same table goes on in that seat', async (t) => {
  const server = await startServer(t);
  const maya = await connect(t, server);
  await maya.must('register', { name: 'maya', password: 'correct horse' });
  await maya.must('create', { table: 'ours' });
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'join ours');
  await shows(page, '.title', 'ours');
  await page.locator('#me').click();
  await button(page, 'I have one').click();
  const form = page.locator('#login-form');
  await form.locator('[name=name]').fill('maya');
  await form.locator('[name=password]').fill('correct horse');
  await page.keyboard.press('Enter');
  await shows(page, '#me', 'maya');
  await standPat(page, 'Bet', 1);
  await page.waitForURL(/#table=ours$/);
  await page.goBack();
  await button(page, 'Play now').waitFor();
});

test('changing a password and deleting an account are confirmed', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await enter(page, 'Log in', 'maya', 'first secret');
  await shows(page, '#account [role=alert]', /password/);
  await button(page, 'Close').click();
  await enter(page, 'Register', 'maya', 'first secret');
  await shows(page, '#me', 'maya');

  await page.locator('#me').click();
  await page.getByText('Change the password').click();
  await page.getByLabel('Current password').fill('first secret');
  await page.getByLabel('New password').fill('another secret');
  await button(page, 'Change it').click();
  await shows(page, '#toast', 'Your password is changed');
  await reload(page);
  await page.locator('#me').click();
  await page.getByText('Delete the account').click();
  await page.getByLabel('Password, to confirm').fill('another secret');
  await button(page, 'Delete it for good').click();
  await shows(page, '#toast', 'Your account is deleted.');
  const other = await connect(t, server);
  assert.equal((await other.ask('login', { name: 'maya', password: 'another secret' })).code, 'bad_login');
});

const forgetStorage = (page) => page.evaluate(() => [localStorage, sessionStorage].forEach((each) => each.clear()));

test('a guest outlasts logging in and out, and each of them outlasts the deletion of the page’s storage', async (t) => {
  const server = await startServer(t);
  await (await connect(t, server)).must('register', { name: 'maya', password: 'correct horse' });
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'create ours');
  await standPat(page, 'Bet', 1);
  await button(page, 'Leave').click();
  await button(page, 'Play now').waitFor();
  const guest = await page.locator('#me').textContent();
  /** Does something that changes who the player is, and comes back with only the cookie. */
  async function outlasts(change, me) {
    await change();
    await shows(page, '#me', me);
    const isSaved = async () => (await page.context().cookies())[0].value.includes('name=maya') === (me === 'maya');
    while (!(await isSaved()));
    await forgetStorage(page);
    await reload(page);
    await shows(page, '#me', me);
  }
  await outlasts(() => enter(page, 'Log in', 'maya', 'correct horse'), 'maya');
  await outlasts(() => typeLine(page, 'logout'), guest);

  const [{ httpOnly, sameSite, expires }] = await page.context().cookies();
  assert.deepEqual([httpOnly, sameSite, expires > Date.now() / 1000 + 300 * 86400], [true, 'Strict', true]);
  const put = (body, headers) => fetch(`${server.url}cookie/players`, { method: 'PUT', body, headers });
  const refusals = [put('a=b', { origin: 'http://other.example' }), put('a=b; Path=/'), put('a'.repeat(2000))];
  assert.deepEqual(
    (await Promise.all(refusals)).map(({ status }) => status),
    [403, 400, 413],
  );
});

test('someone whose reply to Register is lost comes back as the account', async (t) => {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const [page, ann] = [await visit(t, browser, relay.url), await connect(t, server, 'ann')];
  await typeLine(page, 'create ours');
  await standPat(page, 'Bet', 1);
  await ann.must('watch', { table: 'ours' });
  const chips = await page.locator('#me .balance').textContent();
  await page.locator('#me').click();
  await page.locator('#register-form [name=name]').fill('maya');
  await page.locator('#register-form [name=password]').fill('correct horse');
  relay.deafen();
  await page.keyboard.press('Enter');
  await ann.until(({ type }) => type === 'renamed');
  relay.cut();
  relay.mend();
  await shows(page, '#log', 'You are registered as maya');
  assert.equal(await page.locator('#me').textContent(), `maya${chips}`);
});

test('a device that a new password has logged out asks to log in, and takes no seat as a guest', async (t) => {
  const server = await startServer(t);
  const [ann, maya] = [await connect(t, server, 'ann'), await connect(t, server)];
  await ann.must('create', { table: 'ours' });
  const page = await visit(t, browser, `${server.url}#table=ours`);
  await typeLine(page, '/register maya first secret');
  await shows(page, '#me', 'maya');
  await maya.must('login', { name: 'maya', password: 'first secret' });
  await maya.must('password', { password: 'first secret', new_password: 'another secret' });
  await maya.must('leave');
  await reload(page);
  await shows(page, '#account', 'Log in to go on as maya.');
  assert.equal((await ann.must('look')).seats.length, 1);
  await page.keyboard.type('another secret\n');
  await shows(page, '[data-mine]', 'maya');
});
