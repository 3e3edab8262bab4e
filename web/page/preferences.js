// Switches that are on until they are turned off. Each checkbox with `data-prefer` works one.

import { slot } from './storage.js';

/** @typedef {'keys' | 'bell' | 'sound'} Switch */

const boxes = [...document.querySelectorAll(/** @type {'input'} */ ('[data-prefer]'))];

/** @param {Switch} name */
export const isOn = (name) => boxes.some((box) => box.dataset.prefer === name && box.checked);

export function listenToPreferences() {
  for (const box of boxes) {
    const saved = slot('localStorage', `preference.${box.dataset.prefer}`);
    box.checked = saved.get() !== 'off';
    box.addEventListener('change', () => saved.set(box.checked ? null : 'off'));
  }
}
