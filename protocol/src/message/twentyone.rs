//! Twenty-One's scorecard.

use blackjack_engine::Card;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The finished rounds of the game that the receiver has come back to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TwentyOneRounds {
    /// Oldest first.
    pub rounds: Vec<TwentyOneRound>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TwentyOneRound {
    pub round: u8,
    pub cards: Vec<Card>,
    pub total: u8,
    pub bust: bool,
    /// The points that the round took from the score.
    pub cost: i32,
}
