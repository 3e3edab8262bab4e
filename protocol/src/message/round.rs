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
    /// Those of them that cost no chips.
    #[serde(default, skip_serializing_if = "Actions::is_empty")]
    pub free: Actions,
    /// Whether the hand has only a free-bet token on it.
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub free_hand: bool,
    /// Whether the hand has doubled, so that `surrender` rescues it and `double` redoubles.
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub doubled: bool,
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
    /// The dealer's 22 has pushed.
    #[serde(rename = "dealer_22")]
    Dealer22,
    /// A player's 21 always wins here.
    #[serde(rename = "player_21")]
    Player21,
    /// A 21 that pays more: 6-7-8, 7-7-7, or one of five cards or more.
    Bonus,
    /// A doubled hand was given up.
    Rescue,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SeatNet {
    pub seat: u8,
    pub net: Chips,
}
