//! The players who remember nothing, and always bet the minimum.

use std::sync::Arc;

use blackjack_engine::{Action, BetLimits, Chips, Event, View};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;

use super::{Player, affordable};
use crate::Chart;

/// A player who needs nothing but the turn.
trait Memoryless: Send {
    fn choose(&mut self, view: &View) -> Action;
}

impl<P: Memoryless> Player for P {
    #[inline]
    fn observe(&mut self, _: &Event) {}

    #[inline]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        affordable(limits.min(), balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        self.choose(view)
    }
}

/// Takes any legal action, each as often as the others.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}

impl Memoryless for Random {
    fn choose(&mut self, view: &View) -> Action {
        view.actions.iter().choose(&mut self.0).unwrap_or(Action::Stand)
    }
}

/// Hits when the dealer would.
#[derive(Clone, Copy, Debug)]
pub struct Dealer;

impl Memoryless for Dealer {
    #[inline]
    fn choose(&mut self, view: &View) -> Action {
        hit_if(view.rules.dealer_hits(view.hand.total(), view.hand.is_soft()), view)
    }
}

/// Hits only when no card can bust the hand, and stops at a soft 18.
#[derive(Clone, Copy, Debug)]
pub struct Cautious;

impl Memoryless for Cautious {
    #[inline]
    fn choose(&mut self, view: &View) -> Action {
        hit_if(view.hand.total() <= if view.hand.is_soft() { 17 } else { 11 }, view)
    }
}

#[inline]
fn hit_if(wanted: bool, view: &View) -> Action {
    if view.actions.contains(Action::Decline) {
        Action::Decline
    } else if wanted && view.actions.contains(Action::Hit) {
        Action::Hit
    } else {
        Action::Stand
    }
}

/// Plays a chart.
#[derive(Clone, Debug)]
pub struct Basic(Arc<Chart>);

impl Basic {
    pub fn new(chart: Arc<Chart>) -> Basic {
        Basic(chart)
    }
}

impl Memoryless for Basic {
    #[inline(always)]
    fn choose(&mut self, view: &View) -> Action {
        self.0.action(view)
    }
}
