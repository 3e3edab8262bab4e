// Counting systems, in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, DESKTOP, launchBrowser, reload, shows, SMALL_PHONE, startServer, typeLine, visit } from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

for (const [name, device] of Object.entries({ phone: SMALL_PHONE, desktop: DESKTOP })) {
  test(`a chosen system outlasts a reload, and the count and the drills use it, on a ${name}`, async (t) => {
    const page = await visit(t, browser, (await startServer(t)).url, device);
    await button(page, 'Coach').click();
    await button(page, 'Hi-Opt II').click();
    await shows(page, '.systems [aria-pressed=true]', 'Hi-Opt II');
    await reload(page);

    await button(page, 'Drills').click();
    await page.getByRole('radio', { name: /Index plays/ }).check();
    assert.equal(await page.getByRole('combobox', { name: 'System' }).inputValue(), 'hi-opt-2');
    await page.getByRole('combobox', { name: 'System' }).selectOption('ko');
    await button(page, 'Start the drill').click();
    await shows(page, '.title', 'Index plays: KO');
    await shows(page, '.question', 'Running count');
    await button(page, 'Leave').click();

    await typeLine(page, 'create cards=7h,5,7s,K');
    await button(page, 'Bet').click();
    await button(page, 'Hit').waitFor();
    await button(page, 'Count').click();
    await shows(page, '#advice', 'Hi-Opt II: running count +4, true count +0.7, 5.9 decks left. Aces to spare');
  });
}
