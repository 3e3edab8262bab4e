//! What a round asks, and how it ends.

use blackjack_engine::{Actions, Card, Chips};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A question to a seat, with all that it takes to answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TurnView {
    pub turn: u64,
    pub kind: TurnKind,
    pub seat: u8,
    pub hand: u8,
    pub cards: Vec<Card>,
    pub total: u8,
    pub soft: bool,
    pub upcard: Card,
    /// Exactly the legal requests.
    pub actions: Actions,
    /// The time left; null with no clock.
    pub seconds: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TurnKind {
    Play,
    Insurance,
    /// Asked before the dealer peeks.
    EarlySurrender,
}

impl From<Actions> for TurnKind {
    fn from(actions: Actions) -> TurnKind {
        match actions {
            Actions::INSURANCE => TurnKind::Insurance,
            Actions::EARLY_SURRENDER => TurnKind::EarlySurrender,
            _ => TurnKind::Play,
        }
    }
}

/// Why a hand, or its insurance, ended as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Blackjack,
    HigherTotal,
    EqualTotal,
    LowerTotal,
    Bust,
    DealerBust,
    /// It beats a hand, ties with a blackjack, and pays insurance.
    DealerBlackjack,
    /// Insurance is lost.
    NoDealerBlackjack,
    Charlie,
    Surrender,
    /// The dealer's blackjack has spared what was staked on a double or a split.
    OriginalBetsOnly,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatNet {
    pub seat: u8,
    pub net: Chips,
}
