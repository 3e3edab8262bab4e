// The page in Firefox. Playwright drives only its own build of that, so this is Puppeteer.

import assert from 'node:assert/strict';
import puppeteer from 'puppeteer-core';
import { findBrowser, LAN_HOST } from './harness.js';

/** Returns a function that opens an address in a new tab. A script error fails the test. */
export async function launchFirefox(t) {
  const firefox = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox-esr', 'FIREFOX'),
    acceptInsecureCerts: true,
    extraPrefsFirefox: { 'network.dns.localDomains': LAN_HOST, 'network.proxy.type': 0 },
    timeout: 120_000,
  });
  const faults = [];
  t.after(async () => {
    await firefox.close();
    assert.deepEqual(faults, []);
  });
  return async (address) => {
    const page = await firefox.newPage();
    page.on('pageerror', (fault) => /connection to .*ws:/.test(fault.message) || faults.push(fault));
    const connection = (state) => page.waitForSelector(`body[data-connection=${state}]`);
    await page.goto(address);
    await connection('open');
    return {
      page,
      connection,
      press: (name) => page.locator(name === 'Bet' ? '#place-bet' : `[data-key="${name}"]:enabled`).click(),
      see: (text, id = 'prompt') =>
        page.waitForFunction((text, id) => document.getElementById(id).textContent.includes(text), {}, text, id),
      name: () => page.$eval('#me bdi', (name) => name.textContent),
    };
  };
}
