// What the page reads of the protocol (docs/protocol.md), and the picture that it folds from it.

export type Action = 'hit' | 'stand' | 'double' | 'split' | 'surrender' | 'insure' | 'decline';
export type Outcome = 'blackjack' | 'win' | 'push' | 'lose' | 'bust' | 'surrender' | 'insurance';
export type Request = { type: string } & Record<string, unknown>;

export interface Rules {
  decks: number;
  soft17: 'hit' | 'stand';
  blackjack_pays: string;
  double: string;
  double_after_split: boolean;
  split_hands: number;
  resplit_aces: boolean;
  hit_split_aces: boolean;
  surrender: boolean;
  insurance: boolean;
  peek: boolean;
  penetration: number;
  betting: boolean;
}

export interface Settings {
  min_bet: number;
  max_bet: number;
  seats: number;
  turn_seconds: number;
  bet_seconds: number;
  private: boolean;
  hints: boolean;
}

export interface Hand {
  cards: (string | null)[];
  total: number;
  soft: boolean;
  stake: number;
  /** Only in the picture, from `result` until the next deal. */
  result?: { outcome: Outcome; net: number };
}

export interface Seat {
  seat: number;
  name: string;
  hands: Hand[];
  bet: number | null;
  insurance: number | null;
  passed: boolean;
  bot: boolean;
  away: boolean;
  left: boolean;
  /** Only in the picture: what the side bet won or lost, until the next deal. */
  insuranceNet?: number;
}

export interface Turn {
  turn: number;
  seat: number;
  hand: number;
  actions: Action[];
  seconds: number | null;
  /** Only in the picture: when the clock runs out, by `performance.now()`. */
  deadline?: number | null;
}

export interface Table {
  table: string;
  rules: Rules;
  settings: Settings;
  practice: boolean;
  phase: 'betting' | 'insurance' | 'playing' | 'over';
  round: number;
  you: number[];
  seats: Seat[];
  dealer: Hand;
  turns: Turn[];
  cards_left: number;
  balance: number | null;
  bet_clock: number | null;
  maker: string | null;
  shoe: { shoe: string; cards: number } | null;
  next_shoe: string | null;
  /** Only in the picture: when the bet clock runs out. */
  deadline?: number | null;
}

export interface TwentyOneHand {
  cards: string[];
  total: number;
  bust: boolean;
}

export interface TwentyOne extends TwentyOneHand {
  round: number;
  score: number;
  /** Set once the game is over. */
  rank: string | null;
  /** The finished rounds that this page saw. */
  played: (TwentyOneHand & { round: number; cost: number })[];
}

/** With neither `table` nor `twentyone`, the player is in the lobby. */
export interface Picture {
  name: string | null;
  account: boolean;
  balance: number | null;
  table: Table | null;
  twentyone: TwentyOne | null;
}

export interface TableInfo {
  table: string;
  rules: Rules;
  game: string;
  settings: Settings;
  players: string[];
  bots: number;
  free_seats: number;
  house_edge: number | null;
}

export interface Mistake {
  round: number;
  cards: string[];
  total: number;
  soft: boolean;
  upcard: string | null;
  action: Action;
  better: Action;
  cost: number;
  cost_in_bets: number | null;
}

export interface Graded {
  rounds: number;
  decisions: number;
  mistakes: Mistake[];
  cost: number;
  luck: number;
}

export interface RoundRecord {
  number: number;
  time: number;
  table: string;
  dealer: string[];
  dealer_total: number;
  hands: { cards: string[]; total: number; actions: Action[]; stake: number; outcome: Outcome; net: number }[];
  insurance: number | null;
  net: number;
}

/** Each message's fields, by its `type`. */
export interface Messages {
  hello: { message: string };
  ok: { seat?: number; message?: string };
  error: { code: string; message: string; retry_after?: number };
  welcome: { name: string; balance: number; token?: string; account: boolean };
  tables: { tables: TableInfo[]; total: number; next: string | null };
  help: { text: string };
  bots: { bots: { name: string; description: string }[] };
  hint: { best: Action; values: Partial<Record<Action, number>>; basic?: Action };
  count: { running: number; true_count: number; decks_left: number };
  review: Graded & { net: number; expected: number; twentyone: (Graded & { score: number; par: number }) | null };
  stats: Record<'rounds' | 'wins' | 'losses' | 'pushes' | 'naturals' | 'net' | 'best_win' | 'rebuys', number> & {
    twentyone: { games: number; best: number | null; mean: number | null };
  };
  history: { rounds: RoundRecord[]; next: number | null };
  leaderboard: { by: string; players: { rank: number; name: string; value: number; played: number }[] };
  entropy: { shoe: string; value: string };
  table: Table;
  lobby: { reason: string; message: string };
  seated: { seat: number; name: string; bot?: boolean; you?: boolean };
  left: { seat: number; name: string };
  away: { seat: number; name: string; away: boolean };
  betting: { round: number; min_bet: number; max_bet: number };
  bet_clock: { seconds: number | null };
  bet: { seat: number; amount: number };
  passed: { seat: number };
  shuffle: { cards: number; discards?: boolean; shoe?: string };
  commitment: { shoe: string };
  shoe: { shoe: string; seed: string };
  card: { seat: number; hand: number; card: string | null; total: number; soft: boolean };
  turn: Turn;
  acted: {
    seat: number;
    hand: number;
    action: Action;
    stake: number;
    timed_out: boolean;
    hands?: Hand[];
    insurance?: number;
  };
  reveal: { card: string; total: number; soft: boolean };
  result: { seat: number; hand: number; outcome: Outcome; net: number };
  balance: { balance: number; practice?: boolean };
  round_over: { round: number };
  round_void: { round: number; reason: string };
  chat: { name: string; text: string };
  notice: { message: string };
  goodbye: { reason: string; message: string };
  twentyone_round: { round: number; score: number };
  twentyone_hand: TwentyOneHand;
  twentyone_over: { score: number; rank: string };
}

export type Message = {
  [Type in keyof Messages]: { type: Type; id?: string | number } & Messages[Type];
}[keyof Messages];
