//! A counting system: a tag for each card value.

use blackjack_engine::Unseen;

use crate::odds::{Counts, Pool, VALUES};

/// Tags that need not balance: the true count is measured from what a neutral shoe would give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct System {
    /// Less their mean, so that a full deck counts 0.
    tags: [f64; 10],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadSystem {
    #[error("Each tag must be a number from -100 to 100.")]
    TagOutOfRange,
    #[error("The tags are all alike, so the count would say nothing about the shoe.")]
    AllAlike,
}

impl System {
    pub(super) const HI_LO: [i8; 10] = [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1];

    /// From what each card adds to the count when it is shown: aces first, ten-value cards last.
    pub fn new(tags: [f64; 10]) -> Result<System, BadSystem> {
        if !tags.iter().all(|tag| tag.abs() <= 100.0) {
            return Err(BadSystem::TagOutOfRange);
        }
        let mean = deck_mean(|value| tags[value]);
        let system = System { tags: tags.map(|tag| tag - mean) };
        if system.mean_square() < 1e-9 { Err(BadSystem::AllAlike) } else { Ok(system) }
    }

    pub fn hi_lo() -> System {
        System { tags: System::HI_LO.map(f64::from) }
    }

    /// What showing each value adds to the running count, less the mean that makes a deck balance.
    pub fn tags(&self) -> [f64; 10] {
        self.tags
    }

    /// The true count of someone who has seen all but these cards.
    pub(crate) fn true_count_of(&self, unseen: &Pool) -> f64 {
        -52.0 * VALUES.map(|value| self.tags[value] * unseen.chance(value)).sum::<f64>()
    }

    /// The average mix of cards at a true count: each value is short in proportion to its tag.
    pub(super) fn typical_shoe(&self, decks: u8, true_count: f64) -> Pool {
        let (full, tilt) = (Unseen::full(decks).counts(), true_count / (52.0 * self.mean_square()));
        Pool::new(std::array::from_fn(|value| f64::from(full[value]) * (1.0 - tilt * self.tags[value])))
    }

    /// What is left of a typical shoe once the `seen` cards are out of it and have brought it to this true count.
    pub(crate) fn typical_rest(&self, decks: u8, seen: &Counts, true_count: f64) -> Pool {
        let (full, cards) = (52.0 * f64::from(decks), f64::from(seen.iter().sum::<u8>()));
        let counted: f64 = VALUES.map(|value| self.tags[value] * f64::from(seen[value])).sum();
        // Far beyond this, a typical shoe would hold fewer than none of some cards.
        let furthest = 25.0 * self.scale();
        let before = (true_count * (full - cards) - 52.0 * counted) / full;
        self.typical_shoe(decks, before.clamp(-furthest, furthest)).without(seen)
    }

    /// How many of this system's points are as unusual as one of Hi-Lo's.
    pub(super) fn scale(&self) -> f64 {
        (self.mean_square() / System::hi_lo().mean_square()).sqrt()
    }

    fn mean_square(&self) -> f64 {
        deck_mean(|value| self.tags[value].powi(2))
    }
}

fn deck_mean(of: impl Fn(usize) -> f64) -> f64 {
    Unseen::full(1).counts().iter().enumerate().map(|(value, &count)| f64::from(count) * of(value)).sum::<f64>() / 52.0
}
