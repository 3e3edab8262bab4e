//! What goes to disk. These types are the stored format, and are kept apart from the wire's so that each can grow.
//!
//! What a release has written must always be readable: add fields with `#[serde(default)]`, and for any other
//! change add a variant to [`Versioned`].

mod player;
mod round;
mod shoe;
mod table;

use serde::{Deserialize, Serialize};

pub(crate) use player::{Missed, Player, Profile, Solo, TokenHash, Totals, Unfinished};
pub(crate) use round::{Hand, Round};
pub(crate) use shoe::Shoe;
pub(crate) use table::{Bot, Contribution, InPlay, Person, Seeds, Table};

/// A record with the version of its layout. One without is as the first release wrote it.
#[derive(Serialize, Deserialize)]
pub(crate) enum Versioned<T> {
    #[serde(rename = "v1")]
    One(T),
    #[serde(untagged)]
    Unmarked(T),
}

impl<T> Versioned<T> {
    pub(crate) fn into_current(self) -> T {
        let (Versioned::One(record) | Versioned::Unmarked(record)) = self;
        record
    }
}
