//! What one way of playing came to.

use std::ops::RangeInclusive;

use blackjack_strategy::{Ramp, Stake};
use serde_json::{Value, json};

use super::figures::{ByCount, Moments, jackknife};
use super::{Estimate, Measured, Stakes};
use crate::output;
use crate::sim::Sums;

pub(crate) struct Outcome {
    /// At one unit on each hand.
    by_count: ByCount,
    batches: Vec<ByCount>,
    /// In money.
    pub(crate) ramp: Ramp,
    pub(crate) measured: Measured,
    pub(crate) stakes: Stakes,
}

impl Outcome {
    pub(super) fn new(by_count: ByCount, batches: Vec<ByCount>, ramp: Ramp, stakes: Stakes) -> Outcome {
        let measured = Measured::new(batches.iter().map(|batch| Moments::of(batch, &ramp)).collect());
        Outcome { by_count, batches, ramp, measured, stakes }
    }

    pub(crate) fn rounds(&self) -> u64 {
        self.by_count.values().map(|sums| sums.rounds).sum()
    }

    pub(crate) fn rounds_played(&self) -> u64 {
        self.by_count.values().map(Sums::played).sum()
    }

    /// The counts at which some round was played, each with its sums and its bet.
    pub(crate) fn played(&self) -> impl DoubleEndedIterator<Item = (i32, &Sums, Stake)> {
        let played = self.by_count.iter().filter(|(_, sums)| sums.played() > 0);
        played.map(|(&count, sums)| (count, sums, self.ramp.at(count.into())))
    }

    /// The return at these counts, in percent.
    pub(crate) fn edge(&self, counts: RangeInclusive<i32>) -> Estimate {
        let within = |by_count: &ByCount| by_count.range(counts.clone()).map(|(_, &sums)| sums).sum::<Sums>();
        let all = within(&self.by_count);
        let without_each = self.batches.iter().map(|batch| all.return_percent_without(&within(batch)));
        Estimate { value: all.return_percent(), error: jackknife(without_each.collect()) }
    }

    /// Of a round played, over all its hands, in units.
    pub(crate) fn mean_bet(&self) -> f64 {
        let staked = self.played().map(|(_, sums, stake)| sums.mean_bet() * sums.played() as f64 * stake.units);
        staked.sum::<f64>() / self.rounds_played() as f64
    }

    pub(crate) fn as_json(&self) -> Value {
        let ramp = self.played().map(|(count, sums, stake)| {
            let edge = self.edge(count..=count);
            json!({
                "count": count,
                "units": output::number(stake.units),
                "bet": output::number(self.ramp.amount(stake)),
                "hands": sums.mean_bet(),
                "frequency_percent": 100.0 * sums.played() as f64 / self.rounds() as f64,
                "edge_percent": edge.value,
                "edge_error_percent": edge.error,
                "variance": sums.standard_deviation().powi(2),
            })
        });
        let mut object = self.measured.as_json();
        object["ramp"] = ramp.collect();
        object["rounds"] = self.rounds().into();
        object["rounds_played"] = self.rounds_played().into();
        object["mean_bet"] = self.mean_bet().into();
        self.stakes.add_to(&mut object, &self.measured);
        object
    }
}
