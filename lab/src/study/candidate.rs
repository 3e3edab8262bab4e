//! One way of playing one game, and how its bets are chosen.

use std::ops::RangeInclusive;

use anyhow::ensure;
use blackjack_protocol::words::game_name;
use blackjack_strategy::Ramp;

use super::figures::{ByCount, Moments};
use super::{MoneyFlags, Outcome, USUAL_SPREAD, ramp};
use crate::counting::{Choices, Style};
use crate::output;
use crate::sim::{Setup, Tally};

/// Counts rarer than this, at each end, share a row.
const RARE: f64 = 0.002;

#[derive(Clone)]
pub(super) enum Bets {
    Best { spread: u32 },
    Own(Ramp),
}

impl Bets {
    /// A spread that is asked for comes before the ramp of a file or a plan.
    pub(super) fn new(spread: Option<u64>, choices: &Choices) -> Bets {
        match (spread, choices.own_ramp()) {
            (None, Some(ramp)) => Bets::Own(ramp.clone()),
            (None, None) => Bets::Best { spread: USUAL_SPREAD },
            (Some(spread), _) => {
                if let Some(file) = choices.system.as_ref().filter(|system| system.ramp().is_some()) {
                    output::warn(&format!("--spread finds a ramp, so the one in {} is not used.", file.name()));
                }
                Bets::Best { spread: spread as u32 }
            }
        }
    }
}

pub(crate) struct Candidate {
    /// At one unit on each hand.
    setup: Setup,
    bets: Bets,
    money: MoneyFlags,
}

impl Candidate {
    pub(super) fn new(setup: Setup, bets: Bets, money: MoneyFlags) -> anyhow::Result<Candidate> {
        let (plan, unit) = (setup.style().plan(), money.unit());
        let ramp = plan.ramp.at_whole_counts();
        money.check(unit.or(ramp.unit()).map(|unit| ramp.clone().with_unit(unit)).as_ref())?;
        let setup = setup.betting(ramp.flat(), plan.entry).measuring();
        Ok(Candidate { setup, bets: if let Bets::Own(_) = bets { Bets::Own(ramp) } else { bets }, money })
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.setup
    }

    pub(crate) fn style(&self) -> &Style {
        self.setup.style()
    }

    pub(crate) fn finds_ramp(&self) -> bool {
        matches!(self.bets, Bets::Best { .. })
    }

    pub(crate) fn finds_unit(&self) -> bool {
        self.money.unit().is_none() && !matches!(&self.bets, Bets::Own(ramp) if ramp.unit().is_some())
    }

    /// The same player, betting as the `outcome` says.
    pub(crate) fn betting(&self, outcome: &Outcome) -> Setup {
        self.setup.betting(outcome.ramp.clone(), self.style().plan().entry)
    }

    /// The same player with the `outcome`'s unit, if they never sat out. `None` if they never do.
    pub(crate) fn playing_all(&self, outcome: &Outcome) -> Option<Candidate> {
        let money = self.money.with_unit(outcome.stakes.unit);
        self.style().plan().entry.map(|_| Candidate { setup: self.setup.playing_all(), bets: self.bets.clone(), money })
    }

    /// The counts that have a row: the usual ones, and each at which something changes.
    fn counts(&self) -> RangeInclusive<i32> {
        let plan = self.style().plan();
        let ramp = if let Bets::Own(ramp) = &self.bets { ramp } else { &plan.ramp };
        let entry = plan.entry.into_iter().flat_map(|entry| [entry.enter, entry.leave]);
        let changes = entry.chain(ramp.steps().iter().map(|step| step.0)).map(|count| count.ceil() as i32);
        let usual = self.style().method().usual_counts(RARE);
        changes.fold(usual, |counts, count| *counts.start().min(&(count - 1))..=*counts.end().max(&count))
    }

    fn total(&self, batches: &[&Tally]) -> ByCount {
        let mut total = self.setup.tally();
        batches.iter().for_each(|batch| total.merge(batch));
        total.floored(&self.counts())
    }

    /// Any best ramp is fitted to the rounds of `apart`, if there are some.
    pub(super) fn outcome(&self, batches: &[&Tally], apart: &[&Tally]) -> anyhow::Result<Outcome> {
        ensure!(batches.len() > 1, "Stopped before there were enough rounds to say anything.");
        let by_count = self.total(batches);
        ensure!(
            by_count.values().any(|sums| sums.played() > 0),
            "At {}, the count never got high enough to play a round. Enter at a lower one, or use --play-all.",
            game_name(self.style().rules())
        );
        let fitted = self.total(if apart.is_empty() { batches } else { apart });
        let unit_for = |ramp: &Ramp| self.money.unit_for(Moments::of(&by_count, ramp).figures(), ramp.highest());
        let ramp = match &self.bets {
            Bets::Own(ramp) => ramp.clone().with_unit(self.money.unit().or(ramp.unit()).unwrap_or(unit_for(ramp))),
            Bets::Best { spread } => {
                let best = |bets: &[f64]| ramp::best(&fitted, bets, &self.style().plan().ramp);
                let in_whole_units = || best(&(1..=*spread).map(f64::from).collect::<Vec<_>>());
                let mut unit = self.money.unit().unwrap_or_else(|| unit_for(&in_whole_units()));
                // The bets that the table takes depend on the unit, and the unit on the risk of those bets.
                loop {
                    let ramp = best(&self.money.table().bets(unit, f64::from(*spread)));
                    match self.money.unit().unwrap_or(unit_for(&ramp)) {
                        lower if lower < unit => unit = lower,
                        _ => break ramp.with_unit(unit),
                    }
                }
            }
        };
        self.money.check(Some(&ramp))?;
        let (stakes, counts) = (self.money.stakes(&ramp), self.counts());
        Ok(Outcome::new(by_count, batches.iter().map(|batch| batch.floored(&counts)).collect(), ramp, stakes))
    }
}
