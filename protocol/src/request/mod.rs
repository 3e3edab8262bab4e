//! What a client can ask.

mod club;
mod create;
mod json;
mod tournament;
mod trainer;

use std::fmt;

use blackjack_engine::{Action, SystemName, WantedCard};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use club::{AskClub, AskSeason, ClubAction};
pub use create::{Create, RuleChanges, RuleValue};
pub use tournament::{CreateTournament, Raise, TournamentPlan};
pub use trainer::{AskChart, AskOdds, GiveAnswer, ReviewRounds, SetCoach, SetPlan, StartDrill, StartExam};

use crate::{Hex32, Name};

/// A request's `id`, which its reply repeats.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Id {
    Number(serde_json::Number),
    Text(String),
}

impl From<u64> for Id {
    fn from(number: u64) -> Id {
        Id::Number(number.into())
    }
}

/// Each gets exactly one reply, after the events that it caused.
// Variants with no fields have braces because serde lets unknown fields pass on a unit variant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    /// Switch this connection between JSON and words.
    Mode {
        mode: Mode,
    },
    /// What a person has typed, read as netcat's words are. Only a WebSocket takes it.
    Command {
        text: Secret,
    },
    /// Take another name, as a guest or as an account.
    Name {
        name: Name,
    },
    Register {
        name: Name,
        password: Secret,
    },
    Login {
        name: Name,
        password: Secret,
    },
    /// Take over the player that a token belongs to, seat included.
    Resume {
        token: Secret,
    },
    Me {},
    /// Change the account's password, and end its other tokens.
    Password {
        password: Secret,
        new_password: Secret,
    },
    /// List the account's SSH keys, less the one to `remove`: its fingerprint, or the start of that.
    Keys {
        remove: Option<String>,
    },
    /// End this token and become a new guest.
    Logout {},
    DeleteAccount {
        password: Secret,
    },
    /// One page of the public tables, by name.
    Tables {
        after: Option<Name>,
        count: Option<u32>,
    },
    Create(Box<Create>),
    /// With no table: the liveliest public table with room and all the defaults, or a new one.
    Join {
        table: Option<Name>,
        seat: Option<u8>,
    },
    Watch {
        table: Name,
    },
    /// Get in line for a seat, and watch meanwhile. With no table: the one that the sender watches.
    Wait {
        table: Option<Name>,
    },
    Look {},
    /// Who is at the table, watchers included.
    Who {},
    Leave {},
    /// Give an extra seat back.
    Unseat {
        seat: u8,
    },
    /// With no seat: on each of the sender's.
    Bet {
        amount: Amount,
        seat: Option<u8>,
    },
    /// One for each of the sender's seats, lowest seat first; 0 skips that seat. All are placed, or none.
    Bets {
        amounts: Vec<Amount>,
    },
    /// Each seat's last opening bet again, or "ready" where there is no betting.
    Deal {},
    /// The same, with the side bets that went with those bets.
    Rebet {},
    /// Take back the bets and side bets that have not been dealt to.
    Clear {},
    /// Sit this round out, taking back any bet.
    Pass {},
    /// Stop sitting out.
    Back {},
    Hit {
        turn: Option<u64>,
    },
    Stand {
        turn: Option<u64>,
    },
    Double {
        turn: Option<u64>,
    },
    Split {
        turn: Option<u64>,
    },
    Surrender {
        turn: Option<u64>,
    },
    Insure {
        turn: Option<u64>,
    },
    Decline {
        turn: Option<u64>,
    },
    Twentyone {
        cards: Option<Vec<WantedCard>>,
        seed: Option<u64>,
    },
    /// Another game of Twenty-One, or else the rematch of the sender's last tournament.
    Again {},
    /// Leave a game of Twenty-One before its first move, without counting it.
    Cancel {},
    /// With no club: to the sender's table or tournament, or to those of one that has just ended.
    Say {
        text: String,
        club: Option<Name>,
    },
    Mute {
        name: Name,
    },
    Unmute {
        name: Name,
    },
    /// Send a bot away, or remove a person, once the round is over. An admin may from anywhere.
    Kick(Sanction),
    /// Undo a `kick`.
    Unkick {
        name: Name,
    },
    /// For an admin: stop someone's chat.
    Silence(Sanction),
    /// For an admin: shut someone out, and newcomers from their address.
    Ban(Sanction),
    /// For an admin: end someone's ban and silence.
    Unban {
        name: Name,
    },
    /// For an admin: send everyone a notice.
    Announce {
        text: String,
    },
    /// Tell the admins about someone, with the latest chat that the sender has had.
    Report {
        name: Name,
        reason: Option<String>,
    },
    /// For an admin: one page of the reports and the acts of moderation, newest first.
    Reports {
        count: Option<u32>,
        before: Option<u64>,
    },
    Club(AskClub),
    /// The sender's.
    Clubs {},
    Season(AskSeason),
    /// Seat a computer player.
    Bot {
        player: String,
    },
    /// Describe the computer players.
    Bots {},
    Hint {},
    /// In a named system, or else in the sender's own.
    Count {
        system: Option<SystemName>,
    },

    Review(ReviewRounds),
    Stats {},
    /// One page of the sender's rounds, newest first.
    History {
        count: Option<u32>,
        before: Option<u64>,
    },
    Leaderboard {
        by: Option<Ranking>,
    },
    Rebuy {},
    /// Add 1 to 64 ASCII letters, digits, `-` or `_` to the next shuffle; with `shoe`, only to that one.
    Entropy {
        value: String,
        shoe: Option<Hex32>,
    },
    /// The seed of a retired shoe.
    Shoe {
        shoe: Hex32,
    },
    Help {
        topic: Option<String>,
    },
    Ping {},
    Quit {},
    /// How everyone who has played at this table is doing.
    Standings {},
    /// Start the standings afresh. Only the table's maker may.
    ResetStandings {},
    Tournament(Box<CreateTournament>),
    /// Start the tournament that the sender has made.
    Start {},
    /// For a tournament's maker: stop its clocks and its deals.
    Pause {},
    Unpause {},
    /// Give up a tournament for good.
    Withdraw {},
    /// The tournaments of the sender's clubs, and the public ones.
    Tournaments {},
    /// Explain the sender's open decision, or else their last.
    Why {
        /// Their last, even while another is open.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        last: bool,
    },
    Odds(Box<AskOdds>),
    Coach(SetCoach),
    Plan(SetPlan),
    Drill(Box<StartDrill>),
    Exam(Box<StartExam>),
    Answer(GiveAnswer),
    /// How the sender's play is coming along.
    Progress {},
    Chart(Box<AskChart>),

    SideBet(PlaceSideBet),
    /// It need not be sent.
    Hello {
        revision: Option<u32>,
        /// Show this connection's player to others as a bot.
        bot: Option<bool>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sanction {
    pub name: Name,
    /// Without it, it lasts until it is undone, and holds for their address for a day.
    pub minutes: Option<f64>,
    pub reason: Option<String>,
}

/// Put a side bet down before the main bet, for this round only. With no seat: on each of the sender's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceSideBet {
    pub name: String,
    /// 0 takes it back.
    pub amount: Amount,
    pub seat: Option<u8>,
}

impl Request {
    pub fn has_password(&self) -> bool {
        matches!(
            self,
            Request::Login { .. } | Request::Register { .. } | Request::Password { .. } | Request::DeleteAccount { .. }
        )
    }

    /// The request that takes an action, on the given turn or the sender's first open one.
    pub fn act(action: Action, turn: Option<u64>) -> Request {
        match action {
            Action::Hit => Request::Hit { turn },
            Action::Stand => Request::Stand { turn },
            Action::Double => Request::Double { turn },
            Action::Split => Request::Split { turn },
            Action::Surrender => Request::Surrender { turn },
            Action::Insure => Request::Insure { turn },
            Action::Decline => Request::Decline { turn },
        }
    }

    /// The action and turn, if this answers a turn.
    pub fn action(&self) -> Option<(Action, Option<u64>)> {
        Some(match *self {
            Request::Hit { turn } => (Action::Hit, turn),
            Request::Stand { turn } => (Action::Stand, turn),
            Request::Double { turn } => (Action::Double, turn),
            Request::Split { turn } => (Action::Split, turn),
            Request::Surrender { turn } => (Action::Surrender, turn),
            Request::Insure { turn } => (Action::Insure, turn),
            Request::Decline { turn } => (Action::Decline, turn),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Json,
    Words,
    /// JSON in which messages have a `narration`. Only a WebSocket has it.
    Narrated,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ranking {
    #[default]
    Net,
    Twentyone,
    /// By the accounts beaten in tournaments.
    Tournaments,
}

/// Whole chips, or `"min"` or `"max"`. The table judges it, so that its refusal can name the limits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number of chips, \"min\" or \"max\"")]
pub enum Amount {
    Number(serde_json::Number),
    Word(String),
}

impl From<u32> for Amount {
    fn from(chips: u32) -> Amount {
        Amount::Number(chips.into())
    }
}

/// A password or a token, or words that may hold one. It never shows in a log.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Secret {
        Secret(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(secret)")
    }
}
