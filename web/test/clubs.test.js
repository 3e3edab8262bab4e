// Clubs on the page: making and joining one, its chat, its tools and its season.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { entrant, foundClub, playEvening } from './entrants.js';
import * as harness from './harness.js';

const { button, connect, PHONE, reload, rowsOf, shows, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

const chatOf = (page) => page.locator('#chat p').allTextContents();

async function joinAs(t, server, invitation, name, device) {
  const page = await visit(t, browser, `${server.url}#club=${invitation}`, device);
  await page.locator('#join-club').getByLabel('Your name').fill(name);
  await button(page, 'Join the club').click();
  await shows(page, '.members', name);
  return page;
}

test('a guest is led to register and makes a club, whose link and chat outlast a reload and a restart', async (t) => {
  const server = await startServer(t);
  const host = await visit(t, browser, server.url);
  await button(host, 'New club').click();
  await shows(host, '#account', 'needs an account');
  await harness.fillIn(host, 'maya', 'correct horse');
  await host.getByLabel('Club name').fill('Friday night');
  await host.keyboard.press('Enter');
  await shows(host, '.club h1', 'Friday-night');
  await typeLine(host, '<b>eight</b> o’clock');
  await button(host, 'Invite').click();
  const link = await host.locator('#invitation').inputValue();
  await button(host, 'Close').click();

  const friend = await visit(t, browser, link, PHONE);
  await reload(friend);
  await friend.locator('#join-club').getByLabel('Your name').fill('Bea');
  await friend.keyboard.press('Enter');
  await shows(host, '#toast', 'Bea has joined');
  await shows(host, '.members li', 'Beaonline · guest');
  await shows(friend, '#chat', 'eight');

  await button(host, 'New table').click();
  await host.getByLabel('Table name').fill('den');
  await button(host, 'Open the table').click();
  await shows(friend, '#offered', 'maya has opened the table den');
  await shows(friend, '.members li', 'mayaat den');
  assert.deepEqual((await (await connect(t, server)).must('tables')).tables, []);
  await typeLine(host, 'only the table hears this');
  await host.getByLabel('Talk to').selectOption('Friday-night');
  await typeLine(host, 'come on');
  await shows(friend, '#chat', 'come on');
  await button(friend, 'Join').tap();
  await shows(host, '.plate', 'Bea');

  const said = ['Friday-night maya: <b>eight</b> o’clock', 'Friday-night maya: come on'];
  await reload(friend);
  await harness.restart(server, friend, 'SIGTERM');
  assert.deepEqual(
    (await chatOf(friend)).filter((line) => line.startsWith('Friday')),
    said,
  );
  await button(friend, 'Leave').tap();
  await shows(friend, '.club h1', 'Friday-night');
  await reload(friend);
  await shows(friend, '.members li', 'Beaonline · you');
  assert.deepEqual(await chatOf(friend), said);
  await friend.goBack();
  await button(friend, 'Open Friday-night').waitFor();
});

test('the owner names a moderator, removes a member and deletes the club, each loss after a question', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server);
  const invitation = await foundClub(ann, 'ann');
  const guest = await joinAs(t, server, invitation, 'cy');
  assert.equal(await button(guest, /^Manage|^Replace|^Delete/).count(), 0);

  const page = await visit(t, browser, server.url);
  await typeLine(page, 'register maya correct horse');
  await shows(page, '#me', 'maya');
  await button(page, 'Join a club').click();
  await page.keyboard.type('nope\n');
  await page.locator('#join-club .outcome [data-tone=bad]').waitFor();
  await page.locator('#join-club').getByLabel('Invitation').fill(` ${invitation.toUpperCase()} `);
  await page.keyboard.press('Enter');
  await shows(page, '.members', 'maya');
  await ann.must('club', { action: 'hand_over', member: 'maya' });
  for (const [press, facts] of [
    ['Make an ordinary member', /^annonlineManage/],
    ['Make a moderator', 'annonline · moderator'],
  ]) {
    await button(page, 'Manage ann').click();
    await button(page, press).click();
    await shows(page, '.members li', facts);
  }

  await button(page, 'Manage cy').click();
  await button(page, 'Remove from the club').click();
  await button(page, 'Remove').click();
  await button(guest, 'Play now').waitFor();
  await button(page, 'Manage cy').waitFor({ state: 'detached' });
  assert.equal(new URL(page.url()).hash, `#club=${(await ann.must('club')).invitation}`);

  await button(page, 'Delete the club').click();
  await button(page, 'Keep it').click();
  await ann.must('club');
  await button(page, 'Delete the club').click();
  await button(page, 'Delete it for good').click();
  await button(page, 'Play now').waitFor();
  assert.equal((await ann.ask('club')).code, 'no_such_club');
});

test('a season shows who leads, is saved with names as text, and is closed by the owner', async (t) => {
  const server = await startServer(t, '--no-limits');
  const players = await Promise.all(
    ['ann', '-A1', '007'].map((name, at) => entrant(t, server, { name }, 10 + 20 * at)),
  );
  const invitation = await foundClub(players[0], 'ann', players.slice(1));
  for (const name of ['first', 'second']) await playEvening(players, name);
  const season = await players[0].must('season');

  const page = await joinAs(t, server, invitation, 'maya', PHONE);
  await button(page, 'Season 1').tap();
  await shows(page, '.verdict', season.players[0].name);
  assert.deepEqual(
    await rowsOf(page, '#sheet-body > .ranking'),
    season.players.map(({ place, name, wins, points }) => [`${place}`, `${name}2 played`, `${wins}`, `${points}`]),
  );
  assert.deepEqual(
    await page.locator('.chart polyline').evaluateAll((lines) => lines.map((line) => line.getAttribute('points'))),
    season.players.map(({ race }) => `0,0 0,0 1,${-race[0]} 2,${-race[1]}`),
  );
  assert.equal(await button(page, 'Close the season').count(), 0);

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as CSV').tap()]);
  const [heading, ...rows] = readFileSync(await download.path(), 'utf8')
    .trimEnd()
    .split('\r\n');
  assert.match(
    heading,
    /^\ufeff"Place","Player","Points","Played","Wins","After first, \d{4}-\d\d-\d\d [\d:]{8}","After second/,
  );
  const cells = { ann: '"ann"', '-A1': `"'-A1"`, '007': `"'007"` };
  assert.deepEqual(
    rows,
    season.players.map(({ place, name, points, wins, race }) => [place, cells[name], points, 2, wins, ...race].join()),
  );

  await button(page, 'Close').tap();
  await typeLine(page, '/register maya correct horse');
  await shows(page, '.members li', /^mayaonline · you$/);
  await players[0].must('club', { action: 'hand_over', member: 'maya' });
  await button(page, 'Delete the club').waitFor();
  await button(page, 'Season 1').tap();
  const onlooker = await joinAs(t, server, invitation, 'noor', PHONE);
  await button(onlooker, 'Season 1').tap();
  await shows(onlooker, '.verdict', 'lead');
  await button(page, 'Close the season').tap();
  await button(page, 'Close it').tap();
  await shows(onlooker, '.verdict', 'the champion');
  await shows(page, '.verdict', new RegExp(`${season.players[0].name}.* the champion`));
  await button(page, 'Go to season 2').tap();
  await shows(page, '#sheet', 'No tournament has counted yet.');
  await button(page, 'Go to season 1').tap();
  await shows(page, '.result-of', 'second');
});
