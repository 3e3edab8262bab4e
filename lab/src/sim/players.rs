//! The players as a session needs them: each with a count.

use std::sync::Arc;

use blackjack_engine::{Action, BetLimits, Chips, Event, View};
use blackjack_strategy::players::{Cautious, Counter, Dealer, Perfect, Random};
use blackjack_strategy::{Luck, Method, Player, RunningCount};

use crate::counting::Style;

/// A player with a count that results can be filed under.
pub(super) trait Counted: Player {
    fn count(&self) -> f64;

    fn gain_over_counter(&self) -> f64 {
        0.0
    }

    /// Since this was last asked, in tenths of a chip; 0 where it is not measured.
    #[inline(always)]
    fn luck(&mut self) -> f32 {
        0.0
    }
}

/// A counter whose luck is measured.
pub(super) struct WithLuck {
    counter: Counter,
    luck: Luck,
}

impl WithLuck {
    pub(super) fn new(counter: Counter, luck: Luck) -> WithLuck {
        WithLuck { counter, luck }
    }
}

impl Player for WithLuck {
    #[inline(always)]
    fn observe(&mut self, event: &Event) {
        self.counter.observe(event);
        self.luck.observe(event);
    }

    #[inline(always)]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        self.counter.bet(balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        self.counter.act(view)
    }
}

impl Counted for WithLuck {
    #[inline(always)]
    fn count(&self) -> f64 {
        self.counter.count()
    }

    #[inline(always)]
    fn luck(&mut self) -> f32 {
        self.luck.take()
    }
}

impl Counted for Counter {
    #[inline(always)]
    fn count(&self) -> f64 {
        self.count()
    }
}

impl Counted for Perfect {
    fn count(&self) -> f64 {
        self.count()
    }

    fn gain_over_counter(&self) -> f64 {
        self.gain_over_counter()
    }
}

/// A player for whom an onlooker keeps the count.
pub(super) struct Watched<P> {
    player: P,
    count: RunningCount,
    method: Arc<Method>,
}

impl<P> Watched<P> {
    pub(super) fn new(player: P, style: &Style) -> Watched<P> {
        let method = style.method().clone();
        Watched { player, count: RunningCount::new(method.system(), style.rules().decks()), method }
    }
}

impl<P: Player> Player for Watched<P> {
    #[inline(always)]
    fn observe(&mut self, event: &Event) {
        self.player.observe(event);
        self.count.observe(event);
    }

    #[inline(always)]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        self.player.bet(balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        self.player.act(view)
    }
}

impl<P: Player> Counted for Watched<P> {
    #[inline(always)]
    fn count(&self) -> f64 {
        self.method.for_bet(&self.count)
    }
}

/// The players who know no strategy. They are one type, since the whole engine is compiled again for each.
pub(super) enum Naive {
    Random(Random),
    Dealer,
    Cautious,
}

impl Player for Naive {
    #[inline(always)]
    fn observe(&mut self, _: &Event) {}

    /// All three bet the minimum.
    #[inline(always)]
    fn bet(&mut self, balance: Chips, limits: BetLimits) -> Option<u32> {
        Dealer.bet(balance, limits)
    }

    #[inline(always)]
    fn act(&mut self, view: &View) -> Action {
        match self {
            Naive::Random(random) => random.act(view),
            Naive::Dealer => Dealer.act(view),
            Naive::Cautious => Cautious.act(view),
        }
    }
}
