// Keeping order on the page: admins, reports, bans, and a server that is closed.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { foundClub } from './entrants.js';
import * as harness from './harness.js';

const { button, configFile, connect, connected, nameOf, PHONE, reload, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

test('an admin is marked, reads a report, and silences, kicks, bans and unbans a guest, who keeps their token', async (t) => {
  const server = await startServer(t);
  const boss = await visit(t, browser, server.url);
  await typeLine(boss, 'register boss correct horse');
  await shows(boss, '#me', 'boss');
  assert(await button(boss, 'Admin').isHidden());
  await server.run('admin', 'boss');
  await button(boss, 'Admin').waitFor();
  const ann = await connect(t, server, 'ann');
  await ann.must('create', { table: 'ours' });
  const troll = await visit(t, browser, `${server.url}#table=ours`, PHONE);
  await typeLine(troll, '/name troll');
  await button(boss, 'Join ours').click();
  await shows(boss, '.plate', 'troll');
  await typeLine(boss, 'hello');
  await shows(troll, '.plate', 'boss admin');
  await shows(troll, '#chat', 'boss admin: hello');

  await ann.must('say', { text: '<i>go away</i>' });
  await button(troll.locator('#chat'), 'ann').tap();
  await troll.getByLabel('Reason').fill('rude');
  await button(troll, 'Send the report').tap();
  await shows(troll, '#toast', 'The admins have your report');
  await button(troll.locator('#chat'), 'ann').tap();
  await button(troll, 'Mute').tap();
  await shows(troll, '#toast', 'You will not see what ann says.');
  await button(boss, 'Admin').click();
  await shows(boss, '#reports li', /troll reported annrude.*ann: <i>go away<\/i>/);
  await boss.getByLabel('Tell everyone').fill('last orders');
  await button(boss, 'Announce').click();
  await shows(troll, '#toast', 'last orders');

  async function moderate(deed, listed, minutes = '') {
    await boss.getByLabel('Player’s name').fill('troll');
    await button(boss, 'Moderate').click();
    await boss.getByLabel('Reason').fill('spam');
    await boss.getByLabel('Minutes').fill(minutes);
    await button(boss, deed).click();
    await shows(boss, '#reports li', listed);
  }
  await moderate('Silence', 'boss silenced troll for 10 minutes', '10');
  await typeLine(troll, 'hi');
  await shows(troll, '#toast', 'silenced you');
  await moderate('Kick', 'boss kicked troll');
  await button(troll, 'Play now').waitFor();
  await moderate('Ban', 'boss banned troll');
  await shows(troll, '#connection', 'banned');
  await button(troll, 'Reconnect').tap();
  await shows(troll, '.barred', 'troll is banned: spam');
  await reload(troll);
  await shows(troll, '.barred', 'troll is banned: spam');
  await shows(await visit(t, browser, server.url), '.barred', 'Someone at your address has been banned');
  await moderate('Unban', 'boss unbanned troll');
  await button(troll, 'Try again').tap();
  await button(troll, 'Play now').waitFor();
  await connected(troll);
  assert.equal(await nameOf(troll), 'troll');
});

test('a banned account is told why when it tries to log in again', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  await typeLine(page, 'register maya correct horse');
  await shows(page, '#me', 'maya');
  await server.run('ban', 'maya', '--reason', 'spam');
  await button(page, 'Reconnect').click();
  await shows(page, '#account', 'Log in to go on as maya');
  await harness.fillIn(page, 'correct horse');
  await shows(page, '#account', 'maya is banned: spam');
});

test('a server for accounts leads a guest to register, and then to the table or club of their link', async (t) => {
  const server = await startServer(t, '--config', configFile(t, 'access = "accounts"'));
  const ann = await connect(t, server);
  const invitation = await foundClub(ann, 'ann');
  await ann.must('create', { table: 'ours' });
  for (const [name, hash, selector] of [
    ['maya', 'table=ours', '.plate'],
    ['noor', `club=${invitation}`, '.members'],
  ]) {
    const page = await visit(t, browser, `${server.url}#${hash}`, PHONE);
    await shows(page, '.barred', 'accounts only');
    await button(page.locator(name === 'maya' ? '.barred' : '#join-club'), 'Register').tap();
    await harness.fillIn(page, name, 'correct horse');
    await shows(page, selector, name);
  }
});

test('a server for members takes an invitation, and closes again to someone who is removed', async (t) => {
  const config = configFile(t, '');
  const server = await startServer(t, '--config', config);
  const invitation = await foundClub(await connect(t, server), 'ann');
  await server.stop('SIGTERM');
  writeFileSync(config, 'access = "invited"');
  await server.start();
  const page = await visit(t, browser, server.url, PHONE);
  await shows(page, '.barred', 'members of its clubs only');
  await button(page, 'Join a club').tap();
  await harness.fillIn(page, 'maya', `${server.url}#club=${invitation}`);
  await shows(page, '.members', 'maya');
  const ann = await connect(t, server);
  await ann.must('login', { name: 'ann', password: 'correct horse' });
  await ann.must('club', { action: 'remove', member: 'maya' });
  await shows(page, '.barred', 'members of its clubs only');
});
