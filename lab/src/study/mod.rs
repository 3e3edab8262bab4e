//! What `report` and `compare` share: one run at flat bets, from which any ramp can be priced.
//!
//! A round's result is in proportion to its bet, and the bet changes no card. So the sums at each count are enough
//! to find the best ramp afterwards.

mod figures;
mod money;
mod ramp;
pub(crate) mod risk;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use anyhow::ensure;
use blackjack_engine::Rules;
use blackjack_protocol::words::game_name;
use blackjack_strategy::Bot;
use blackjack_strategy::players::Ramp;

pub(crate) use figures::{Estimate, Figures, Measured};
pub(crate) use money::{MoneyFlags, Stakes};

use self::figures::Moments;
use crate::counting::{ChosenSystem, CounterFlags, HIGHEST_BET, KnownIndices, Precision, Steps, Style};
use crate::options::count;
use crate::output;
use crate::sim::{MOST_ROUNDS, PlayerKind, Progress, RunFlags, Setup, Sums, Tally, parallel};

pub(crate) const USUAL_SPREAD: u32 = 12;
/// Standard errors come from this many independent parts of a run.
const BATCHES: u64 = 200;
/// The rounds at one table. Each ends in mid-shoe, which favours the top of the shoe unless tables are long.
const TABLE_ROUNDS: RangeInclusive<u64> = 250..=1 << 17;
/// Counts rarer than this, at each end, share a row.
const RARE: f64 = 0.002;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// How many rounds to watch, with those sat out: 2e8, or 200_000_000
    #[arg(long, value_name = "N", default_value = "2e8", value_parser = count(1000..=MOST_ROUNDS))]
    rounds: u64,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    counter_flags: CounterFlags,
}

/// How the bets are chosen.
#[derive(Clone)]
pub(crate) enum Bets {
    Best { spread: u32 },
    Own(Steps),
}

impl Bets {
    /// A spread that is asked for comes before a file's ramp.
    pub(crate) fn new(spread: Option<u64>, system: &ChosenSystem) -> Bets {
        match (spread, system.ramp()) {
            (None, Some(steps)) => Bets::Own(steps.clone()),
            (None, None) => Bets::Best { spread: USUAL_SPREAD },
            (Some(spread), ramp) => {
                if ramp.is_some() {
                    output::warn(&format!("--spread finds a ramp, so the one in {} is not used.", system.name()));
                }
                Bets::Best { spread: spread as u32 }
            }
        }
    }
}

/// One way of playing one game.
pub(crate) struct Candidate {
    setup: Setup,
    bets: Bets,
}

/// What a candidate's rounds came to.
pub(crate) struct Outcome {
    /// At one unit on each hand.
    pub(crate) by_count: BTreeMap<i32, Sums>,
    pub(crate) ramp: Steps,
    pub(crate) measured: Measured,
}

impl Flags {
    pub(crate) fn run_flags(&self) -> &RunFlags {
        &self.run_flags
    }

    pub(crate) fn candidate(
        &self,
        rules: Rules,
        system: &ChosenSystem,
        indices: Option<&KnownIndices>,
        bets: Bets,
    ) -> anyhow::Result<Candidate> {
        let spread = match &bets {
            Bets::Best { spread } => *spread,
            Bets::Own(steps) => steps.highest(),
        };
        let style =
            Style::new(rules, system, &self.counter_flags, Precision::AsPeopleDo)?.with_indices(indices, spread)?;
        Ok(Candidate { setup: self.run_flags.set_up(style, Ramp::Steps(Vec::new()), 1)?.with_fixed_shoes(), bets })
    }

    pub(crate) fn start_progress(&self, candidates: usize) -> anyhow::Result<Progress> {
        Progress::start(self.rounds * candidates as u64)
    }

    /// Every candidate plays at every table, so that they have the same shoes even if the run is cut short.
    pub(crate) fn play(&self, candidates: &[Candidate], progress: &Progress) -> anyhow::Result<Vec<Outcome>> {
        let table_rounds = self.rounds.div_ceil(BATCHES).clamp(*TABLE_ROUNDS.start(), *TABLE_ROUNDS.end());
        let tables = self.rounds.div_ceil(table_rounds);
        let batch = |first: u64| {
            let mut tallies: Vec<_> = candidates.iter().map(|candidate| candidate.setup.tally()).collect();
            for table in (first..tables).step_by(BATCHES as usize).take_while(|_| !progress.is_interrupted()) {
                let rounds = table_rounds.min(self.rounds - table * table_rounds);
                for (Candidate { setup, .. }, tally) in candidates.iter().zip(&mut tallies) {
                    let mut seated = setup.seat(PlayerKind::Bot(Bot::Counter), table, Setup::UNLIMITED)?;
                    seated.tally(rounds, Setup::UNLIMITED, tally)?;
                    progress.add(rounds);
                }
            }
            anyhow::Ok(tallies)
        };
        let batches = parallel::map(BATCHES.min(tables), progress, batch)?;
        let outcome = |(place, candidate): (usize, &Candidate)| {
            let tallies = batches.iter().map(|tallies| &tallies[place]).filter(|tally| tally.total().rounds > 0);
            candidate.outcome(&tallies.collect::<Vec<_>>())
        };
        candidates.iter().enumerate().map(outcome).collect()
    }
}

impl Candidate {
    pub(crate) fn style(&self) -> &Style {
        self.setup.style()
    }

    /// The same player, betting by this ramp.
    pub(crate) fn betting(self, ramp: &Steps) -> Setup {
        self.setup.betting(ramp.into(), HIGHEST_BET)
    }

    /// The counts that have a row: the usual ones, and each at which something changes.
    fn counts(&self) -> RangeInclusive<i32> {
        let style = self.style();
        let (enter, leave) = style.limits().unzip();
        let mut changes: Vec<_> = [enter, leave, style.hands().1].iter().flatten().map(|it| it.ceil() as i32).collect();
        if let Bets::Own(steps) = &self.bets {
            changes.extend(steps.changes());
        }
        let usual = style.method().usual_counts(RARE);
        changes.into_iter().fold(usual, |counts, count| *counts.start().min(&(count - 1))..=*counts.end().max(&count))
    }

    fn outcome(&self, batches: &[&Tally]) -> anyhow::Result<Outcome> {
        ensure!(batches.len() > 1, "Stopped before there were enough rounds to say anything.");
        let counts = self.counts();
        let mut total = self.setup.tally();
        batches.iter().for_each(|batch| total.merge(batch));
        let by_count = total.floored(&counts);
        ensure!(
            by_count.values().any(|sums| sums.played() > 0),
            "At {}, the count never got high enough to play a round. Enter at a lower one, or use --play-all.",
            game_name(self.style().rules())
        );
        let ramp = match &self.bets {
            Bets::Best { spread } => ramp::best(&by_count, *spread),
            Bets::Own(steps) => steps.clone(),
        };
        let measured = Measured::new(batches.iter().map(|batch| Moments::of(&batch.floored(&counts), &ramp)).collect());
        Ok(Outcome { by_count, ramp, measured })
    }
}

impl Outcome {
    pub(crate) fn rounds(&self) -> u64 {
        self.by_count.values().map(|sums| sums.rounds).sum()
    }

    pub(crate) fn rounds_played(&self) -> u64 {
        self.by_count.values().map(Sums::played).sum()
    }

    /// The counts at which some round was played, each with its sums and its bet.
    pub(crate) fn played(&self) -> impl DoubleEndedIterator<Item = (i32, &Sums, u32)> {
        let played = self.by_count.iter().filter(|(_, sums)| sums.played() > 0);
        played.map(|(&count, sums)| (count, sums, self.ramp.units_at(count)))
    }

    /// Of a round played, over all its hands, in units.
    pub(crate) fn mean_bet(&self) -> f64 {
        let staked = self.played().map(|(_, sums, units)| sums.mean_bet() * sums.played() as f64 * f64::from(units));
        staked.sum::<f64>() / self.rounds_played() as f64
    }

    pub(crate) fn as_json(&self) -> serde_json::Value {
        let ramp = self.played().map(|(count, sums, units)| {
            serde_json::json!({
                "count": count,
                "units": units,
                "hands": sums.mean_bet(),
                "frequency_percent": 100.0 * sums.played() as f64 / self.rounds() as f64,
                "edge_percent": sums.return_percent(),
                "edge_error_percent": sums.standard_error_percent(),
                "variance": sums.standard_deviation().powi(2),
            })
        });
        let mut object = self.measured.as_json();
        object["ramp"] = ramp.collect();
        object["rounds"] = self.rounds().into();
        object["rounds_played"] = self.rounds_played().into();
        object["mean_bet"] = self.mean_bet().into();
        object
    }
}
