//! What players have done: statistics, history and rankings.

use blackjack_engine::{Action, Card, Chips, Outcome};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TournamentRecord;
use crate::Name;

/// Practice counts toward none of this.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stats {
    pub rounds: u64,
    /// This and the next three count hands.
    pub wins: u64,
    pub losses: u64,
    pub pushes: u64,
    pub naturals: u64,
    pub net: Chips,
    /// The most won in one round.
    pub best_win: Chips,
    pub rebuys: u64,
    /// The chips that rebuys have added.
    pub rebought: Chips,
    pub twentyone: TwentyOneStats,
    pub tournaments: TournamentRecord,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TwentyOneStats {
    pub games: u64,
    pub best: Option<i32>,
    pub mean: Option<f64>,
}

/// One player's part in a settled round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RoundRecord {
    /// Later rounds have higher numbers.
    pub number: u64,
    /// Seconds since 1970, UTC.
    pub time: u64,
    pub table: Name,
    pub dealer: Vec<Card>,
    pub dealer_total: u8,
    pub hands: Vec<HandRecord>,
    /// What insurance won or lost, if it was taken.
    pub insurance: Option<Chips>,
    /// Insurance and side bets included.
    pub net: Chips,
}

impl RoundRecord {
    /// What side bets won or lost.
    pub fn side_net(&self) -> Chips {
        self.net - self.insurance.unwrap_or_default() - self.hands.iter().map(|hand| hand.net).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HandRecord {
    pub seat: u8,
    pub cards: Vec<Card>,
    pub total: u8,
    pub actions: Vec<Action>,
    pub stake: Chips,
    /// What its free-bet tokens stood to win.
    #[serde(default, skip_serializing_if = "Chips::is_zero")]
    pub tokens: Chips,
    pub outcome: Outcome,
    pub net: Chips,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Leader {
    pub rank: u32,
    pub name: Name,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub admin: bool,
    /// Net chips, the mean of the last 20 games of Twenty-One, or the accounts beaten in tournaments.
    pub value: f64,
    /// The rounds, games or tournaments behind `value`.
    pub played: u64,
}
