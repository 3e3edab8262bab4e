//! From flags to a [`Setup`].

use std::path::PathBuf;

use anyhow::ensure;
use blackjack_engine::{Chips, MAX_SEATS, Rules, SystemName};
use blackjack_strategy::Bot;
use blackjack_strategy::players::Ramp;

use super::{PlayerKind, Setup};
use crate::counting::{ChosenSystem, CounterFlags, HIGHEST_BET, KnownIndices, Precision, Steps, Style};
use crate::options::{Threads, count, number, spread};
use crate::output;

const KELLY: f64 = 0.33;

/// The flags of every run.
#[derive(clap::Args)]
pub(crate) struct RunFlags {
    /// How many other players sit at the table, playing basic strategy
    #[arg(long, value_name = "K", default_value = "0", value_parser = count(0..=u64::from(MAX_SEATS) - 1))]
    others: u64,
    /// Fixes the cards, whatever the number of threads [default: at random]
    #[arg(long, default_value_t = rand::random::<u32>().into(), hide_default_value = true)]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl RunFlags {
    pub(crate) fn start_threads(&self) -> anyhow::Result<()> {
        self.threads.start()
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn set_up(&self, style: Style, ramp: Ramp, spread: u32) -> anyhow::Result<Setup> {
        let (others, (hands, _)) = (self.others as u8, style.hands());
        ensure!(others + hands <= MAX_SEATS, "{hands} hands and {others} others need more than {MAX_SEATS} seats.");
        Ok(Setup::new(style, others, self.seed).betting(ramp, spread))
    }
}

/// The flags that `simulate` and `careers` share.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// In units: what a career starts with, and what `simulate` sizes every Kelly bet by
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count(1..=1_000_000_000))]
    bankroll: u64,
    #[command(flatten)]
    run_flags: RunFlags,
    /// A name that `systems` lists, or a TOML file with your own tags and ramp [default: hi-lo]
    #[arg(long, value_name = "NAME", help_heading = "Counting")]
    system: Option<PathBuf>,
    /// The units to bet from each count up, in place of Kelly bets: 1:2,2:4,3:8
    #[arg(long, value_name = "STEPS", help_heading = "Counting", allow_hyphen_values = true, conflicts_with = "kelly")]
    ramp: Option<Steps>,
    #[arg(long, value_name = "FRACTION", help_heading = "Counting", value_parser = number(0.0..=10.0))]
    #[arg(help = format!("The fraction of the Kelly bet to stake [default: {KELLY}]"))]
    kelly: Option<f64>,
    /// A cap on bets, in units, which they need not reach. For a true spread, use --ramp or `report`
    #[arg(long, value_name = "N", help_heading = "Counting", default_value_t = HIGHEST_BET.into())]
    #[arg(value_parser = spread)]
    spread: u64,
    /// all, none, how many of the most valuable, or a CSV file of your own [default: all; with --strategy, none]
    #[arg(long, value_name = "WHICH", help_heading = "Counting")]
    indices: Option<KnownIndices>,
    #[command(flatten)]
    counter_flags: CounterFlags,
}

impl Options {
    pub(crate) fn bankroll(&self) -> Chips {
        Chips::whole(self.bankroll as u32)
    }

    /// The player that the flags imply.
    pub(crate) fn usual_player(&self) -> PlayerKind {
        PlayerKind::Bot(if self.need_a_counter() { Bot::Counter } else { Bot::Basic })
    }

    fn need_a_counter(&self) -> bool {
        self.system.is_some() || self.ramp.is_some() || self.indices.is_some() || self.counter_flags.need_a_counter()
    }

    /// Starts the threads and does the work. The words say how any counter among the players bets.
    pub(crate) fn set_up(&self, rules: Rules, players: &[PlayerKind]) -> anyhow::Result<(Setup, Option<String>)> {
        self.run_flags.start_threads()?;
        let counts = players.iter().any(|kind| kind.counts());
        ensure!(
            counts || !self.need_a_counter(),
            "--system, --ramp, --indices, --enter, --leave or --mistakes needs --player counter or --player perfect."
        );
        let reads_chart = |kind: &PlayerKind| matches!(kind, PlayerKind::Bot(Bot::Basic | Bot::Counter));
        ensure!(
            !self.counter_flags.has_own_chart() || players.iter().any(reads_chart),
            "--strategy needs --player basic or --player counter."
        );
        let system = self.system.as_deref().map_or(Ok(SystemName::HiLo.into()), ChosenSystem::find)?;
        let (steps, cap) = (self.ramp.as_ref().or(system.ramp()), self.spread as u32);
        ensure!(steps.is_none() || self.kelly.is_none(), "--kelly and the file's [ramp] both size bets. Drop one.");
        if let Some(highest) = steps.map(Steps::highest).filter(|&highest| highest > cap) {
            output::warn(&format!("The ramp goes up to {highest} units, but --spread {cap} caps every bet at {cap}."));
        }

        let style = Style::new(rules, &system, &self.counter_flags, Precision::Exact)?;
        let spread = steps.map_or(cap, Steps::highest).min(cap);
        let style = if counts { style.with_indices(self.indices.as_ref(), spread)? } else { style };
        let (kelly, bankroll) = (self.kelly.unwrap_or(KELLY), output::grouped(self.bankroll));
        let bets = match steps {
            Some(steps) => format!("Bets by the ramp {steps}"),
            None => format!("Bets {kelly} of the Kelly bet, on a bankroll of {bankroll} units"),
        };
        let capped = if cap < HIGHEST_BET { format!(", but at most {cap}") } else { String::new() };
        let words = counts.then(|| format!("The counter uses {}\n{bets}{capped}.", style.in_words()));
        Ok((self.run_flags.set_up(style, steps.map_or(Ramp::Kelly(kelly), Ramp::from), cap)?, words))
    }
}
