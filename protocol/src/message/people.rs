//! The people at a table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Name;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Person {
    pub name: Name,
    /// A watcher has none.
    pub seats: Vec<u8>,
    pub bot: bool,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub admin: bool,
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
        Person { name, seats, bot: false, admin: false, away: false, sitting_out: false, maker: false, muted: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Key {
    /// As `ssh-keygen -l` shows it.
    pub fingerprint: String,
    /// Whole days since it was last used.
    pub idle_days: u64,
    /// This connection came in with it.
    pub current: bool,
}
