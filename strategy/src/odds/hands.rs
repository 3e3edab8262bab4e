//! Every hand that is not bust, with the order of its cards ignored: 3,083 of them.

use std::sync::LazyLock;

use blackjack_engine::{Action, Actions, Bonus, Rules, Suiting};
use foldhash::HashMap;

use super::{Counts, RUN, VALUES, array, hard_total, plus, total};

/// Hands with fewer cards have lower numbers, so a hand comes before all that it can become.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HandId(u16);

/// A set of cards in one word, which hashes much faster than its counts. Each value has five bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Key(u64);

impl Key {
    fn plus(self, value: usize, cards: u8) -> Key {
        Key(self.0 + (u64::from(cards) << (5 * value)))
    }
}

#[derive(Debug)]
pub(crate) struct Hand {
    pub(crate) cards: Counts,
    pub(crate) size: u8,
    pub(crate) total: u8,
    pub(crate) soft: bool,
    /// What each card makes of it; `None` is bust.
    pub(crate) next: [Option<HandId>; 10],
    /// What a bonus adds to its win, in mixed suits.
    pub(super) bonus: f64,
    /// For two cards of a 6-7-8 or a 7-7-7: their values, and that of the card that they want.
    pub(crate) run: Option<[usize; 3]>,
}

static HANDS: LazyLock<Vec<Hand>> = LazyLock::new(|| {
    let mut found: Vec<Counts> = vec![[0; 10]];
    let mut ids = HashMap::default();
    let mut hands = Vec::new();
    while let Some(&cards) = found.get(hands.len()) {
        let key = VALUES.fold(Key::default(), |key, value| key.plus(value, cards[value]));
        let hard = hard_total(&cards);
        let next = array(|value| {
            (hard + (value as u8) < 21).then(|| {
                *ids.entry(key.plus(value, 1)).or_insert_with(|| {
                    found.push(plus(cards, value));
                    HandId(found.len() as u16 - 1)
                })
            })
        });
        let (total, soft) = total(&cards);
        let (size, in_run): (u8, u8) = (cards.iter().sum(), cards[RUN].iter().sum());
        let is_run = size == 3 && in_run == 3;
        let bonus = if is_run { Some(Bonus::SixSevenEight(Suiting::Mixed)) } else { Bonus::for_length(size) };
        let bonus = bonus.filter(|_| total == 21).map_or(0.0, beyond_even_money);
        let run = (size == 2 && in_run == 2 && (13..=15).contains(&total)).then(|| {
            let low = cards.iter().position(|&count| count > 0).unwrap_or_default();
            [low, usize::from(total) - low - 2, usize::from(20 - total)]
        });
        hands.push(Hand { cards, size, total, soft, next, bonus, run });
    }
    hands
});

pub(super) fn beyond_even_money(bonus: Bonus) -> f64 {
    let (won, staked) = bonus.pays();
    f64::from(won) / f64::from(staked) - 1.0
}

impl HandId {
    pub(crate) const EMPTY: HandId = HandId(0);

    /// `None` if the cards are bust.
    pub(crate) fn of(values: impl IntoIterator<Item = usize>) -> Option<HandId> {
        values.into_iter().try_fold(HandId::EMPTY, |hand, value| hand.get().next[value])
    }

    pub(crate) fn all() -> impl DoubleEndedIterator<Item = HandId> + ExactSizeIterator {
        (0..HANDS.len() as u16).map(HandId)
    }

    pub(crate) fn get(self) -> &'static Hand {
        &HANDS[self.index()]
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

impl Hand {
    /// The value of its two equal cards.
    pub(crate) fn pair(&self) -> Option<usize> {
        VALUES.into_iter().find(|&value| self.size == 2 && self.cards[value] == 2)
    }

    pub(crate) fn is_two_card_21(&self) -> bool {
        self.size == 2 && self.total == 21
    }

    pub(crate) fn is_charlie(&self, rules: &Rules) -> bool {
        rules.is_charlie(self.size.into())
    }

    /// Whether it stands by itself.
    pub(crate) fn is_finished(&self, rules: &Rules) -> bool {
        self.total == 21 || self.is_charlie(rules)
    }

    /// Whether it may double, if it was not split and there are chips for it.
    pub(crate) fn may_double(&self, rules: &Rules) -> bool {
        let has_the_cards = self.size == 2 || (self.size > 2 && rules.double_after_hit());
        has_the_cards && !self.is_finished(rules) && rules.double().allows(self.total)
    }

    /// Whether the house would pay for this action.
    pub(crate) fn is_free(&self, action: Action, rules: &Rules) -> bool {
        self.free_actions(rules).contains(action)
    }

    pub(crate) fn free_actions(&self, rules: &Rules) -> Actions {
        let pair = if rules.free_splits() { self.pair() } else { None };
        rules.free_actions_on(self.total, self.size.into(), pair.map(|value| value as u8 + 1))
    }

    pub(crate) fn hard_total(&self) -> u8 {
        hard_total(&self.cards)
    }
}
