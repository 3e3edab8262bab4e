//! A count kept card by card, as a person keeps it.

use blackjack_engine::{Event, Unseen};

use super::System;

/// One point of the count. Tags may be fractions, and integers add up faster and never drift.
const POINT: f64 = (1u64 << 32) as f64;
/// The low bits of a sum count its cards, so that each card takes one addition.
const CARD_BITS: u32 = 12;

/// The count of the cards shown since the shuffle, in any system.
#[derive(Clone, Debug)]
pub struct RunningCount {
    /// What each card value adds to the sum.
    steps: [i64; 16],
    sum: i64,
    before_round: i64,
    full_shoe: i64,
}

impl RunningCount {
    pub fn new(system: &System, decks: u8) -> RunningCount {
        let mut steps = [0; 16];
        steps[1..=10].copy_from_slice(&system.tags().map(|tag| ((tag * POINT) as i64) << CARD_BITS | 1));
        RunningCount { steps, sum: 0, before_round: 0, full_shoe: 52 * i64::from(decks) }
    }

    /// Takes up the count of someone who has seen all but the `unseen`.
    pub(crate) fn catch_up(&mut self, unseen: &Unseen) {
        let steps = &self.steps[1..];
        let sum_of = |cards: [u16; 10]| -> i64 { steps.iter().zip(cards).map(|(step, n)| step * i64::from(n)).sum() };
        self.before_round = sum_of(unseen.discards());
        self.sum = sum_of(Unseen::full(unseen.decks()).counts()) - sum_of(unseen.counts());
    }

    #[inline(always)]
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::Card { card, .. } | Event::DealerCard { card, .. } | Event::Reveal { card, .. } => {
                self.sum += self.steps[usize::from(card.value())];
            }
            Event::Shuffle { discards, .. } => {
                // The discards lack only the cards that are on the table.
                self.sum = if discards { self.sum - self.before_round } else { 0 };
                self.before_round = 0;
            }
            Event::Betting { .. } => self.before_round = self.sum,
            _ => {}
        }
    }

    /// The running count for each deck unseen.
    #[inline]
    pub fn true_count(&self) -> f64 {
        let (running, shown) = (self.sum >> CARD_BITS, self.sum & ((1 << CARD_BITS) - 1));
        running as f64 * (52.0 / POINT) / (self.full_shoe - shown).max(1) as f64
    }
}
