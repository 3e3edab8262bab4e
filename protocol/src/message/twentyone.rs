//! Twenty-One's scorecard.

use blackjack_engine::Card;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TwentyOneRound {
    pub round: u8,
    pub cards: Vec<Card>,
    pub total: u8,
    pub bust: bool,
    /// The points that the round took from the score.
    pub cost: i32,
}
