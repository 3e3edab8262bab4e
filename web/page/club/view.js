// A club: its tables, its members, and what its owner and moderators can do.

import { drawListings, drawTournaments } from '../lobby/listings.js';
import { personButton } from '../order/view.js';
import { isInLobby, roomName } from '../picture/queries.js';
import { button, byId, el, fieldOf, formById } from '../ui/dom.js';
import { amount, capitalised, counted, isGuestName } from '../ui/format.js';
import { drawName, note, sheet } from '../ui/parts.js';

/** @import { Picture } from '../../model.js' */
/** @import { State } from '../../state.js' */
/** @import { ClubInfo, ClubView, Member } from '../../wire.js' */

/** The club that stands in for the lobby, if one does. @param {Readonly<State>} state */
export const clubInScene = ({ picture, kept, barred }) =>
  isInLobby(picture) && !kept.podium && !barred ? kept.club : null;

/** @param {string} label @param {string} name @param {Parameters<typeof button>[2]} [options] */
export const clubButton = (label, name, options) => button(label, { type: 'club', name, action: 'show' }, options);

/** @param {number} members @param {number} online */
const attendance = (members, online) => `${counted(members, 'member')} · ${amount(online)} online`;

/** The lobby's part. @param {ClubInfo[]} clubs */
export function drawClubs(clubs) {
  const ways = el('div.row', {}, button('New club', 'newClub'), button('Join a club', 'joinClub'));
  if (!clubs.length) {
    const about = note('A club gives a group of friends its own tables, chat and season.');
    return el('div.offer', { 'data-key': 'no clubs' }, about, ways);
  }
  const cards = clubs.map(({ name, role, members, online }) =>
    el(
      'li',
      { 'data-key': name },
      el('h3', {}, el('bdi', {}, name), ' ', el('small', {}, capitalised(role))),
      el(
        'div.row',
        {},
        clubButton('Open', name, { look: 'primary', name: `Open ${name}` }),
        el('span.note', {}, attendance(members, online)),
      ),
    ),
  );
  return el('section.listing', { 'data-key': 'clubs' }, el('h2', {}, 'Your clubs'), el('ul.tables', {}, cards), ways);
}

/** @param {ClubView} club @param {Picture} picture */
export function drawClub(club, picture) {
  const { name, members } = club;
  return [
    el('div.heading.club-bar', {}, button('To the lobby', 'closeClub'), button('Chat', 'chat')),
    el(
      'div.felt.hero.club',
      { 'data-key': 'club' },
      el('h1', {}, el('bdi', {}, name)),
      el('p', {}, attendance(members.length, members.filter(({ online }) => online).length)),
      drawWays(club),
      isGuestName(picture.name ?? '') && button('Set your name', 'rename'),
    ),
    drawParts(club, picture, 'h2'),
  ].flat();
}

/** @param {State} state */
export const clubSheet = ({ kept: { club }, picture }) =>
  club ? sheet(`Club ${club.name}`, drawWays(club), drawParts(club, picture, 'h3')) : undefined;

/** @param {ClubView} club */
const drawWays = ({ name, season }) =>
  el(
    'div.ways',
    {},
    button('New tournament', ['createTournament', name], { look: 'primary', key: 'T' }),
    button('New table', ['create', name], { key: 'N' }),
    button(`Season ${season}`, { type: 'season', club: name }, { key: 'S' }),
    button('Invite', 'inviteToClub'),
  );

/** @param {ClubView} club @param {Picture} picture @param {string} heading its tag */
function drawParts(club, picture, heading) {
  const [{ members, role }, here] = [club, roomName(picture)];
  const tables = club.tables.filter(({ table }) => table !== here);
  const tournaments = club.tournaments.filter(({ name }) => name !== here);
  /** @param {string} title @param {(HTMLElement | false)[]} content */
  const part = (title, ...content) => el('section.listing', { 'data-key': title }, el(heading, {}, title), content);
  const present = members.toSorted((a, b) => Number(b.online) - Number(a.online));
  return [
    part(
      here ? 'Open elsewhere' : 'Open now',
      tournaments.length > 0 && drawTournaments(tournaments),
      tables.length > 0 && drawListings(tables),
      !tables.length &&
        !tournaments.length &&
        note('Nothing yet. Open something, and members who are online are asked.'),
    ),
    part(
      'Members',
      el(
        'ul.entries.members',
        {},
        present.map((member) => drawMember(member, club, picture)),
      ),
      !picture.account &&
        note('As a guest, you are a member only in this browser. Register to keep your place and points.'),
      el(
        'div.row.wrapping',
        {},
        role !== 'member' && button('Replace the invitation', 'replaceInvitation'),
        role === 'owner' ? button('Delete the club', 'deleteClub') : button('Leave the club', 'leaveClub'),
      ),
    ),
  ];
}

/** @param {ClubView} club @param {Member} member */
const outranks = ({ role }, member) => role === 'owner' || (role === 'moderator' && member.role === 'member');

/** @param {Member} member @param {ClubView} club @param {Picture} picture */
function drawMember(member, club, picture) {
  const { name, admin, role, account, online, table } = member;
  const isMe = name === picture.name;
  const facts = [
    table ? `at ${table}` : online ? 'online' : 'away',
    isMe && 'you',
    role !== 'member' && role,
    !account && 'guest',
  ];
  const tool = outranks(club, member)
    ? button('Manage', ['member', name], { name: `Manage ${name}` })
    : personButton(name, picture);
  return el(
    'li.row',
    { 'data-key': name, 'data-online': online },
    el('div', {}, drawName(name, admin), note(facts.filter(Boolean).join(' · '))),
    !isMe &&
      table &&
      table !== roomName(picture) &&
      button('Watch', { type: 'watch', table }, { name: `Watch ${name} at ${table}` }),
    !isMe && tool,
  );
}

/** @param {string} name @param {State} state */
export function memberSheet(name, { kept: { club }, picture }) {
  const member = club?.members.find((each) => each.name === name);
  if (!club || !member) return sheet(name, note('They are no longer a member by that name.'));
  const roles = member.account
    ? [
        member.role === 'member'
          ? button('Make a moderator', ['promote', name])
          : button('Make an ordinary member', ['demote', name]),
        button('Hand over the club', ['handOver', name]),
      ]
    : [note('A guest must register before they can be a moderator or the owner.')];
  return sheet(
    name,
    club.role === 'owner' && [note('A moderator can remove members and replace the invitation.'), ...roles],
    button('Remove from the club', ['removeMember', name], { look: 'danger' }),
    personButton(name, picture),
  );
}

/** Only a guest who has no name yet is asked for one. @param {State} state */
export function drawJoining({ picture: { name, account }, guestsOnly }) {
  const unnamed = isGuestName(name ?? '');
  byId('join-club-name').hidden = !unnamed;
  fieldOf(formById('join-club-form'), 'name').disabled = !unnamed;
  byId('join-club-guest').hidden = account || Boolean(guestsOnly);
}
