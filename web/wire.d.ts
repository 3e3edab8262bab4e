// Generated from docs/schema by `npm run wire`.

export type Line = Message | Request;
/**
 * A message with the `id` of the request that it answers, if that had one. Events never do.
 */
export type Message = Message1 & Message2;
export type Message1 =
  | {
      /**
       * Only where the internet can read this connection: why it takes no password, and what to use instead.
       */
      guests_only?: string | null;
      message: string;
      protocol: number;
      type: 'hello';
      /**
       * The host's own part of the `message`.
       */
      welcome?: string | null;
    }
  | {
      /**
       * What was done, where no event shows it.
       */
      message?: string | null;
      seat?: number | null;
      type: 'ok';
    }
  | (Error & {
      type: 'error';
    })
  | {
      /**
       * Whether this is a registered account, not a guest.
       */
      account: boolean;
      admin?: boolean;
      balance: Chips;
      /**
       * Why this player may not play here, if they may not. They can still log in.
       */
      barred?: string | null;
      clubs?: Name[];
      name: Name;
      /**
       * Always there in JSON. In words, only `me` shows it.
       */
      token?: Secret | null;
      type: 'welcome';
    }
  | {
      admin: boolean;
      type: 'admin';
    }
  | {
      /**
       * The receiver's. Their tables lead the first page.
       */
      clubs: ClubInfo[];
      next: Name | null;
      tables: TableInfo[];
      total: number;
      /**
       * Those of the receiver's clubs and the public ones, on every page.
       */
      tournaments: TournamentInfo[];
      type: 'tables';
    }
  | (ClubView & {
      type: 'club';
    })
  | {
      clubs: ClubInfo[];
      type: 'clubs';
    }
  | (Season & {
      type: 'season';
    })
  | {
      next: number | null;
      reports: Report[];
      type: 'reports';
    }
  | (Invited & {
      type: 'invited';
    })
  | {
      text: string;
      type: 'help';
    }
  | {
      keys: Key[];
      type: 'keys';
    }
  | {
      bots: BotInfo[];
      type: 'bots';
    }
  | {
      /**
       * What basic strategy does, if the cards already seen overturn it.
       */
      basic?: Action | null;
      best: Action;
      type: 'hint';
      values: {
        decline?: number;
        double?: number;
        hit?: number;
        insure?: number;
        split?: number;
        stand?: number;
        surrender?: number;
      };
    }
  | (Count & {
      type: 'count';
    })
  | (Review & {
      type: 'review';
    })
  | (Stats & {
      type: 'stats';
    })
  | {
      next: number | null;
      rounds: RoundRecord[];
      type: 'history';
    }
  | {
      by: Ranking;
      players: Leader[];
      type: 'leaderboard';
      /**
       * The asker's own line, however far down. Null if they are not ranked.
       */
      you: Leader | null;
    }
  | {
      shoe: Hex32;
      type: 'entropy';
      value: string;
    }
  | (TableView & {
      type: 'table';
    })
  | {
      message: string;
      reason: Departure;
      type: 'lobby';
    }
  | {
      type: 'interrupted';
    }
  | {
      admin?: boolean;
      bot?: boolean;
      /**
       * A number of chips, with at most one decimal.
       */
      chips: number;
      name: Name;
      seat: number;
      type: 'seated';
      you?: boolean;
    }
  | {
      name: Name;
      seat: number;
      type: 'left';
    }
  | {
      away: boolean;
      name: Name;
      seat: number;
      type: 'away';
    }
  | {
      max_bet: number;
      min_bet: number;
      round: number;
      type: 'betting';
    }
  | {
      seconds: number | null;
      type: 'bet_clock';
    }
  | {
      amount: Chips;
      seat: number;
      type: 'bet';
    }
  | {
      /**
       * From 1. Null if they have let their seat pass, and are out of line.
       */
      place: number | null;
      /**
       * Set when a seat is held for them: the time left to `join`.
       */
      seconds: number | null;
      type: 'waiting';
    }
  | {
      name: Name;
      type: 'maker';
    }
  | {
      seat: number;
      type: 'cleared';
    }
  | {
      seat: number;
      type: 'passed';
    }
  | {
      cards: number;
      /**
       * The shoe ran out inside a round, and these are its discards.
       */
      discards?: boolean;
      /**
       * The players' contributions, in the order used.
       */
      entropy?: string[];
      /**
       * The commitment that this shuffle uses. Tables with `cards` or `seed` have none.
       */
      shoe?: Hex32 | null;
      type: 'shuffle';
    }
  | {
      shoe: Hex32;
      type: 'commitment';
    }
  | (RetiredShoe & {
      type: 'shoe';
    })
  | {
      card: Card | null;
      hand: number;
      seat: number;
      soft: boolean;
      total: number;
      type: 'card';
    }
  | (TurnView & {
      type: 'turn';
    })
  | {
      action: Action;
      /**
       * Whether the house paid for this double or split.
       */
      free?: boolean;
      hand: number;
      /**
       * After a split: all of the seat's hands.
       */
      hands?: HandView[] | null;
      /**
       * After `insure`: its stake.
       */
      insurance?: Chips | null;
      seat: number;
      stake: Chips;
      timed_out: boolean;
      /**
       * A number of chips, with at most one decimal.
       */
      tokens?: number;
      type: 'acted';
    }
  | {
      card: Card;
      soft: boolean;
      total: number;
      type: 'reveal';
    }
  | {
      hand: number;
      net: Chips;
      outcome: Outcome;
      reason: Reason;
      seat: number;
      type: 'result';
    }
  | {
      balance: Chips;
      practice?: boolean;
      type: 'balance';
    }
  | {
      /**
       * For each seat that was dealt in, with insurance and side bets.
       */
      nets: SeatNet[];
      round: number;
      type: 'round_over';
    }
  | {
      reason: string;
      round: number;
      type: 'round_void';
    }
  | (Chat & {
      type: 'chat';
    })
  | {
      message: string;
      type: 'notice';
    }
  | {
      message: string;
      reason: Farewell;
      type: 'goodbye';
    }
  | {
      round: number;
      /**
       * The finished ones, oldest first.
       */
      rounds: TwentyOneRound[];
      score: number;
      type: 'twentyone_round';
    }
  | {
      bust: boolean;
      cards: Card[];
      total: number;
      type: 'twentyone_hand';
    }
  | {
      rank: string;
      rounds: TwentyOneRound[];
      score: number;
      type: 'twentyone_over';
    }
  | (ShortOfChips & {
      type: 'short_of_chips';
    })
  | {
      name: Name;
      out: boolean;
      seat: number;
      type: 'sitting_out';
    }
  | {
      from: Name;
      to: Name;
      type: 'renamed';
    }
  | {
      /**
       * Everyone seated, and at most 100 watchers.
       */
      people: Person[];
      /**
       * For the maker: the latest 100 whom `kick` has removed.
       */
      removed: Name[];
      type: 'who';
      /**
       * How many are watching, listed or not.
       */
      watchers: number;
    }
  | {
      /**
       * Best first. People who have left stay on it.
       */
      players: Standing[];
      type: 'standings';
    }
  | {
      seats: Stack[];
      type: 'stacks';
    }
  | {
      /**
       * A number of chips, with at most one decimal.
       */
      chips: number;
      name: Name;
      type: 'rebought';
    }
  | (TournamentView & {
      type: 'tournament';
    })
  | (BetTurn & {
      type: 'bet_turn';
    })
  | {
      round: number;
      type: 'last_round';
    }
  | {
      /**
       * A whole sentence that says who is out and why.
       */
      message: string;
      name: Name;
      place: number;
      type: 'eliminated';
    }
  | (TournamentOver & {
      type: 'tournament_over';
    })
  | {
      tournaments: TournamentInfo[];
      type: 'tournaments';
    }
  | (Why & {
      type: 'why';
    })
  | (Coaching & {
      type: 'coach';
    })
  | (Correction & {
      type: 'correction';
    })
  | (DrillView & {
      type: 'drill';
    })
  | (Question & {
      type: 'question';
    })
  | (Graded & {
      type: 'graded';
    })
  | (Plan & {
      type: 'plan';
    })
  | (ExamResult & {
      type: 'exam_result';
    })
  | (Progress & {
      type: 'progress';
    })
  | (Chart & {
      type: 'chart';
    })
  | (SideBets & {
      type: 'side_bets';
    })
  | (SideStake & {
      type: 'side_bet';
    })
  | (SideResult & {
      type: 'side_result';
    });
export type Action = 'hit' | 'stand' | 'double' | 'split' | 'surrender' | 'insure' | 'decline';
/**
 * A set of actions.
 */
export type Actions = Action[];
/**
 * A number of chips, with at most one decimal.
 */
export type Chips = number;
export type Code =
  | 'bad_request'
  | 'line_too_long'
  | 'not_seated'
  | 'not_your_turn'
  | 'stale_turn'
  | 'illegal_action'
  | 'bad_bet'
  | 'not_enough_chips'
  | 'bad_rules'
  | 'no_such_table'
  | 'table_full'
  | 'seat_taken'
  | 'round_in_progress'
  | 'name_taken'
  | 'bad_login'
  | 'rate_limited'
  | 'no_such_player'
  | 'no_such_club'
  | 'not_allowed'
  | 'hints_off'
  | 'no_such_shoe'
  | 'stale_shoe'
  | 'unavailable';
/**
 * 1 to 20 letters of any script, digits, `-` or `_`. With its ending, a private table's has up to 44.
 */
export type Name = string;
/**
 * A password or a token, or words that may hold one. It never shows in a log.
 */
export type Secret = string;
/**
 * What a natural pays.
 */
export type Payout = ('3:2' | '6:5' | '1:1') | 'none';
/**
 * Which hands may double.
 */
export type Doubling = 'any' | '9-11' | '10-11' | 'none';
/**
 * The upcards against which a surrender also escapes a dealer's natural.
 */
export type EarlySurrender = 'ten' | 'any' | 'none';
/**
 * The chips won for each one staked, the best line first: `25-12-6`. A line with 0 has no prize of its own.
 */
export type PayTable = string;
export type TournamentState = ('playing' | 'over') | 'entering' | 'waiting';
/**
 * Each may do all that those before it may.
 */
export type Role = 'member' | 'moderator' | 'owner';
export type ReportKind =
  'report' | 'kick' | 'unkick' | 'silence' | 'ban' | 'unban' | 'announce' | 'make_admin' | 'undo_admin';
export type Occasion = 'club' | 'table' | 'rematch';
export type SystemName = 'hi-lo' | 'ko' | 'red-7' | 'zen' | 'omega-2' | 'hi-opt-1' | 'hi-opt-2' | 'halves';
export type Card = string;
export type Outcome = ('blackjack' | 'win' | 'push' | 'lose' | 'bust' | 'surrender') | 'insurance';
export type Ranking = ('net' | 'twentyone') | 'tournaments';
/**
 * 32 bytes, spelled as 64 hexadecimal digits.
 */
export type Hex32 = string;
export type Phase = ('betting' | 'playing') | 'insurance' | 'over';
/**
 * A set of actions.
 */
export type Actions1 = Action[];
/**
 * A set of actions.
 */
export type Actions2 = Action[];
export type TurnKind = ('play' | 'insurance') | 'early_surrender';
/**
 * Why someone is back in the lobby.
 */
export type Departure = 'left' | 'removed' | 'idle' | 'closed';
/**
 * Why a hand, or its insurance, ended as it did.
 */
export type Reason =
  | ('blackjack' | 'higher_total' | 'equal_total' | 'lower_total' | 'bust' | 'dealer_bust' | 'charlie' | 'surrender')
  | 'dealer_blackjack'
  | 'no_dealer_blackjack'
  | 'original_bets_only'
  | 'dealer_22'
  | 'player_21'
  | 'bonus'
  | 'rescue';
/**
 * Why a connection is closing. Clients come back only after `shutdown`.
 */
export type Farewell = ('quit' | 'shutdown' | 'replaced' | 'banned') | 'full' | 'timeout' | 'too_slow' | 'wrong_port';
/**
 * What a player is expected to know.
 */
export type CoachLevel = 'off' | 'basic' | 'counter' | 'exact';
/**
 * A play, or a count or a bet.
 */
export type Choice = Action | number;
export type DrillKind = 'basic' | 'indices' | 'count' | 'truecount' | 'learn' | 'weak' | 'exam';
export type Asked = ('running_count' | 'true_count') | 'units' | 'bet' | 'hands';
/**
 * A set of actions.
 */
export type Actions3 = Action[];
export type Skill = 'counting' | 'betting' | 'playing';
/**
 * A request's `id`, which its reply repeats.
 */
export type Id = number | string;
/**
 * Each gets exactly one reply, after the events that it caused.
 */
export type Request =
  | {
      id?: Id;
      mode: Mode;
      type: 'mode';
    }
  | {
      id?: Id;
      text: Secret;
      type: 'command';
    }
  | {
      id?: Id;
      name: Name;
      type: 'name';
    }
  | {
      id?: Id;
      name: Name;
      password: Secret;
      type: 'register';
    }
  | {
      id?: Id;
      name: Name;
      password: Secret;
      type: 'login';
    }
  | {
      id?: Id;
      token: Secret;
      type: 'resume';
    }
  | {
      id?: Id;
      type: 'me';
    }
  | {
      id?: Id;
      new_password: Secret;
      password: Secret;
      type: 'password';
    }
  | {
      id?: Id;
      remove?: string | null;
      type: 'keys';
    }
  | {
      id?: Id;
      type: 'logout';
    }
  | {
      id?: Id;
      password: Secret;
      type: 'delete_account';
    }
  | {
      after?: Name | null;
      count?: number | null;
      id?: Id;
      type: 'tables';
    }
  | {
      bet_seconds?: number | null;
      cards?: WantedCard[] | null;
      chips?: number | null;
      /**
       * It is listed to this club's members, and open to them alone.
       */
      club?: Name | null;
      hints?: boolean | null;
      id?: Id;
      max_bet?: number | null;
      min_bet?: number | null;
      preset?: string | null;
      private?: boolean | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      seats?: number | null;
      seed?: number | null;
      table?: Name | null;
      turn_seconds?: number | null;
      type: 'create';
    }
  | {
      id?: Id;
      seat?: number | null;
      table?: Name | null;
      type: 'join';
    }
  | {
      id?: Id;
      table: Name;
      type: 'watch';
    }
  | {
      id?: Id;
      table?: Name | null;
      type: 'wait';
    }
  | {
      id?: Id;
      type: 'look';
    }
  | {
      id?: Id;
      type: 'who';
    }
  | {
      id?: Id;
      type: 'leave';
    }
  | {
      id?: Id;
      seat: number;
      type: 'unseat';
    }
  | {
      amount: Amount;
      id?: Id;
      seat?: number | null;
      type: 'bet';
    }
  | {
      amounts: Amount[];
      id?: Id;
      type: 'bets';
    }
  | {
      id?: Id;
      type: 'deal';
    }
  | {
      id?: Id;
      type: 'rebet';
    }
  | {
      id?: Id;
      type: 'clear';
    }
  | {
      id?: Id;
      type: 'pass';
    }
  | {
      id?: Id;
      type: 'back';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'hit';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'stand';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'double';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'split';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'surrender';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'insure';
    }
  | {
      id?: Id;
      turn?: number | null;
      type: 'decline';
    }
  | {
      cards?: WantedCard[] | null;
      id?: Id;
      seed?: number | null;
      type: 'twentyone';
    }
  | {
      id?: Id;
      type: 'again';
    }
  | {
      id?: Id;
      type: 'cancel';
    }
  | {
      club?: Name | null;
      id?: Id;
      text: string;
      type: 'say';
    }
  | {
      id?: Id;
      name: Name;
      type: 'mute';
    }
  | {
      id?: Id;
      name: Name;
      type: 'unmute';
    }
  | {
      id?: Id;
      /**
       * Without it, it lasts until it is undone, and holds for their address for a day.
       */
      minutes?: number | null;
      name: Name;
      reason?: string | null;
      type: 'kick';
    }
  | {
      id?: Id;
      name: Name;
      type: 'unkick';
    }
  | {
      id?: Id;
      /**
       * Without it, it lasts until it is undone, and holds for their address for a day.
       */
      minutes?: number | null;
      name: Name;
      reason?: string | null;
      type: 'silence';
    }
  | {
      id?: Id;
      /**
       * Without it, it lasts until it is undone, and holds for their address for a day.
       */
      minutes?: number | null;
      name: Name;
      reason?: string | null;
      type: 'ban';
    }
  | {
      id?: Id;
      name: Name;
      type: 'unban';
    }
  | {
      id?: Id;
      text: string;
      type: 'announce';
    }
  | {
      id?: Id;
      name: Name;
      reason?: string | null;
      type: 'report';
    }
  | {
      before?: number | null;
      count?: number | null;
      id?: Id;
      type: 'reports';
    }
  | {
      action?: ClubAction | null;
      id?: Id;
      /**
       * The code, or a link that has it.
       */
      invitation?: string | null;
      /**
       * Whom the action is about.
       */
      member?: Name | null;
      /**
       * Someone in one club may leave it out.
       */
      name?: Name | null;
      type: 'club';
    }
  | {
      id?: Id;
      type: 'clubs';
    }
  | {
      /**
       * End the present one, and begin the next.
       */
      close?: boolean | null;
      /**
       * Someone in one club may leave it out.
       */
      club?: Name | null;
      id?: Id;
      /**
       * An earlier season.
       */
      number?: number | null;
      type: 'season';
    }
  | {
      id?: Id;
      player: string;
      type: 'bot';
    }
  | {
      id?: Id;
      type: 'bots';
    }
  | {
      id?: Id;
      type: 'hint';
    }
  | {
      id?: Id;
      system?: SystemName | null;
      type: 'count';
    }
  | {
      /**
       * The `next` of the review before.
       */
      before?: number | null;
      count?: number | null;
      id?: Id;
      /**
       * Whether to cover rounds played with lent chips, or with the player's own. By default, as the latest round was.
       */
      practice?: boolean | null;
      type: 'review';
    }
  | {
      id?: Id;
      type: 'stats';
    }
  | {
      before?: number | null;
      count?: number | null;
      id?: Id;
      type: 'history';
    }
  | {
      by?: Ranking | null;
      id?: Id;
      type: 'leaderboard';
    }
  | {
      id?: Id;
      type: 'rebuy';
    }
  | {
      id?: Id;
      shoe?: Hex32 | null;
      type: 'entropy';
      value: string;
    }
  | {
      id?: Id;
      shoe: Hex32;
      type: 'shoe';
    }
  | {
      id?: Id;
      topic?: string | null;
      type: 'help';
    }
  | {
      id?: Id;
      type: 'ping';
    }
  | {
      id?: Id;
      type: 'quit';
    }
  | {
      id?: Id;
      type: 'standings';
    }
  | {
      id?: Id;
      type: 'reset_standings';
    }
  | {
      advance?: number | null;
      bet_seconds?: number | null;
      cards?: WantedCard[] | null;
      chips?: number | null;
      /**
       * It is open to this club's members alone, and counts toward its season.
       */
      club?: Name | null;
      /**
       * The rounds after which the lowest stack is out.
       */
      eliminate?: number[] | null;
      /**
       * Ask everyone at the sender's table to come. It takes that table's club, and its rules unless others are given.
       */
      everyone?: boolean | null;
      hints?: boolean | null;
      id?: Id;
      /**
       * People may enter until this round ends.
       */
      late_entry?: number | null;
      max_bet?: number | null;
      min_bet?: number | null;
      name?: Name | null;
      preset?: string | null;
      private?: boolean | null;
      raise?: Raise[] | null;
      rounds?: number | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      seats?: number | null;
      seed?: number | null;
      turn_seconds?: number | null;
      type: 'tournament';
    }
  | {
      id?: Id;
      type: 'start';
    }
  | {
      id?: Id;
      type: 'pause';
    }
  | {
      id?: Id;
      type: 'unpause';
    }
  | {
      id?: Id;
      type: 'withdraw';
    }
  | {
      id?: Id;
      type: 'tournaments';
    }
  | {
      id?: Id;
      /**
       * Their last, even while another is open.
       */
      last?: boolean;
      type: 'why';
    }
  | {
      cards?: WantedCard[] | null;
      /**
       * `hard-16-T`, `soft-18-A`, `pair-8-6` or `insurance`.
       */
      cell?: string | null;
      id?: Id;
      /**
       * With `cell`, as `progress` gives them: explain that weak spot's latest mistake.
       */
      index?: boolean | null;
      preset?: string | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      type: 'odds';
      upcard?: WantedCard | null;
    }
  | {
      id?: Id;
      level?: CoachLevel | null;
      /**
       * What `count`, the `counter` level and the drills go by.
       */
      system?: SystemName | null;
      type: 'coach';
    }
  | {
      id?: Id;
      /**
       * The line that the lab's `report` prints, or `off` for the default plan.
       */
      text?: string | null;
      type: 'plan';
    }
  | {
      id?: Id;
      /**
       * By default `basic`.
       */
      kind?: DrillKind | null;
      /**
       * For `count`: how many cards each question has.
       */
      length?: number | null;
      /**
       * For `basic`: `all`, `hard`, `soft`, `pairs`, `surrender` or `free`.
       */
      part?: string | null;
      preset?: string | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      /**
       * For `count`: how long each card, pair or round is shown.
       */
      seconds?: number | null;
      seed?: number | null;
      /**
       * For `count`: `singles`, `pairs` or `rounds`.
       */
      show?: string | null;
      /**
       * For `indices`, `count` and `truecount`. By default, that of the sender's plan.
       */
      system?: SystemName | null;
      type: 'drill';
    }
  | {
      id?: Id;
      /**
       * How many others are at the table. By default 2.
       */
      players?: number | null;
      /**
       * Another game than the plan's.
       */
      preset?: string | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      /**
       * From one card to the next. By default 0.7.
       */
      seconds?: number | null;
      seed?: number | null;
      /**
       * By default 3.
       */
      shoes?: number | null;
      type: 'exam';
    }
  | {
      id?: Id;
      /**
       * How long it took, from a client that shows a question some time after it is asked.
       */
      seconds?: number | null;
      /**
       * The question's `number`, to answer only that one.
       */
      turn?: number | null;
      type: 'answer';
      value: number;
    }
  | {
      id?: Id;
      type: 'progress';
    }
  | {
      id?: Id;
      preset?: string | null;
      rules?: {
        [k: string]: RuleValue;
      } | null;
      type: 'chart';
    }
  | {
      /**
       * Whole chips, or `"min"` or `"max"`. The table judges it, so that its refusal can name the limits.
       */
      amount: number | string;
      id?: Id;
      name: string;
      seat?: number | null;
      type: 'side_bet';
    }
  | {
      /**
       * Show this connection's player to others as a bot.
       */
      bot?: boolean | null;
      id?: Id;
      revision?: number | null;
      type: 'hello';
    };
export type Mode = ('json' | 'words') | 'narrated';
export type WantedCard = string;
export type RuleValue = boolean | number | string;
/**
 * Whole chips, or `"min"` or `"max"`. The table judges it, so that its refusal can name the limits.
 */
export type Amount = number | string;
export type ClubAction =
  ('leave' | 'new_invitation' | 'demote' | 'hand_over' | 'delete') | 'show' | 'remove' | 'promote';

/**
 * Why a request was refused. It has changed nothing.
 */
export interface Error {
  /**
   * The legal ones.
   */
  actions?: Actions | null;
  advice?: Advice | null;
  available?: Chips | null;
  code: Code;
  /**
   * The rule or setting.
   */
  key?: string | null;
  /**
   * The most that would do.
   */
  max?: number | null;
  /**
   * What was wrong, in words that suit any client.
   */
  message: string;
  /**
   * The least that would do.
   */
  min?: number | null;
  /**
   * The player.
   */
  name?: Name | null;
  needed?: Chips | null;
  /**
   * With `rate_limited`: the seconds to wait.
   */
  retry_after?: number | null;
  /**
   * The table or tournament.
   */
  table?: Name | null;
}
/**
 * What to do instead. A client that takes commands can say "Type `command` to `purpose`."
 */
export interface Advice {
  /**
   * As it is typed: `tables`.
   */
  command: string;
  /**
   * `see the open ones`.
   */
  purpose: string;
}
/**
 * A line of the lobby.
 */
export interface ClubInfo {
  members: number;
  name: Name;
  online: number;
  /**
   * The receiver's.
   */
  role: 'member' | 'moderator' | 'owner';
}
/**
 * A line of the lobby.
 */
export interface TableInfo {
  /**
   * Those of the `players` who are.
   */
  admins?: Name[];
  bots: number;
  /**
   * Only its members may come.
   */
  club?: Name | null;
  /**
   * The seats that a person could take, bots' included.
   */
  free_seats: number;
  /**
   * The rules as one would type them: `casino decks=2`.
   */
  game: string;
  /**
   * The house's exact edge in percent, for best play off the top of a full shoe; null while it is being worked out.
   */
  house_edge: number | null;
  /**
   * The people seated.
   */
  players: Name[];
  /**
   * Whether it counts toward the leaderboard.
   */
  ranked: boolean;
  rules: Rules;
  settings: Settings;
  table: Name;
}
/**
 * A set of rules that can be played. Parse one from `casino decks=2`, or start from a [`Preset`].
 */
export interface Rules {
  betting: boolean;
  blackjack_pays: Payout;
  bonus_21s: boolean;
  bonus_after_split: boolean;
  /**
   * A hand of this many cards that is not bust beats all but a natural. 0 is no such rule.
   */
  charlie: number;
  decks: number;
  double: Doubling;
  double_after_hit: boolean;
  double_after_split: boolean;
  early_surrender: EarlySurrender;
  free_doubles: boolean;
  free_splits: boolean;
  hit_split_aces: boolean;
  insurance: boolean;
  /**
   * Whether a dealer's natural spares what was staked on doubles and splits.
   */
  original_bets_only: boolean;
  /**
   * Whether the dealer checks for a natural before anyone plays.
   */
  peek: boolean;
  /**
   * The percentage of the shoe that is dealt before a shuffle.
   */
  penetration: number;
  /**
   * Without them a deck has 48 cards, as in Spanish 21.
   */
  pip_tens: boolean;
  player_21_wins: boolean;
  push_22: boolean;
  redouble: boolean;
  rescue: boolean;
  resplit_aces: boolean;
  side_match: boolean;
  side_match_pays: PayTable;
  side_pairs: boolean;
  side_pairs_pays: PayTable;
  side_poker: boolean;
  side_poker_pays: PayTable;
  side_twenty: boolean;
  side_twenty_pays: PayTable;
  /**
   * What the dealer does on a soft 17.
   */
  soft17: 'hit' | 'stand';
  /**
   * The most hands that splitting may give one seat.
   */
  split_hands: number;
  surrender: boolean;
}
export interface Settings {
  bet_seconds: number;
  hints: boolean;
  max_bet: number;
  min_bet: number;
  private: boolean;
  seats: number;
  /**
   * 0 is no clock.
   */
  turn_seconds: number;
}
/**
 * A line of the lobby.
 */
export interface TournamentInfo {
  /**
   * It has started, and people can still enter.
   */
  can_enter_late: boolean;
  chips: number;
  /**
   * Only its members may come.
   */
  club?: Name | null;
  entrants: number;
  /**
   * The rules as one would type them: `casino decks=2`.
   */
  game: string;
  name: Name;
  /**
   * It is under way with the receiver still in it, so `join` takes them back to their seat.
   */
  rejoin: boolean;
  rounds: number;
  /**
   * The seconds until a scheduled one starts.
   */
  starts_in: number | null;
  state: TournamentState;
}
export interface ClubView {
  /**
   * The latest lines, oldest first.
   */
  chat: Chat[];
  /**
   * Whoever has it can join.
   */
  invitation: string;
  /**
   * In the order that they joined.
   */
  members: Member[];
  name: Name;
  /**
   * Each may do all that those before it may.
   */
  role: 'member' | 'moderator' | 'owner';
  /**
   * The number of the present one.
   */
  season: number;
  tables: TableInfo[];
  tournaments: TournamentInfo[];
}
export interface Chat {
  admin?: boolean;
  /**
   * Set if it was said to a club.
   */
  club?: Name | null;
  /**
   * It was said earlier, and is sent on coming back. The receiver may have had it already.
   */
  earlier?: boolean;
  name: Name;
  /**
   * Counts a club's lines, or a table's since the last restart. It is 0 after a podium.
   */
  number: number;
  text: string;
}
export interface Member {
  account: boolean;
  admin?: boolean;
  name: Name;
  online: boolean;
  role: Role;
  /**
   * Where they sit or watch, if the receiver could go there too.
   */
  table: Name | null;
}
export interface Season {
  /**
   * Once it is closed: whoever came first, which a full tie shares.
   */
  champions: Name[];
  closed: boolean;
  club: Name;
  /**
   * From 1.
   */
  number: number;
  /**
   * The most points first, and then the most wins.
   */
  players: SeasonPlayer[];
  /**
   * Oldest first.
   */
  results: SeasonResult[];
  /**
   * How many the club has had, the present one included.
   */
  seasons: number;
}
export interface SeasonPlayer {
  admin?: boolean;
  /**
   * Null for an account that has been deleted.
   */
  name: Name | null;
  /**
   * Those who tie share one.
   */
  place: number;
  played: number;
  /**
   * One for each person who finished behind them.
   */
  points: number;
  /**
   * Their points after each of the `results`.
   */
  race: number[];
  wins: number;
}
export interface SeasonResult {
  /**
   * 1 to 20 letters of any script, digits, `-` or `_`. With its ending, a private table's has up to 44.
   */
  name: string;
  /**
   * The best 50.
   */
  places: SeasonPlace[];
  /**
   * Seconds since 1970, UTC.
   */
  time: number;
}
export interface SeasonPlace {
  admin?: boolean;
  bot: boolean;
  chips: Chips;
  /**
   * Null for an account that has been deleted.
   */
  name: Name | null;
  place: number;
  points: number;
}
/**
 * A player's report, or an act of moderation.
 */
export interface Report {
  /**
   * Null for the host's own commands.
   */
  by: Name | null;
  /**
   * With a player's report: the latest lines that they had been sent.
   */
  chat: Chat[];
  kind: ReportKind;
  minutes: number | null;
  /**
   * Whom it is about. An announcement has nobody.
   */
  name: Name | null;
  number: number;
  /**
   * Or an announcement's text.
   */
  reason: string | null;
  /**
   * Seconds since 1970, UTC.
   */
  time: number;
}
/**
 * Someone has opened a table or a tournament, and asks the receiver to `join` it.
 */
export interface Invited {
  from: Name;
  /**
   * A whole sentence, to which a client adds its own way to join.
   */
  message: string;
  reason: Occasion;
  table: Name;
}
export interface Key {
  /**
   * This connection came in with it.
   */
  current: boolean;
  /**
   * As `ssh-keygen -l` shows it.
   */
  fingerprint: string;
  /**
   * Whole days since it was last used.
   */
  idle_days: number;
}
export interface BotInfo {
  description: string;
  name: string;
}
/**
 * The count of the cards shown since the shuffle.
 */
export interface Count {
  /**
   * With an ace side count: the true count that bets go by.
   */
  betting_count: number | null;
  decks_left: number;
  /**
   * With the number that the system starts from.
   */
  running: number;
  /**
   * With an ace side count: how many more aces are unseen than in as many average cards.
   */
  spare_aces: number | null;
  /**
   * Null for tags of the player's own.
   */
  system: SystemName | null;
  /**
   * The system's tags, in words.
   */
  tags: string;
  /**
   * All that, in words.
   */
  text: string;
  /**
   * Null if the system goes by the running count.
   */
  true_count: number | null;
}
/**
 * Some recent rounds: `net = expected - cost + luck`, in chips.
 */
export interface Review {
  /**
   * The bets that were not the plan's, in rounds played at the `counter` level. They are no part of `cost`.
   */
  bets: BetMistake[];
  /**
   * What the mistakes cost, on average.
   */
  cost: number;
  decisions: number;
  /**
   * What best play returns on those bets, on average.
   */
  expected: number;
  /**
   * The level at which its last round was played. Each round is judged at its own.
   */
  level: 'off' | 'basic' | 'counter' | 'exact';
  luck: number;
  /**
   * Oldest first.
   */
  mistakes: Mistake[];
  net: Chips;
  /**
   * The `before` that reviews earlier rounds, if there are any.
   */
  next: number | null;
  /**
   * Whether there are rounds with the other kind of chips.
   */
  others: boolean;
  /**
   * Whether its rounds were played with lent chips. It never mixes those with the player's own.
   */
  practice: boolean;
  rounds: number;
  /**
   * How long ago its first round was; null if it has none.
   */
  seconds_ago: number | null;
  /**
   * Where its rounds were played, each once, oldest first.
   */
  tables: Name[];
  /**
   * The game of Twenty-One being played or last played, if there is one.
   */
  twentyone: TwentyOneReview | null;
}
export interface BetMistake {
  /**
   * 0 where the plan sits out.
   */
  best: number;
  bet: number;
  /**
   * In chips. It is 0 for a bet that is only too risky.
   */
  cost: number;
  round: number;
  table: Name;
  text: string;
}
export interface Mistake {
  action: Action;
  better: Action;
  cards: Card[];
  /**
   * In chips; in Twenty-One, in points.
   */
  cost: number;
  /**
   * The same in opening bets, which also means something where there is no betting.
   */
  cost_in_bets: number | null;
  /**
   * The table's round, or Twenty-One's.
   */
  round: number;
  soft: boolean;
  /**
   * Null in Twenty-One.
   */
  table: Name | null;
  total: number;
  /**
   * Null in Twenty-One.
   */
  upcard: Card | null;
}
/**
 * `score = par - cost + luck`, in points, over the rounds finished.
 */
export interface TwentyOneReview {
  cost: number;
  decisions: number;
  luck: number;
  mistakes: Mistake[];
  /**
   * The mean score of best play after that many rounds.
   */
  par: number;
  rounds: number;
  score: number;
}
/**
 * Practice counts toward none of this.
 */
export interface Stats {
  /**
   * A number of chips, with at most one decimal.
   */
  best_win: number;
  losses: number;
  naturals: number;
  net: Chips;
  pushes: number;
  /**
   * A number of chips, with at most one decimal.
   */
  rebought: number;
  rebuys: number;
  rounds: number;
  tournaments: TournamentRecord;
  twentyone: TwentyOneStats;
  /**
   * This and the next three count hands.
   */
  wins: number;
}
/**
 * The tournaments that a player has finished.
 */
export interface TournamentRecord {
  /**
   * The accounts that finished behind the player, which is what the leaderboard counts.
   */
  beaten: number;
  played: number;
  /**
   * The latest 20, newest first.
   */
  results: TournamentResult[];
  won: number;
}
export interface TournamentResult {
  chips: Chips;
  entrants: number;
  /**
   * 1 to 20 letters of any script, digits, `-` or `_`. With its ending, a private table's has up to 44.
   */
  name: string;
  place: number;
  /**
   * Seconds since 1970, UTC.
   */
  time: number;
}
export interface TwentyOneStats {
  best: number | null;
  games: number;
  mean: number | null;
}
/**
 * One player's part in a settled round.
 */
export interface RoundRecord {
  dealer: Card[];
  dealer_total: number;
  hands: HandRecord[];
  /**
   * What insurance won or lost, if it was taken.
   */
  insurance: Chips | null;
  /**
   * A number of chips, with at most one decimal.
   */
  net: number;
  /**
   * Later rounds have higher numbers.
   */
  number: number;
  table: Name;
  /**
   * Seconds since 1970, UTC.
   */
  time: number;
}
export interface HandRecord {
  actions: Action[];
  cards: Card[];
  net: Chips;
  outcome: Outcome;
  seat: number;
  stake: Chips;
  /**
   * A number of chips, with at most one decimal.
   */
  tokens?: number;
  total: number;
}
export interface Leader {
  admin?: boolean;
  name: Name;
  /**
   * The rounds, games or tournaments behind `value`.
   */
  played: number;
  rank: number;
  /**
   * Net chips, the mean of the last 20 games of Twenty-One, or the accounts beaten in tournaments.
   */
  value: number;
}
export interface TableView {
  /**
   * The receiver's chips at this table (lent ones, for practice); null for a watcher.
   */
  balance: Chips | null;
  /**
   * The seconds left on the bet clock, while it runs.
   */
  bet_clock: number | null;
  /**
   * The seat that must bet now, in a tournament.
   */
  bet_turn: BetTurn | null;
  cards_left: number;
  /**
   * Only its members may come.
   */
  club?: Name | null;
  dealer: HandView;
  /**
   * Who made the table. While they are seated, only they may remove people and bots.
   */
  maker: Name | null;
  /**
   * The commitment for the next shoe; null at a table with `cards` or `seed`.
   */
  next_shoe: Hex32 | null;
  phase: Phase;
  practice: boolean;
  /**
   * Whether it counts toward the leaderboard.
   */
  ranked: boolean;
  round: number;
  rules: Rules;
  /**
   * The seats that are taken, in order.
   */
  seats: SeatView[];
  /**
   * Null where hints are off.
   */
  seen: Seen | null;
  settings: Settings;
  /**
   * Null before the first shuffle, and at a table with `cards` or `seed`.
   */
  shoe: ShoeInUse | null;
  /**
   * Set while bets are open and the receiver cannot cover the lowest.
   */
  short_of_chips: ShortOfChips | null;
  /**
   * Null at a table that offers none.
   */
  side_bets: SideBets | null;
  table: Name;
  turns: TurnView[];
  /**
   * The receiver's seats: none for a watcher.
   */
  you: number[];
}
/**
 * This seat must bet now. The turn ends with the seat's `bet`.
 */
export interface BetTurn {
  seat: number;
  /**
   * The time left; null with no clock, and 0 if its bet follows at once.
   */
  seconds: number | null;
}
export interface HandView {
  /**
   * The dealer's face-down card is null.
   */
  cards: (Card | null)[];
  soft: boolean;
  /**
   * A number of chips, with at most one decimal.
   */
  stake: number;
  /**
   * A number of chips, with at most one decimal.
   */
  tokens?: number;
  /**
   * Of the cards that are face up.
   */
  total: number;
}
export interface SeatView {
  admin?: boolean;
  /**
   * Has lost their connection, and may be back.
   */
  away: boolean;
  /**
   * The opening bet, once it is down.
   */
  bet: Chips | null;
  /**
   * One of the server's, or a program that has said so in `hello`.
   */
  bot: boolean;
  /**
   * A number of chips, with at most one decimal.
   */
  chips: number;
  /**
   * None before the deal.
   */
  hands: HandView[];
  insurance: Chips | null;
  /**
   * Has gone, and the seat is free once the round is over.
   */
  left: boolean;
  name: Name;
  passed: boolean;
  seat: number;
  /**
   * Has missed two clocks, and is no longer waited for.
   */
  sitting_out: boolean;
}
/**
 * The cards shown since the shuffle, those on the table included.
 */
export interface Seen {
  /**
   * How many of each value: aces first, then 2 to 9, and ten-value cards last.
   *
   * @minItems 10
   * @maxItems 10
   */
  counts: [number, number, number, number, number, number, number, number, number, number];
  red_sevens: number;
}
export interface ShoeInUse {
  /**
   * How many cards it held when it was shuffled.
   */
  cards: number;
  /**
   * 32 bytes, spelled as 64 hexadecimal digits.
   */
  shoe: string;
}
/**
 * The receiver cannot cover the table's minimum bet.
 *
 * It holds until the next `balance` or deal.
 */
export interface ShortOfChips {
  /**
   * A sentence, to which a client adds its own way to rebuy or to leave.
   */
  message: string;
  /**
   * Whether a `rebuy` would be accepted, and would cover the minimum.
   */
  rebuy: boolean;
}
/**
 * All about a table's side bets, if it has any. It comes just before `betting`.
 */
export interface SideBets {
  /**
   * The edges are for a full shoe, and not for the cards left.
   */
  off_the_top: boolean;
  offers: SideOffer[];
  placed: SideStake[];
}
export interface SideOffer {
  /**
   * Exact, in percent of the stake. It is negative while the cards left favour the player.
   */
  house_edge: number;
  name: string;
  /**
   * The best first. Only one is paid.
   */
  prizes: SidePrize[];
}
export interface SidePrize {
  name: string;
  /**
   * The chips won for each one staked.
   */
  pays: number;
}
/**
 * A side bet on a seat, in place of any earlier one of that name. An `amount` of 0 has gone back to its owner.
 */
export interface SideStake {
  amount: Chips;
  name: string;
  seat: number;
}
/**
 * A question to a seat, with all that it takes to answer.
 */
export interface TurnView {
  actions: Actions1;
  cards: Card[];
  /**
   * Whether the hand has doubled, so that `surrender` rescues it and `double` redoubles.
   */
  doubled?: boolean;
  free?: Actions2;
  /**
   * Whether the hand has only a free-bet token on it.
   */
  free_hand?: boolean;
  hand: number;
  kind: TurnKind;
  seat: number;
  /**
   * The time left; null with no clock.
   */
  seconds: number | null;
  soft: boolean;
  total: number;
  turn: number;
  upcard: Card;
}
/**
 * All that it takes to repeat a shuffle.
 */
export interface RetiredShoe {
  decks: number;
  entropy: string[];
  seed: Hex32;
  /**
   * 32 bytes, spelled as 64 hexadecimal digits.
   */
  shoe: string;
  /**
   * The version of the shuffle's algorithm.
   */
  version: number;
  /**
   * The cards that its decks lacked: any 10s that the rules leave out and, if discards were shuffled inside a round,
   * those on the table.
   */
  without: Card[];
}
export interface SeatNet {
  net: Chips;
  seat: number;
}
export interface TwentyOneRound {
  bust: boolean;
  cards: Card[];
  /**
   * The points that the round took from the score.
   */
  cost: number;
  round: number;
  total: number;
}
export interface Person {
  admin?: boolean;
  /**
   * Has lost their connection, and may be back.
   */
  away: boolean;
  bot: boolean;
  /**
   * Made the table.
   */
  maker: boolean;
  /**
   * The receiver has muted them.
   */
  muted: boolean;
  name: Name;
  /**
   * A watcher has none.
   */
  seats: number[];
  sitting_out: boolean;
}
export interface Standing {
  admin?: boolean;
  bot: boolean;
  chips: Chips;
  /**
   * At most 100 pairs of a round and their chips after it, oldest first.
   */
  history: [number, Chips][];
  /**
   * What their mistakes cost in chips, on average; null where hints are off.
   */
  mistakes: number | null;
  name: Name;
  /**
   * A number of chips, with at most one decimal.
   */
  net: number;
  /**
   * The same rounds, each with their `net` after it.
   */
  nets: [number, Chips][];
  /**
   * Those who tie share one. In a tournament, someone who is out has the place that they finished in.
   */
  place: number;
  rebuys: number;
  rounds: number;
  /**
   * Empty once they have left.
   */
  seats: number[];
}
export interface Stack {
  chips: Chips;
  seat: number;
}
/**
 * All that the receiver knows of a tournament. It comes on arriving, and whenever any of it changes.
 */
export interface TournamentView {
  /**
   * Those of the `players` who are.
   */
  admins?: Name[];
  /**
   * How many go on from each table, where there are several.
   */
  advance: number;
  /**
   * The seat that bets, is dealt to and plays first.
   */
  button: number | null;
  /**
   * It has started, and the receiver could still enter.
   */
  can_enter_late: boolean;
  /**
   * What everyone starts each stage with.
   */
  chips: number;
  /**
   * Only its members may come.
   */
  club?: Name | null;
  /**
   * The rounds after which the lowest stack is out.
   */
  eliminate: number[];
  /**
   * False for someone who only watches.
   */
  entered: boolean;
  entrants: number;
  /**
   * Whether this stage has one table, whose winner wins the tournament.
   */
  is_final: boolean;
  /**
   * People may enter until this round of the first stage ends.
   */
  late_entry: number;
  /**
   * Who has the most chips at the receiver's table; null while the best two are level.
   */
  leader: ChipLeader | null;
  /**
   * Who may start and pause it; null for one that the host has scheduled.
   */
  maker: Name | null;
  name: Name;
  out: boolean;
  /**
   * No clock runs and nothing is dealt. Hands that are in play can be finished.
   */
  paused: boolean;
  /**
   * The receiver's place at their table or, once they are out, in the tournament.
   */
  place: number | null;
  /**
   * The first 100 entrants, until the start.
   */
  players: Name[];
  /**
   * Whether this is an extra round, to break a tie.
   */
  playoff: boolean;
  /**
   * It was made with `cards` or `seed`, so it is unlisted and unranked.
   */
  practice: boolean;
  /**
   * The rounds of each stage from which the lowest bet is higher.
   */
  raise: Raise[];
  /**
   * The round of this stage at the receiver's table. It passes `rounds` in a playoff.
   */
  round: number;
  /**
   * The length of each stage.
   */
  rounds: number;
  /**
   * The rounds to come after this one, unless there is a playoff.
   */
  rounds_left: number;
  rules: Rules;
  settings: Settings;
  /**
   * Counts from 1, and is 0 before the start.
   */
  stage: number;
  /**
   * The seconds until a scheduled one starts.
   */
  starts_in: number | null;
  state: TournamentState;
  /**
   * This stage's tables, any of which can be watched.
   */
  tables: Name[];
}
export interface ChipLeader {
  chips: Chips;
  name: Name;
}
/**
 * From this round on, the lowest bet is this.
 */
export interface Raise {
  min_bet: number;
  round: number;
}
/**
 * How a tournament ended. `lobby` follows.
 */
export interface TournamentOver {
  name: Name;
  /**
   * Best first.
   */
  places: Placing[];
}
export interface Placing {
  admin?: boolean;
  /**
   * A number of chips, with at most one decimal.
   */
  chips: number;
  name: Name;
  /**
   * For someone who did not play to the end: `out in round 4 of stage 1`.
   */
  note: string | null;
  place: number;
  round: number;
  /**
   * The stage and the round that they last played.
   */
  stage: number;
}
/**
 * The reply to `why` and to `odds`. Chances run from 0 to 1.
 */
export interface Why {
  best: Action;
  /**
   * The chance that one more card busts the hand.
   */
  bust: number;
  /**
   * For each of stand, hit and double that is legal. Empty in Twenty-One.
   */
  chances: {
    decline?: Chances;
    double?: Chances;
    hit?: Chances;
    insure?: Chances;
    split?: Chances;
    stand?: Chances;
    surrender?: Chances;
  };
  /**
   * Whether the two choices that the text compares are too close to matter.
   */
  close: boolean;
  /**
   * How the dealer ends, keyed `17` to `21`, `blackjack`, `bust` and, where it pushes, `22`. Empty in Twenty-One.
   */
  dealer: {
    [k: string]: number;
  };
  /**
   * Whether the hand has doubled, so that `surrender` rescues it.
   */
  doubled?: boolean;
  /**
   * What the player did, if the decision is past.
   */
  taken: Action | null;
  /**
   * Two or three sentences.
   */
  text: string;
  /**
   * As in `hint`.
   */
  values: {
    decline?: number;
    double?: number;
    hit?: number;
    insure?: number;
    split?: number;
    stand?: number;
    surrender?: number;
  };
}
export interface Chances {
  lose: number;
  push: number;
  win: number;
}
/**
 * The reply to `coach`.
 */
export interface Coaching {
  level: CoachLevel;
  /**
   * Whether they have a plan of their own, which then says how they count.
   */
  own_plan: boolean;
  /**
   * Hints are off at the player's table, so it corrects nothing there.
   */
  silent: boolean;
  /**
   * What the player counts with.
   */
  system: 'hi-lo' | 'ko' | 'red-7' | 'zen' | 'omega-2' | 'hi-opt-1' | 'hi-opt-2' | 'halves';
}
/**
 * The receiver's play or bet was wrong at their coach's level. Nobody else is told.
 */
export interface Correction {
  best: Choice;
  /**
   * In opening bets; in Twenty-One, in points; for a bet, in chips.
   */
  cost: number;
  taken: Choice;
  text: string;
}
/**
 * The receiver is in a drill, until `lobby` or another place. A `question` follows.
 */
export interface DrillView {
  kind: DrillKind;
  /**
   * Whether it goes by the player's own plan.
   */
  own_plan: boolean;
  /**
   * The part of the chart, unless it is all of it.
   */
  part: string | null;
  rules: Rules;
  /**
   * For the drills that count, unless by tags of the player's own.
   */
  system?: SystemName | null;
}
/**
 * Answer with one of its `actions` or, if it has none, with `answer`.
 */
export interface Question {
  actions?: Actions | null;
  /**
   * What the answer is, if it is a number.
   */
  asks?: Asked | null;
  /**
   * The hand, or the cards to count.
   */
  cards?: Card[];
  /**
   * The cell of the chart that it asks about.
   */
  cell?: string | null;
  /**
   * Those of their cards that have come since the last question, in order.
   */
  dealt?: Dealt[];
  doubled?: boolean;
  free?: Actions3;
  free_hand?: boolean;
  /**
   * For a count: how many of the `cards` to show at a time.
   */
  groups?: number[];
  /**
   * The part of `text` that teaches: a guided hand's lesson, the system's tags, or the ramp.
   */
  lesson?: string | null;
  /**
   * Counts from 1.
   */
  number: number;
  /**
   * How many of the earlier answers were right.
   */
  right: number;
  running_count?: number | null;
  /**
   * How long to show each group of a count, or each card that an exam has `dealt`.
   */
  seconds?: number | null;
  /**
   * How many right answers in a row lead up to it.
   */
  streak: number;
  /**
   * In an exam: the hands that lie face up. Unless it asks for a play, they are swept away once they are seen.
   */
  table?: ExamHand[];
  /**
   * The whole question in words, but for the cards that are to be counted.
   */
  text: string;
  /**
   * The name of a guided hand.
   */
  title?: string | null;
  /**
   * The hand's.
   */
  total?: number | null;
  tray?: Tray | null;
  true_count?: number | null;
  upcard?: Card | null;
}
export interface Dealt {
  card: Card;
  /**
   * Its hand's place in the question's `table`.
   */
  hand: number;
}
/**
 * A hand that lies face up in an exam.
 */
export interface ExamHand {
  /**
   * Whether the question is about it.
   */
  asked: boolean;
  cards: Card[];
  /**
   * 0 is the dealer.
   */
  seat: number;
  yours: boolean;
}
/**
 * The cards that have been played from a shoe.
 */
export interface Tray {
  /**
   * 52, or 48.
   */
  deck_size: number;
  /**
   * In the whole shoe.
   */
  decks: number;
  discards: number;
}
/**
 * What an answer was worth. The next `question` follows.
 */
export interface Graded {
  best: Choice;
  correct: boolean;
  /**
   * In opening bets. It is 0 for a right answer, and for a running count.
   */
  cost: number;
  /**
   * Since the question was asked.
   */
  seconds: number;
  /**
   * Given when the answer has ended a guided hand.
   */
  showdown?: Showdown | null;
  text: string;
}
/**
 * A round's end, with every card face up.
 */
export interface Showdown {
  dealer: ShownHand;
  hands: ShownHand1[];
  net: Chips;
}
/**
 * The upcard first.
 */
export interface ShownHand {
  cards: Card[];
  total: number;
}
export interface ShownHand1 {
  cards: Card[];
  total: number;
}
/**
 * The reply to `plan`.
 */
export interface Plan {
  /**
   * What a player is expected to know.
   */
  level: 'off' | 'basic' | 'counter' | 'exact';
  /**
   * False for the default plan.
   */
  own: boolean;
  rules: Rules;
  /**
   * Null for tags of the player's own.
   */
  system: SystemName | null;
  /**
   * All but its rules, in sentences.
   */
  terms: string[];
  /**
   * One line, as `plan` and the lab's `--plan` take it.
   */
  text: string;
}
/**
 * How an exam went. `lobby` follows.
 */
export interface ExamResult {
  betting: Answers;
  counting: Answers;
  /**
   * In the order made.
   */
  errors: ExamError[];
  /**
   * The share of the plan's win that such play would keep; null for a plan that does not win.
   */
  kept_percent: number | null;
  /**
   * What it takes to pass, in a sentence.
   */
  pass_mark: string;
  passed: boolean;
  playing: Answers;
  rounds: number;
  /**
   * For each round, with the dealing.
   */
  seconds_per_hand: number;
}
export interface Answers {
  asked: number;
  errors: number;
}
export interface ExamError {
  best: Choice;
  given: Choice;
  kind: Skill;
  /**
   * From 1.
   */
  round: number;
  text: string;
}
/**
 * The reply to `progress`. Its own figures are those of `tables` and `drills` together.
 */
export interface Progress {
  /**
   * What the mistakes cost, in percent of the bets.
   */
  cost_percent: number;
  counting: Tally;
  /**
   * The latest days with any play, oldest first.
   */
  days: Day[];
  decisions: number;
  drills: Tally1;
  /**
   * The latest, oldest first.
   */
  exams: PastExam[];
  level: CoachLevel;
  mistakes: number;
  /**
   * What it takes to pass one, in a sentence.
   */
  pass_mark: string;
  tables: Tally2;
  /**
   * At most ten cells, the worst first.
   */
  weakest: WeakCell[];
}
/**
 * The drills that ask for a number. They have no cost.
 */
export interface Tally {
  /**
   * What the mistakes cost, in percent of the bets.
   */
  cost_percent: number;
  decisions: number;
  mistakes: number;
}
export interface Day {
  /**
   * What the mistakes cost, in percent of the bets.
   */
  cost_percent: number;
  /**
   * Days are UTC's, and today is 0.
   */
  days_ago: number;
  decisions: number;
  mistakes: number;
}
/**
 * The drills that ask for a play.
 */
export interface Tally1 {
  /**
   * What the mistakes cost, in percent of the bets.
   */
  cost_percent: number;
  decisions: number;
  mistakes: number;
}
export interface PastExam {
  betting: Answers;
  counting: Answers;
  days_ago: number;
  /**
   * The share of the plan's win that such play would keep; null for a plan that does not win.
   */
  kept_percent: number | null;
  passed: boolean;
  playing: Answers;
  rounds: number;
  /**
   * For each round, with the dealing.
   */
  seconds_per_hand: number;
}
export interface Tally2 {
  /**
   * What the mistakes cost, in percent of the bets.
   */
  cost_percent: number;
  decisions: number;
  mistakes: number;
}
export interface WeakCell {
  /**
   * `hard-16-T`.
   */
  cell: string;
  /**
   * In opening bets.
   */
  cost: number;
  decisions: number;
  /**
   * Whether the mistakes were in its index, and not in the chart's play. `odds` takes this with the `cell`.
   */
  index: boolean;
  mistakes: number;
  /**
   * `hard 16 against a 10`.
   */
  name: string;
  /**
   * Those of its latest mistake, where they are remembered.
   */
  rules: Rules | null;
}
/**
 * The reply to `chart`.
 */
export interface Chart {
  /**
   * Sentences for what the cells cannot say.
   */
  notes: string[];
  rows: ChartRow[];
  rules: Rules;
  /**
   * The rules that bear on it, each in plain words.
   */
  terms: string[];
  /**
   * All of it, laid out in 80 columns.
   */
  text: string;
}
export interface ChartRow {
  /**
   * Against 2 to 10, and then the ace.
   */
  cells: ChartCell[];
  /**
   * `16`, `A,7` or `8,8`.
   */
  hand: string;
  /**
   * `hard`, `soft` or `pair`, after `free-` for a hand with a token, or `doubled-` for one that has doubled.
   */
  section: string;
}
export interface ChartCell {
  /**
   * Its name for `odds`.
   */
  cell: string;
  /**
   * `H`, `S`, `D`, `P` or `R`, with a small letter for the play when that is not allowed: `Dh`.
   * An `f` marks a move that is free, and a digit the number of cards from which to hit: `Df`, `S4`.
   */
  code: string;
  /**
   * The receiver's own, under any rules.
   */
  decisions: number;
  mistakes: number;
}
/**
 * How a side bet has ended. It follows the round's `result` events.
 */
export interface SideResult {
  /**
   * The seat's first two.
   */
  cards: Card[];
  name: string;
  net: Chips;
  /**
   * The line of the pay table; null if it lost.
   */
  prize: string | null;
  seat: number;
}
export interface Message2 {
  id?: Id | null;
  /**
   * In the mode `narrated`: what has happened, as a line for a log.
   */
  narration?: string | null;
}
