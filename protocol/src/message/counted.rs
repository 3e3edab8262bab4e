//! The count in a named system.

use blackjack_engine::SystemName;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

/// The count of the cards shown since the shuffle.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Counted {
    #[serde(default, deserialize_with = "known_system")]
    pub system: Option<SystemName>,
    /// With the number that the system starts from.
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

/// A system from a later release is read as none.
pub(super) fn known_system<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<SystemName>, D::Error> {
    Ok(Option::<String>::deserialize(deserializer)?.and_then(|name| name.parse().ok()))
}
