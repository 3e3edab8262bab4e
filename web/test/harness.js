// The real server, the real browser, and a plain TCP player to sit beside it.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const binary = (name) => path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target', 'debug', name);

export const SMALL_PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 720, height: 360 } };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

/** A name for this machine that the browser does not trust as it does localhost. */
export const LAN_HOST = 'table.internal';

/** `t` is a test, or anything else with an `after`. */
export async function startServer(t, ...extraFlags) {
  const data = mkdtempSync(path.join(tmpdir(), 'blackjack-'));
  let child;
  let starts = 0;
  const server = {
    data,
    async start(game = 0, web = 0) {
      const flags = ['--listen', `127.0.0.1:${game}`, '--web', `127.0.0.1:${web}`, '--data', data, ...extraFlags];
      // By default SSH takes a port beside the game's, which after a restart may be anyone's.
      flags.push('--ssh', '127.0.0.1:0');
      // The seed fixes every shoe. Each start has its own, or it would give out the last one's tokens again.
      const env = { RUST_LOG: 'warn,blackjack::app::serve=error', ...process.env, BLACKJACK_TEST_SEED: `${++starts}` };
      child = spawn(binary('blackjack-server'), flags, { env, stdio: ['ignore', 'pipe', 'inherit'] });
      await once(child, 'spawn');
      for await (const line of createInterface(child.stdout)) {
        const port = Number(line.split(':').at(-1));
        if (line.startsWith('Listening on')) server.port = port;
        if (line.startsWith('Web page on'))
          return Object.assign(server, { webPort: port, url: `http://127.0.0.1:${port}/` });
      }
      throw new Error('The server did not start.');
    },
    /** One of the host's commands. */
    run: (...words) => promisify(execFile)(binary('blackjack-server'), ['--data', data, ...words]),
    async stop(signal) {
      if (child.kill(signal)) await once(child, 'exit');
    },
  };
  t.after(async () => {
    await server.stop('SIGKILL');
    rmSync(data, { recursive: true });
  });
  return server.start();
}

/** The path of a file with these settings. */
export function configFile(t, settings) {
  const folder = mkdtempSync(path.join(tmpdir(), 'blackjack-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(path.join(folder, 'config.toml'), settings);
  return path.join(folder, 'config.toml');
}

/** A way to the page that can be cut, or go silent as a phone's network does. */
export async function startRelay(t, server) {
  const sockets = new Set();
  let broken = false;
  const listener = net.createServer((near) => {
    if (broken) return near.destroy();
    const far = net.connect(server.webPort, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('error', () => to.destroy()).pipe(to);
    }
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  const relay = {
    url: `http://127.0.0.1:${listener.address().port}/`,
    /** The connections that are open stay open, and carry nothing more. */
    silence: () => sockets.forEach((socket) => socket.unpipe()),
    /** What the page sends still arrives, and nothing comes back. */
    deafen: () => sockets.forEach((socket) => socket.remotePort === server.webPort && socket.unpipe()),
    cut() {
      broken = true;
      sockets.forEach((socket) => socket.destroy());
    },
    mend: () => (broken = false),
  };
  t.after(() => {
    relay.cut();
    listener.close();
  });
  return relay;
}

/** A player on the game's own port. */
export async function connect(t, server, name) {
  const socket = net.connect(server.port, '127.0.0.1').setNoDelay();
  const reader = createInterface(socket).on('error', () => reader.close());
  const lines = reader[Symbol.asyncIterator]();
  t.after(() => socket.destroy());
  const player = {
    heard: [],
    onMessage() {},
    drop: () => socket.destroy(),
    async until(wanted) {
      for (;;) {
        const patience = setTimeout(() => reader.close(), 60_000).unref();
        const { value, done } = await lines.next();
        clearTimeout(patience);
        assert(!done, 'The connection closed or fell silent before the message came.');
        const message = JSON.parse(value);
        player.heard.push(message);
        player.onMessage(message);
        if (wanted(message)) return message;
      }
    },
    ask(type, fields = {}) {
      socket.write(`${JSON.stringify({ type, ...fields, id: 'asked' })}\n`);
      return player.until(({ id }) => id === 'asked');
    },
    async must(type, fields) {
      const reply = await player.ask(type, fields);
      assert.notEqual(reply.type, 'error', reply.message);
      return reply;
    },
  };
  if (name) await player.must('name', { name });
  return player;
}

/** A browser on the PATH, or wherever the environment variable says. */
export function findBrowser(name, variable) {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert(found, `Install ${name}, or give its path in ${variable}.`);
  return found;
}

export function chromiumOptions() {
  const executablePath = findBrowser('chromium', 'CHROMIUM');
  const hosts = `MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return { executablePath, args: [`--host-resolver-rules=${hosts}`, '--no-proxy-server'] };
}

export const launchBrowser = () => chromium.launch(chromiumOptions());

/** Delays all that a page sends and hears, to expose a test that acts before a reply: `LAG_MS=150 npm test`. */
function lag(milliseconds) {
  // Taken now, since a test may freeze the page's clock.
  const wait = setTimeout.bind(window);
  const holdBack = (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    wait((socket) => socket.dispatchEvent(new event.constructor(event.type, event)), milliseconds, event.target);
  };
  window.WebSocket = class extends WebSocket {
    constructor(address) {
      super(address);
      for (const type of ['message', 'close']) this.addEventListener(type, holdBack);
    }
    send(line) {
      wait(() => this.readyState === this.OPEN && super.send(line), milliseconds);
    }
  };
}

/** Opens the page as a new visitor. A script error, a breach of the CSP or a request to another site fails the test. */
export async function visit(t, browser, url, options = DESKTOP) {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(20_000);
  if (process.env.LAG_MS) await context.addInitScript(lag, Number(process.env.LAG_MS));
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  // Tests stop the server, and the browser asks for the icon again whenever the address changes.
  const unreachable = /^WebSocket|net::ERR_(CONNECTION_|EMPTY_RESPONSE|SOCKET_NOT_CONNECTED)/;
  context.on(
    'console',
    (line) => line.type() === 'error' && !unreachable.test(line.text()) && faults.push(line.text()),
  );
  context.on(
    'request',
    (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
  );
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return openTab(context, url);
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(url);
  await connected(page);
  return page;
}

export const connected = (page) => page.locator('body[data-connection=open]').waitFor();

/** The page draws what it has kept before it is connected, and until then a press sends nothing. */
export async function reload(page) {
  await page.reload();
  await connected(page);
}

/** Stops the server with the signal, starts it again, and waits for the page to find it. */
export async function restart(server, page, signal) {
  await server.stop(signal);
  await shows(page, '#connection', 'Reconnecting');
  await server.start(server.port, server.webPort);
  await connected(page);
}

/** The text of each cell, in each row of the table under `selector`. */
export const rowsOf = (page, selector) =>
  page
    .locator(`${selector} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

/** Waits until the element shows the text. */
export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** Waits for the reply to the page's last move, before which it takes no other. */
export const settled = (page) => page.locator('#controls:not([aria-busy=true])').waitFor();

/** Presses a key after a pause for thought, since the page ignores a second press that comes at once. */
export async function pressAgain(page, key) {
  await delay(350);
  await page.keyboard.press(key);
}

export async function typeLine(page, line) {
  await page.locator('#line').fill(line);
  await page.keyboard.press('Enter');
  await page.locator('#line').blur();
}

/** Types into one field after another, from the one that has the focus, and sends the form. */
export async function fillIn(page, ...values) {
  for (const [index, value] of values.entries()) {
    await page.keyboard.insertText(value);
    await page.keyboard.press(index + 1 < values.length ? 'Tab' : 'Enter');
  }
}

/** A page whose timers run only when the test moves its clock. */
export async function freezeClock(page) {
  await page.clock.install({ time: 0 });
  await reload(page);
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
}

export const nameOf = (page) => page.locator('#me bdi').textContent();

/** A table with these first cards and no clocks, made by `maker` on the game's own port. */
export const openTable = (maker, table, cards, settings) =>
  maker.must('create', { table, cards: cards.split(' '), seed: 1, turn_seconds: 0, bet_seconds: 0, ...settings });

/** Starts a round with the button named, and stands on whatever comes. */
export async function standPat(page, start, round) {
  const over = page.locator('.title small', { hasText: `Round ${round + 1}` });
  await button(page, start).click();
  for (const answers of [/^(Decline|Stand)$/, 'Stand']) {
    const answer = button(page, answers).and(page.locator(':enabled'));
    await over.or(answer).first().waitFor();
    if (await over.isVisible()) return;
    const stands = await button(page, 'Stand').isEnabled();
    await answer.click();
    if (stands) break;
    await button(page, 'Decline').waitFor({ state: 'detached' });
  }
  await over.waitFor();
}

/** The names of the cards in each hand under `selector`. */
export const cardsIn = (page, selector) =>
  page
    .locator(`${selector} .fan`)
    .evaluateAll((fans) => fans.map((fan) => [...fan.children].map((card) => card.ariaLabel)));
