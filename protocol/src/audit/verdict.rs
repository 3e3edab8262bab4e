//! What an audit finds.

use std::fmt;

use serde::Serialize;

use crate::{Hex32, Name};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verdict {
    pub table: Option<Name>,
    /// The shoe's commitment; `None` for a table that publishes none.
    pub shoe: Option<Hex32>,
    #[serde(flatten)]
    pub finding: Finding,
}

/// `cards` counts those that were seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Finding {
    /// `contributed` is whether the receiver's own entropy went into the shuffle. `unchecked` are further cards,
    /// which lay on the table on arriving in a round that others had left with their cards.
    Fair {
        cards: usize,
        unchecked: usize,
        contributed: bool,
    },
    Failed {
        fault: String,
    },
    /// The seed has not been shown yet, which is no failure.
    Unrevealed {
        cards: usize,
    },
    /// A practice table with `cards` or `seed`.
    NotCheckable,
}

impl Verdict {
    pub fn is_failure(&self) -> bool {
        matches!(self.finding, Finding::Failed { .. })
    }
}

/// One sentence: `Shoe 3fa2c1d0 is fair: 41 cards match its seed.`
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.shoe, &self.table) {
            (Some(shoe), _) => write!(f, "Shoe {shoe:.8} ")?,
            (None, Some(table)) => write!(f, "Table {table} ")?,
            (None, None) => write!(f, "A table ")?,
        }
        match &self.finding {
            Finding::Fair { cards, unchecked: unchecked @ 1.., .. } => write!(
                f,
                "matches its seed in {cards} cards. The {unchecked} that lay on the table when you came are not \
                 checked: they fit only if a bot had left with its hand."
            ),
            Finding::Fair { cards: 0, .. } => write!(f, "matches its hash. You saw none of its cards."),
            Finding::Fair { cards, contributed: true, .. } => {
                write!(f, "is fair: {cards} cards match its seed and your own entropy.")
            }
            Finding::Fair { cards, .. } => write!(f, "is fair: {cards} cards match its seed."),
            Finding::Failed { fault } => write!(f, "FAILED its check: {fault}."),
            Finding::Unrevealed { cards } => write!(f, "is not yet revealed: {cards} cards wait for its seed."),
            Finding::NotCheckable => write!(f, "deals set cards for practice: nothing to check."),
        }
    }
}
