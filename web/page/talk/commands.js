// The line that takes both chat and commands.

import { byId, inputById } from '../ui/dom.js';
import { chosenHearer } from './line.js';
import { chooseHearer, dismissNews, dismissToast, rememberCommand, seeChat, tell } from './state.js';
import { commandIn } from './typed.js';

/** @import { App, Commands } from '../../state.js' */

const HOLDS_PASSWORD = ['register', 'login', 'password', 'delete'];
const HOLDS_SECRET = [...HOLDS_PASSWORD, 'resume'];

/** @param {App} app @returns {Commands} */
export function talkCommands(app) {
  const { store } = app;
  const field = inputById('line');
  const chatSeen = (/** @type {IntersectionObserverEntry[]} */ changes) =>
    store.update(seeChat, changes[changes.length - 1].isIntersecting);
  new IntersectionObserver(chatSeen, { threshold: 0.5 }).observe(byId('chat'));
  byId('toast').addEventListener('click', ({ target }) => {
    const kind = target instanceof Element && target.closest('p')?.dataset.kind;
    if (kind) store.update(dismissToast, kind);
  });
  field.addEventListener('keydown', (event) => {
    if (event.key !== 'ArrowUp' || field.value) return;
    event.preventDefault();
    field.value = store.state.talk.lastCommand;
  });
  byId('talk').addEventListener('submit', (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (!text || text === '/') return;
    field.value = '';
    const hearer = chosenHearer(store.state);
    void (hearer === undefined || text.startsWith('/') ? command(app, text) : say(app, text, hearer));
  });
  byId('hearer').addEventListener('change', () => {
    const name = inputById('hearer').value;
    store.update(chooseHearer, name);
    // For its recent lines.
    if (name) void app.session.ask({ type: 'club', name, action: 'show' }, { quiet: true });
  });
  return {
    dismissNews: () => store.update(dismissNews),
    // On a small screen the chat lies below the table.
    chat() {
      byId('talk').scrollIntoView({ block: 'end' });
      field.focus({ preventScroll: true });
    },
  };
}

/** @param {App} app @param {string} text @param {string} club */
async function say({ session }, text, club) {
  const field = inputById('line');
  if ((await session.ask({ type: 'say', text, club: club || null })).type === 'ok' || field.value) return;
  // What was not sent comes back selected: Enter sends it again, and typing replaces it.
  field.value = text;
  field.select();
}

/** @param {App} app @param {string} text */
async function command({ store, session }, text) {
  const name = commandIn(text);
  // A word that is no command may be one of these, mistyped.
  store.update(rememberCommand, name && !HOLDS_SECRET.includes(name) ? text : '');
  const { guestsOnly } = store.state;
  if (guestsOnly && name && HOLDS_PASSWORD.includes(name)) return store.update(tell, 'error', guestsOnly);
  // The keys go back to the game.
  byId('stage').focus({ preventScroll: true });
  scrollTo(0, 0);
  const reply = await session.ask({ type: 'command', text });
  // `look` and `rules` ask to be shown the table, whose rules are in its sheet.
  if (reply.type === 'table' || reply.type === 'tournament') await session.ask({ type: 'who' });
}
