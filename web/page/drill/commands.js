// Starting a drill, and answering it.

import { focusGame } from '../app/screen.js';
import { onSubmit, validate } from '../dialogs/forms.js';
import { closeDialogs, openDialog } from '../dialogs/state.js';
import { SYSTEMS } from '../options.js';
import { asRequest } from '../rules/words.js';
import { announce } from '../talk/state.js';
import { byId, el, fieldOf, formById, inputById } from '../ui/dom.js';
import { quizView, stepsOf } from './quiz.js';
import { keepPace, readGrade, setFlash, typeNumber } from './state.js';
import { KINDS } from './view.js';

/** @import { App, Commands, Quiz } from '../../state.js' */
/** @import { DrillKind, Request, SystemName } from '../../wire.js' */
/** @import { Store } from '../app/store.js' */

/** The count drill's fields, which a counter sets once and then works on. */
const PACE = ['show', 'seconds', 'length'];

/** @param {string} name */
const field = (name) => fieldOf(formById('drills-form'), name);

/** @param {Store} store */
function showOptions(store) {
  const planned = store.state.picture.ownPlan && field('kind').value !== 'basic';
  for (const part of byId('drills').querySelectorAll(/** @type {'div'} */ ('[data-unplanned]'))) part.hidden = planned;
  byId('planned').hidden = !planned;
  for (const group of byId('drills-form').querySelectorAll(/** @type {'div'} */ ('[data-kind]'))) {
    group.hidden = !group.dataset.kind?.split(' ').includes(field('kind').value);
    for (const input of group.querySelectorAll('input')) input.disabled = group.hidden;
  }
}

/** @param {Store} store */
function showForm(store) {
  const { drill, system } = store.state.picture;
  field('system').value = drill?.system ?? system;
  if (drill && drill.kind in KINDS) field('kind').value = drill.kind;
  if (drill?.kind === 'basic') field('part').value = drill.part ?? 'all';
  showOptions(store);
  store.update(openDialog, { kind: 'drills' });
}

/** @param {App} app */
async function submitForm(app) {
  if (!validate(app.store, formById('picker'))) return;
  const kind = /** @type {DrillKind} */ (field('kind').value);
  const pace = Object.fromEntries(PACE.map((name) => [name, field(name).value]));
  const counting = kind === 'count' && { show: pace.show, seconds: Number(pace.seconds), length: Number(pace.length) };
  const planned = app.store.state.picture.ownPlan && kind !== 'basic';
  const rules = planned ? {} : asRequest(app.store.state.rules);
  if (kind === 'exam') {
    const [shoes, players, seconds] = ['shoes', 'players', 'dealing'].map((name) => Number(field(name).value));
    return start(app, { type: 'exam', shoes: shoes || null, players, seconds, ...rules });
  }
  const system = !planned && { system: /** @type {SystemName} */ (field('system').value) };
  const options = kind === 'basic' ? { part: field('part').value } : { ...system, ...counting };
  if ((await start(app, { type: 'drill', kind, ...options, ...rules })) && counting) app.store.update(keepPace, pace);
}

/** @param {App} app @param {Request} request */
async function start({ store, session }, request) {
  if ((await session.ask(request)).type === 'error') return false;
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
  byId('drills-form').addEventListener('change', () => showOptions(app.store));
  onSubmit(app.store, formById('drills-form'), () => submitForm(app));
}

/** Shows the cards of a count from this group on. @param {App} app @param {NonNullable<Quiz['flash']>} flash */
function flashFrom(app, flash) {
  const [{ store, speaker }, { question, group }] = [app, flash];
  const unseen = document.hidden || store.state.dialogs.length > 0;
  // Cards that nobody saw cannot be counted, so a count goes back to Start, and an exam's dealer waits.
  if (unseen && question.groups) return store.update(setFlash, null);
  store.update(setFlash, flash);
  if (group >= stepsOf(question)) return;
  if (!unseen && group < (question.groups ?? question.dealt ?? []).length) speaker.play('card', store.state.kept);
  setTimeout(
    () => {
      const { quiz, picture } = store.state;
      if (quiz.flash === flash && picture.drill?.question === question)
        flashFrom(app, { ...flash, group: unseen ? group : group + 1 });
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
  if (key === '½') return `${typed.replace(/\..*/, '').replace(/^([−+-]?)$/, '$10')}.5`;
  if (key === '⌫') return typed.slice(0, -1);
  if (key === '−') return /^[−-]/.test(typed) ? typed.slice(1) : `−${typed.replace('+', '')}`;
  return `${typed}${key}`.slice(0, inputById('number').maxLength);
}

/** @param {App} app @returns {Commands} */
export function drillCommands(app) {
  const { store } = app;
  setUpForm(app);
  store.watch(({ picture: { drill }, quiz }) => {
    if (drill?.question?.dealt && quiz.flash?.question !== drill.question)
      flashFrom(app, { question: drill.question, group: 0, began: 0 });
  });
  byId('number').addEventListener('input', () => store.update(typeNumber, inputById('number').value));
  byId('keypad').addEventListener('submit', (event) => {
    event.preventDefault();
    proceed(app);
  });
  return {
    drills: () => showForm(store),
    drillWeakSpots: () => start(app, { type: 'drill', kind: 'weak' }),
    proceed: () => proceed(app),
    flash: () => flashCards(app),
    lastCount: () => store.update(openDialog, { kind: 'lastCount' }),
    pressDigit: (key) => store.update(typeNumber, afterKey(store.state.quiz.typed, key)),
  };
}
