// Choosing the coach's level, and a counting system.

import { SYSTEMS } from '../options.js';
import { button, el } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';
import { trainerTabs } from './parts.js';

/** @import { Picture } from '../../model.js' */
/** @import { CoachLevel } from '../../wire.js' */

/** @type {Record<CoachLevel, {label: string, about: string, standard: string}>} */
export const LEVELS = {
  off: { label: 'Off', about: 'No corrections.', standard: 'the chart or the exact cards, whichever agrees with you' },
  basic: { label: 'Basic', about: 'Play by the chart. Start here.', standard: 'the chart' },
  counter: {
    label: 'Counter',
    about: 'Change your plays and your bets with the count.',
    standard: 'the chart and your plan’s indices',
  },
  exact: { label: 'Exact', about: 'Find the best play for the very cards left.', standard: 'the exact cards left' },
};

/** @param {Picture} picture */
export function coachSheet({ coach: current, system: counted, ownPlan }) {
  const systems = SYSTEMS.map(({ name: system, title }) => {
    const choice = button(title, { type: 'coach', system });
    choice.ariaPressed = String(system === counted);
    return choice;
  });
  const choices = /** @type {CoachLevel[]} */ (Object.keys(LEVELS)).map((level) => {
    const choice = button(LEVELS[level].label, { type: 'coach', level }, { detail: LEVELS[level].about });
    choice.ariaPressed = String(level === current);
    return choice;
  });
  return sheet(
    'Coach',
    trainerTabs('Coach'),
    el('p', {}, 'The coach corrects a wrong play at once, and only you see it.'),
    el('div.levels', { role: 'group', 'aria-label': 'The coach’s level' }, choices),
    el('p', {}, `Count, the drills and the counter’s coach go by your ${ownPlan ? 'plan' : 'counting system'}.`),
    !ownPlan && el('div.levels.systems', { role: 'group', 'aria-label': 'Counting system' }, systems),
    note('Hints and reviews are judged at the same level. Your choices are remembered.'),
  );
}
