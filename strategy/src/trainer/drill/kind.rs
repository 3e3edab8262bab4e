//! The drills that can be asked for.

use std::ops::RangeInclusive;

use crate::named::named;
use crate::trainer::CellId;

const CARDS: RangeInclusive<u32> = 2..=104;
const MILLIS: RangeInclusive<u32> = 100..=10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A hand against an upcard.
    Basic(Part),
    /// The same at a true count near the hand's index.
    Indices,
    /// The running count of some cards.
    Count(Flash),
    /// The true count from a running count and a discard tray, and then the bet. A system with no true count is asked only the bet.
    TrueCount,
    /// Guided hands for a beginner, under the rules that [`taught_game`](super::taught_game) gives. It ends.
    Learn,
    /// One question: the hand last missed in a cell, by its index or by the chart.
    Weak { cell: CellId, is_index: bool },
}

/// A part of the chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    All,
    Hard,
    Soft,
    Pairs,
    /// The cells that surrender, and those that nearly do.
    Surrender,
    /// The hands that have a free-bet token.
    Free,
}

named!(Part { All = "all", Hard = "hard", Soft = "soft", Pairs = "pairs", Surrender = "surrender", Free = "free" });

/// How many cards are shown at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Singles,
    Pairs,
    Rounds,
}

named!(Grouping { Singles = "singles", Pairs = "pairs", Rounds = "rounds" });

/// How the cards of a counting question are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flash {
    grouping: Grouping,
    cards: u32,
    millis: u32,
}

impl Flash {
    /// This many `cards`, with each group shown for `millis`.
    pub fn new(grouping: Grouping, cards: u32, millis: u32) -> Result<Flash, CannotDrill> {
        match (CARDS.contains(&cards), MILLIS.contains(&millis)) {
            (false, _) => Err(CannotDrill::Cards),
            (_, false) => Err(CannotDrill::Speed),
            _ => Ok(Flash { grouping, cards, millis }),
        }
    }

    pub fn grouping(self) -> Grouping {
        self.grouping
    }

    pub fn cards(self) -> u32 {
        self.cards
    }

    pub fn millis(self) -> u32 {
        self.millis
    }
}

impl Default for Flash {
    fn default() -> Flash {
        Flash { grouping: Grouping::Singles, cards: 20, millis: 1000 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotDrill {
    #[error("These rules have no surrender, so there is none to drill.")]
    NoSurrender,
    #[error("These rules have no free splits, so there are no free hands to drill. Try drill free-bet.")]
    NoFreeHands,
    #[error("The plan has no index that changes a play under these rules, so there are none to drill.")]
    NoIndices,
    #[error("A count is of {} to {} cards.", CARDS.start(), CARDS.end())]
    Cards,
    #[error("This game's shoe can deal a count of {0} cards at most. Ask for fewer, or for more decks.")]
    ShoeTooSmall(u32),
    #[error("Cards are shown for {} to {} milliseconds.", MILLIS.start(), MILLIS.end())]
    Speed,
}
