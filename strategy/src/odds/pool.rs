//! The cards that may yet be drawn.

use blackjack_engine::{Rules, Unseen};

use super::{Counts, at_least_zero, completes_natural};

/// Cards by value. Counts may be fractions, so that a pool can be the average shoe at some count.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pool {
    counts: [f64; 10],
    size: f64,
}

impl Pool {
    pub(crate) fn new(counts: [impl Into<f64>; 10]) -> Pool {
        let counts = counts.map(|count| at_least_zero(count.into()));
        Pool { counts, size: counts.iter().sum() }
    }

    /// A game's full shoe.
    pub(crate) fn full(rules: &Rules) -> Pool {
        Pool::new(Unseen::of(rules).counts())
    }

    /// One deck, with or without its 10s.
    pub(crate) fn deck(has_pip_tens: bool) -> Pool {
        Pool::new([4, 4, 4, 4, 4, 4, 4, 4, 4, if has_pip_tens { 16 } else { 12 }])
    }

    /// The average of something over the cards.
    pub(crate) fn mean(&self, of: impl Fn(usize) -> f64) -> f64 {
        self.counts.iter().enumerate().map(|(value, count)| count * of(value)).sum::<f64>() / self.size
    }

    pub(crate) fn count(&self, value: usize) -> f64 {
        self.counts[value]
    }

    pub(crate) fn size(&self) -> f64 {
        self.size
    }

    /// The chance that the next card has this value.
    pub(crate) fn chance(&self, value: usize) -> f64 {
        if self.size > 0.0 { self.counts[value] / self.size } else { 0.0 }
    }

    /// The chance that the next card makes 21 with the dealer's `upcard`.
    pub(crate) fn chance_of_natural(&self, upcard: usize) -> f64 {
        completes_natural(upcard).map_or(0.0, |value| self.chance(value))
    }

    /// The chance that the next two cards are these, in either order.
    pub(crate) fn chance_of_two(&self, cards: &Counts) -> f64 {
        let ways = self.counts.iter().zip(cards).map(|(count, wanted)| match wanted {
            0 => 1.0,
            1 => *count,
            _ => count * (count - 1.0) / 2.0,
        });
        ways.product::<f64>() / (self.size * (self.size - 1.0) / 2.0)
    }

    #[inline]
    pub(crate) fn without(&self, cards: &Counts) -> Pool {
        let mut counts = self.counts;
        for (count, &gone) in counts.iter_mut().zip(cards) {
            *count = at_least_zero(*count - f64::from(gone));
        }
        Pool { counts, size: counts.iter().sum() }
    }

    pub(crate) fn without_one(&self, value: usize) -> Pool {
        self.without(&super::plus([0; 10], value))
    }
}
