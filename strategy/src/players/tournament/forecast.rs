//! How a hand may end, near enough: every card is drawn from a full deck, pairs are left whole, and no bonus is paid.

use blackjack_engine::{Action, Actions, Chips, Hand, PlayerHand, Rank, Rules};

use crate::odds::{ACE, Ending, TEN, VALUES};
use crate::{Chart, Row};

pub(super) fn card_chance(rules: &Rules, value: usize) -> f64 {
    let ranks = if rules.pip_tens() { 13.0 } else { 12.0 };
    (if value == TEN { ranks - 9.0 } else { 1.0 }) / ranks
}

/// Amounts, each with its chance.
#[derive(Clone, Debug, Default)]
pub(super) struct Spread(Vec<(f64, f64)>);

impl Spread {
    pub(super) fn certain(amount: f64) -> Spread {
        Spread(vec![(amount, 1.0)])
    }

    pub(super) fn add(&mut self, amount: f64, chance: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == amount) {
            Some((_, sum)) => *sum += chance,
            None => self.0.push((amount, chance)),
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (f64, f64)> {
        self.0.iter().copied()
    }

    pub(super) fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        self.iter().map(|(amount, chance)| chance * value(amount)).sum()
    }

    /// The sum of this and `times` an independent amount.
    pub(super) fn plus(&self, other: &Spread, times: f64) -> Spread {
        let mut sum = Spread::default();
        for (first, chance) in self.iter() {
            other.iter().for_each(|(second, also)| sum.add(first + times * second, chance * also));
        }
        sum
    }
}

/// As much of a hand as its future depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Count {
    hard: usize,
    ace: bool,
    /// Three stands for any more.
    cards: usize,
}

impl Count {
    pub(super) fn of(hand: &Hand) -> Count {
        hand.cards().iter().fold(Count::default(), |count, &card| count.with(crate::odds::value_of(card)))
    }

    /// Every count that is not bust, each before all that it can become.
    pub(super) fn all() -> impl DoubleEndedIterator<Item = Count> {
        (0..Count::KINDS).map(|index| Count { hard: index / 8, ace: index & 4 != 0, cards: index % 4 })
    }

    pub(super) const KINDS: usize = 22 * 8;

    pub(super) fn index(self) -> usize {
        8 * self.hard + 4 * usize::from(self.ace) + self.cards
    }

    pub(super) fn with(self, value: usize) -> Count {
        Count { hard: self.hard + value + 1, ace: self.ace || value == ACE, cards: (self.cards + 1).min(3) }
    }

    fn is_soft(self) -> bool {
        self.ace && self.hard <= 11
    }

    /// 22 stands for any bust.
    pub(super) fn total(self) -> u8 {
        (self.hard + 10 * usize::from(self.is_soft())).min(22) as u8
    }
}

/// What a total wins for each chip staked on it.
pub(super) fn net(total: u8, dealer: Ending) -> f64 {
    match dealer {
        _ if total > 21 => -1.0,
        Ending::Natural => -1.0,
        Ending::Bust => 1.0,
        Ending::TwentyTwo => 0.0,
        Ending::Total(dealer) => f64::from(total.cmp(&dealer) as i8),
    }
}

#[derive(Clone, Copy, Debug)]
enum Finish {
    Stood(u8),
    Doubled(u8),
    FreeDouble(u8),
    Natural,
    Charlie,
    Surrendered,
}

/// Plays hands by the chart against one upcard.
#[derive(Clone, Copy)]
pub(super) struct Forecaster<'a> {
    rules: &'a Rules,
    chart: &'a Chart,
    upcard: usize,
}

impl<'a> Forecaster<'a> {
    pub(super) fn new(rules: &'a Rules, chart: &'a Chart, upcard: usize) -> Forecaster<'a> {
        Forecaster { rules, chart, upcard }
    }

    /// What a hand on the table wins for each chip now on it, against each of [`Ending::ALL`].
    pub(super) fn held(self, held: &PlayerHand, is_final: bool) -> [Spread; Ending::COUNT] {
        let count = Count::of(held.hand());
        if held.is_surrendered() {
            self.nets(&[(Finish::Surrendered, 1.0)])
        } else if count.total() <= 21 && self.rules.is_charlie(held.hand().cards().len()) {
            self.nets(&[(Finish::Charlie, 1.0)])
        } else if count.total() > 21 || (is_final && count.total() < 21) {
            self.nets(&[(Finish::Stood(count.total()), 1.0)])
        } else {
            self.played(count, held.is_from_split())
        }
    }

    /// The same for a hand that is not bust and is yet to be played.
    pub(super) fn played(self, start: Count, from_split: bool) -> [Spread; Ending::COUNT] {
        let (mut reached, mut finishes) = ([0.0; Count::KINDS], Vec::new());
        reached[start.index()] = 1.0;
        let one_card_only = from_split && start.ace && start.cards == 1 && !self.rules.hit_split_aces();
        for count in Count::all() {
            let chance = reached[count.index()];
            if chance == 0.0 {
                continue;
            }
            let drawn = VALUES.map(|value| (count.with(value), chance * card_chance(self.rules, value)));
            let natural = count.cards == 2 && count.total() == 21 && !from_split;
            match self.action(count, from_split) {
                _ if natural => finishes.push((Finish::Natural, chance)),
                _ if one_card_only && count.cards == 2 => finishes.push((Finish::Stood(count.total()), chance)),
                Action::Hit => drawn.for_each(|(next, chance)| match reached.get_mut(next.index()) {
                    Some(sum) => *sum += chance,
                    None => finishes.push((Finish::Stood(next.total()), chance)),
                }),
                Action::Double if self.is_free_double(count) => {
                    finishes.extend(drawn.map(|(next, chance)| (Finish::FreeDouble(next.total()), chance)));
                }
                Action::Double => finishes.extend(drawn.map(|(next, chance)| (Finish::Doubled(next.total()), chance))),
                Action::Surrender => finishes.push((Finish::Surrendered, chance)),
                _ => finishes.push((Finish::Stood(count.total()), chance)),
            }
        }
        self.nets(&finishes)
    }

    fn is_free_double(self, count: Count) -> bool {
        self.rules.free_actions_on(count.total(), count.cards, None).contains(Action::Double)
    }

    fn action(self, count: Count, from_split: bool) -> Action {
        if count.cards < 2 {
            return Action::Hit;
        }
        let (rules, total, first) = (self.rules, count.total(), count.cards == 2);
        let may_double = first && rules.double().allows(total) && (!from_split || rules.double_after_split());
        let legal = Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, may_double);
        let legal = legal.with_if(Action::Surrender, first && !from_split && rules.surrender());
        let row = if count.is_soft() { Row::Soft(total.max(13)) } else { Row::Hard(total.max(5)) };
        self.chart.cell_at(row, self.upcard).action(legal)
    }

    fn nets(self, finishes: &[(Finish, f64)]) -> [Spread; Ending::COUNT] {
        let pays = self.rules.blackjack_pays().on(Chips::whole(1)).map(Chips::to_f64);
        let escapes = self.rules.surrenders_early(Rank::ALL[self.upcard]);
        Ending::ALL.map(|dealer| {
            let mut nets = Spread::default();
            for &(finish, chance) in finishes {
                let won = match finish {
                    Finish::Natural if dealer == Ending::Natural && !self.rules.player_21_wins() => 0.0,
                    Finish::Natural => pays.unwrap_or(net(21, dealer)),
                    Finish::Surrendered if dealer == Ending::Natural && !escapes => -1.0,
                    Finish::Surrendered => -0.5,
                    _ if dealer == Ending::Natural && (self.rules.peek() || self.rules.original_bets_only()) => -1.0,
                    Finish::Charlie if dealer == Ending::Natural => -1.0,
                    Finish::Charlie => 1.0,
                    Finish::Stood(21) if self.rules.player_21_wins() => 1.0,
                    Finish::Doubled(21) if self.rules.player_21_wins() => 2.0,
                    Finish::FreeDouble(total) => (2.0 * net(total, dealer)).max(-1.0),
                    Finish::Stood(total) => net(total, dealer),
                    Finish::Doubled(total) => 2.0 * net(total, dealer),
                };
                nets.add(won, chance);
            }
            nets
        })
    }
}
