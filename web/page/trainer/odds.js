// Setting up any hand, to see its odds.

import { drawPicker } from '../rules/view.js';
import { inPageWords } from '../talk/refusals.js';
import { inlineCards } from '../ui/cards.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { rankName, SUITS } from '../ui/format.js';
import { note } from '../ui/parts.js';
import { drawWhy } from './why.js';

/** @import { State } from '../../state.js' */

const RANKS = [...'23456789TA'];
/** Past this the row of cards would wrap, and move the buttons. */
const MOST_CARDS = 8;

/** @param {string} rank */
const face = (rank) => (rank === 'T' ? '10' : rank);

/** @param {State} state */
export function drawOdds({ trainer: { cards, upcard, odds, asking }, rules }) {
  drawPicker('odds', rules);
  const upcards = RANKS.map((rank) => {
    const choice = button(face(rank), ['setUpcard', rank], { name: `Dealer shows ${rankName(rank)}`, repeats: true });
    choice.ariaPressed = String(rank === upcard);
    return choice;
  });
  const full = cards.length >= MOST_CARDS;
  const ranks = RANKS.map((rank) =>
    button(face(rank), ['addCard', rank], { name: `Add ${rankName(rank)}`, disabled: full, repeats: true }),
  );
  const suits = Object.keys(SUITS);
  const edits = [button('Undo', 'undoCard', { repeats: true }), button('Clear', 'clearCards')];
  patch(
    byId('odds-hand'),
    el('h3', {}, 'The dealer shows'),
    el('div.ranks', { 'data-key': 'upcard' }, upcards),
    el('div.titled', {}, el('h3', {}, 'Your cards'), el('div.row', {}, edits)),
    el('div.ranks', { 'data-key': 'card' }, ranks),
    el('p.holding', {}, inlineCards(cards.map((rank, at) => `${rank}${suits[at % suits.length]}`))),
  );
  const found = byId('odds-found');
  found.ariaBusy = String(asking);
  if (!odds) patch(found, note('Pick two cards or more. A picture card is a 10.'));
  else if (odds.reply.type === 'why')
    patch(found, ...drawWhy(odds.reply), note('These are the odds from a full shoe.'));
  else patch(found, el('p', { 'data-tone': 'bad' }, inPageWords(odds.reply, odds)));
}
