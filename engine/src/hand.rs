//! Hands, and how they are counted.

use arrayvec::ArrayVec;

use crate::{Card, Chips};

/// No hand draws at a hard 21, and every card is worth at least 1.
const MOST_CARDS: usize = 22;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hand {
    cards: ArrayVec<Card, MOST_CARDS>,
    hard_total: u8,
    has_ace: bool,
}

impl Hand {
    /// The hand of these cards, or `None` if there are more than any hand can hold.
    pub fn of(cards: &[Card]) -> Option<Hand> {
        let mut hand = Hand::default();
        (cards.len() <= MOST_CARDS).then(|| {
            cards.iter().for_each(|&card| hand.push(card));
            hand
        })
    }

    #[inline]
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    #[inline]
    pub fn total(&self) -> u8 {
        self.hard_total + if self.is_soft() { 10 } else { 0 }
    }

    /// Whether an ace counts 11.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.has_ace & (self.hard_total <= 11)
    }

    #[inline]
    pub fn is_bust(&self) -> bool {
        self.hard_total > 21
    }

    /// Two cards of equal value.
    #[inline]
    pub fn is_pair(&self) -> bool {
        matches!(self.cards(), [first, second] if first.value() == second.value())
    }

    #[inline]
    pub(crate) fn is_two_card_21(&self) -> bool {
        (self.cards.len() == 2) & self.has_ace & (self.hard_total == 11)
    }

    #[inline]
    pub(crate) fn push(&mut self, card: Card) {
        self.cards.push(card);
        self.hard_total += card.value();
        self.has_ace |= card.is_ace();
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.cards.clear();
        self.hard_total = 0;
        self.has_ace = false;
    }
}

/// A hand with a stake on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerHand {
    pub(crate) hand: Hand,
    pub(crate) stake: Chips,
    pub(crate) from_split: bool,
    pub(crate) surrendered: bool,
}

impl PlayerHand {
    #[inline]
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    #[inline]
    pub fn stake(&self) -> Chips {
        self.stake
    }

    #[inline]
    pub fn is_from_split(&self) -> bool {
        self.from_split
    }

    #[inline]
    pub(crate) fn is_natural(&self) -> bool {
        !self.from_split & self.hand.is_two_card_21()
    }

    /// Keeps the first card of a pair, and gives the second a hand of its own.
    pub(crate) fn split(&mut self) -> PlayerHand {
        let [first, second] = [0, 1].map(|index| {
            let mut hand = Hand::default();
            hand.push(self.hand.cards[index]);
            PlayerHand { hand, stake: self.stake, from_split: true, surrendered: false }
        });
        *self = first;
        second
    }
}
