//! The suits of the 6s, 7s and 8s, which a bonus reads.
//!
//! Once its value is known, a card's suit does not depend on the values drawn around it. So suits never enter the
//! sums over hands: they only divide the four two-card hands that can become a 6-7-8 or a 7-7-7.

use blackjack_engine::{Bonus, Card, Rules, RunSuits, Suit, Suiting};

use super::hands::beyond_even_money;
use super::{RUN, at_least_zero, value_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Suits {
    /// Those not known to be gone, with the player's own still among them.
    counts: [[f64; 4]; 3],
    /// The suits of the player's two cards, if they are known.
    held: Option<[Suit; 2]>,
}

impl Suits {
    pub(crate) fn full(rules: &Rules) -> Suits {
        Suits::known(rules, None, None)
    }

    /// With these two cards `held`, and those `unseen` apart from them.
    pub(crate) fn known(rules: &Rules, held: Option<[Card; 2]>, unseen: Option<RunSuits>) -> Suits {
        let mut counts = unseen.unwrap_or([[rules.decks(); 4]; 3]).map(|suits| suits.map(f64::from));
        for &card in held.iter().flatten().filter(|&&card| unseen.is_some() && Bonus::is_run_card(card)) {
            counts[value_of(card) - RUN.start][card.suit() as usize] += 1.0;
        }
        Suits { counts, held: held.map(|cards| cards.map(Card::suit)) }
    }

    /// For the hand that a split makes of the pair's card number `kept`, or of a later card if that is 2:
    /// the suit of its first card, if it is known, and the suits without the pair's other cards.
    pub(super) fn after_split(mut self, card: usize, kept: usize) -> (Option<Suit>, Suits) {
        let Some(held) = self.held.take().filter(|_| RUN.contains(&card)) else { return (None, self) };
        for (_, suit) in held.into_iter().enumerate().filter(|&(place, _)| place != kept) {
            self.take(card, suit);
        }
        (held.get(kept).copied(), self)
    }

    /// Each suit that the first two cards of a `run` may share, or none, with its chance. One of the two may be
    /// known by its value and suit.
    pub(super) fn ways(self, [a, b, _]: [usize; 3], known: Option<(usize, Suit)>) -> [(Option<Suit>, f64); 5] {
        let [spades, hearts, diamonds, clubs] = Suit::ALL.map(|suit| {
            let (mut left, first) = (self, known.map_or(a, |(value, _)| value));
            let chance = left.take(first, suit);
            let chance = known.map_or(chance, |(_, its)| f64::from(its == suit));
            (Some(suit), chance * left.take(a + b - first, suit))
        });
        [(None, 1.0 - spades.1 - hearts.1 - diamonds.1 - clubs.1), spades, hearts, diamonds, clubs]
    }

    /// What two cards of one `suit` add, on average, to the bonus for completing their `run`.
    pub(super) fn extra(mut self, run: [usize; 3], suit: Suit) -> f64 {
        let [.., third] = run.map(|value| self.take(value, suit));
        let bonus = |suiting| beyond_even_money(Bonus::SixSevenEight(suiting));
        third * (bonus(Suiting::of([suit])) - bonus(Suiting::Mixed))
    }

    /// Takes out a card, and gives the chance that one of its value was of this suit.
    fn take(&mut self, value: usize, suit: Suit) -> f64 {
        let counts = &mut self.counts[value - RUN.start];
        let chance = counts[suit as usize] / counts.iter().sum::<f64>().max(1.0);
        counts[suit as usize] = at_least_zero(counts[suit as usize] - 1.0);
        chance
    }
}
