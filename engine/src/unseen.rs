//! What someone who watches every card knows of the shoe.

use serde::{Deserialize, Serialize};

use crate::{Bonus, Card, Event, Rules, Suit};

/// How many 6s, 7s and 8s there are of each suit.
pub type RunSuits = [[u8; 4]; 3];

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    lacks_pip_tens: bool,
    /// Those shown since the shuffle, and in this round. They are kept only where a bonus reads suits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run_suits: Option<[RunSuits; 2]>,
}

impl Unseen {
    /// A full shoe of whole decks.
    pub fn full(decks: u8) -> Unseen {
        let (counts, shown_this_round) = ([0; 10], [0; 10]);
        Unseen { decks, counts, shown_this_round, red_sevens: [0; 2], lacks_pip_tens: false, run_suits: None }
            .refilled()
    }

    /// A game's full shoe.
    pub fn of(rules: &Rules) -> Unseen {
        let run_suits = rules.bonus_21s().then(Default::default);
        Unseen { lacks_pip_tens: !rules.pip_tens(), run_suits, ..Unseen::full(rules.decks()) }.refilled()
    }

    /// The same shoe with no card shown.
    pub fn refilled(self) -> Unseen {
        let mut counts = [4 * u16::from(self.decks); 10];
        counts[9] *= if self.lacks_pip_tens { 3 } else { 4 };
        let run_suits = self.run_suits.and(Some(Default::default()));
        Unseen { counts, shown_this_round: [0; 10], red_sevens: [0; 2], run_suits, ..self }
    }

    pub fn has_pip_tens(&self) -> bool {
        !self.lacks_pip_tens
    }

    /// `None` unless the rules pay for suits.
    pub fn run_suits(&self) -> Option<RunSuits> {
        self.run_suits.map(|[shown, _]| shown.map(|suits| suits.map(|shown| self.decks.saturating_sub(shown))))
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
        let full = self.refilled().counts;
        std::array::from_fn(|value| full[value].saturating_sub(self.counts[value] + self.shown_this_round[value]))
    }

    #[inline]
    pub fn observe(&mut self, event: &Event<'_>) {
        match *event {
            Event::Card { card, .. } | Event::DealerCard { card, .. } | Event::Reveal { card, .. } => self.remove(card),
            Event::Shuffle { discards, .. } => {
                let on_table = if discards { self.shown_this_round } else { [0; 10] };
                let red_sevens = [if discards { self.red_sevens[1] } else { 0 }; 2];
                let run_suits = self.run_suits.map(|[_, on_table]| [if discards { on_table } else { [[0; 4]; 3] }; 2]);
                *self = Unseen { shown_this_round: on_table, red_sevens, run_suits, ..self.refilled() };
                for (count, shown) in self.counts.iter_mut().zip(on_table) {
                    *count = count.saturating_sub(shown);
                }
            }
            Event::Betting { .. } => {
                (self.shown_this_round, self.red_sevens[1]) = ([0; 10], 0);
                self.run_suits = self.run_suits.map(|[shown, _]| [shown, RunSuits::default()]);
            }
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
        for shown in self.run_suits.iter_mut().flatten().filter(|_| Bonus::is_run_card(card)) {
            let count = &mut shown[index - 5][card.suit() as usize];
            *count = count.saturating_add(1);
        }
    }
}
