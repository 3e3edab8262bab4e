// What has been said: the log, the chat, toasts, and the news of an absence.

import { isRefusal } from '../connection/link.js';
import { tellDialog } from '../dialogs/state.js';
import { narrateQuiz, quizView } from '../drill/quiz.js';
import { roomName } from '../picture/queries.js';
import { counted } from '../ui/format.js';
import { isInPanel } from './line.js';
import { inPageWords } from './refusals.js';

/** @import { Picture, Reply } from '../../model.js' */
/** @import { Heard, State } from '../../state.js' */
/** @import { Chat } from '../../wire.js' */

const LINES_KEPT = 200;
const TOAST_MS = 6000;

/** What the server says unasked that the player must not miss. */
const HEADLINES = ['notice', 'round_void', 'rebought', 'last_round', 'eliminated', 'admin'];

/** @param {State} state @param {string} kind the type of the message that it tells @param {string} text */
export function log(state, kind, text) {
  state.talk.log = [...state.talk.log.slice(1 - LINES_KEPT), { id: ++state.serial, kind, text }];
}

/** Says something briefly, where the eye is. @param {State} state @param {string} kind @param {string} text @param {Chat} [said] */
function toast(state, kind, text, said) {
  // Chat never pushes out what the server said.
  const others = state.talk.toasts.filter((each) => (each.kind === 'chat') !== (kind === 'chat'));
  state.talk.toasts = [...others, { id: ++state.serial, kind, text, said, until: performance.now() + TOAST_MS }];
}

/** Says something in the open dialog, or else in a toast. @param {State} state @param {string} kind @param {string} text */
export function tell(state, kind, text) {
  if (!tellDialog(state, kind, text)) toast(state, kind, text);
}

/** Something of the page's own, for the log and for the eye. @param {State} state @param {string} kind @param {string} text */
export function announce(state, kind, text) {
  log(state, kind, text);
  tell(state, kind, text);
}

/** @param {State} state @param {string} kind */
export function dismissToast({ talk }, kind) {
  talk.toasts = talk.toasts.filter((each) => each.kind !== kind);
}

/** A refusal is out of date once the player tries something else. @param {State} state */
export const dismissRefusal = (state) => dismissToast(state, 'error');

/** @param {State} state */
export function dismissNews({ talk }) {
  talk.news = [];
}

/** @param {State} state @param {boolean} inView */
export function seeChat({ talk }, inView) {
  talk.chatInView = inView;
  talk.unread &&= !inView;
}

/** @param {State} state @param {string} command for the up arrow to bring back */
export function rememberCommand(state, command) {
  state.talk.lastCommand = command;
  dismissRefusal(state);
}

/** @param {State} state @param {string} club */
export function chooseHearer({ talk }, club) {
  talk.to = club;
}

/** Keeps a line unless it is a repeat, and returns whether it did. @param {State} state @param {Chat} chat */
function keepLine({ kept }, { name, admin, club, text, number, earlier }) {
  const { table, lines } = kept.chat;
  const isRepeat = (/** @type {Chat} */ line) => line.club === club && line.number === number && line.text === text;
  // A club's line may come both by itself and with the club, in either order.
  if ((earlier || club) && lines.some(isRepeat)) return false;
  const later = club ? lines.findIndex((line) => line.club === club && line.number > number) : -1;
  const added = lines.toSpliced(later < 0 ? lines.length : later, 0, { name, admin, club, text, number });
  kept.chat = { table, lines: added.slice(-LINES_KEPT) };
  return true;
}

/** @param {State} state @param {Chat[]} recent */
export function addClubChat(state, recent) {
  for (const line of recent) keepLine(state, line);
}

/** Forgets what was said to any other club. @param {State} state @param {string[]} clubs */
export function keepChatOf({ kept }, clubs) {
  const lines = kept.chat.lines.filter(({ club }) => !club || clubs.includes(club));
  if (lines.length < kept.chat.lines.length) kept.chat = { ...kept.chat, lines };
}

/** Chat has a panel of its own, so that it cannot pass for the server. @param {State} state @param {Chat} chat */
function addChat(state, chat) {
  if (!keepLine(state, chat) || (state.talk.chatInView && isInPanel(state, chat))) return;
  toast(state, 'chat', chat.text, chat);
  state.talk.unread = !state.talk.chatInView;
}

/** The player has gone somewhere else. @param {State} state @param {string} from */
export function moveTalk(state, from) {
  const { kept } = state;
  const table = roomName(state.picture) ?? kept.podium?.name ?? null;
  if (kept.chat.table !== table) {
    kept.chat = { table, lines: kept.chat.lines.filter(({ club }) => club) };
    chooseHearer(state, '');
  }
  state.talk.unread = false;
  dismissToast(state, 'chat');
  if (state.connection.state === 'open') return dismissNews(state);
  // The news may be that their seat was given up, and the address has just led them to another.
  if (from === 'lobby' && state.picture.table?.you.length && state.talk.news.length) {
    state.talk.news.push({ id: ++state.serial, kind: 'table', text: `You are now seated at ${table} again.` });
  }
}

/** Whether the play has gone on past what the news tells of. @param {Reply} message @param {Picture} picture */
const outdatesNews = (message, { table }) =>
  message.type === 'round_over' ||
  (message.type === 'card' && table?.dealer.cards.length === 0) ||
  (message.type === 'bet' && Boolean(table?.you.includes(message.seat)));

/** @param {State} state @param {Heard} heard @param {Picture} before what the picture held before the message */
export function followTalk(state, heard, before) {
  const { message, cause } = heard;
  const connected = state.connection.state === 'open';
  if (connected && outdatesNews(message, state.picture)) dismissNews(state);
  if (message.type === 'chat') return addChat(state, message);
  if (cause?.quiet && message.type !== 'welcome') return;
  // A second press on a turn that was already answered.
  if (isRefusal(message, 'stale_turn')) return;
  // The podium says that it is over.
  if (message.type === 'lobby' && before.tournament && state.kept.podium) return void (state.talk.toasts = []);

  if (message.type === 'lobby' && state.dialogs.some(({ kind }) => kind === 'exam_result')) return;

  const sentence = sentenceOf(state, heard);
  if (!sentence) return;
  log(state, message.type, sentence);
  const left = message.type === 'lobby' && message.reason === 'left';
  const unasked =
    HEADLINES.includes(message.type) ||
    (message.type === 'lobby' && !left) ||
    (message.type === 'waiting' && !message.place);
  // The guided hands are not a test.
  const scored = left && before.drill?.kind !== 'learn' && (before.drill?.question?.number ?? 0) > 1;
  if (message.type === 'error') tell(state, 'error', sentence);
  else if (unasked && !connected) state.talk.news.push({ id: ++state.serial, kind: message.type, text: sentence });
  else if (unasked || scored || message.type === 'ok') tell(state, 'notice', sentence);
  else if ((message.type === 'seated' && message.bot) || message.type === 'tournament')
    tellDialog(state, 'notice', sentence);
}

/** @param {State} state @param {Heard} heard */
function sentenceOf(state, { message, cause }) {
  if (message.type === 'welcome')
    return `You are ${message.name}${message.account ? '' : ', a guest'}, with ${counted(message.balance, 'chip')}.`;
  return inPageWords(message, cause) ?? narrateQuiz(message, quizView(state)) ?? message.narration;
}
