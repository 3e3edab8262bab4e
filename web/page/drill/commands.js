// Starting a drill, and answering it.

import { focusGame } from '../app/screen.js';
import { onSubmit, validate } from '../dialogs/forms.js';
import { closeDialogs, openDialog } from '../dialogs/state.js';
import { SYSTEMS } from '../options.js';
import { asRequest } from '../rules/words.js';
import { announce } from '../talk/state.js';
import { byId, el, fieldOf, formById, inputById } from '../ui/dom.js';
import { quizView } from './quiz.js';
import { keepPace, readGrade, setFlash, typeNumber } from './state.js';
import { KINDS } from './view.js';

/** @import { App, Commands, Quiz } from '../../state.js' */
/** @import { DrillKind } from '../../wire.js' */
/** @import { Store } from '../app/store.js' */

/** The count drill's fields, which a counter sets once and then works on. */
const PACE = ['show', 'seconds', 'length'];

/** @param {string} name */
const field = (name) => fieldOf(formById('drills-form'), name);

function showOptions() {
  for (const group of byId('drills-form').querySelectorAll(/** @type {'div'} */ ('[data-kind]'))) {
    group.hidden = !group.dataset.kind?.split(' ').includes(field('kind').value);
    for (const input of group.querySelectorAll('input')) input.disabled = group.hidden;
  }
}

/** @param {Store} store */
function showForm(store) {
  const { drill, system } = store.state.picture;
  field('system').value = drill?.system ?? system;
  if (drill && drill.kind !== 'learn') field('kind').value = drill.kind;
  if (drill?.kind === 'basic') field('part').value = drill.part ?? 'all';
  showOptions();
  store.update(openDialog, { kind: 'drills' });
}

/** @param {App} app */
async function submitForm(app) {
  if (!validate(app.store, formById('picker'))) return;
  const kind = /** @type {DrillKind} */ (field('kind').value);
  const pace = Object.fromEntries(PACE.map((name) => [name, field(name).value]));
  const counting = kind === 'count' && { show: pace.show, seconds: Number(pace.seconds), length: Number(pace.length) };
  const options = kind === 'basic' ? { part: field('part').value } : { system: field('system').value, ...counting };
  if ((await start(app, kind, options)) && counting) app.store.update(keepPace, pace);
}

/** @param {App} app @param {DrillKind} kind @param {object} options */
async function start({ store, session }, kind, options) {
  if ((await session.ask({ type: 'drill', kind, ...options, ...asRequest(store.state.rules) })).type === 'error')
    return false;
  store.update(closeDialogs);
  // The keys go to the drill, and not back to the button that opened this.
  focusGame();
  return true;
}

/** @param {App} app */
function setUpForm(app) {
  const kinds = Object.entries(KINDS).map(([value, { label, about }], index) =>
    el(
      'label',
      {},
      el('input', { type: 'radio', name: 'kind', value, checked: !index }),
      label,
      el('small', {}, about),
    ),
  );
  byId('drill-kinds').append(...kinds);
  field('system').append(...SYSTEMS.map(({ name, title }) => el('option', { value: name }, title)));
  for (const name of PACE) field(name).value = app.store.state.kept.pace[name] ?? field(name).value;
  byId('drills-form').addEventListener('change', showOptions);
  onSubmit(app.store, formById('drills-form'), () => submitForm(app));
}

/** Shows the cards of a count from this group on. @param {App} app @param {NonNullable<Quiz['flash']>} flash */
function flashFrom(app, flash) {
  const [{ store, speaker }, { question, group }] = [app, flash];
  // Cards that nobody saw cannot be counted, so it goes back to Start.
  if (document.hidden || store.state.dialogs.length) return store.update(setFlash, null);
  store.update(setFlash, flash);
  if (group >= (question.groups?.length ?? 0)) return;
  speaker.play('card', store.state.kept);
  setTimeout(
    () => {
      const { quiz, picture } = store.state;
      if (quiz.flash === flash && picture.drill?.question === question) flashFrom(app, { ...flash, group: group + 1 });
    },
    1000 * (question.seconds ?? 1),
  );
}

/** The clock goes on through a second showing. @param {App} app */
function flashCards(app) {
  const { picture, quiz } = app.store.state;
  const question = picture.drill?.question;
  if (!question?.groups) return;
  flashFrom(app, {
    question,
    group: 0,
    began: quiz.flash?.question === question ? quiz.flash.began : performance.now(),
  });
}

/** Next, Start or Answer, whichever the large button says. @param {App} app */
function proceed(app) {
  const { store, session } = app;
  const view = quizView(store.state);
  if (view?.stage === 'ready') return flashCards(app);
  if (view?.stage === 'held') return store.update(readGrade);
  if (view?.stage !== 'asking') return;
  const typed = store.state.quiz.typed.trim().replace('−', '-');
  if (!/^[+-]?\d+(\.\d+)?$/.test(typed))
    return store.update(announce, 'error', 'Answer with a number, such as 3 or −2.');
  focusGame();
  // The server's clock also ran while the player read the grade before.
  const { flash } = store.state.quiz;
  const seconds = flash?.question === view.question ? (performance.now() - flash.began) / 1000 : null;
  void session.move({ type: 'answer', value: Number(typed), turn: view.question.number, seconds });
}

/** @param {string} typed @param {string} key */
function afterKey(typed, key) {
  if (key === '⌫') return typed.slice(0, -1);
  if (key === '−') return /^[−-]/.test(typed) ? typed.slice(1) : `−${typed.replace('+', '')}`;
  return `${typed}${key}`.slice(0, inputById('number').maxLength);
}

/** @param {App} app @returns {Commands} */
export function drillCommands(app) {
  const { store } = app;
  setUpForm(app);
  byId('number').addEventListener('input', () => store.update(typeNumber, inputById('number').value));
  byId('keypad').addEventListener('submit', (event) => {
    event.preventDefault();
    proceed(app);
  });
  return {
    drills: () => showForm(store),
    // The basic drill asks what was missed first.
    drillWeakSpots: () => start(app, 'basic', {}),
    proceed: () => proceed(app),
    flash: () => flashCards(app),
    lastCount: () => store.update(openDialog, { kind: 'lastCount' }),
    pressDigit: (key) => store.update(typeNumber, afterKey(store.state.quiz.typed, key)),
  };
}
