// Asking for the chart and the odds, under the rules that are picked.

import { openDialog } from '../dialogs/state.js';
import { dialogOf } from '../dialogs/view.js';
import { asRequest } from '../rules/words.js';
import { tell } from '../talk/state.js';
import { byId, inputById } from '../ui/dom.js';
import { UPCARDS } from './chart.js';
import { trainerTabs } from './parts.js';
import { changeTrainer } from './state.js';

/** @import { App, Commands, Trainer } from '../../state.js' */
/** @import { Request } from '../../wire.js' */

/** @type {Record<string, number | undefined>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -UPCARDS.length, ArrowDown: UPCARDS.length };

/** @param {App} app */
async function askForChart({ store, session }) {
  store.update(changeTrainer, { asking: true });
  await session.ask({ type: 'chart', ...asRequest(store.state.rules) });
  store.update(changeTrainer, { asking: false });
}

/** Replies come in order, so the last one is for the last change. @param {App} app @param {Partial<Trainer>} changes */
async function askForOdds({ store, session }, changes = {}) {
  store.update(changeTrainer, changes);
  const { cards, upcard } = store.state.trainer;
  if (cards.length < 2) return store.update(changeTrainer, { odds: null, asking: false });
  store.update(changeTrainer, { asking: true });
  /** @type {Request} */
  const request = { type: 'odds', cards, upcard, ...asRequest(store.state.rules) };
  const reply = await session.ask(request, { quiet: true });
  const now = store.state.trainer;
  if (now.cards === cards && now.upcard === upcard)
    store.update(changeTrainer, { odds: { reply, request }, asking: false });
}

/** Far more than a plan, or a report's JSON. */
const LARGEST_FILE = 1 << 20;
/** With its request, it must fit in one line to the server. */
const LONGEST_PLAN = 4000;

/** A report's JSON has the plan as one of its fields. @param {string} text */
function planIn(text) {
  try {
    return String(JSON.parse(text).plan ?? '');
  } catch {
    return text;
  }
}

/** @param {App} app @param {string} given */
async function usePlan({ store, session }, given) {
  const text = planIn(given).trim();
  if (!text || text.length > LONGEST_PLAN) return store.update(tell, 'error', 'That is not a plan.');
  await session.ask({ type: 'plan', text });
}

/** Asks again for whichever is in view. @param {App} app */
export function followRules(app) {
  if (dialogOf(app.store.state, 'chart')) void askForChart(app);
  if (dialogOf(app.store.state, 'odds')) void askForOdds(app);
}

/** @param {App} app @returns {Commands} */
export function trainerCommands(app) {
  const { store } = app;
  byId('strategy').querySelector('.body')?.prepend(trainerTabs('Chart'));
  byId('odds').querySelector('.body')?.prepend(trainerTabs('Odds'));
  byId('strategy-chart').addEventListener('keydown', (event) => {
    const all = [...byId('strategy-chart').querySelectorAll(/** @type {'button'} */ ('td button'))];
    const [at, step] = [all.findIndex((cell) => cell === event.target), STEPS[event.key]];
    if (at < 0 || !step) return;
    event.preventDefault();
    all[at + step]?.focus();
  });
  byId('sheet').addEventListener('change', async ({ target }) => {
    const file = target === byId('plan-file') && inputById('plan-file').files?.[0];
    if (file) await usePlan(app, await file.slice(0, LARGEST_FILE).text());
  });
  return {
    usePlan: () => usePlan(app, inputById('plan-text').value),
    chart: () => askForChart(app),
    colourBy: (by) => store.update(changeTrainer, { colouring: by === 'play' ? by : 'accuracy' }),
    print: () => print(),
    odds() {
      store.update(openDialog, { kind: 'odds' });
      void askForOdds(app);
    },
    setUpcard: (upcard) => askForOdds(app, { upcard }),
    addCard: (rank) => askForOdds(app, { cards: [...store.state.trainer.cards, rank] }),
    undoCard: () => askForOdds(app, { cards: store.state.trainer.cards.slice(0, -1) }),
    clearCards: () => askForOdds(app, { cards: [] }),
  };
}
