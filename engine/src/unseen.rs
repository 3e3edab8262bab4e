//! What someone who watches every card knows of the shoe.

use serde::{Deserialize, Serialize};

use crate::{Card, Event, Suit};

/// The cards not yet shown, by value. It is built from events alone, so the face-down card
/// stays in it until it is turned. What one release serialises, every later one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unseen {
    decks: u8,
    counts: [u16; 10],
    shown_this_round: [u16; 10],
    /// Those shown since the shuffle, and in this round. One counting system tells them from the black.
    #[serde(default)]
    red_sevens: [u8; 2],
}

impl Unseen {
    pub fn full(decks: u8) -> Unseen {
        let mut counts = [4 * u16::from(decks); 10];
        counts[9] *= 4;
        Unseen { decks, counts, shown_this_round: [0; 10], red_sevens: [0; 2] }
    }

    /// Aces first, ten-value cards last.
    #[inline]
    pub fn counts(&self) -> [u16; 10] {
        self.counts
    }

    pub fn decks(&self) -> u8 {
        self.decks
    }

    /// How many have been shown since the shuffle.
    pub fn red_sevens(&self) -> u8 {
        self.red_sevens[0]
    }

    /// The cards shown in earlier rounds, which are what a shoe that runs out goes on with.
    pub fn discards(&self) -> [u16; 10] {
        let full = Unseen::full(self.decks).counts;
        std::array::from_fn(|value| full[value].saturating_sub(self.counts[value] + self.shown_this_round[value]))
    }

    #[inline]
    pub fn observe(&mut self, event: &Event<'_>) {
        match *event {
            Event::Card { card, .. } | Event::DealerCard { card, .. } | Event::Reveal { card, .. } => self.remove(card),
            Event::Shuffle { discards, .. } => {
                let on_table = if discards { self.shown_this_round } else { [0; 10] };
                let red_sevens = [if discards { self.red_sevens[1] } else { 0 }; 2];
                *self = Unseen { shown_this_round: on_table, red_sevens, ..Unseen::full(self.decks) };
                for (count, shown) in self.counts.iter_mut().zip(on_table) {
                    *count = count.saturating_sub(shown);
                }
            }
            Event::Betting { .. } => (self.shown_this_round, self.red_sevens[1]) = ([0; 10], 0),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        let index = usize::from(card.value() - 1);
        // A card turned after a fresh shoe has opened inside the round came from the old one.
        self.counts[index] = self.counts[index].saturating_sub(1);
        self.shown_this_round[index] += 1;
        if card.value() == 7 && matches!(card.suit(), Suit::Hearts | Suit::Diamonds) {
            self.red_sevens = self.red_sevens.map(|shown| shown.saturating_add(1));
        }
    }
}
