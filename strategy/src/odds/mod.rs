//! Exact values by enumeration. Card values are indices here: 0 is an ace and 9 a ten.
//!
//! Unseen cards are interchangeable, so the face-down card can be treated as drawn after the
//! player's. That makes every value a plain weighted sum. Where a dealer's natural takes only the
//! opening bet, the sums leave those naturals out. At the end they are put back or, after a peek,
//! one division conditions all draws on there being none.

mod dealer;
mod endings;
mod evaluation;
mod hands;
mod holding;
mod pool;
mod solver;
mod split;
mod suits;
mod walk;

pub(crate) use endings::Ending;
pub use evaluation::{Evaluation, Leak};
pub(crate) use hands::HandId;
pub(crate) use holding::{Holding, Terms};
pub(crate) use pool::Pool;
pub(crate) use solver::Solver;
pub(crate) use suits::Suits;

use blackjack_engine::{Actions, Card, Rank, Rules};

pub(crate) const ACE: usize = 0;
pub(crate) const TEN: usize = 9;
pub(crate) const VALUES: std::ops::Range<usize> = 0..10;

/// The values whose suits a bonus reads: 6, 7 and 8.
const RUN: std::ops::Range<usize> = 5..8;

/// How many cards of each value, in no order.
pub(crate) type Counts = [u8; 10];

#[inline]
pub(crate) fn value_of(card: Card) -> usize {
    usize::from(card.value() - 1)
}

pub(crate) fn value_of_rank(rank: Rank) -> usize {
    usize::from(rank.value() - 1)
}

/// The face-down card that would make 21 with this upcard.
pub(crate) const fn completes_natural(upcard: usize) -> Option<usize> {
    match upcard {
        ACE => Some(TEN),
        TEN => Some(ACE),
        _ => None,
    }
}

/// What insurance returns per opening bet.
pub(crate) fn insurance(unseen: &Pool) -> f64 {
    1.5 * unseen.chance(TEN) - 0.5
}

/// What a hand that was not split may do, given the chips.
pub(crate) fn unsplit_actions(rules: &Rules, hand: HandId) -> Actions {
    Holding::new(hand, Terms::unsplit(rules)).actions(rules)
}

fn hard_total(cards: &Counts) -> u8 {
    cards.iter().zip(1..).map(|(count, pips)| count * pips).sum()
}

/// The total, and whether it is soft.
fn total(cards: &Counts) -> (u8, bool) {
    let hard = hard_total(cards);
    let soft = cards[ACE] > 0 && hard <= 11;
    (if soft { hard + 10 } else { hard }, soft)
}

fn plus(mut cards: Counts, value: usize) -> Counts {
    cards[value] += 1;
    cards
}

/// One instruction, which `f64::max` with its care for NaN is not.
#[inline(always)]
fn at_least_zero(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}

/// `std::array::from_fn` for the inner loops, where that is often left as a call for each number.
#[inline(always)]
pub(crate) fn array<T: Copy + Default, const N: usize>(mut each: impl FnMut(usize) -> T) -> [T; N] {
    let mut numbers = [T::default(); N];
    for (place, number) in numbers.iter_mut().enumerate() {
        *number = each(place);
    }
    numbers
}
