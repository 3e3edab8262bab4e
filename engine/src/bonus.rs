//! The 21s that pay more under `bonus_21s`.

use crate::{Card, Hand, Suit};

/// What the suits of some cards have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suiting {
    Mixed,
    Suited,
    Spades,
}

impl Suiting {
    pub const ALL: [Suiting; 3] = [Suiting::Mixed, Suiting::Suited, Suiting::Spades];

    #[inline]
    pub fn of(suits: impl IntoIterator<Item = Suit>) -> Suiting {
        match suits.into_iter().fold(0u8, |set, suit| set | 1 << suit as u8) {
            set if set == 1 << Suit::Spades as u8 => Suiting::Spades,
            set if set.is_power_of_two() => Suiting::Suited,
            _ => Suiting::Mixed,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    /// A 21 of this many cards, five or more.
    Long(u8),
    SixSevenEight(Suiting),
    Sevens(Suiting),
}

impl Bonus {
    /// What a hand's cards would earn, if it were not doubled.
    #[inline]
    pub fn of(hand: &Hand) -> Option<Bonus> {
        let suiting = || Suiting::of(hand.cards().iter().map(|card| card.suit()));
        match *hand.cards() {
            _ if hand.total() != 21 => None,
            [a, b, c] if [a, b, c].map(Card::value) == [7; 3] => Some(Bonus::Sevens(suiting())),
            [a, b, c] if [a, b, c].into_iter().all(Bonus::is_run_card) => Some(Bonus::SixSevenEight(suiting())),
            _ => Bonus::for_length(hand.size() as u8),
        }
    }

    pub fn for_length(cards: u8) -> Option<Bonus> {
        (cards >= 5).then_some(Bonus::Long(cards))
    }

    /// Whether it is a 6, a 7 or an 8, whose suit can matter.
    #[inline]
    pub fn is_run_card(card: Card) -> bool {
        (6..=8).contains(&card.value())
    }

    /// The chips won, and for how many staked.
    pub fn pays(self) -> (u8, u8) {
        let tier = match self {
            Bonus::Long(cards) => cards.clamp(5, 7) - 5,
            Bonus::SixSevenEight(suiting) | Bonus::Sevens(suiting) => suiting as u8,
        };
        [(3, 2), (2, 1), (3, 1)][usize::from(tier)]
    }

    /// `a 21 of 5 cards`, or `6-7-8 in spades`.
    pub fn name(self) -> String {
        let suits = |suiting| ["", " in one suit", " in spades"][suiting as usize];
        match self {
            Bonus::Long(cards) => format!("a 21 of {cards} cards"),
            Bonus::SixSevenEight(suiting) => format!("6-7-8{}", suits(suiting)),
            Bonus::Sevens(suiting) => format!("7-7-7{}", suits(suiting)),
        }
    }
}
