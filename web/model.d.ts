// The picture that the page folds from messages: the wire's types, with what only the page keeps.

import type * as Wire from './wire.js';

/** Each message, by its `type`. */
export type Messages = { [M in Wire.Message as M['type']]: M };

/** A reply, or the page's own word that none will come. */
export type Reply =
  | Wire.Message
  | {
      type: 'error';
      code: 'offline' | 'unanswered' | 'declined';
      message: string;
      id?: never;
      narration?: never;
      advice?: never;
      key?: never;
    };

export interface Hand extends Wire.HandView {
  /** From `result` until the next deal. */
  result?: { outcome: Wire.Outcome; net: number; reason: Wire.Reason };
}

export interface Seat extends Wire.SeatView {
  hands: Hand[];
  /** What insurance won or lost, until the next deal. */
  insuranceNet?: number;
  /** Also until the next deal. */
  sideResults?: Wire.SideResult[];
}

export interface Turn extends Wire.TurnView {
  /** When the clock runs out, by `performance.now()`. */
  deadline: number | null;
}

export interface Table extends Wire.TableView {
  seats: Seat[];
  dealer: Hand;
  turns: Turn[];
  /** When the bet clock runs out. */
  deadline: number | null;
  /** From `reveal` until the round is settled. */
  dealerDrawing?: boolean;
  /** What the round won or lost that is not yet in each seat's `chips`. */
  unpaid?: Messages['round_over']['nets'];
  bet_turn: (Wire.BetTurn & { deadline: number | null }) | null;
}

export interface Tournament extends Wire.TournamentView {
  /** When a scheduled one starts. */
  deadline: number | null;
}

export interface TwentyOne {
  round: number;
  score: number;
  cards: Wire.Card[];
  total: number;
  bust: boolean;
  /** Set once the game is over. */
  rank: string | null;
  played: Wire.TwentyOneRound[];
}

export interface Drill extends Wire.DrillView {
  /** The one that awaits its answer. */
  question: Wire.Question | null;
  last: (Wire.Graded & { question: Wire.Question }) | null;
}

/** With none of `table`, `twentyone`, `tournament` and `drill`, the player is in the lobby. */
export interface Picture {
  name: string | null;
  account: boolean;
  admin: boolean;
  balance: number | null;
  coach: Wire.CoachLevel;
  system: Wire.SystemName;
  ownPlan: boolean;
  table: Table | null;
  twentyone: TwentyOne | null;
  drill: Drill | null;
  /** Before its start there is no `table`. */
  tournament: Tournament | null;
}
