// What every screen must do: fit its window, and pass axe's accessibility rules.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { DESKTOP, launchBrowser, PHONE } from './harness.js';
import { tour } from './scenes.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Runs in the page. */
function misfits(width) {
  const outside = [...document.querySelectorAll('button, input, .card, .plate, .result, dialog')].filter((element) => {
    const box = element.getBoundingClientRect();
    return element.checkVisibility() && (box.left < 0 || box.right > width);
  });
  const offScreen = [...document.querySelectorAll('#controls button')].filter(
    (element) => element.getBoundingClientRect().bottom > innerHeight,
  );
  const scrolling = [document.documentElement, ...document.querySelectorAll('dialog')].filter(
    (element) => element.scrollWidth > Math.min(width, element.clientWidth),
  );
  return [...outside, ...offScreen, ...scrolling].map(
    (element) => `${element.tagName} ${element.textContent.slice(0, 30)}`,
  );
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`every screen fits a ${name} and is accessible`, async (t) => {
    const faults = [];
    await tour(t, browser, device, async (screen, page) => {
      if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes.map(({ target }) => target)}`));
      faults.push(...(await page.evaluate(misfits, device.viewport.width)).map((misfit) => `${screen}: ${misfit}`));
    });
    assert.deepEqual(faults, []);
  });
}
