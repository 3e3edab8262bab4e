// Answering a drill on the page.

import { button, shows } from './harness.js';

/** Each guided hand's title, and its plays with the words that ask for them. */
const LESSONS = {
  Totals: { 'You have 8': 'Hit', 'You have 18': 'Stand' },
  Aces: { 'You have 16': 'Hit', 'You have 15': 'Hit', 'You have 20': 'Stand' },
  "The dealer's rule": { 'You have 13': 'Stand' },
  Doubling: { 'You have 11': 'Double' },
  Splitting: { 'You have 16': 'Split', 'You have 18': 'Stand', 'You have 19': 'Stand' },
  Surrender: { 'You have 16': 'Surrender' },
  Insurance: { 'you are offered insurance': 'Decline', 'The dealer has looked': 'Stand' },
};

/** Plays every guided hand, as far as the last one's ending. */
export async function playLessons(page, at = async () => {}) {
  for (const [title, plays] of Object.entries(LESSONS)) {
    await shows(page, '.tally', title);
    for (const [words, play] of Object.entries(plays)) {
      await shows(page, '#stage', words);
      if (play === 'Decline') await at('learn-insurance', page);
      await button(page, play).click();
    }
    await shows(page, '.feedback', 'You end with');
    if (title === 'Splitting') await at('learn-split', page);
    if (title !== 'Insurance') await button(page, 'Next').click();
  }
}

/** Waits for this many answers to have been graded. */
export const answered = (page, count) => shows(page, '.tally', new RegExp(`of ${count} right`));

/** Hits until that is wrong, and returns how many questions it took. */
export async function missOne(page) {
  for (let count = 1; ; count++) {
    await button(page, 'Hit').click();
    await answered(page, count);
    if (await button(page, 'Next').isVisible()) return count;
  }
}
