//! A counter's bets: what the plan calls for, and what another bet costs.

use blackjack_engine::{BetLimits, Chips, Unseen};
use serde::{Deserialize, Serialize};

use super::counting::Counting;
use crate::RunningCount;
use crate::players::affordable;

/// A bet, with all that it takes to judge it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wager {
    bet: u32,
    chips: Chips,
    limits: (u32, u32),
    shoe: Unseen,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BetVerdict {
    /// 0 where the plan sits out.
    pub best: u32,
    pub correct: bool,
    /// In chips; 0 if the bet was correct, or only too risky.
    pub cost: f64,
    /// The correction; empty if the bet was correct.
    pub text: String,
}

impl Wager {
    /// A `bet` by someone who had these `chips` before it.
    pub fn new(bet: u32, chips: Chips, limits: BetLimits, unseen: &Unseen) -> Wager {
        Wager { bet, chips, limits: (limits.min(), limits.max()), shoe: *unseen }
    }

    pub fn bet(&self) -> u32 {
        self.bet
    }

    /// A bet is a mistake if the plan makes it at no count that a counter might have.
    pub(super) fn judge(&self, counting: Counting) -> BetVerdict {
        let (limits, bet) = (BetLimits::new(self.limits.0, self.limits.1).unwrap_or_default(), self.bet);
        let (plan, method) = (counting.plan(), counting.method());
        let running = RunningCount::caught_up(method.system(), &self.shoe);
        let unit = plan.ramp.unit().unwrap_or(limits.min().into());
        let by_plan = |count: f64| match plan.entry {
            Some(entry) if !entry.plays(count, true) => 0,
            _ => affordable((unit * plan.ramp.at(count).units).round() as u32, self.chips, limits)
                .unwrap_or(limits.min()),
        };
        let (count, exact) = (method.for_bet(&running), counting.exact(&running, true));
        let best = by_plan(count);
        if counting.within_slack(count, exact).any(|count| by_plan(count) == bet) {
            return BetVerdict { best, correct: true, cost: 0.0, text: String::new() };
        }
        let edge = counting.edge_at(RunningCount::caught_up(&method.system().for_betting(), &self.shoe).true_count());
        let cost = (edge * (f64::from(best) - f64::from(bet))).max(0.0);
        let (count, who) = (counting.phrase(count), if edge > 0.0 { "you have" } else { "the house has" });
        let aces = if method.system().has_ace_side_count() { " with the aces" } else { "" };
        let advice = if best == 0 { "sits out".into() } else { format!("bets {best}") };
        let harm = match cost {
            0.0 if bet > best => format!(" Betting {bet} risks more than the plan allows for."),
            0.0 => String::new(),
            _ => format!(" Betting {bet} costs {cost:.2} chips on average."),
        };
        let text =
            format!("At {count}{aces} {who} an edge of {:.1}%, and your plan {advice}.{harm}", 100.0 * edge.abs());
        BetVerdict { best, correct: false, cost: cost + 0.0, text }
    }
}
