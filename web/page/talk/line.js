// A line of chat, and who hears the player's own.

import { clubInScene } from '../club/view.js';
import { isInLobby, roomName } from '../picture/queries.js';
import { button, el } from '../ui/dom.js';
import { adminMark } from '../ui/parts.js';

/** @import { State } from '../../state.js' */
/** @import { Chat } from '../../wire.js' */

/** @param {Chat} line @param {boolean} reportable whether the name can be pressed */
export function drawChatLine({ name, admin, club, text }, reportable = false) {
  const speaker = reportable ? button(name, ['person', name], { title: `Report ${name}` }) : name;
  // The People sheet has the same button, without a stop for the Tab key on every line.
  if (speaker instanceof HTMLElement) speaker.tabIndex = -1;
  return [
    club && el('span.said-to', {}, el('bdi', {}, club), ' '),
    el('b', {}, el('bdi', {}, speaker), adminMark(admin), ': '),
    el('bdi', {}, text),
  ];
}

/** Where a line can be sent from here: to the table or tournament, which is '', and to clubs. @param {Readonly<State>} state */
export function hearersOf(state) {
  const { picture, kept, clubs } = state;
  const club = clubInScene(state);
  if (club) return [club.name];
  return roomName(picture) || (isInLobby(picture) && kept.podium && !state.barred) ? ['', ...clubs] : [];
}

/** Nobody, where a line can only be a command. @param {Readonly<State>} state @returns {string | undefined} */
export function chosenHearer(state) {
  const hearers = hearersOf(state);
  return hearers.find((each) => each === state.talk.to) ?? hearers[0];
}

/** A club's own page has only its own chat. @param {Readonly<State>} state @param {Chat} line */
export function isInPanel(state, line) {
  const club = clubInScene(state);
  return !club || line.club === club.name;
}
