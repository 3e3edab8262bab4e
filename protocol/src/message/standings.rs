//! How the people at a table are doing against each other.

use blackjack_engine::Chips;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Standing {
    /// Those who tie share one. In a tournament, someone who is out has the place that they finished in.
    pub place: u32,
    pub name: Name,
    pub chips: Chips,
    /// Won or lost at this table.
    pub net: Chips,
    pub rounds: u32,
    pub rebuys: u32,
    /// Empty once they have left.
    pub seats: Vec<u8>,
    pub bot: bool,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub admin: bool,
    /// What their mistakes cost in chips, on average; null where hints are off.
    pub mistakes: Option<f64>,
    /// At most 100 pairs of a round and their chips after it, oldest first.
    pub history: Vec<(u64, Chips)>,
    /// The same rounds, each with their `net` after it.
    pub nets: Vec<(u64, Chips)>,
}

impl Standing {
    /// Someone with no seat who has played no round.
    pub fn new(name: Name, chips: Chips) -> Standing {
        let (net, seats, history, nets) = Default::default();
        Standing {
            place: 1,
            name,
            chips,
            net,
            rounds: 0,
            rebuys: 0,
            seats,
            bot: false,
            admin: false,
            mistakes: None,
            history,
            nets,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stack {
    pub seat: u8,
    pub chips: Chips,
}
