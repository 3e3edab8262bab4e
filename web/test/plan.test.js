// From a plan to its exam, in the real page.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, DESKTOP, launchBrowser, shows, SMALL_PHONE, startServer, visit } from './harness.js';

const browser = await launchBrowser();
after(() => browser.close());

const PLAN = '1d h17 penetration=60 bets=15,1:30,2:60 indices=insure@3,16vT:stand@0';

/** Bets 15, says that the count is 99 and stands, until it is marked. Returns what was asked. */
async function sitExam(page) {
  const asked = new Set();
  for (;;) {
    const ready = '#sheet[open], #controls[aria-busy=false] :is(#number, #moves button, #upper-moves button):enabled';
    await page.locator(ready).locator('visible=true').first().waitFor();
    if (await page.locator('#sheet').isVisible()) return asked;
    const prompt = await page.locator('#prompt').textContent();
    asked.add(prompt);
    const play = { 'Your play': 'Stand', 'Insurance?': 'Decline' }[prompt];
    assert.equal((await page.locator('.exam .slot').count()) > 0, Boolean(play), 'Only a play has cards in view.');
    assert.equal(await page.locator('.exam .total, #aids button').count(), 0);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    if (play) await button(page, play).click({ delay: 400 });
    else {
      await page.locator('#number').fill(prompt.includes('count') ? '99' : '15');
      await page.keyboard.press('Enter');
    }
  }
}

for (const [name, device] of Object.entries({ phone: SMALL_PHONE, desktop: DESKTOP })) {
  test(`a plan is opened from a report's file, examined and marked, on a ${name}`, async (t) => {
    const page = await visit(t, browser, (await startServer(t)).url, device);
    await button(page, 'Plan').click();
    await shows(page, '#sheet', 'The default plan');
    await page.locator('#plan-text').fill('6d bets=lots');
    await button(page, 'Use this plan').click();
    await shows(page, '#sheet .outcome', 'lots');
    const buffer = Buffer.from(JSON.stringify({ plan: PLAN }));
    await page.locator('#plan-file').setInputFiles({ name: 'report.json', mimeType: 'application/json', buffer });
    await shows(page, '#sheet-title', 'Your plan');

    await button(page, 'Start a drill').click();
    await page.getByRole('radio', { name: /The exam/ }).check();
    assert(await page.locator('#picker').isHidden());
    await page.getByRole('spinbutton', { name: 'Shoes' }).fill('1');
    await page.getByLabel('Seconds a card').fill('0.1');
    await button(page, 'Start the drill').click();
    await shows(page, '.title', 'The exam: your plan');
    const asked = await sitExam(page);
    assert(['How much do you bet?', 'What is the running count?'].every((prompt) => asked.has(prompt)));
    await shows(page, '#sheet-title', 'Not passed yet');
    await shows(page, '#sheet', /Counts wrong(\d+) of \1/);

    await page.keyboard.press('Escape');
    await button(page, 'Progress').click();
    await shows(page, '#sheet', 'ExamsTodayNot yet');
  });
}
