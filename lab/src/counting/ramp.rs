//! A bet ramp in whole units.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, anyhow, ensure};
use blackjack_engine::wording::excerpt;
use blackjack_strategy::players::Ramp;

use crate::options::{COUNTS, number};

/// In units.
pub(crate) const HIGHEST_BET: u32 = 100;

/// Counts in rising order, each with the units to bet from there up. Below the first, the bet is one unit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Steps(Vec<(f64, u32)>);

impl Steps {
    pub(super) fn new<'a>(written: impl Iterator<Item = (&'a str, u32)>) -> anyhow::Result<Steps> {
        let mut steps = Vec::new();
        for (count, units) in written {
            let from =
                number(COUNTS)(count).map_err(|reason| anyhow!("'{}' is not a count: {reason}.", excerpt(count)))?;
            ensure!((1..=HIGHEST_BET).contains(&units), "The bet at {from} must be 1 to {HIGHEST_BET} units.");
            ensure!(steps.iter().all(|&(other, _)| other != from), "The ramp gives the count {from} twice.");
            steps.push((from, units));
        }
        steps.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Steps(steps))
    }

    /// From the bet at each count, in rising order.
    pub(crate) fn through(bets: impl Iterator<Item = (i32, u32)>) -> Steps {
        let mut before = 1;
        let changes = bets.filter(|&(_, units)| std::mem::replace(&mut before, units) != units);
        Steps(changes.map(|(count, units)| (count.into(), units)).collect())
    }

    pub(crate) fn units_at(&self, count: i32) -> u32 {
        self.0.iter().rfind(|step| f64::from(count) >= step.0).map_or(1, |step| step.1)
    }

    pub(crate) fn highest(&self) -> u32 {
        self.0.iter().map(|step| step.1).max().unwrap_or(1)
    }

    /// The whole counts at which the bet changes.
    pub(crate) fn changes(&self) -> impl Iterator<Item = i32> {
        self.0.iter().map(|step| step.0.ceil() as i32)
    }
}

impl From<&Steps> for Ramp {
    fn from(steps: &Steps) -> Ramp {
        Ramp::Steps(steps.0.iter().map(|&(count, units)| (count, units.into())).collect())
    }
}

/// `1:2,2:4,3:8`.
impl FromStr for Steps {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Steps> {
        let steps = text.split(',').map(|step| {
            let parts = step.split_once(':').and_then(|(count, units)| Some((count, units.trim().parse().ok()?)));
            parts.with_context(|| format!("'{}' is not a count and its whole units, as in 1:2,2:4,3:8.", excerpt(step)))
        });
        Steps::new(steps.collect::<anyhow::Result<Vec<_>>>()?.into_iter())
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let steps: Vec<_> = self.0.iter().map(|(count, units)| format!("{count}:{units}")).collect();
        f.pad(&if steps.is_empty() { "0:1".into() } else { steps.join(",") })
    }
}
