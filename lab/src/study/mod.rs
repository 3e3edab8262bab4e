//! What `report` and `compare` share: one run at flat bets, from which any ramp can be priced.
//!
//! A round's result is in proportion to its bet, and the bet changes no card. So the sums at each count are enough
//! to find the best ramp afterwards. The luck of the cards is taken out of every mean, and left in every variance.

mod candidate;
mod figures;
mod money;
mod outcome;
mod ramp;
pub(crate) mod risk;

use std::ops::RangeInclusive;

use blackjack_strategy::{Bot, Ramp};

pub(crate) use candidate::Candidate;
pub(crate) use figures::{Estimate, Figures, Measured};
pub(crate) use money::{MoneyFlags, Stakes};
pub(crate) use outcome::Outcome;

use self::candidate::Bets;
use crate::counting::{Books, Choices, CounterFlags, Precision, Style};
use crate::options::count;
use crate::sim::{MOST_ROUNDS, PlayerKind, Progress, RunFlags, Setup, Tally, parallel};

pub(crate) const USUAL_SPREAD: u32 = 12;
/// Standard errors come from this many independent parts of a run.
const BATCHES: u64 = 200;
/// The rounds at one table. Each ends in mid-shoe, which favours the top of the shoe unless tables are long.
const TABLE_ROUNDS: RangeInclusive<u64> = 250..=1 << 17;
/// A run of no set length goes on, this many rounds at a time, until SCORE has this standard error.
const STRIDE: u64 = BATCHES * 10_000;
const GOOD_ENOUGH: f64 = 0.5;
/// A ramp that is fitted to fewer rounds than this flatters them, so a shorter run takes its ramp from other tables.
const ENOUGH_TO_FIT: u64 = 200_000;
const OTHER_TABLES: u64 = 1 << 40;

#[derive(clap::Args)]
pub(crate) struct Flags {
    /// How many rounds to watch, with those sat out: 2e7, or 20_000_000 [default: until SCORE is good to ±0.5]
    #[arg(long, value_name = "N", value_parser = count(1000..=MOST_ROUNDS))]
    rounds: Option<u64>,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    counter_flags: CounterFlags,
}

impl Flags {
    pub(crate) fn run_flags(&self) -> &RunFlags {
        &self.run_flags
    }

    pub(crate) fn rounds(&self) -> Option<u64> {
        self.rounds
    }

    pub(crate) fn candidate(
        &self,
        books: &mut Books,
        choices: &Choices,
        spread: Option<u64>,
        money: MoneyFlags,
    ) -> anyhow::Result<Candidate> {
        let bets = Bets::new(spread, choices);
        let (ramp, spread) = match &bets {
            Bets::Best { spread } => (choices.plan.as_ref().map_or(Ramp::default(), |plan| plan.ramp.flat()), *spread),
            Bets::Own(ramp) => (ramp.clone(), ramp.highest().round() as u32),
        };
        let (book, precision) = (books.of(choices.rules())?, Precision::AsPeopleDo);
        let style = Style::new(book, choices, (&ramp, Some(spread)), &self.counter_flags, precision)?;
        Candidate::new(self.run_flags.set_up(style)?, bets, money)
    }
}

/// Plays this many rounds, or enough. Every candidate plays at every table, so that they have the same shoes even if
/// the run is cut short.
pub(crate) fn play(candidates: &[Candidate], rounds: Option<u64>, progress: &Progress) -> anyhow::Result<Vec<Outcome>> {
    let (mut batches, mut apart) = (Batches::new(candidates, 0), Batches::new(candidates, OTHER_TABLES));
    if rounds.is_some_and(|rounds| rounds < ENOUGH_TO_FIT) && candidates.iter().any(Candidate::finds_ramp) {
        apart.play(ENOUGH_TO_FIT, progress)?;
    }
    let mut more = rounds.unwrap_or(STRIDE);
    loop {
        batches.play(more, progress)?;
        let outcome = |it: &Candidate| it.outcome(&batches.of(it), &apart.of(it));
        let outcomes = candidates.iter().map(outcome).collect::<anyhow::Result<Vec<_>>>()?;
        let error = outcomes.iter().map(|outcome| outcome.measured.estimate(Figures::score).error).fold(0.0, f64::max);
        if rounds.is_some() || error <= GOOD_ENOUGH || progress.is_interrupted() {
            return Ok(outcomes);
        }
        let needed = outcomes[0].rounds() as f64 * ((error / GOOD_ENOUGH).powi(2) - 1.0);
        more = (needed as u64).clamp(1, MOST_ROUNDS).next_multiple_of(STRIDE / 2);
    }
}

/// For each batch of tables, a tally for each setup.
struct Batches<'a> {
    /// Candidates that differ only in their bets share one.
    setups: Vec<&'a Setup>,
    tallies: Vec<Vec<Tally>>,
    next_table: u64,
}

impl Batches<'_> {
    fn new(candidates: &[Candidate], first_table: u64) -> Batches<'_> {
        let mut setups = Vec::<&Setup>::new();
        for setup in candidates.iter().map(Candidate::setup) {
            if !setups.iter().any(|known| known.plays_like(setup)) {
                setups.push(setup);
            }
        }
        Batches { setups, tallies: Vec::new(), next_table: first_table }
    }

    fn play(&mut self, rounds: u64, progress: &Progress) -> anyhow::Result<()> {
        let each_batch = rounds.div_ceil(BATCHES);
        let table_rounds = each_batch.div_ceil(each_batch.div_ceil(*TABLE_ROUNDS.end())).max(*TABLE_ROUNDS.start());
        let (tables, setups) = (rounds.div_ceil(table_rounds), || self.setups.iter().copied());
        progress.extend(rounds * self.setups.len() as u64);
        let batch = |first: u64| {
            let mut tallies: Vec<_> = setups().map(Setup::tally).collect();
            for table in (first..tables).step_by(BATCHES as usize).take_while(|_| !progress.is_interrupted()) {
                let rounds = table_rounds.min(rounds - table * table_rounds);
                for (setup, tally) in setups().zip(&mut tallies) {
                    let mut seated =
                        setup.seat(PlayerKind::Bot(Bot::Counter), self.next_table + table, Setup::UNLIMITED)?;
                    seated.tally(rounds, Setup::UNLIMITED, tally)?;
                    progress.add(rounds);
                }
            }
            anyhow::Ok(tallies)
        };
        for (place, more) in parallel::map(BATCHES.min(tables), progress, batch)?.into_iter().enumerate() {
            match self.tallies.get_mut(place) {
                Some(tallies) => tallies.iter_mut().zip(&more).for_each(|(tally, more)| tally.merge(more)),
                None => self.tallies.push(more),
            }
        }
        self.next_table += tables;
        Ok(())
    }

    fn of(&self, candidate: &Candidate) -> Vec<&Tally> {
        let place = self.setups.iter().position(|setup| setup.plays_like(candidate.setup()));
        let tallies = self.tallies.iter().filter_map(|tallies| tallies.get(place?));
        tallies.filter(|tally| tally.total().rounds > 0).collect()
    }
}
