//! A counter's bets: what the count calls for, and what another bet costs.

use blackjack_engine::{BetLimits, Chips, Unseen};
use serde::{Deserialize, Serialize};

use super::counting::Counting;
use crate::players::affordable;
use crate::{Count, RunningCount};

/// A bet, with all that it takes to judge it later. What one release serialises, every later one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wager {
    bet: u32,
    chips: Chips,
    limits: (u32, u32),
    /// The Hi-Lo count, and the cards unseen. They serve where there is no `shoe`.
    running: i32,
    unseen: u16,
    #[serde(default)]
    shoe: Option<Unseen>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BetVerdict {
    pub best: u32,
    pub correct: bool,
    /// In chips; 0 if the bet was correct.
    pub cost: f64,
    /// The correction; empty if the bet was correct.
    pub text: String,
}

impl Wager {
    /// A `bet` by someone who had these `chips` before it.
    pub fn new(bet: u32, chips: Chips, limits: BetLimits, unseen: &Unseen) -> Wager {
        let shoe = Some(*unseen);
        let (running, unseen) = (Count::hi_lo(unseen).running(), unseen.counts().iter().sum());
        Wager { bet, chips, limits: (limits.min(), limits.max()), running, unseen, shoe }
    }

    pub fn bet(&self) -> u32 {
        self.bet
    }

    /// A bet is a mistake if it is off the ramp and is expected to do worse for that.
    pub(super) fn judge(&self, counting: Counting) -> BetVerdict {
        let limits = BetLimits::new(self.limits.0, self.limits.1).unwrap_or_default();
        let (method, slack) = (counting.method(), counting.slack());
        let count = match &self.shoe {
            Some(shoe) => method.for_bet(&RunningCount::caught_up(method.system(), shoe)),
            None => counting.like_hi_lo(f64::from(self.running) * 52.0 / f64::from(self.unseen.max(1))),
        };
        let by_ramp =
            |count| affordable(limits.min() * counting.units(count), self.chips, limits).unwrap_or(limits.min());
        let edge = counting.edge(count);
        let best = if edge > 0.0 { by_ramp(count) } else { limits.min() };
        let cost = edge * (f64::from(best) - f64::from(self.bet));
        if cost <= 0.0 || (by_ramp(count - slack)..=by_ramp(count + slack)).contains(&self.bet) {
            return BetVerdict { best, correct: true, cost: 0.0, text: String::new() };
        }
        let (count, who) = (counting.phrase(count), if edge > 0.0 { "you have" } else { "the house has" });
        let aces = if method.system().has_ace_side_count() { " with the aces" } else { "" };
        let (edge, bet) = (100.0 * edge.abs(), self.bet);
        let text = format!(
            "At {count}{aces} {who} an edge of {edge:.1}%, so bet {best}. \
             Betting {bet} costs {cost:.2} chips on average."
        );
        BetVerdict { best, correct: false, cost, text }
    }
}
