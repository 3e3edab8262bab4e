//! Refusals.

use blackjack_engine::{BadRules, Refusal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Why a request was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: Code,
    /// What was wrong and what would work.
    pub message: String,
    /// With `rate_limited`: the seconds to wait.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<f64>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Error {
        Error { code, message: message.into(), retry_after: None }
    }

    /// Too many of `what`, until `wait` has passed.
    pub fn rate_limited(what: &str, wait: std::time::Duration) -> Error {
        let seconds = (wait.as_secs_f64() * 1000.0).ceil() / 1000.0;
        let shown = if seconds < 1.0 { seconds } else { seconds.ceil() };
        let message = format!("Too many {what}. Try again in {shown} s.");
        Error { code: Code::RateLimited, message, retry_after: Some(seconds) }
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
        Error::new(code, refusal.to_string())
    }
}

impl From<BadRules> for Error {
    fn from(bad: BadRules) -> Error {
        Error::new(Code::BadRules, bad.to_string())
    }
}
