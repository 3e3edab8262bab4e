//! Hands, and how they are counted.

use std::fmt;

use crate::{Bonus, Card, Chips, HandStake, Rank, Rules, Suit};

/// No hand draws at a hard 21, and every card is worth at least 1.
const MOST_CARDS: usize = 22;

/// A hand's score is twice its total, and one more if that is hard. This is the score that each value of card makes
/// of each score. Looking it up spares every later use a branch on whether an ace counts 11.
const SCORES: &[[u8; 16]; 256] = &{
    let (mut scores, mut place) = ([[0; 16]; 256], 0);
    while place < 256 * 16 {
        let (score, value) = (place / 16, place % 16);
        let was_soft = score % 2 == 0 && score >= 20;
        let hard = score / 2 + value - if was_soft { 10 } else { 0 };
        let next = if (was_soft || value == 1) && hard <= 11 { 2 * (hard + 10) } else { 2 * hard + 1 };
        scores[score][value] = if next > 255 { 255 } else { next as u8 };
        place += 1;
    }
    scores
};
const EMPTY_SCORE: u8 = 1;

/// The size and the score lie apart, since reading both in one load just after they were written is slow.
#[derive(Clone)]
#[repr(C)]
pub struct Hand {
    size: u8,
    /// The first `size` are the hand.
    cards: [Card; MOST_CARDS],
    score: u8,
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
        &self.cards[..self.size().min(MOST_CARDS)]
    }

    #[inline]
    pub fn total(&self) -> u8 {
        self.score / 2
    }

    /// Whether an ace counts 11.
    #[inline]
    pub fn is_soft(&self) -> bool {
        self.score.is_multiple_of(2)
    }

    #[inline]
    pub fn is_bust(&self) -> bool {
        self.total() > 21
    }

    /// Two cards of equal value.
    #[inline]
    pub fn is_pair(&self) -> bool {
        self.has_two_cards() & (self.cards[0].value() == self.cards[1].value())
    }

    /// The first card of a hand that has been dealt to.
    #[inline]
    pub(crate) fn first(&self) -> Card {
        self.cards[0]
    }

    /// Of a hand that has been dealt two cards or more.
    #[inline]
    pub fn first_two(&self) -> [Card; 2] {
        [self.cards[0], self.cards[1]]
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    #[inline]
    pub(crate) fn has_two_cards(&self) -> bool {
        self.size == 2
    }

    #[inline]
    pub(crate) fn is_two_card_21(&self) -> bool {
        // One comparison, where two would each be a branch.
        32 * u32::from(self.score) + u32::from(self.size) == 32 * 42 + 2
    }

    #[inline]
    pub(crate) fn push(&mut self, card: Card) {
        self.put(self.size(), card);
    }

    /// The same for a hand that is known to hold `place` cards, as in the deal.
    #[inline(always)]
    pub(crate) fn put(&mut self, place: usize, card: Card) {
        let score = self.score;
        self.cards[place] = card;
        (self.size, self.score) = (place as u8 + 1, SCORES[usize::from(score)][usize::from(card.value())]);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        (self.size, self.score) = (0, EMPTY_SCORE);
    }
}

impl Default for Hand {
    #[inline]
    fn default() -> Hand {
        Hand { cards: [Card::new(Rank::Two, Suit::Spades); MOST_CARDS], size: 0, score: EMPTY_SCORE }
    }
}

impl PartialEq for Hand {
    fn eq(&self, other: &Hand) -> bool {
        self.cards() == other.cards()
    }
}

impl Eq for Hand {}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards().fmt(f)
    }
}

/// A hand with a stake on it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PlayerHand {
    pub(crate) hand: Hand,
    /// The seat's opening bet.
    pub(crate) bet: Chips,
    pub(crate) stake: HandStake,
    pub(crate) from_split: bool,
    pub(crate) surrendered: bool,
}

impl PlayerHand {
    #[inline]
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The player's own chips on it.
    #[inline]
    pub fn stake(&self) -> Chips {
        self.bet.times(self.stake.paid().into(), 1)
    }

    /// What its free-bet tokens would win.
    pub fn tokens(&self) -> Chips {
        self.bet.times(self.stake.tokens().into(), 1)
    }

    /// Whether a token is all that rides on it.
    pub fn is_free(&self) -> bool {
        self.stake == HandStake::TOKEN
    }

    #[inline]
    pub fn is_doubled(&self) -> bool {
        self.stake.is_doubled()
    }

    /// What it is paid extra for, if it wins.
    #[inline]
    pub fn bonus(&self, rules: &Rules) -> Option<Bonus> {
        Bonus::of(&self.hand).filter(|_| rules.pays_bonus(self.from_split) && !self.is_doubled())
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
        self.hand.is_two_card_21() && !self.from_split
    }

    /// Makes this a new hand of one card.
    #[inline(always)]
    pub(crate) fn start(&mut self, card: Card, bet: Chips) {
        self.hand.clear();
        self.hand.put(0, card);
        (self.bet, self.stake, self.from_split, self.surrendered) = (bet, HandStake::BET, false, false);
    }

    /// Keeps the first card of a pair, and gives the second a hand of its own with this `stake`.
    pub(crate) fn split(&mut self, stake: HandStake) -> PlayerHand {
        let [first, second] = [(0, self.stake), (1, stake)].map(|(index, stake)| {
            let mut hand = Hand::default();
            hand.push(self.hand.cards[index]);
            PlayerHand { hand, bet: self.bet, stake, from_split: true, surrendered: false }
        });
        *self = first;
        second
    }
}
