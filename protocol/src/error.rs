//! Refusals.

use blackjack_engine::{Actions, BadRules, Chips, Refusal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

/// Why a request was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    /// What was wrong, in words that suit any client.
    pub message: String,
    /// With `rate_limited`: the seconds to wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<f64>,
    #[serde(flatten)]
    pub facts: Box<Facts>,
}

/// Those that bear on an error.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Facts {
    /// The table or tournament.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Name>,
    /// The player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// The rule or setting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The least that would do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<u32>,
    /// The most that would do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub needed: Option<Chips>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub available: Option<Chips>,
    /// The legal ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Actions>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advice: Option<Advice>,
}

/// What to do instead. A client that takes commands can say "Type `command` to `purpose`."
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Advice {
    /// As it is typed: `tables`.
    pub command: String,
    /// `see the open ones`.
    pub purpose: String,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Error {
        Error { code, message: message.into(), retry_after: None, facts: Box::default() }
    }

    pub fn table(mut self, table: &Name) -> Error {
        self.facts.table = Some(table.clone());
        self
    }

    pub fn name(mut self, name: &Name) -> Error {
        self.facts.name = Some(name.clone());
        self
    }

    pub fn advise(mut self, command: impl Into<String>, purpose: &str) -> Error {
        self.facts.advice = Some(Advice { command: command.into(), purpose: purpose.into() });
        self
    }

    /// The message and its advice, for someone whose commands start with `prefix`.
    pub fn in_words(&self, prefix: &str) -> String {
        match &self.facts.advice {
            Some(Advice { command, purpose }) => format!("{} Type {prefix}{command} to {purpose}.", self.message),
            None => self.message.clone(),
        }
    }

    /// Too many of `what`, until `wait` has passed.
    pub fn rate_limited(what: &str, wait: std::time::Duration) -> Error {
        let seconds = (wait.as_secs_f64() * 1000.0).ceil() / 1000.0;
        let shown = if seconds < 1.0 { seconds } else { seconds.ceil() };
        let message = format!("Too many {what}. Try again in {shown} s.");
        Error { retry_after: Some(seconds), ..Error::new(Code::RateLimited, message) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    BadRequest,
    LineTooLong,
    NotSeated,
    NotYourTurn,
    StaleTurn,
    IllegalAction,
    BadBet,
    NotEnoughChips,
    BadRules,
    NoSuchTable,
    TableFull,
    SeatTaken,
    RoundInProgress,
    NameTaken,
    BadLogin,
    RateLimited,
    NoSuchPlayer,
    NoSuchClub,
    NotAllowed,
    HintsOff,
    NoSuchShoe,
    StaleShoe,
    Unavailable,
    /// A code from a later release.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl Code {
    /// As it is spelled in JSON.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(str::to_owned)).unwrap_or_default()
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Error {
        let code = match refusal {
            Refusal::NotSeated => Code::NotSeated,
            Refusal::TableFull => Code::TableFull,
            Refusal::NoSuchSeat { .. } => Code::BadRequest,
            Refusal::SeatTaken => Code::SeatTaken,
            Refusal::RoundInProgress => Code::RoundInProgress,
            Refusal::BetOutOfRange { .. } | Refusal::BetsNotForEachSeat { .. } => Code::BadBet,
            Refusal::NoSuchSideBet(_) | Refusal::SideBetOutOfRange { .. } => Code::BadBet,
            Refusal::NotEnoughChips { .. } | Refusal::NoChipsForMainBet { .. } => Code::NotEnoughChips,
            Refusal::NotYourTurn => Code::NotYourTurn,
            Refusal::TooManySeats => Code::NotAllowed,
            Refusal::NoBets | Refusal::IllegalAction { .. } | Refusal::RoundNotOver | Refusal::OnlySeat => {
                Code::IllegalAction
            }
        };
        let mut error = Error::new(code, refusal.to_string());
        let facts = &mut error.facts;
        match refusal {
            Refusal::NoSuchSeat { seats } => (facts.min, facts.max) = (Some(1), Some(seats.into())),
            Refusal::BetOutOfRange { min, max } => (facts.min, facts.max) = (Some(min), Some(max)),
            Refusal::SideBetOutOfRange { max } => (facts.min, facts.max) = (Some(0), Some(max)),
            Refusal::NotEnoughChips { needed, available } | Refusal::NoChipsForMainBet { needed, available } => {
                (facts.needed, facts.available) = (Some(needed), Some(available));
            }
            Refusal::IllegalAction { legal, .. } => facts.actions = Some(legal),
            _ => {}
        }
        error
    }
}

impl From<BadRules> for Error {
    fn from(bad: BadRules) -> Error {
        let mut error = Error::new(Code::BadRules, bad.to_string());
        error.facts.key = bad.key().map(str::to_owned);
        error
    }
}
