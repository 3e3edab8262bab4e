//! The players who watch the cards.

use std::sync::Arc;

use blackjack_engine::{Action, Actions, BetLimits, Chips, Event, Rules, Unseen, View};

use super::{Player, affordable};
use crate::{Indices, RunningCount, Situation};

/// The variance of a round in squared opening bets, near enough for any rules with doubles and splits.
const VARIANCE: f64 = 1.3;

/// How a counter turns the count into a bet.
#[derive(Clone, Debug, PartialEq)]
pub struct Betting {
    pub ramp: Ramp,
    /// The highest bet, in lowest bets.
    pub spread: u32,
    /// Rounds that start below this true count are sat out.
    pub sit_out_below: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ramp {
    /// This fraction of the bet that would make the bankroll grow fastest.
    Kelly(f64),
    /// True counts in rising order, each with the lowest bets to stake from there up.
    Steps(Vec<(f64, f64)>),
}

/// Bets, insures and departs from basic strategy by the true count of the cards that it was shown.
#[derive(Clone, Debug)]
pub struct Counter {
    indices: Arc<Indices>,
    betting: Betting,
    count: RunningCount,
}

impl Counter {
    pub fn new(rules: &Rules, indices: Arc<Indices>, betting: Betting) -> Counter {
        Counter { count: RunningCount::new(indices.system(), rules.decks()), indices, betting }
    }

    pub(super) fn knowing(mut self, unseen: &Unseen) -> Counter {
        self.count.catch_up(unseen);
        self
    }
}

impl Player for Counter {
    #[inline(always)]
    fn observe(&mut self, event: &Event) {
        self.count.observe(event);
    }

    #[inline]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        let (count, lowest) = (self.count.true_count(), f64::from(limits.min()));
        // Tags that are fractions can leave a count a rounding error short.
        let reached = |threshold: f64| count >= threshold - 1e-6;
        if !self.betting.sit_out_below.is_none_or(reached) {
            return None;
        }
        let wanted = match &self.betting.ramp {
            Ramp::Kelly(fraction) => fraction * balance.to_f64() * self.indices.edge(count) / VARIANCE,
            Ramp::Steps(steps) => {
                lowest * steps.iter().rfind(|(from, _)| reached(*from)).map_or(1.0, |(_, bets)| *bets)
            }
        };
        affordable(wanted.min(lowest * f64::from(self.betting.spread)) as u32, balance, limits)
    }

    #[inline]
    fn act(&mut self, view: &View) -> Action {
        let count = self.count.true_count();
        if view.actions == Actions::INSURANCE && self.indices.insurance().is_some_and(|index| count >= index) {
            return Action::Insure;
        }
        self.indices.chart(count).action(view)
    }
}

/// Bets as its counter does, and takes the exact odds for every turn. Too slow to seat at a table.
#[derive(Clone, Debug)]
pub struct Perfect {
    counter: Counter,
    unseen: Unseen,
    gain: f64,
}

impl Perfect {
    pub fn new(rules: &Rules, counter: Counter) -> Perfect {
        Perfect { counter, unseen: Unseen::full(rules.decks()), gain: 0.0 }
    }

    /// The chips by which its choices so far were expected to beat the counter's. Luck has no part in this.
    pub fn gain_over_counter(&self) -> f64 {
        self.gain
    }
}

impl Player for Perfect {
    fn observe(&mut self, event: &Event) {
        self.counter.observe(event);
        self.unseen.observe(event);
    }

    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        self.counter.bet(balance, limits)
    }

    fn act(&mut self, view: &View) -> Action {
        let values = Situation::new(view, &self.unseen).values();
        let by_count = values.get(self.counter.act(view)).unwrap_or(values.highest());
        self.gain += view.bet.to_f64() * (values.highest() - by_count);
        values.best()
    }
}
