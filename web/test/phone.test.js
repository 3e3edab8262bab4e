// A small screen must not hide what matters.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import * as harness from './harness.js';

const { button, connect, openTable, PHONE, reload, shows, SIDEWAYS, startServer, typeLine, visit } = harness;
const browser = await harness.launchBrowser();
after(() => browser.close());

const back = (page) => page.evaluate(() => history.back());
const noDialog = (page) => page.locator('dialog[open]').waitFor({ state: 'detached' });

test('Back closes a sheet, in the lobby and at a table, and only then leaves', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url, PHONE);
  await button(page, 'Chart').click();
  await button(page, /^Soft 18 against a 9/).click();
  await shows(page, '#why', 'Best is');
  await back(page);
  await page.locator('#why').waitFor({ state: 'hidden' });
  assert(await page.locator('#strategy').isVisible());
  await back(page);
  await noDialog(page);

  await button(page, 'Play with friends').click();
  await shows(page, '#sheet', 'Copy the link');
  const address = page.url();
  await back(page);
  await noDialog(page);
  assert.equal(page.url(), address);
  await button(page, 'Table').click();
  await button(page, 'Close').click();
  await reload(page);
  await shows(page, '#prompt', 'Bet 5 to 500');
  await back(page);
  await button(page, 'Play now').waitFor();
  await page.waitForURL(server.url);
});

test('an open sheet says that it is your turn, with the clock', async (t) => {
  const server = await startServer(t);
  const ann = await connect(t, server, 'ann');
  await openTable(ann, 'ours', 'T T 9 9 T T', { turn_seconds: 300, bet_seconds: 300 });
  const page = await visit(t, browser, `${server.url}#table=ours`, PHONE);
  await button(page, 'Help').click();
  await ann.must('bet', { amount: 5 });
  await shows(page, '#help .call', /Your bet\d+s/);
  await button(page, 'To the table').click();
  await button(page, 'Bet').click();
  await button(page, 'Standings').click();
  await shows(page, '#sheet', 'ann');
  assert.equal(await page.locator('#sheet .call').textContent(), '');
  await ann.must('stand');
  await shows(page, '#sheet .call', /Your turn\d+s/);
  await button(page, 'To the table').click();
  await button(page, 'Stand').click();
});

/** Runs in the page, and lists those of the selectors whose elements are missing, cut off or covered. */
function hiddenAmong(selectors) {
  const isSeen = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [y + 2, y + height - 2].every((at) =>
      element.parentElement.contains(document.elementFromPoint(x + width / 2, at)),
    );
  };
  return selectors.filter((selector) => {
    const all = [...document.querySelectorAll(selector)];
    return !all.length || !all.every(isSeen);
  });
}

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`a phone held ${name} shows the dealer, your chips, your clock and your results`, async (t) => {
    const server = await startServer(t);
    const [ann, bo] = [await connect(t, server, 'ann'), await connect(t, server, 'bo')];
    const cards = '8h 7h T Ks 8d 7d T 9c 8h 7h T T Ks 8d 7d T 8 9c';
    await openTable(ann, 'ours', cards, {
      rules: { side_pairs: true, side_poker: true },
      turn_seconds: 300,
      bet_seconds: 300,
    });
    await bo.must('join', { table: 'ours' });
    const page = await visit(t, browser, `${server.url}#table=ours`, device);
    const always = [
      '.dealer .fan',
      '[data-mine] .fan',
      '[data-mine] .total',
      '[data-mine] .chips',
      '#me .balance',
      '.heading button:not(.roomy)',
    ];
    for (const round of [1, 2]) {
      await button(page, /^Pairs/).click();
      await button(page, 'Bet').click();
      for (const player of [ann, bo]) await player.must('bet', { amount: 5 });
      for (const player of [ann, bo]) {
        if (player === ann) await shows(page, '#prompt', 'Waiting for ann');
        await player.must('stand');
      }
      for (let seat = 1; seat <= round; seat++) {
        await shows(page, '#prompt', round > 1 ? `Seat ${seat + 2}:` : 'Your turn');
        assert.deepEqual(await page.evaluate(hiddenAmong, [...always, '#prompt .clock']), []);
        await button(page, 'Stand').click();
      }
      await shows(page, '.title', `Round ${round + 1}`);
      assert.deepEqual(await page.evaluate(hiddenAmong, [...always, '[data-mine] .result', '#place-bet']), []);
      if (round === 1) await typeLine(page, '/join ours');
      await page.getByLabel('Chips to bet on seat 4').waitFor();
    }
    const heights = await page
      .locator(':is(.heading, #aids, #top) button:visible')
      .evaluateAll((all) => all.map((each) => each.offsetHeight));
    assert(Math.min(...heights) >= 44, `${heights}`);
  });
}

test('a browser that cannot run the page is told which can', async (t) => {
  const server = await startServer(t);
  const page = await visit(t, browser, server.url);
  assert.equal(await page.locator('#too-old').count(), 0);
  await page.addInitScript(() => delete Array.prototype.toSpliced);
  await page.reload();
  await shows(page, '#too-old', 'Firefox 121, Safari 17.2');
});
