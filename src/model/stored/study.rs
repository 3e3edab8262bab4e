//! What is kept of a player's learning.

use blackjack_engine::SystemName;
use blackjack_strategy::trainer::Learner;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Study {
    pub(crate) learner: Learner,
    /// How many of their rounds the learner has taken in, with their own chips and with lent ones.
    pub(crate) own_rounds: u64,
    pub(crate) lent_rounds: u64,
}

/// A drill that is under way: what was asked for, as typed, and its score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lesson {
    pub(crate) kind: String,
    pub(crate) rules: String,
    pub(crate) system: SystemName,
    pub(crate) part: Option<String>,
    pub(crate) show: Option<String>,
    pub(crate) cards: Option<u32>,
    pub(crate) millis: Option<u32>,
    pub(crate) answered: u32,
    pub(crate) right: u32,
    pub(crate) streak: u32,
}
