//! Twenty-One's scorecard.

use blackjack_engine::Card;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The finished rounds of the game that the receiver has come back to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TwentyOneRounds {
    /// Oldest first.
    pub rounds: Vec<TwentyOneRound>,
}

impl TwentyOneRounds {
    pub fn new(rounds: Vec<TwentyOneRound>) -> TwentyOneRounds {
        TwentyOneRounds { rounds }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TwentyOneRound {
    pub round: u8,
    pub cards: Vec<Card>,
    pub total: u8,
    pub bust: bool,
    /// The points that the round took from the score.
    pub cost: i32,
}

impl TwentyOneRound {
    pub fn new(round: u8, cards: Vec<Card>, total: u8, bust: bool, cost: i32) -> TwentyOneRound {
        TwentyOneRound { round, cards, total, bust, cost }
    }
}
