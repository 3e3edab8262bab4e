// A drill's felt: the question above, and under it the lesson or the last grade.

import { PRESETS, SYSTEMS } from '../options.js';
import { gameName } from '../rules/words.js';
import { drawCard, drawFan, inlineCards } from '../ui/cards.js';
import { button, el, spoken } from '../ui/dom.js';
import { amount, counted, rankName, signed } from '../ui/format.js';
import { note, sheet } from '../ui/parts.js';
import { drawExam } from './exam.js';
import { endingOf } from './quiz.js';
import { drawTray } from './tray.js';

/** @import { Drill } from '../../model.js' */
/** @import { Question } from '../../wire.js' */
/** @import { QuizView } from './quiz.js' */

export const KINDS = {
  basic: { label: 'Basic strategy', about: 'The best play for a hand. Start here.' },
  indices: { label: 'Index plays', about: 'Plays that change with the count.' },
  count: { label: 'Running count', about: 'Count cards against the clock.' },
  truecount: { label: 'True count', about: 'Read a discard tray, then bet.' },
  exam: { label: 'The exam', about: 'Count, bet and play whole shoes. Are you ready?' },
};

/** @param {Drill} drill @param {QuizView | null} view */
export function drawDrill(drill, view) {
  const { kind, rules, system } = drill;
  const counting = system && system !== 'hi-lo' && SYSTEMS.find(({ name }) => name === system)?.title;
  const part = drill.part ?? (drill.own_plan ? 'your plan' : counting);
  const lesson = view?.question.title;
  const label = kind === 'weak' ? 'Weak spots' : kind !== 'learn' && `${KINDS[kind].label}${part ? `: ${part}` : ''}`;
  const name = (!lesson && label) || 'Learn';
  const title = el('div.title', {}, el('h1', {}, name), el('small', {}, lesson ? guidedHands(rules) : gameName(rules)));
  return [
    el('div.heading', {}, title, button('Drills', 'drills'), button('Leave', 'leave')),
    el(
      'div.felt.quiz',
      {},
      view && kind === 'exam' && drawExam(view),
      view &&
        kind !== 'exam' && [
          lesson ? el('h2.tally', {}, lesson) : drawTally(drill.question ?? view.question),
          el('div.question', {}, drawQuestion(view)),
          drawFeedback(view),
        ],
    ),
  ];
}

/** @param {Drill['rules']} rules */
const guidedHands = (rules) => (gameName(rules) === PRESETS[0].label ? 'Guided hands' : gameName(rules));

/** @param {Question} question */
function drawTally({ number, right, streak }) {
  const tally = number > 1 ? `${amount(right)} of ${amount(number - 1)} right` : 'First question';
  return el('p.tally', {}, tally, streak > 1 && ` · ${amount(streak)} in a row`);
}

/** @param {string} label @param {number} count */
const drawCount = (label, count) => el('p.score', { 'data-key': label }, el('small', {}, `${label} `), signed(count));

/** @param {QuizView} view */
function drawQuestion(view) {
  const { number, cards = [], upcard, tray, groups, running_count: running, true_count: count } = view.question;
  if (groups) return [drawFlash(view, cards, groups)];
  /** @param {string} label @param {(string | null)[]} held @param {number} [total] */
  const hand = (label, held, total) =>
    el(
      'section.held',
      { 'aria-label': label, 'data-key': `${label} ${number}` },
      drawFan(held),
      el('div.caption', {}, label, total !== undefined && el('span.total', { 'data-bust': total > 21 }, `${total}`)),
    );
  const ending = endingOf(view);
  if (ending) {
    const { dealer, hands } = ending;
    const mine = hands.map((held, at) =>
      hand(hands.length > 1 ? `Hand ${at + 1}` : 'Your hand', held.cards, held.total),
    );
    return [hand('Dealer', dealer.cards, dealer.total), ...mine];
  }
  return [
    upcard && hand('Dealer', [null, upcard]),
    upcard && hand(view.question.free_hand ? 'Your free hand' : 'Your hand', cards),
    tray && drawTray(tray),
    typeof running === 'number' && drawCount('Running count', running),
    typeof count === 'number' && drawCount('True count', count),
  ];
}

/** @param {QuizView} view @param {string[]} cards @param {number[]} groups */
function drawFlash({ stage, group = 0 }, cards, groups) {
  const from = groups.slice(0, group).reduce((sum, size) => sum + size, 0);
  const shown = stage === 'flashing' ? cards.slice(from, from + groups[group]) : [];
  const caption = shown.length ? `${group + 1} of ${groups.length}` : counted(cards.length, 'card');
  const faces = (shown.length ? shown : [null]).map(drawCard);
  return el(
    'div.flash',
    { 'data-rounds': Math.max(...groups) > 2 },
    el('div.spread', { 'data-key': `${stage} ${group}` }, faces),
    el('div.caption', {}, caption),
    el('div.heard', { 'aria-live': 'assertive' }, spoken(shown.map(rankName).join(', '))),
  );
}

/** The cards of the count just graded, to go over at leisure. @param {Drill | null} drill */
export function lastCountSheet(drill) {
  if (!drill?.last) return;
  const { question, text } = drill.last;
  const cards = [...(question.cards ?? [])];
  const shown = (question.groups ?? []).map((size) => el('li', {}, inlineCards(cards.splice(0, size))));
  return sheet('The last cards', el('ol.recount', {}, shown), el('p', {}, text), note(question.lesson ?? ''));
}

/** @param {QuizView} view */
function drawFeedback({ question, stage, last }) {
  const { lesson } = question;
  const graded = last && stage !== 'retrying' && (stage === 'held' || !question.title);
  if (!graded) return el('div.feedback', {}, el('p', {}, lesson || introduce(question)));
  const { cards, upcard } = last.question;
  // Once the felt has moved on, the grade must say what it is about.
  const about = stage === 'asking' &&
    cards &&
    upcard && ['Last: ', inlineCards(cards), ' against ', inlineCards([upcard]), ' '];
  // A right answer's text says so itself.
  const verdict = !last.correct && el('b', { 'data-tone': 'bad' }, 'Wrong. ');
  return el(
    'div.feedback',
    { 'data-correct': (last.correct || stage !== 'asking') && String(last.correct) },
    el('p', {}, about, verdict, last.text),
    stage !== 'held' && !question.groups && !question.title && lesson && el('p', {}, lesson),
  );
}

/** @param {Question} question */
function introduce({ tray, asks, true_count: converted, running_count: running }) {
  if (tray) return 'Judge how many decks are left, and divide the running count by that. Each mark is a deck.';
  if (asks) return 'Bet what your plan calls for at this count.';
  if ((converted ?? running) !== undefined)
    return 'The count may change the play from the chart’s. Which is best here?';
  return 'Choose the best play. A hand that you miss will come back soon.';
}
