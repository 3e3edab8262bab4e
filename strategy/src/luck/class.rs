//! Hands that are near enough alike to share their estimates, and what they are paid.

use std::cmp::Reverse;

use blackjack_engine::{Action, Actions, Hand, Rules};

use crate::odds::{HandId, Pool, TEN};
use crate::position::Position;

/// A total, and whether it is soft.
pub(super) const STATES: usize = 64;
const LONGEST: usize = 7;
const CLASSES: usize = STATES * (LONGEST + 1);

#[inline(always)]
pub(super) fn state(total: u8, soft: bool) -> usize {
    (2 * usize::from(total) + usize::from(!soft)) % STATES
}

/// Hands with one total, softness and number of cards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Class(usize);

impl Class {
    #[inline(always)]
    pub(super) fn of(hand: &Hand, is_drawn_to: bool) -> Class {
        Class::new(hand.total(), hand.is_soft(), hand.size(), is_drawn_to)
    }

    pub(super) fn of_id(id: HandId, is_drawn_to: bool) -> Class {
        Class::new(id.get().total, id.get().soft, id.get().size.into(), is_drawn_to)
    }

    /// Two cards that make 21 after a split are classed as three, since they are no natural.
    #[inline(always)]
    fn new(total: u8, soft: bool, cards: usize, is_drawn_to: bool) -> Class {
        let cards = cards + usize::from(is_drawn_to & (cards == 2) & (total == 21));
        Class(state(total, soft) + STATES * cards.min(LONGEST))
    }
}

/// Numbers the classes that one game tells apart, and the ways in which they are paid. Number 0 of each is a bust.
#[derive(Debug)]
pub(super) struct Classes {
    /// A hand for each number from 1. Each comes after all that it can become.
    examples: Vec<HandId>,
    payoffs: Vec<Payoff>,
    /// By class: its own number, and its payoff's.
    numbers: [(u8, u8); CLASSES],
}

impl Classes {
    pub(super) fn of(rules: &Rules) -> Classes {
        let longest = if rules.charlie() > 0 || rules.bonus_21s() { LONGEST } else { 3 };
        let mut examples: Vec<_> = HandId::all().filter(|id| (2..=longest).contains(&id.get().size.into())).collect();
        let likeness = |id: &HandId| (Reverse(id.get().hard_total()), Class::of_id(*id, false).0);
        examples.sort_by_key(likeness);
        examples.dedup_by_key(|id| likeness(id));

        let without_peek = rules.with([("peek", "false")]).unwrap_or(*rules);
        let (mut payoffs, mut numbers) = (vec![Payoff::BUST], [(0, 0); CLASSES]);
        for (&id, number) in examples.iter().zip(1..) {
            let (hand, payoff) = (id.get(), Payoff::of(&without_peek, id));
            let place = payoffs.iter().position(|known| *known == payoff).unwrap_or_else(|| {
                payoffs.push(payoff);
                payoffs.len() - 1
            });
            let size = usize::from(hand.size);
            for cards in size..=if size == longest { LONGEST } else { size } {
                numbers[Class::new(hand.total, hand.soft, cards, false).0] = (number, place as u8);
            }
        }
        Classes { examples, payoffs, numbers }
    }

    pub(super) fn examples(&self) -> &[HandId] {
        &self.examples
    }

    pub(super) fn payoffs(&self) -> &[Payoff] {
        &self.payoffs
    }

    #[inline(always)]
    pub(super) fn number(&self, class: Class) -> usize {
        self.numbers[class.0 % CLASSES].0.into()
    }

    #[inline(always)]
    pub(super) fn payoff(&self, class: Class) -> usize {
        self.numbers[class.0 % CLASSES].1.into()
    }
}

/// What standing returns against a dealer's 17 to 26, and a natural.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Payoff {
    pub(super) totals: [f64; 10],
    pub(super) natural: f64,
}

impl Payoff {
    const BUST: Payoff = Payoff { totals: [-1.0; 10], natural: -1.0 };

    pub(super) fn for_token(self) -> Payoff {
        Payoff { totals: self.totals.map(|net| net.max(0.0)), natural: self.natural.max(0.0) }
    }

    /// Asks the solver about shoes of one value, which leave the dealer a single way to end.
    fn of(rules: &Rules, hand: HandId) -> Payoff {
        let stand = |upcard: u8, rest: usize| {
            let left = Pool::new(std::array::from_fn(|value| if value == rest { 64.0 } else { 0.0 }));
            let actions = Actions::NONE.with(Action::Stand);
            let value = Position::new(rules, hand, usize::from(upcard - 1), actions, 0, left).values().highest();
            (value * 1e6).round() / 1e6
        };
        let totals = [7, 8, 9, 10, 7, 2, 3, 4, 5, 6];
        let totals = std::array::from_fn(|place| stand(totals[place], if place == 21 - 17 { 6 } else { TEN }));
        Payoff { totals, natural: stand(1, TEN) }
    }
}
