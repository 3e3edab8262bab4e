// Makes the manual's pictures from the real server and page. With a folder, saves every screen there instead.

import path from 'node:path';
import { DESKTOP, launchBrowser, PHONE, ROOT } from './harness.js';
import { tour } from './scenes.js';

const MANUAL = {
  'desktop-full-split': 'browser',
  'phone-full-hint': 'browser-phone',
  'phone-lobby': 'browser-lobby',
  'phone-twentyone': 'browser-twentyone',
};

const DEVICES = {
  desktop: DESKTOP,
  phone: { ...PHONE, viewport: { width: 360, height: 740 }, deviceScaleFactor: 1.5 },
};

const folder = process.argv[2];
const browser = await launchBrowser();
const cleanups = [];
try {
  for (const [device, options] of Object.entries(DEVICES)) {
    await tour({ after: (cleanup) => cleanups.unshift(cleanup) }, browser, options, async (screen, page) => {
      const name = folder ? `${device}-${screen}` : MANUAL[`${device}-${screen}`];
      if (name) await page.screenshot({ path: path.resolve(folder ?? `${ROOT}/docs/images`, `${name}.png`) });
    });
  }
} finally {
  for (const cleanup of cleanups) await cleanup();
  await browser.close();
}
