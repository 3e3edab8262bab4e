//! What someone who watches every card knows of the shoe.

use serde::{Deserialize, Serialize};

use crate::{Card, Event};

/// The cards not yet shown, by value. It is built from events alone, so the face-down card
/// stays in it until it is turned. What one release serialises, every later one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unseen {
    decks: u8,
    counts: [u16; 10],
    shown_this_round: [u16; 10],
}

impl Unseen {
    pub fn full(decks: u8) -> Unseen {
        let mut counts = [4 * u16::from(decks); 10];
        counts[9] *= 4;
        Unseen { decks, counts, shown_this_round: [0; 10] }
    }

    /// Aces first, ten-value cards last.
    #[inline]
    pub fn counts(&self) -> [u16; 10] {
        self.counts
    }

    pub fn decks(&self) -> u8 {
        self.decks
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
                *self = Unseen { shown_this_round: on_table, ..Unseen::full(self.decks) };
                for (count, shown) in self.counts.iter_mut().zip(on_table) {
                    *count = count.saturating_sub(shown);
                }
            }
            Event::Betting { .. } => self.shown_this_round = [0; 10],
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, card: Card) {
        let index = usize::from(card.value() - 1);
        // A card turned after a fresh shoe has opened inside the round came from the old one.
        self.counts[index] = self.counts[index].saturating_sub(1);
        self.shown_this_round[index] += 1;
    }
}
