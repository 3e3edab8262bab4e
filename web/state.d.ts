// All that the page knows. Only a function in a `state.js` changes it.

import type { Messages, Picture, Reply } from './model.js';
import type { Store } from './page/app/store.js';
import type { Cause } from './page/connection/link.js';
import type { Session } from './page/connection/session.js';
import type { Speaker } from './page/effects/sound.js';
import type { Values } from './page/rules/words.js';
import type { Child } from './page/ui/dom.js';
import type * as Wire from './wire.js';

export interface State {
  /** Up to the last message. */
  live: Picture;
  /** What is drawn, which runs a little behind while cards are dealt. */
  picture: Picture;
  connection: Connection;
  /** Changes when the player goes somewhere else. */
  place: string;
  /** Why this connection takes no password, and what to use instead. */
  guestsOnly: string | null;
  barred: Barred | null;
  /** The names of the player's own. */
  clubs: string[];
  /** The player's place in line for a seat. With a deadline, one is held for them. */
  line: { place: number; deadline: number | null } | null;
  /** Whether a move is on its way to the server. */
  moving: boolean;
  /** What was being sent when the connection was lost. */
  unanswered: Wire.Request | null;
  /** Tells each line, toast and dialog from every other. */
  serial: number;
  /** The last is on top. */
  dialogs: Shown[];
  talk: Talk;
  advice: Advice;
  lobby: Lobby;
  wager: Wager;
  quiz: Quiz;
  /** What the chart, the odds and the drills go by. */
  rules: Wire.Rules | Values;
  trainer: Trainer;
  transcript: Transcript;
  kept: Kept;
}

export type Connection = { state: 'connecting' | 'open' | 'reconnecting' } | { state: 'closed'; why: string };

/** Why the player may not play here, and what would let them in, besides logging in. A ban has to be waited out. */
export interface Barred {
  why: string;
  way: 'register' | 'club' | 'wait' | null;
}

/** The last table or tournament that the player was asked to. */
export interface Offer extends Omit<Wire.Invited, 'from'> {
  answer: 'after the round' | 'settled' | null;
}

/** What outlasts a reload. Each part is replaced, never changed, so that it is seen to need saving. */
export interface Kept {
  podium: (Wire.TournamentOver & { club?: string | null }) | null;
  /** What has been said at `table`, and to the player's clubs. */
  chat: { table: string | null; lines: Wire.Chat[] };
  /** The one that is open. Leaving a table leads back to it. */
  club: Wire.ClubView | null;
  /** To a club that the player has yet to join. */
  invitation: string | null;
  offer: Offer | null;
  /** What was last chosen for each seat, and whether the last round had side bets. */
  bets: { table: string; amounts: Record<string, string>; onSide?: boolean };
  /** What the player last picked, for wherever there are no rules in play. */
  rules: Values;
  /** The count drill's. */
  pace: Record<string, string>;
  keys: boolean;
  bell: boolean;
  sound: boolean;
}

/** The replies that are shown in a dialog. */
export type Presented =
  | 'bots'
  | 'chart'
  | 'clubs'
  | 'coach'
  | 'exam_result'
  | 'help'
  | 'history'
  | 'leaderboard'
  | 'plan'
  | 'progress'
  | 'reports'
  | 'review'
  | 'season'
  | 'standings'
  | 'stats'
  | 'tables'
  | 'tournaments'
  | 'who'
  | 'why';

export type Answer = { [T in Presented]: { kind: T; reply: Messages[T]; request: Wire.Request | null } }[Presented];

export interface Confirmation {
  question: string;
  cost: string;
  no: string;
  yes: string;
}

export type Dialog =
  | Answer
  | { kind: 'guide' | 'commands' | 'create' | 'drills' | 'odds' | 'otherTables' | 'payTables' | 'lastCount' }
  | { kind: 'club' | 'newClub' | 'joinClub' }
  | { kind: 'member' | 'person'; name: string }
  | { kind: 'account'; way: 'register' | 'login' }
  | { kind: 'invite'; invitation: Invitation | null; club: Wire.ClubView | null }
  | ({ kind: 'confirm'; agreed: boolean } & Confirmation);

/** `outcome` is said in the dialog, which hides the log. */
export type Shown = Dialog & { id: number; outcome?: Line };

export interface Invitation {
  url: string | null;
  qr: string[] | null;
  ssh: string | null;
  reason: string | null;
}

export interface Line {
  id: number;
  kind: string;
  text: string;
}

export interface Talk {
  log: Line[];
  /** `said` is for chat, and `until` is by `performance.now()`. */
  toasts: (Line & { said?: Wire.Chat; until: number })[];
  /** What happened while the player was away. */
  news: Line[];
  /** The club that the player has chosen to talk to, or ''. */
  to: string;
  chatInView: boolean;
  unread: boolean;
  lastCommand: string;
}

export interface Advice {
  hint: Messages['hint'] | null;
  text: string;
  /** The coach's last, until the player's next move. */
  correction: { text: string; play: boolean } | null;
  /** How the round on the felt went for the player, as it was settled. */
  summary: { round: number; text: string } | null;
}

export interface Lobby {
  page: Messages['tables'] | null;
  /** The table that the page comes after. */
  after: string | null;
}

export interface Wager {
  /** The amounts that have been begun, by seat. The first chip starts one, and later chips add to it. */
  begun: Record<string, string>;
  /** The seat that chips go to. With none, they go to all. */
  picked: number | null;
}

export interface Quiz {
  /** The grade that the player has moved on from. */
  read: Wire.Graded | null;
  flash: { question: Wire.Question; group: number; began: number } | null;
  /** The keypad's number. */
  typed: string;
}

export interface Trainer {
  /** Until the player picks, it is their accuracy once they have any. */
  colouring: 'accuracy' | 'play' | null;
  cards: string[];
  upcard: string;
  /** For this hand, unless `asking`. */
  odds: { reply: Reply; request: Wire.Request } | null;
  asking: boolean;
}

export interface Transcript {
  lines: string[];
  /** The shoes that were dealt from, and whose seeds have not been seen. */
  unrevealed: Set<string>;
  dealt: boolean;
}

/** A message, and why it came. An event has no cause. */
export interface Heard {
  message: Reply;
  cause: Cause | null;
}

/** What a feature's commands work with. */
export interface App {
  store: Store;
  session: Session;
  speaker: Speaker;
}

/** What each button's `data-command` does, given the button's `value`. */
export type Commands = Record<string, (value: string) => unknown>;

export interface Sheet {
  title: string;
  content: Child[];
}
