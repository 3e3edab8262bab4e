// What surrounds every place: the player's name and chips, the connection and the tab's title.

import { hasHints, hasLentChips, isMyBetTurn, myTurn, roomName } from '../picture/queries.js';
import { hearersOf } from '../talk/line.js';
import { button, byId, el, patch } from '../ui/dom.js';
import { amount } from '../ui/format.js';

/** @import { State } from '../../state.js' */

const WAITING = { connecting: 'Connecting…', reconnecting: 'Connection lost. Reconnecting…', open: '' };

export const preferenceBoxes = () => document.querySelectorAll(/** @type {'input'} */ ('[data-prefer]'));

/** @param {HTMLInputElement} box */
export const preferenceOf = (box) => /** @type {'keys' | 'bell' | 'sound'} */ (box.dataset.prefer);

/** @param {State} state */
export function drawFrame(state) {
  const { picture, connection, kept, line } = state;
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
  byId('admin').hidden = !picture.admin;
  document.body.toggleAttribute('data-chat', hearersOf(state).length > 0);
  document.body.dataset.connection = connection.state;
  document.body.dataset.place = room ? 'table' : twentyone ? 'twentyone' : drill ? 'drill' : 'lobby';
  document.body.toggleAttribute('data-hints', hasHints(picture));
  const asked = table && (myTurn(table) ?? isMyBetTurn(table));
  const call = asked ? '● Your turn' : line?.deadline ? '● Your seat' : kept.offer?.answer === null && '● Invitation';
  document.title = [call, room, 'Blackjack'].filter(Boolean).join(' · ');
  for (const box of preferenceBoxes()) box.checked = kept[preferenceOf(box)];
}
