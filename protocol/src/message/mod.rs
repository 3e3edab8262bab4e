//! What the server sends: events, and one reply for each request.

mod club;
mod coach;
mod count;
mod drill;
mod exam;
mod explanation;
mod people;
mod progress;
mod record;
mod round;
mod side_bets;
mod standings;
mod table;
mod talk;
mod tournament;
mod twentyone;

use std::collections::BTreeMap;

use blackjack_engine::{Action, Card, Chips, Outcome};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use club::{ClubInfo, ClubView, Member, Role, Season, SeasonPlace, SeasonPlayer, SeasonResult};
pub use coach::{BetMistake, BotInfo, Mistake, Review, TwentyOneReview};
pub use count::Count;
pub use drill::{Asked, Choice, DrillKind, DrillView, Graded, Question, Showdown, ShownHand, Tray};
pub use exam::{Answers, Dealt, ExamError, ExamHand, ExamResult, Marks, PastExam, Plan, Skill};
pub use explanation::{Chances, CoachLevel, Coaching, Correction, Why};
pub use people::{Key, Person};
pub use progress::{Chart, ChartCell, ChartRow, Day, Progress, Tally, WeakCell};
pub use record::{HandRecord, Leader, RoundRecord, Stats, TwentyOneStats};
pub use round::{Reason, SeatNet, TurnKind, TurnView};
pub use side_bets::{SideBets, SideOffer, SidePrize, SideResult, SideStake};
pub use standings::{Stack, Standing};
pub use table::{HandView, RetiredShoe, SeatView, Seen, Settings, ShoeInUse, ShortOfChips, TableInfo, TableView};
pub use talk::{Chat, Invited, Occasion, Report, ReportKind};
pub use tournament::{
    BetTurn, ChipLeader, Placing, TournamentInfo, TournamentOver, TournamentRecord, TournamentResult, TournamentState,
    TournamentView,
};
pub use twentyone::TwentyOneRound;

use crate::request::{Ranking, Secret};
use crate::{Error, Hex32, Id, Name};

/// A message with the `id` of the request that it answers, if that had one. Events never do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Envelope {
    #[serde(flatten)]
    pub message: Message,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<Id>,
    /// In the mode `narrated`: what has happened, as a line for a log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub narration: Option<String>,
}

impl Envelope {
    pub fn new(message: Message, id: Option<Id>) -> Envelope {
        Envelope { message, id, narration: None }
    }

    /// Reads one line. A message that this release cannot read is `Unknown`, and still answers its request.
    pub fn from_json(line: &str) -> Option<Envelope> {
        serde_json::from_str(line).ok().or_else(|| {
            let fields: serde_json::Value = serde_json::from_str(line).ok()?;
            Some(Envelope::new(Message::Unknown, fields.get("id").and_then(|id| Id::deserialize(id).ok())))
        })
    }
}

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Seats count from 1 and the dealer is seat 0. A seat's hands count from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The first line of every connection.
    Hello {
        protocol: u32,
        message: String,
        /// The host's own part of the `message`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        welcome: Option<String>,
        /// Only where the internet can read this connection: why it takes no password, and what to use instead.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        guests_only: Option<String>,
    },
    Ok {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<u8>,
        /// What was done, where no event shows it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        message: Option<String>,
    },
    Error(Error),
    /// Who the sender is. `balance` is their own chips, never lent ones.
    Welcome {
        name: Name,
        balance: Chips,
        /// Always there in JSON. In words, only `me` shows it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Secret>,
        /// Whether this is a registered account, not a guest.
        account: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        admin: bool,
        /// Why this player may not play here, if they may not. They can still log in.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        barred: Option<Box<str>>,
        #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
        clubs: Box<[Name]>,
    },
    /// The host has made the receiver an admin, or undone that.
    Admin {
        admin: bool,
    },
    /// `next`, if there is another page, is the `after` that gets it.
    Tables {
        tables: Vec<TableInfo>,
        total: usize,
        next: Option<Name>,
        /// Those of the receiver's clubs and the public ones, on every page.
        tournaments: Vec<TournamentInfo>,
        /// The receiver's. Their tables lead the first page.
        #[serde(default)]
        clubs: Box<[ClubInfo]>,
    },
    Club(Box<ClubView>),
    Clubs {
        clubs: Vec<ClubInfo>,
    },
    Season(Box<Season>),
    /// Newest first. `next`, if there is another page, is the `before` that gets it.
    Reports {
        reports: Vec<Report>,
        next: Option<u64>,
    },
    Invited(Invited),
    Help {
        text: String,
    },
    /// The SSH keys that log in to this account, the last used first.
    Keys {
        keys: Vec<Key>,
    },
    Bots {
        bots: Vec<BotInfo>,
    },
    /// `values` are expected returns per opening bet; in Twenty-One, points this round.
    Hint {
        best: Action,
        values: BTreeMap<Action, f64>,
        /// What basic strategy does, if the cards already seen overturn it.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        basic: Option<Action>,
    },
    Count(Box<Count>),
    Review(Box<Review>),
    Stats(Box<Stats>),
    /// `next`, if there is another page, is the `before` that gets it.
    History {
        rounds: Vec<RoundRecord>,
        next: Option<u64>,
    },
    Leaderboard {
        by: Ranking,
        players: Vec<Leader>,
        /// The asker's own line, however far down. Null if they are not ranked.
        you: Option<Leader>,
    },
    /// The reply to `entropy`: `value` will go into the shuffle of `shoe`.
    Entropy {
        shoe: Hex32,
        value: String,
    },

    /// All that the receiver may know. An event on arriving, and the reply to `look`.
    Table(Box<TableView>),
    /// The receiver is no longer at a table, in Twenty-One or in a drill.
    Lobby {
        reason: Departure,
        message: String,
    },
    /// The receiver may have missed some of their table's events, as they do when it moves to another server. A `table`
    /// follows.
    Interrupted {},
    /// `you` is set on the copy that the seat's owner receives.
    Seated {
        seat: u8,
        name: Name,
        #[serde(default)]
        chips: Chips,
        #[serde(default, skip_serializing_if = "is_false")]
        bot: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        admin: bool,
        #[serde(default, skip_serializing_if = "is_false")]
        you: bool,
    },
    /// Hands that the seat holds stay until the round ends, unless someone else is seated there.
    Left {
        seat: u8,
        name: Name,
    },
    /// A seated player has lost their connection, or is back.
    Away {
        seat: u8,
        name: Name,
        away: bool,
    },
    Betting {
        round: u64,
        min_bet: u32,
        max_bet: u32,
    },
    /// The deal comes in this many seconds at the latest; null when the clock has stopped.
    BetClock {
        seconds: Option<f64>,
    },
    /// Where there is no betting, `amount` is 0 and means "ready".
    Bet {
        seat: u8,
        amount: Chips,
    },
    /// Where the receiver stands in line for a seat.
    Waiting {
        /// From 1. Null if they have let their seat pass, and are out of line.
        place: Option<u32>,
        /// Set when a seat is held for them: the time left to `join`.
        seconds: Option<f64>,
    },
    /// The table's maker has gone, and this person takes over.
    Maker {
        name: Name,
    },
    /// The seat has taken its bet back, and may make another.
    Cleared {
        seat: u8,
    },
    /// The seat sits this round out, and has taken back any bet.
    Passed {
        seat: u8,
    },
    Shuffle {
        cards: u16,
        /// The shoe ran out inside a round, and these are its discards.
        #[serde(default, skip_serializing_if = "is_false")]
        discards: bool,
        /// The commitment that this shuffle uses. Tables with `cards` or `seed` have none.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        shoe: Option<Hex32>,
        /// The players' contributions, in the order used.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        entropy: Vec<String>,
    },
    /// The SHA-256 hash of the seed of the next shoe.
    Commitment {
        shoe: Hex32,
    },
    /// A retired shoe's seed. An event, and the reply to `shoe`.
    Shoe(Box<RetiredShoe>),
    /// Face down, `card` is null and `total` counts what is face up.
    Card {
        seat: u8,
        hand: u8,
        card: Option<Card>,
        total: u8,
        soft: bool,
    },
    /// Sent again, with the same number, when its clock starts or stops.
    Turn(TurnView),
    Acted {
        seat: u8,
        hand: u8,
        action: Action,
        stake: Chips,
        /// What the hand's free-bet tokens would win.
        #[serde(default, skip_serializing_if = "Chips::is_zero")]
        tokens: Chips,
        /// Whether the house paid for this double or split.
        #[serde(default, skip_serializing_if = "is_false")]
        free: bool,
        timed_out: bool,
        /// After a split: all of the seat's hands.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        hands: Option<Vec<HandView>>,
        /// After `insure`: its stake.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        insurance: Option<Chips>,
    },
    Reveal {
        card: Card,
        total: u8,
        soft: bool,
    },
    Result {
        seat: u8,
        hand: u8,
        outcome: Outcome,
        net: Chips,
        reason: Reason,
    },
    Balance {
        balance: Chips,
        #[serde(default, skip_serializing_if = "is_false")]
        practice: bool,
    },
    RoundOver {
        round: u64,
        /// For each seat that was dealt in, with insurance and side bets.
        #[serde(default)]
        nets: Vec<SeatNet>,
    },
    /// `reason` is a sentence.
    RoundVoid {
        round: u64,
        reason: String,
    },
    Chat(Chat),
    /// A word from the server, such as that it is about to stop.
    Notice {
        message: String,
    },
    Goodbye {
        reason: Farewell,
        message: String,
    },

    TwentyoneRound {
        round: u8,
        score: i32,
        /// The finished ones, oldest first.
        #[serde(default)]
        rounds: Vec<TwentyOneRound>,
    },
    TwentyoneHand {
        cards: Vec<Card>,
        total: u8,
        bust: bool,
    },
    TwentyoneOver {
        score: i32,
        rank: String,
        #[serde(default)]
        rounds: Vec<TwentyOneRound>,
    },

    ShortOfChips(ShortOfChips),
    /// Someone has missed two clocks and is no longer waited for, or is back.
    SittingOut {
        seat: u8,
        name: Name,
        out: bool,
    },
    /// Someone at the table has taken another name. `table` follows.
    Renamed {
        from: Name,
        to: Name,
    },
    /// The reply to `who`.
    Who {
        /// Everyone seated, and at most 100 watchers.
        people: Vec<Person>,
        /// How many are watching, listed or not.
        watchers: u32,
        /// For the maker: the latest 100 whom `kick` has removed.
        removed: Vec<Name>,
    },

    /// The reply to `standings`.
    Standings {
        /// Best first. People who have left stay on it.
        players: Vec<Standing>,
    },
    /// Every seat's chips, stakes included. It comes whenever one changes.
    Stacks {
        seats: Vec<Stack>,
    },
    /// Someone at the table has taken fresh chips.
    Rebought {
        name: Name,
        /// What they have now.
        chips: Chips,
    },
    Tournament(Box<TournamentView>),
    BetTurn(BetTurn),
    /// The round whose `betting` follows is the last of its stage.
    LastRound {
        round: u32,
    },
    /// Someone at the table is out of the tournament, and may stay to watch.
    Eliminated {
        name: Name,
        place: u32,
        /// A whole sentence that says who is out and why.
        message: String,
    },
    TournamentOver(TournamentOver),
    /// The public tournaments.
    Tournaments {
        tournaments: Vec<TournamentInfo>,
    },

    Why(Box<Why>),
    Coach(Coaching),
    Correction(Correction),
    Drill(Box<DrillView>),
    Question(Box<Question>),
    Graded(Graded),
    Plan(Box<Plan>),
    ExamResult(Box<ExamResult>),
    Progress(Box<Progress>),
    Chart(Box<Chart>),

    SideBets(SideBets),
    SideBet(SideStake),
    SideResult(SideResult),

    /// A message from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Message {
    pub const OK: Message = Message::Ok { seat: None, message: None };

    /// An `ok` that says what was done.
    pub fn done(message: impl Into<String>) -> Message {
        Message::Ok { seat: None, message: Some(message.into()) }
    }
}

/// Why someone is back in the lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Departure {
    Left,
    Removed,
    Idle,
    Closed,
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Why a connection is closing. Clients come back only after `shutdown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Farewell {
    Quit,
    Shutdown,
    Replaced,
    Banned,
    /// The server, or this address, has all the connections that it may.
    Full,
    /// Silent for too long, or a line was left unfinished.
    Timeout,
    /// Too much was sent to this connection and not read.
    TooSlow,
    /// A web browser has come to the game's port.
    WrongPort,
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}
