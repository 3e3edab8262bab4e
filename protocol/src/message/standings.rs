//! How the people at a table are doing against each other.

use blackjack_engine::Chips;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

/// The reply to `standings`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standings {
    /// Best first. People who have left stay on it.
    pub players: Vec<Standing>,
}

impl Standings {
    pub fn new(players: Vec<Standing>) -> Standings {
        Standings { players }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    pub name: Name,
    pub chips: Chips,
    /// Won or lost at this table.
    pub net: Chips,
    pub rounds: u32,
    pub rebuys: u32,
    /// Empty once they have left.
    pub seats: Vec<u8>,
    pub bot: bool,
    /// What their mistakes cost in chips, on average; null where hints are off.
    pub mistakes: Option<f64>,
    /// At most 100 pairs of a round and their chips after it, oldest first.
    pub history: Vec<(u64, Chips)>,
}

impl Standing {
    /// Someone with no seat who has played no round.
    pub fn new(name: Name, chips: Chips) -> Standing {
        let (seats, history) = Default::default();
        Standing { name, chips, net: Chips::ZERO, rounds: 0, rebuys: 0, seats, bot: false, mistakes: None, history }
    }
}

/// Every seat's chips, stakes included. It follows each `table`, and comes again whenever one changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stacks {
    pub seats: Vec<Stack>,
}

impl Stacks {
    pub fn new(seats: Vec<Stack>) -> Stacks {
        Stacks { seats }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Stack {
    pub seat: u8,
    pub chips: Chips,
}

impl Stack {
    pub fn new(seat: u8, chips: Chips) -> Stack {
        Stack { seat, chips }
    }
}

/// Someone at the table has taken fresh chips.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Rebought {
    pub name: Name,
    /// What they have now.
    pub chips: Chips,
}

impl Rebought {
    pub fn new(name: Name, chips: Chips) -> Rebought {
        Rebought { name, chips }
    }
}
