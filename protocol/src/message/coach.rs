//! What the coach says.

use blackjack_engine::{Action, Card, Chips};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::CoachLevel;
use crate::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BotInfo {
    pub name: String,
    pub description: String,
}

/// Some recent rounds: `net = expected - cost + luck`, in chips.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Review {
    pub rounds: u32,
    pub decisions: u32,
    /// Oldest first.
    pub mistakes: Vec<Mistake>,
    /// The bets that were not the plan's, in rounds played at the `counter` level. They are no part of `cost`.
    pub bets: Vec<BetMistake>,
    pub net: Chips,
    /// What best play returns on those bets, on average.
    pub expected: f64,
    /// What the mistakes cost, on average.
    pub cost: f64,
    pub luck: f64,
    /// The game of Twenty-One being played or last played, if there is one.
    pub twentyone: Option<TwentyOneReview>,
    /// Whether its rounds were played with lent chips. It never mixes those with the player's own.
    pub practice: bool,
    /// The level at which its last round was played. Each round is judged at its own.
    pub level: CoachLevel,
    /// Where its rounds were played, each once, oldest first.
    pub tables: Vec<Name>,
    /// How long ago its first round was; null if it has none.
    pub seconds_ago: Option<u64>,
    /// The `before` that reviews earlier rounds, if there are any.
    pub next: Option<u64>,
    /// Whether there are rounds with the other kind of chips.
    pub others: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Mistake {
    /// Null in Twenty-One.
    pub table: Option<Name>,
    /// The table's round, or Twenty-One's.
    pub round: u64,
    pub cards: Vec<Card>,
    pub total: u8,
    pub soft: bool,
    /// Null in Twenty-One.
    pub upcard: Option<Card>,
    pub action: Action,
    pub better: Action,
    /// In chips; in Twenty-One, in points.
    pub cost: f64,
    /// The same in opening bets, which also means something where there is no betting.
    pub cost_in_bets: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct BetMistake {
    pub table: Name,
    pub round: u64,
    pub bet: u32,
    /// 0 where the plan sits out.
    pub best: u32,
    /// In chips. It is 0 for a bet that is only too risky.
    pub cost: f64,
    pub text: String,
}

/// `score = par - cost + luck`, in points, over the rounds finished.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TwentyOneReview {
    pub rounds: u8,
    pub score: i32,
    /// The mean score of best play after that many rounds.
    pub par: f64,
    pub decisions: u32,
    pub mistakes: Vec<Mistake>,
    pub cost: f64,
    pub luck: f64,
}
