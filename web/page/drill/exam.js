// The exam: its table as the cards are dealt, and its marks.

import { drillButton } from '../trainer/parts.js';
import { drawFan } from '../ui/cards.js';
import { el, spoken } from '../ui/dom.js';
import { amount, counted, rankName } from '../ui/format.js';
import { figures, note, sheet } from '../ui/parts.js';
import { drawTray } from './tray.js';

/** @import { Answers, ExamHand, ExamResult, PastExam } from '../../wire.js' */
/** @import { QuizView } from './quiz.js' */

/** @param {ExamHand} hand */
const ownerOf = ({ seat, yours }) => (seat ? (yours ? 'You' : `Seat ${seat}`) : 'Dealer');

/** @param {QuizView} view */
export function drawExam({ question, stage, group = 0 }) {
  const { table = [], dealt = [], tray, actions, lesson, asks } = question;
  const [dealing, coming] = [stage === 'flashing', dealt.slice(group + 1)];
  const hands = (dealing || actions ? table : []).map((hand, at) => {
    const cards = hand.cards.slice(0, hand.cards.length - coming.filter((card) => card.hand === at).length);
    const attributes = { 'data-key': at, 'data-dealer': !hand.seat, 'aria-current': !dealing && hand.asked && 'true' };
    return el('section.held', attributes, drawFan(cards), el('div.caption', {}, ownerOf(hand)));
  });
  const latest = dealing && dealt[group];
  const betting = !dealing && (asks === 'bet' || asks === 'units');
  return [
    el('div.question.exam', {}, hands, tray && drawTray(tray)),
    el('div.heard', { 'aria-live': 'assertive' }, spoken(latest ? rankName(latest.card) : '')),
    el('p.news', {}, lesson && !dealing && `${lesson} `, betting && 'To sit out, bet 0.'),
  ];
}

/** @param {Answers} answers */
const wrong = ({ asked, errors }) => `${amount(errors)} of ${amount(asked)}`;

/** @param {number | null | undefined} percent */
const kept = (percent) => (typeof percent === 'number' ? `${amount(Math.floor(percent))}%` : 'None');

/** @param {ExamResult} result */
export function resultSheet(result) {
  const { passed, counting, betting, playing, errors } = result;
  const entries = errors.map(({ round, text }) => el('li', {}, note(`Round ${round}`), el('p', {}, text)));
  return sheet(
    passed ? 'You passed' : 'Not passed yet',
    figures([
      ['Counts wrong', wrong(counting)],
      ['Bets wrong', wrong(betting)],
      ['Plays wrong', wrong(playing)],
      ['Win kept', kept(result.kept_percent), passed ? 'good' : 'bad'],
    ]),
    el('p', {}, `${counted(result.rounds, 'round')} took ${amount(result.seconds_per_hand, 1)} seconds each.`),
    note(result.pass_mark),
    entries.length > 0 && el('ol.entries', {}, entries),
    drillButton(playing.errors > 0),
  );
}

/** @param {PastExam[]} exams oldest first @param {string} passMark */
export function drawExams(exams, passMark) {
  const entries = exams.toReversed().map((exam) => {
    const day = ['Today', 'Yesterday'][exam.days_ago] ?? `${exam.days_ago} days ago`;
    const verdict = el('b.end', { 'data-tone': exam.passed ? 'good' : 'bad' }, exam.passed ? 'Passed' : 'Not yet');
    const errors = `${wrong(exam.counting)} counts, ${wrong(exam.betting)} bets and ${wrong(exam.playing)} plays wrong`;
    const pace = `${amount(exam.seconds_per_hand, 1)} seconds a round`;
    return el('li', {}, el('p', {}, day, verdict), note(`${errors}. ${pace}. Win kept: ${kept(exam.kept_percent)}.`));
  });
  return [el('h3', {}, 'Exams'), el('ol.entries', {}, entries), note(passMark)];
}
