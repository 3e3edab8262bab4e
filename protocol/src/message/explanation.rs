//! The coach's reasons and corrections.

use std::collections::BTreeMap;

use blackjack_engine::{Action, SystemName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Choice;

/// What a player is expected to know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CoachLevel {
    /// No corrections. Hints and reviews go by every card that is left.
    #[default]
    Off,
    /// The chart.
    Basic,
    /// The indices and bets of the player's plan.
    Counter,
    /// Every card that is left.
    Exact,
}

/// The reply to `coach`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Coaching {
    pub level: CoachLevel,
    /// What the player counts with.
    pub system: SystemName,
    /// Whether they have a plan of their own, which then says how they count.
    pub own_plan: bool,
    /// Hints are off at the player's table, so it corrects nothing there.
    pub silent: bool,
}

/// The reply to `why` and to `odds`. Chances run from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Why {
    pub best: Action,
    /// Two or three sentences.
    pub text: String,
    /// Whether the two choices that the text compares are too close to matter.
    pub close: bool,
    /// The chance that one more card busts the hand.
    pub bust: f64,
    /// How the dealer ends, keyed `17` to `21`, `blackjack`, `bust` and, where it pushes, `22`. Empty in Twenty-One.
    pub dealer: BTreeMap<String, f64>,
    /// For each of stand, hit and double that is legal. Empty in Twenty-One.
    pub chances: BTreeMap<Action, Chances>,
    /// As in `hint`.
    pub values: BTreeMap<Action, f64>,
    /// What the player did, if the decision is past.
    pub taken: Option<Action>,
    /// Whether the hand has doubled, so that `surrender` rescues it.
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub doubled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chances {
    pub win: f64,
    pub push: f64,
    pub lose: f64,
}

/// The receiver's play or bet was wrong at their coach's level. Nobody else is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Correction {
    pub taken: Choice,
    pub best: Choice,
    /// In opening bets; in Twenty-One, in points; for a bet, in chips.
    pub cost: f64,
    pub text: String,
}
