//! The players who watch the cards.

use std::sync::Arc;

use blackjack_engine::{Action, BetLimits, Chips, Event, Rules, Unseen, View};

use super::lapses::Lapses;
use super::{Player, affordable};
use crate::{Indices, RunningCount, Situation, Strategy};

/// The variance of a round in squared opening bets, near enough for any rules with doubles and splits.
pub(crate) const VARIANCE: f64 = 1.3;

/// Plays a plan, by the count of the cards that it was shown. Its unit is the table's minimum.
#[derive(Clone, Debug)]
pub struct Counter {
    strategy: Strategy,
    /// The fraction of the Kelly bet that it stakes in place of its ramp, and where it finds its edge.
    kelly: Option<(f64, Arc<Indices>)>,
    is_playing: bool,
    lapses: Option<Lapses>,
    count: RunningCount,
}

impl Counter {
    pub fn new(strategy: Strategy) -> Counter {
        let count = RunningCount::new(strategy.method().system(), strategy.method().rules().decks());
        Counter { strategy, kelly: None, is_playing: false, lapses: None, count }
    }

    /// Stakes this fraction of the bet that would make its bankroll grow fastest.
    pub fn with_kelly(self, fraction: f64, edges: Arc<Indices>) -> Counter {
        Counter { kelly: Some((fraction, edges)), ..self }
    }

    /// Makes a mistake in this `share` of rounds. Half put the running count out by one until the shuffle,
    /// and half misplay the next hand that is not obvious.
    pub fn erring(self, share: f64, seed: u64) -> Counter {
        Counter { lapses: (share > 0.0).then(|| Lapses::new(share, seed)), ..self }
    }

    /// The count that a bet made now would go by.
    #[inline(always)]
    pub fn count(&self) -> f64 {
        self.strategy.method().for_bet(&self.count)
    }

    pub(super) fn knowing(self, unseen: &Unseen) -> Counter {
        Counter { count: RunningCount::caught_up(self.strategy.method().system(), unseen), ..self }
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
        let (count, plan) = (self.count(), self.strategy.plan());
        self.is_playing = plan.entry.is_none_or(|entry| entry.plays(count, self.is_playing));
        if !self.is_playing {
            return None;
        }
        let wanted = match &self.kelly {
            Some((fraction, edges)) => {
                fraction * balance.to_f64() * edges.edge(self.strategy.method().true_count_at(count)) / VARIANCE
            }
            None => f64::from(limits.min()) * plan.ramp.at(count).units + 0.5,
        };
        affordable(wanted as u32, balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        let (count, plays) = (self.strategy.method().for_play(&self.count), self.strategy.plays());
        let action = plays.action(view, count);
        match &mut self.lapses {
            Some(lapses) => lapses.instead_of(action, view, plays.chart(count)).unwrap_or(action),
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
        Perfect { counter, unseen: Unseen::of(rules), gain: 0.0 }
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
