//! The players who watch the cards.

use std::sync::Arc;

use blackjack_engine::{Action, BetLimits, Chips, Event, Rules, Unseen, View};

use super::lapses::Lapses;
use super::{Player, affordable};
use crate::{Indices, Method, Plays, RunningCount, Situation};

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

/// Bets, insures and departs from basic strategy by the count of the cards that it was shown.
#[derive(Clone, Debug)]
pub struct Counter {
    indices: Arc<Indices>,
    method: Arc<Method>,
    plays: Arc<Plays>,
    betting: Betting,
    /// The count at which it joins a shoe, if that is not the one below which it leaves.
    enter_at: Option<f64>,
    is_playing: bool,
    lapses: Option<Lapses>,
    count: RunningCount,
    decks: u8,
}

impl Counter {
    /// One who knows every index and counts without a fault.
    pub fn new(rules: &Rules, indices: Arc<Indices>, betting: Betting) -> Counter {
        let (method, plays) = (indices.method().clone(), indices.by_count().clone());
        let (count, decks) = (RunningCount::new(indices.system(), rules.decks()), rules.decks());
        Counter { indices, method, plays, betting, enter_at: None, is_playing: false, lapses: None, count, decks }
    }

    /// Starts a fresh count by this `method`, whose counts its betting and these `plays` then go by.
    /// Its indices serve only to size Kelly bets.
    pub fn counting(self, method: Arc<Method>, plays: Arc<Plays>) -> Counter {
        Counter { count: RunningCount::new(method.system(), self.decks), method, plays, ..self }
    }

    /// Back-counts: it watches each shoe until this count, and then plays until its betting sits out.
    pub fn entering_at(self, count: f64) -> Counter {
        Counter { enter_at: Some(count), ..self }
    }

    /// Makes a mistake in this `share` of rounds. Half put the running count out by one until the shuffle,
    /// and half misplay the next hand that is not obvious.
    pub fn erring(self, share: f64, seed: u64) -> Counter {
        Counter { lapses: (share > 0.0).then(|| Lapses::new(share, seed)), ..self }
    }

    /// The count that a bet made now would go by.
    #[inline(always)]
    pub fn count(&self) -> f64 {
        self.method.for_bet(&self.count)
    }

    pub(super) fn knowing(self, unseen: &Unseen) -> Counter {
        Counter { count: RunningCount::caught_up(self.method.system(), unseen), ..self }
    }
}

impl Player for Counter {
    #[inline(always)]
    fn observe(&mut self, event: &Event) {
        self.count.observe(event);
        match (event, &mut self.lapses) {
            (Event::Shuffle { .. }, _) => self.is_playing = false,
            (Event::FaceDown { .. }, Some(lapses)) => lapses.maybe_make(&mut self.count),
            _ => {}
        }
    }

    #[inline(always)]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        let (count, lowest) = (self.count(), f64::from(limits.min()));
        let reached = |threshold: f64| count >= threshold;
        self.is_playing = self.enter_at.filter(|_| !self.is_playing).or(self.betting.sit_out_below).is_none_or(reached);
        if !self.is_playing {
            return None;
        }
        let wanted = match &self.betting.ramp {
            Ramp::Kelly(fraction) => {
                fraction * balance.to_f64() * self.indices.edge(self.method.true_count_at(count)) / VARIANCE
            }
            Ramp::Steps(steps) => {
                lowest * steps.iter().rfind(|(from, _)| reached(*from)).map_or(1.0, |(_, bets)| *bets)
            }
        };
        affordable(wanted.min(lowest * f64::from(self.betting.spread)) as u32, balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        let count = self.method.for_play(&self.count);
        let action = self.plays.action(view, count);
        match &mut self.lapses {
            Some(lapses) => lapses.instead_of(action, view, self.plays.chart(count)).unwrap_or(action),
            None => action,
        }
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

    /// The count that a bet made now would go by.
    pub fn count(&self) -> f64 {
        self.counter.count()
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
