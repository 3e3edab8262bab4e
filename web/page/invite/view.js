// The invitation: a link and a QR code that another machine can use, or why there is none.

import { clubButton } from '../club/view.js';
import { roomName } from '../picture/queries.js';
import { button, el, svg } from '../ui/dom.js';
import { note, sheet } from '../ui/parts.js';

/** @import { Picture } from '../../model.js' */
/** @import { Invitation } from '../../state.js' */
/** @import { ClubView } from '../../wire.js' */

const TITLE = 'Invite a friend';
/** The light margin that a scanner needs, in squares. */
const QUIET_ZONE = 4;

/** @param {Invitation | null} invitation @param {ClubView | null} club @param {Picture} picture */
export function invitationSheet(invitation, club, picture) {
  if (!invitation) return sheet(TITLE, note('Finding an address that friends can reach…'));
  const [{ url, qr, ssh, reason }, table] = [invitation, roomName(picture) ?? ''];
  const purpose = club
    ? `This link makes them a member of ${club.name}`
    : picture.tournament
      ? 'This link enters them, or lets them watch once it has started'
      : 'This link seats them at your table';
  const closed = !club && (picture.tournament ?? picture.table)?.club;
  const link =
    url ?? new URL(`#${new URLSearchParams(club ? { club: club.invitation } : { table })}`, location.href).href;
  return sheet(
    TITLE,
    qr && drawCode(qr),
    reason && el('p.warning', {}, reason),
    closed && el('div.offer', {}, note(`Only members of ${closed} can come.`), clubButton('Open the club', closed)),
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
    ssh
      ? el('p.note', {}, 'A friend in a terminal can run ', el('code', {}, ssh))
      : note(`A friend in a terminal can say “${club ? `club join ${club.invitation}` : `join ${table}`}”.`),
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
