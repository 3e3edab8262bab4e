// What surrounds every place: the player's name and chips, the connection and the tab's title.

import { button, byId, el, inputById, patch } from './dom.js';
import { amount } from './format.js';
import { myTurn } from './picture.js';

/** @import { Picture } from '../model.js' */
/** @import { Connection } from './session.js' */

const WAITING = { connecting: 'Connecting…', reconnecting: 'Connection lost. Reconnecting…', open: '' };

/** @param {Picture} picture @param {Connection} connection */
export function drawFrame({ name, balance, table, twentyone }, connection) {
  const lent = table?.practice ? table.balance : null;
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
        lent !== null && el('small', {}, ' lent'),
      ),
  );
  patch(
    byId('connection'),
    connection.state === 'closed' ? [connection.why, button('Reconnect', 'reconnect')] : WAITING[connection.state],
  );
  document.body.dataset.connection = connection.state;
  document.body.dataset.place = table ? 'table' : twentyone ? 'twentyone' : 'lobby';
  document.title = `${table && myTurn(table) ? '● Your turn · ' : ''}${table ? `${table.table} · ` : ''}Blackjack`;
  inputById('line').placeholder = table ? 'Chat or /help' : 'A command';
}
