//! A counter's bets: what the count calls for, and what another bet costs.

use blackjack_engine::{BetLimits, Chips, Unseen};
use serde::{Deserialize, Serialize};

use super::coach::SLACK;
use super::words::{self, signed};
use crate::players::{STEPS, affordable};
use crate::{Count, Indices};

/// A bet, with all that it takes to judge it later. What one release serialises, every later one reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wager {
    bet: u32,
    chips: Chips,
    limits: (u32, u32),
    running: i32,
    unseen: u16,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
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
        let (running, unseen) = (Count::hi_lo(unseen).running(), unseen.counts().iter().sum());
        Wager { bet, chips, limits: (limits.min(), limits.max()), running, unseen }
    }

    pub fn bet(&self) -> u32 {
        self.bet
    }

    /// A bet is a mistake if it is off the ramp and is expected to do worse for that.
    pub(super) fn judge(&self, indices: &Indices) -> BetVerdict {
        let limits = BetLimits::new(self.limits.0, self.limits.1).unwrap_or_default();
        let true_count = f64::from(self.running) * 52.0 / f64::from(self.unseen.max(1));
        let by_ramp = |count| affordable(limits.min() * units(count), self.chips, limits).unwrap_or(limits.min());
        let edge = indices.edge(true_count);
        let best = if edge > 0.0 { by_ramp(true_count) } else { limits.min() };
        let cost = edge * (f64::from(best) - f64::from(self.bet));
        if cost <= 0.0 || (by_ramp(true_count - SLACK)..=by_ramp(true_count + SLACK)).contains(&self.bet) {
            return BetVerdict { best, correct: true, cost: 0.0, text: String::new() };
        }
        let (count, who) = (signed(true_count), if edge > 0.0 { "you have" } else { "the house has" });
        let (edge, bet) = (100.0 * edge.abs(), self.bet);
        let text = format!(
            "At a true count of {count} {who} an edge of {edge:.1}%, so bet {best}. \
             Betting {bet} costs {cost:.2} chips on average."
        );
        BetVerdict { best, correct: false, cost, text }
    }
}

/// How many lowest bets a true count calls for.
pub(super) fn units(true_count: f64) -> u32 {
    STEPS.iter().rfind(|(from, _)| true_count >= *from).map_or(1, |&(_, units)| units as u32)
}

pub(super) fn ramp_in_words() -> String {
    let steps = STEPS.map(|(from, units)| format!("{units} from {}", signed(from)));
    format!("The ramp bets 1 unit at a low count, then {}.", words::list(&steps, "and"))
}
