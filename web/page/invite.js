// The invitation: a link and a QR code that another machine can use, or why there is none.

import { button, el, inputById, svg } from './dom.js';
import { note, showSheet, tellDialog, updateSheet } from './sheet.js';

/** @typedef {{url: string | null, qr: string[] | null, reason: string | null}} Invitation */

const TITLE = 'Invite a friend';
/** The light margin that a scanner needs, in squares. */
const QUIET_ZONE = 4;
const PATIENCE_MS = 5000;

/** @param {string} table @param {boolean} tournament */
export async function showInvitation(table, tournament) {
  const purpose = tournament
    ? 'This link enters them, or lets them watch once it has started'
    : 'This link seats them at your table';
  showSheet(TITLE, note('Finding an address that friends can reach…'));
  const query = new URLSearchParams({ table });
  /** @type {Invitation} */
  const { url, qr, reason } = await fetch(`invite?${query}`, { signal: AbortSignal.timeout(PATIENCE_MS) })
    .then((response) => response.json())
    .catch(() => ({ url: null, qr: null, reason: 'The server did not answer, so there is no QR code.' }));
  const link = url ?? new URL(`#${query}`, location.href).href;
  updateSheet(
    TITLE,
    qr && drawCode(qr),
    reason && el('p.warning', {}, reason),
    el(
      'label',
      {},
      url ? purpose : 'This link works wherever this page’s own address does',
      el('textarea', { id: 'invitation', readonly: true, rows: 2, 'data-key': link }, link),
    ),
    el(
      'div.row',
      {},
      button('Copy the link', 'copyInvitation', { look: 'primary' }),
      Boolean(url) && 'share' in navigator && button('Share', 'shareInvitation'),
    ),
    note(`A friend in a terminal can say “join ${table}”.`),
  );
}

/** @param {string[]} rows */
function drawCode(rows) {
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return svg(
    'svg',
    { class: 'qr', viewBox, role: 'img', 'aria-label': 'QR code of the link' },
    svg('path', { d: squares.join('') }),
  );
}

export function copyInvitation() {
  inputById('invitation').select();
  // `navigator.clipboard` is missing on plain HTTP, which is how friends on one network play.
  if (document.execCommand('copy')) tellDialog('Copied.', 'good');
  else tellDialog('The browser would not copy it. The link is selected: copy it yourself.');
}

export function shareInvitation() {
  navigator.share({ title: 'Blackjack', url: inputById('invitation').value }).catch(({ name }) => {
    if (name !== 'AbortError') tellDialog('The browser would not share it. Copy the link instead.');
  });
}
