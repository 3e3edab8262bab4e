// The page as friends reach it: by invitation, under a name that is not local, over HTTP and HTTPS, and in Firefox.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { after, test } from 'node:test';
import { launchFirefox } from './firefox.js';
import {
  binary,
  button,
  configFile,
  connect,
  DESKTOP,
  LAN_HOST,
  launchBrowser,
  PHONE,
  reload,
  shows,
  standPat,
  startServer,
  typeLine,
  visit,
} from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

async function startSite(t, scheme) {
  const flags = [];
  if (scheme === 'https') {
    const folder = mkdtempSync(path.join(tmpdir(), 'blackjack-'));
    t.after(() => rmSync(folder, { recursive: true }));
    const [cert, key] = ['cert.pem', 'key.pem'].map((name) => path.join(folder, name));
    const recipe = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=blackjack -addext subjectAltName=DNS:${LAN_HOST} -addext basicConstraints=critical,CA:FALSE`;
    execFileSync('openssl', [...recipe.split(' '), '-out', cert, '-keyout', key], { stdio: 'pipe' });
    flags.push('--tls-cert', cert, '--tls-key', key, '--listen-tls', '127.0.0.1:0');
  }
  const server = await startServer(t, ...flags);
  return { server, url: `${scheme}://${LAN_HOST}:${server.webPort}/` };
}

/** The host opens a table where they will have 20 and their friend eights, against 6 and 10, and takes its link. */
async function invite(t, url) {
  const host = await visit(t, browser, url, { ...DESKTOP, ignoreHTTPSErrors: true });
  await typeLine(host, 'create pair seats=2 turn_seconds=0 bet_seconds=0 cards=K,8,6,Q,8,T,T,9,K');
  await button(host, 'Invite').click();
  const link = await host.getByLabel('This link seats them').inputValue();
  assert.equal(link, `${url}#table=pair`);
  await shows(host, '#sheet code', new RegExp(`^ssh -t -p \\d+ ${LAN_HOST} join pair$`));
  return { host, link };
}

/** Plays the round that `invite` set up. The friend is anything that can `press` a button and `see` a prompt. */
async function playRound(host, friend) {
  await button(host, 'Close').click();
  await shows(host, '#log', 'sits down in seat 2');
  await friend.press('Bet');
  await button(host, 'Bet').click();
  await button(host, 'Stand').click();
  for (const [prompt, move] of [
    ['16 against 6', 'Split'],
    ['18 against 6', 'Stand'],
    ['17 against 6', 'Stand'],
  ]) {
    await friend.see(prompt);
    await friend.press(move);
  }
  await friend.see('You won 10.');
  await shows(host, '#prompt', 'You won 5.');
}

for (const scheme of ['http', 'https']) {
  test(`a whole game over ${scheme}, from an invitation`, async (t) => {
    const { url } = await startSite(t, scheme);
    const { host, link } = await invite(t, url);
    assert.equal(await host.evaluate(() => isSecureContext), scheme === 'https');
    const [drawn, served] = await host.locator('.qr path').evaluate(async (code) => {
      const { qr } = await (await fetch('invite?table=pair')).json();
      return [qr.map((row, y) => [...row].map((_, x) => +code.isPointInFill({ x: x + 0.5, y: y + 0.5 })).join('')), qr];
    });
    assert.deepEqual(drawn, served);
    assert.deepEqual(
      (await host.context().cookies()).map(({ secure }) => secure),
      [scheme === 'https'],
    );
    await button(host, 'Copy the link').click();
    await shows(host, '#sheet [role=alert]', 'Copied.');

    const friend = await visit(t, browser, link, { ...PHONE, ignoreHTTPSErrors: true });
    await playRound(host, {
      press: (name) => button(friend, name).click(),
      see: (text) => shows(friend, '#prompt', text),
    });
    await shows(await visit(t, browser, link, { ignoreHTTPSErrors: true }), '.title', 'Watching');
  });
}

test('a whole game in Firefox, over https, from an invitation', async (t) => {
  const { url } = await startSite(t, 'https');
  const { host, link } = await invite(t, url);
  const open = await launchFirefox(t);
  const page = await open(link);
  await playRound(host, page);

  assert.notEqual(await (await open(url)).name(), await page.name());
});

test('an invitation that cannot work says why', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, `${server.url}#table=gone`);
  await shows(page, '#toast', /^There is no table gone\.$/);
  await button(page, 'Play now').click();
  await button(page, 'Invite').click();
  const { reason } = await (await fetch(`${server.url}invite?table=any`)).json();
  await shows(page, '#sheet .warning', reason);
  assert.equal(await page.locator('.qr').count(), 0);
});

test('the page can be installed', async (t) => {
  const page = await visit(t, browser, (await startServer(t)).url);
  const tools = await page.context().newCDPSession(page);
  const { errors, data } = await tools.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  assert.equal(JSON.parse(data).display, 'standalone');
  const { installabilityErrors } = await tools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  for (const { src, sizes } of JSON.parse(data).icons) {
    const size = await page.evaluate(async (src) => {
      const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
      return `${width}x${height}`;
    }, src);
    assert.equal(size, sizes);
  }
});

test('on plain HTTP the page adds to every shuffle, and a log saved from the lobby has every seed', async (t) => {
  const { server, url } = await startSite(t, 'http');
  const page = await visit(t, browser, url);
  await typeLine(page, 'create fair classic penetration=50');
  for (const round of [1, 2]) await standPat(page, 'Deal', round);
  // The table outlasts the page's visit, so its last seed is shown to someone else.
  const ann = await connect(t, server, 'ann');
  await ann.must('join', { table: 'fair' });
  await button(page, 'Leave').click();
  await button(page, 'Play now').waitFor();
  await ann.must('leave');
  const { shoe } = ann.heard.find(({ type }) => type === 'table').shoe;
  while ((await ann.ask('shoe', { shoe })).type === 'error');

  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the log').click()]);
  await shows(page, '#toast', 'with the seed of every shoe');
  const file = await download.path();
  const log = readFileSync(file, 'utf8');
  assert(!log.includes(await page.evaluate(() => sessionStorage.getItem('token'))));
  assert.match(
    log.split('\n').find((line) => line.startsWith('{"type":"shuffle"')),
    /"entropy":\["[0-9a-f]{32}"\]/,
  );
  const report = JSON.parse(execFileSync(binary('blackjack-lab'), ['verify', '--json', file]));
  assert.deepEqual([report.fair > 0, report.failed, report.unrevealed], [true, 0, 0]);
});

test('from a public address over plain HTTP, the page says what to use and asks for no password', async (t) => {
  const server = await startServer(t, '--config', configFile(t, "trusted_proxies = ['127.0.0.1']"));
  let from = '10.0.0.2';
  const proxy = net.createServer((near) => {
    const far = net.connect(server.webPort, '127.0.0.1');
    near.once('data', (head) => {
      far.write(head.toString('latin1').replace('\r\n', `\r\nX-Forwarded-For: ${from}\r\n`), 'latin1');
      near.pipe(far).pipe(near);
    });
    near.on('error', () => far.destroy());
    far.on('error', () => near.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => proxy.close());
  const page = await visit(t, browser, `http://${LAN_HOST}:${proxy.address().port}/`, PHONE);
  await typeLine(page, '/register ann secret-words');
  await shows(page, '#me', 'ann');

  from = '203.0.113.5';
  const sent = [];
  page.on('websocket', (socket) => socket.on('framesent', ({ payload }) => sent.push(payload)));
  await reload(page);
  await shows(page, '#guests-only', new RegExp(`ssh -p \\d+ ${LAN_HOST}$`));
  assert.equal(await page.locator('input[type=password]:visible').count(), 0);
  await button(page, 'Close').click();
  await typeLine(page, '/login ann secret-words');
  await shows(page, '#toast', 'guests only');
  assert.ok(sent.length > 0 && !sent.join().includes('secret-words'));
});
