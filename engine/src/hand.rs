//! Hands, and how they are counted.

use std::fmt;
use std::hint::select_unpredictable;

use crate::{Action, Card, Chips, Rank, Suit};

/// No hand draws at a hard 21, and every card is worth at least 1.
const MOST_CARDS: usize = 22;

#[derive(Clone, PartialEq, Eq)]
pub struct Hand {
    /// The first `size` are the hand. The rest are always as in a new one.
    cards: [Card; MOST_CARDS],
    size: u8,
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
        &self.cards[..self.size.into()]
    }

    #[inline]
    pub fn total(&self) -> u8 {
        // An ace counts 11 unless that is too much. The compiler would otherwise branch on a random card.
        self.hard_total + select_unpredictable(self.is_soft(), 10, 0)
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
        self.has_two_cards() & (self.hard_total == 2 * self.first().value())
    }

    /// The first card of a hand that has been dealt to.
    #[inline]
    pub(crate) fn first(&self) -> Card {
        self.cards[0]
    }

    #[inline]
    pub(crate) fn size(&self) -> usize {
        self.size.into()
    }

    #[inline]
    pub(crate) fn has_two_cards(&self) -> bool {
        self.size == 2
    }

    #[inline]
    pub(crate) fn is_two_card_21(&self) -> bool {
        // One comparison, where three would each be a branch.
        u32::from_le_bytes([self.size, self.hard_total, self.has_ace.into(), 0]) == u32::from_le_bytes([2, 11, 1, 0])
    }

    #[inline]
    pub(crate) fn push(&mut self, card: Card) {
        // Read first, or the compiler reads them again in case the card was written over them.
        let Hand { size, hard_total, has_ace, .. } = *self;
        self.cards[usize::from(size)] = card;
        (self.size, self.hard_total, self.has_ace) = (size + 1, hard_total + card.value(), has_ace | card.is_ace());
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        *self = Hand::default();
    }
}

impl Default for Hand {
    #[inline]
    fn default() -> Hand {
        Hand { cards: [Card::new(Rank::Two, Suit::Spades); MOST_CARDS], size: 0, hard_total: 0, has_ace: false }
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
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

/// What follows an action.
pub(crate) struct Effect {
    pub(crate) raises_by: Chips,
    pub(crate) draws: bool,
    pub(crate) plays_on: bool,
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

    pub fn is_surrendered(&self) -> bool {
        self.surrendered
    }

    #[inline]
    pub(crate) fn is_natural(&self) -> bool {
        !self.from_split & self.hand.is_two_card_21()
    }

    /// Does to the hand what a legal action does, but for dealing to it and splitting it.
    #[inline(always)]
    pub(crate) fn take(&mut self, action: Action) -> Effect {
        let stake = self.stake;
        match action {
            Action::Hit => Effect { raises_by: Chips::ZERO, draws: true, plays_on: true },
            Action::Split => Effect { raises_by: stake, draws: true, plays_on: true },
            Action::Double => {
                self.stake += stake;
                Effect { raises_by: stake, draws: true, plays_on: false }
            }
            _ => {
                self.surrendered = action == Action::Surrender;
                Effect { raises_by: Chips::ZERO, draws: false, plays_on: false }
            }
        }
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
