// The counting systems, as people read their names.

/** @type {Record<import('../../wire.js').SystemName, string>} */
export const SYSTEMS = {
  'hi-lo': 'Hi-Lo',
  ko: 'KO',
  'red-7': 'Red 7',
  zen: 'Zen',
  'omega-2': 'Omega II',
  'hi-opt-1': 'Hi-Opt I',
  'hi-opt-2': 'Hi-Opt II',
  halves: 'Halves',
};
