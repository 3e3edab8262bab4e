//! The count in a named system.

use blackjack_engine::SystemName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// The count of the cards shown since the shuffle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Count {
    /// Null for tags of the player's own.
    pub system: Option<SystemName>,
    /// With the number that the system starts from.
    #[serde(serialize_with = "whole_if_it_is")]
    pub running: f64,
    /// Null if the system goes by the running count.
    pub true_count: Option<f64>,
    pub decks_left: f64,
    /// With an ace side count: how many more aces are unseen than in as many average cards.
    pub spare_aces: Option<f64>,
    /// With an ace side count: the true count that bets go by.
    pub betting_count: Option<f64>,
    /// All that, in words.
    pub text: String,
    /// The system's tags, in words.
    pub tags: String,
}

/// Only Halves has fractions, so a program that counts in another system may read an integer.
pub(super) fn whole_if_it_is<S: Serializer>(&count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if count.fract() == 0.0 { serializer.serialize_i64(count as i64) } else { serializer.serialize_f64(count) }
}
