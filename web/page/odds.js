// Setting up any hand, to see its odds.

import { inlineCards } from './cards.js';
import { byId, el, patch } from './dom.js';
import { rankName, SUITS } from './format.js';
import { inPageWords } from './refusals.js';
import { movePickerTo, PICKED, pickedRules } from './rules-picker.js';
import { note, openDialog } from './sheet.js';
import { trainerTabs } from './trainer.js';
import { drawWhy } from './why.js';

/** @import { Request } from '../wire.js' */
/** @import { Session } from './session.js' */

const RANKS = [...'23456789TA'];
/** Past this the row of cards would wrap, and move the buttons. */
const MOST_CARDS = 8;

/** @type {string[]} */
let cards = [];
let upcard = 'T';
/** Counts changes, so that only the last one's reply is shown. */
let asked = 0;

/** @param {Session} session */
export function showOdds(session) {
  movePickerTo('odds');
  openDialog('odds');
  void update(session);
}

/** @param {'upcard' | 'card'} picks */
function drawRanks(picks) {
  const ranks = RANKS.map((rank) => {
    const state =
      picks === 'upcard'
        ? { 'aria-label': `Dealer shows ${rankName(rank)}`, 'aria-pressed': String(rank === upcard) }
        : { 'aria-label': `Add ${rankName(rank)}`, disabled: cards.length >= MOST_CARDS };
    return el('button', { type: 'button', name: picks, value: rank, ...state }, rank === 'T' ? '10' : rank);
  });
  return el('div.ranks', { 'data-key': picks }, ranks);
}

/** @param {Session} session */
async function update(session) {
  const suits = Object.keys(SUITS);
  const held = inlineCards(cards.map((rank, at) => `${rank}${suits[at % suits.length]}`));
  const edits = ['Undo', 'Clear'].map((name) => el('button', { type: 'button', name }, name));
  patch(
    byId('odds-hand'),
    el('h3', {}, 'The dealer shows'),
    drawRanks('upcard'),
    el('div.titled', {}, el('h3', {}, 'Your cards'), el('div.row', {}, edits)),
    drawRanks('card'),
    el('p.holding', {}, held),
  );
  const [found, mine] = [byId('odds-found'), ++asked];
  found.ariaBusy = String(cards.length >= 2);
  if (cards.length < 2) return patch(found, note('Pick two cards or more. A picture card is a 10.'));
  /** @type {Request} */
  const request = { type: 'odds', cards, upcard, ...pickedRules() };
  const reply = await session.ask(request, { quiet: true });
  if (mine !== asked) return;
  found.ariaBusy = 'false';
  if (reply.type === 'why') patch(found, ...drawWhy(reply), note('These are the odds from a full shoe.'));
  else patch(found, el('p', { 'data-tone': 'bad' }, inPageWords(reply, { request })));
}

/** @param {Session} session */
export function listenToOdds(session) {
  byId('odds').querySelector('.body')?.prepend(trainerTabs('Odds'));
  byId('odds').addEventListener(PICKED, () => void update(session));
  byId('odds-hand').addEventListener('click', ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.name === 'upcard') upcard = target.value;
    else if (target.name === 'card') cards = [...cards, target.value];
    else cards = target.name === 'Undo' ? cards.slice(0, -1) : [];
    void update(session);
  });
}
