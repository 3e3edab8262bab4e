// Makes the manual's pictures from the real server and page, and the home screen's icons from icon.svg.
// With a folder, saves every screen there instead; with a tour's name after it, only that tour's.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DESKTOP, launchBrowser, PHONE, ROOT, SIDEWAYS, SMALL_PHONE } from './harness.js';
import { TOURS } from './scenes.js';

const MANUAL = {
  'desktop-full-split': 'browser',
  'phone-full-hint': 'browser-phone',
  'phone-cup-playing': 'browser-tournament',
  'phone-cup-standings': 'browser-standings',
  'phone-cup-podium': 'browser-podium',
  'phone-drill-missed': 'browser-drill',
  'phone-why': 'browser-why',
  'phone-chart': 'browser-chart',
  'phone-lobby': 'browser-lobby',
  'phone-club': 'browser-club',
  'phone-season': 'browser-season',
  'phone-twentyone': 'browser-twentyone',
};

const [folder, only] = process.argv.slice(2);

const DEVICES = {
  desktop: DESKTOP,
  phone: { ...PHONE, deviceScaleFactor: 1.5 },
  ...(folder && { small: SMALL_PHONE, sideways: SIDEWAYS }),
};

/** A phone rounds or crops the corners itself, so the ground fills the square and the spade keeps clear of its edge. */
async function drawIcons(browser) {
  const icon = readFileSync(`${ROOT}/web/page/icon.svg`, 'utf8');
  for (const size of [192, 512]) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    await page.setContent(`<body style="margin: 12%; background: ${icon.match(/#\w{6}/)}">${icon}`);
    await page.screenshot({ path: `${ROOT}/web/page/icon-${size}.png` });
  }
}

const browser = await launchBrowser();
const cleanups = [];
try {
  if (!folder) await drawIcons(browser);
  for (const [device, options] of Object.entries(DEVICES)) {
    for (const tour of only ? [TOURS[only]] : Object.values(TOURS)) {
      await tour({ after: (cleanup) => cleanups.unshift(cleanup) }, browser, options, async (screen, page) => {
        const name = folder ? `${device}-${screen}` : MANUAL[`${device}-${screen}`];
        if (name) await page.screenshot({ path: path.resolve(folder ?? `${ROOT}/docs/images`, `${name}.png`) });
      });
    }
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
  await browser.close();
}
