// What every screen must do: fit its window, and pass axe's accessibility rules.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import axe from 'axe-core';
import { DESKTOP, launchBrowser, SMALL_PHONE } from './harness.js';
import { TOURS } from './scenes.js';

const browser = await launchBrowser();
after(() => browser.close());

/** Runs in the page, and lists what is cut off, covered or too small to read. */
function misfits(width) {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const hasText = (element) => [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  // A card's index is part of its picture.
  const texts = all('body *:not(.card *, .spoken, textarea)').filter(hasText);
  const scale = (element) => element.getScreenCTM?.().a ?? 1;
  const found = {
    outside: all('button, input, .card, .plate, .result, dialog').filter(
      (each) => box(each).left < 0 || box(each).right > width,
    ),
    'off the screen': all('#controls button').filter((each) => box(each).bottom > innerHeight),
    scrolling: all('html, dialog, #scene').filter((each) => each.scrollWidth > Math.min(width, each.clientWidth)),
    clipped: texts.filter(
      (each) => each instanceof HTMLElement && each.clientWidth > 1 && each.scrollWidth > each.clientWidth,
    ),
    small: texts.filter((each) => parseFloat(getComputedStyle(each).fontSize) * scale(each) < 12),
    'over the balance': all('#toast p').filter((each) => box(each).top < box(all('#me')[0]).bottom),
    'a large log': all('[data-place=lobby]:not([data-chat]) #sidebar').filter(
      (each) => box(each).height > innerHeight / 4,
    ),
  };
  return Object.entries(found).flatMap(([fault, elements]) =>
    elements.map((element) => `${fault}: ${element.tagName} ${element.textContent.slice(0, 30)}`),
  );
}

const runs = Object.entries({ 'small phone': SMALL_PHONE, desktop: DESKTOP }).flatMap((device) =>
  Object.entries(TOURS).map((tour) => [...device, ...tour]),
);

for (const [name, device, part, tour] of runs) {
  test(`${part}: every screen fits a ${name}, is accessible and speaks the page’s language`, async (t) => {
    const faults = [];
    await tour(t, browser, device, async (screen, page) => {
      if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
      faults.push(...violations.map(({ id, nodes }) => `${screen}: ${id} at ${nodes.map(({ target }) => target)}`));
      faults.push(...(await page.evaluate(misfits, device.viewport.width)).map((misfit) => `${screen}: ${misfit}`));
      const jargon = (await page.locator('body').innerText()).match(/\w=\w|\b(min|max)_bet|soft17|\btype \w+/i);
      if (jargon && screen !== 'commands') faults.push(`${screen}: ${jargon[0]}`);
    });
    assert.deepEqual(faults, []);
  });
}
