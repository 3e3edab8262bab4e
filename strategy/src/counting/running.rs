//! A count kept card by card, as a person keeps it.

use blackjack_engine::{Card, Event, Rank, Suit, Unseen};

use super::System;
use super::system::SEVEN;
use crate::odds::value_of;

/// One point of the count. Tags may be fractions, and integers add up faster and never drift.
const POINT: f64 = (1u64 << 32) as f64;
/// The low bits of a sum count its cards and the next its aces, so that each card takes one addition.
const CARD_BITS: u32 = 9;
const ACE_BITS: u32 = 6;

/// The count of the cards shown since the shuffle, in any system.
#[derive(Clone, Debug)]
pub struct RunningCount {
    /// What each card adds to the sum, by [`Card::index`].
    steps: [i64; 256],
    sum: i64,
    before_round: i64,
    full_shoe: i64,
    mean: f64,
    deck_size: f64,
}

fn points(points: f64) -> i64 {
    ((points * POINT) as i64) << (CARD_BITS + ACE_BITS)
}

impl RunningCount {
    /// The `system` must be [in its game](System::in_game).
    pub fn new(system: &System, decks: u8) -> RunningCount {
        let mut steps = [0; 256];
        for card in Card::deck() {
            let tag = system.tag(value_of(card), matches!(card.suit(), Suit::Hearts | Suit::Diamonds));
            steps[card.index()] = points(tag) | i64::from(card.is_ace()) << CARD_BITS | 1;
        }
        let (mean, deck_size) = (system.mean(), system.deck_size());
        RunningCount { steps, sum: 0, before_round: 0, full_shoe: deck_size as i64 * i64::from(decks), mean, deck_size }
    }

    /// The count of someone who has seen all but the `unseen`. Unless told, half the sevens shown were red.
    pub(crate) fn of(system: &System, decks: u8, unseen: [u16; 10], red_sevens: Option<u8>) -> RunningCount {
        let mut count = RunningCount::new(system, decks);
        let full: [u16; 10] = std::array::from_fn(|value| u16::from(decks) * system.deck().count(value) as u16);
        let shown: [u16; 10] = std::array::from_fn(|value| full[value].saturating_sub(unseen[value]));
        let red = red_sevens.map_or(shown[SEVEN] / 2, u16::from);
        let [for_red, for_black] = [Suit::Hearts, Suit::Spades].map(|suit| count.step(Rank::Seven, suit));
        count.sum = count.sum_of(shown) + i64::from(red) * (for_red - for_black);
        count
    }

    /// The same from all that is known of the shoe, so that it can go on through a shuffle of the discards.
    pub(crate) fn caught_up(system: &System, unseen: &Unseen) -> RunningCount {
        let count = RunningCount::of(system, unseen.decks(), unseen.counts(), Some(unseen.red_sevens()));
        RunningCount { before_round: count.sum_of(unseen.discards()), ..count }
    }

    fn sum_of(&self, black_cards: [u16; 10]) -> i64 {
        Rank::ALL.into_iter().zip(black_cards).map(|(rank, n)| self.step(rank, Suit::Spades) * i64::from(n)).sum()
    }

    fn step(&self, rank: Rank, suit: Suit) -> i64 {
        self.steps[Card::new(rank, suit).index()]
    }

    #[inline(always)]
    pub fn observe(&mut self, event: &Event) {
        match *event {
            Event::Card { card, .. } | Event::DealerCard { card, .. } | Event::Reveal { card, .. } => self.add(card),
            Event::Shuffle { discards, .. } => {
                // The discards lack only the cards that are on the table.
                self.sum = if discards { self.sum - self.before_round } else { 0 };
                self.before_round = 0;
            }
            Event::Betting { .. } => self.before_round = self.sum,
            _ => {}
        }
    }

    #[inline(always)]
    fn add(&mut self, card: Card) {
        self.sum = self.sum.wrapping_add(self.steps[card.index()]);
    }

    /// Puts the count out by some points until the next shuffle.
    pub(crate) fn slip(&mut self, by: f64) {
        self.sum = self.sum.wrapping_add(points(by));
    }

    /// The running count for each deck unseen.
    #[inline]
    pub fn true_count(&self) -> f64 {
        (self.tags() - self.mean * self.shown() as f64) * self.deck_size / (self.full_shoe - self.shown()).max(1) as f64
    }

    /// The sum of the tags shown.
    #[inline]
    pub(crate) fn tags(&self) -> f64 {
        (self.sum >> (CARD_BITS + ACE_BITS)) as f64 * (1.0 / POINT)
    }

    #[inline]
    pub(crate) fn shown(&self) -> i64 {
        self.sum & ((1 << CARD_BITS) - 1)
    }

    #[inline]
    pub(super) fn aces(&self) -> i64 {
        self.sum >> CARD_BITS & ((1 << ACE_BITS) - 1)
    }
}
