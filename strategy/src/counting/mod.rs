//! Counting cards: a system's tags, the count that they give, and what to do at each count.

mod effects;
mod indices;
mod listed;
mod method;
mod plays;
mod ranking;
mod running;
mod system;

use blackjack_engine::Unseen;

pub use effects::Effects;
pub use indices::{Index, Indices};
pub use listed::{Listed, TwoMeanings};
pub use method::{DeckEstimate, Method, Rounding};
pub use plays::{Deviation, Plays};
pub use running::RunningCount;
pub use system::{BadSystem, System};

/// The count of the cards shown since the shuffle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    running: i32,
    cards_left: u16,
    deck_size: f64,
}

impl Count {
    /// 2 to 6 count +1; tens and aces count -1.
    pub fn hi_lo(unseen: &Unseen) -> Count {
        let (counts, system) = (unseen.counts(), System::hi_lo().for_deck(unseen.has_pip_tens()));
        // A full shoe counts 0, so what was shown is the opposite of what is left.
        let running = counts.iter().zip(system.tags()).map(|(&count, tag)| -i32::from(count) * tag as i32).sum();
        Count { running, cards_left: counts.iter().sum(), deck_size: system.deck_size() }
    }

    pub fn running(&self) -> i32 {
        self.running
    }

    /// The running count for each deck unseen.
    #[inline]
    pub fn true_count(&self) -> f64 {
        f64::from(self.running) * self.deck_size / f64::from(self.cards_left.max(1))
    }

    pub fn decks_left(&self) -> f64 {
        f64::from(self.cards_left) / self.deck_size
    }
}
