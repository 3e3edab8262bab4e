//! The people at a table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

/// The reply to `who`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Who {
    /// Everyone seated, and at most 100 watchers.
    pub people: Vec<Person>,
    /// How many are watching, listed or not.
    pub watchers: u32,
}

impl Who {
    pub fn new(people: Vec<Person>, watchers: u32) -> Who {
        Who { people, watchers }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Person {
    pub name: Name,
    /// A watcher has none.
    pub seats: Vec<u8>,
    pub bot: bool,
    /// Has lost their connection, and may be back.
    pub away: bool,
    pub sitting_out: bool,
    /// Made the table.
    pub maker: bool,
    /// The receiver has muted them.
    pub muted: bool,
}

impl Person {
    /// Every flag starts false.
    pub fn new(name: Name, seats: Vec<u8>) -> Person {
        Person { name, seats, bot: false, away: false, sitting_out: false, maker: false, muted: false }
    }
}

/// Someone has missed two clocks and is no longer waited for, or is back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SittingOut {
    pub seat: u8,
    pub name: Name,
    pub out: bool,
}

impl SittingOut {
    pub fn new(seat: u8, name: Name, out: bool) -> SittingOut {
        SittingOut { seat, name, out }
    }
}

/// Someone at the table has taken another name. `table` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Renamed {
    pub from: Name,
    pub to: Name,
}

impl Renamed {
    pub fn new(from: Name, to: Name) -> Renamed {
        Renamed { from, to }
    }
}
