// What surrounds every place: the player's name and chips, the connection and the tab's title.

import { button, byId, el, inputById, patch } from './dom.js';
import { amount } from './format.js';
import { hasHints, hasLentChips, isMyBetTurn, myTurn, roomName } from './picture.js';

/** @import { Picture } from '../model.js' */
/** @import { Connection } from './session.js' */

const WAITING = { connecting: 'Connecting…', reconnecting: 'Connection lost. Reconnecting…', open: '' };

/** @param {Picture} picture @param {Connection} connection */
export function drawFrame(picture, connection) {
  const { name, balance, table, twentyone, tournament, drill } = picture;
  const room = roomName(picture);
  const lent = table && hasLentChips(picture) ? table.balance : null;
  const chips = lent ?? balance;
  patch(
    byId('me'),
    el('bdi', {}, name ?? 'Account'),
    chips !== null &&
      el(
        'span.balance',
        {},
        ' ',
        el('i.chip', { 'data-value': 25 }),
        amount(chips),
        lent !== null && el('small', {}, tournament ? ' in play' : ' lent'),
      ),
  );
  patch(
    byId('connection'),
    connection.state === 'closed' ? [connection.why, button('Reconnect', 'reconnect')] : WAITING[connection.state],
  );
  document.body.dataset.connection = connection.state;
  document.body.dataset.place = room ? 'table' : twentyone ? 'twentyone' : drill ? 'drill' : 'lobby';
  document.body.toggleAttribute('data-hints', hasHints(picture));
  const asked = table && (myTurn(table) ?? isMyBetTurn(table));
  document.title = [asked && '● Your turn', room, 'Blackjack'].filter(Boolean).join(' · ');
  inputById('line').placeholder = room ? 'Chat or /help' : 'A command';
}
