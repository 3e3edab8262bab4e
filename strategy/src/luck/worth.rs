//! Values that follow the cards left, to the first order.

use std::array::from_fn;
use std::ops::Add;

use crate::odds::{Pool, VALUES, array};

/// The ten values, and zeros to fill whole vectors.
pub(super) const LANES: usize = 12;
/// A number for each value of card.
pub(super) type ByCard = [f32; LANES];

/// An expected return, which is the mean of these numbers over the unseen cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Worth([f64; 10]);

impl Worth {
    pub(super) fn fixed(value: f64) -> Worth {
        Worth([value; 10])
    }
}

impl Add for Worth {
    type Output = Worth;

    fn add(self, other: Worth) -> Worth {
        Worth(from_fn(|value| self.0[value] + other.0[value]))
    }
}

/// The unseen cards at which each [`Worth`] is exact. It is a straight line from there.
pub(super) struct Mix {
    chances: [f64; 10],
    cards: f64,
}

impl Mix {
    /// So many `cards`, in the proportions of a `shoe`.
    pub(super) fn new(shoe: &Pool, cards: f64) -> Mix {
        Mix { chances: from_fn(|value| shoe.chance(value)), cards }
    }

    pub(super) fn value(&self, worth: Worth) -> f64 {
        VALUES.map(|value| self.chances[value] * worth.0[value]).sum()
    }

    /// One card, and `then` what it leads to.
    pub(super) fn draw(&self, then: impl Fn(usize) -> Worth) -> Draw {
        self.draw_but(None, then)
    }

    /// The same for a card that is known not to be `barred`. That one is then worth 0.
    pub(super) fn draw_but(&self, barred: Option<usize>, then: impl Fn(usize) -> Worth) -> Draw {
        let worths: [Worth; 10] = from_fn(|card| {
            // What follows goes by the cards left once this one is gone.
            let Worth(after) = if Some(card) == barred { Worth::default() } else { then(card) };
            Worth(after.map(|part| part + (part - after[card]) / (self.cards - 1.0)))
        });
        let possible = 1.0 - barred.map_or(0.0, |card| self.chances[card]);
        let parts = from_fn(|value| self.value(Worth(worths.map(|outcome| outcome.0[value]))) / possible);
        let mean = self.value(Worth(parts));
        // More of a value changes what each card leads to, and also makes that value likelier to be the card.
        let likelier = |value| if Some(value) == barred { 0.0 } else { self.value(worths[value]) - mean };
        let outcomes = from_fn(|value| from_fn(|card| worths.get(card).map_or(0.0, |outcome| outcome.0[value] as f32)));
        Draw { worth: Worth(from_fn(|value| parts[value] + likelier(value) / possible)), outcomes: Outcomes(outcomes) }
    }
}

/// What a card is worth before it is seen, and after.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draw {
    pub(super) worth: Worth,
    pub(super) outcomes: Outcomes,
}

/// A [`Worth`] for each value of the next card. Aligned, so that vector instructions can take it straight from memory.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub(super) struct Outcomes([ByCard; 10]);

impl Outcomes {
    /// What each card would be worth, times the number of cards `unseen`.
    #[inline(always)]
    pub(super) fn at(&self, unseen: &ByCard) -> ByCard {
        let mut sums = array(|card| unseen[0] * self.0[0][card]);
        for (parts, count) in self.0[1..].iter().zip(&unseen[1..]) {
            sums = array(|card| sums[card] + count * parts[card]);
        }
        sums
    }
}
