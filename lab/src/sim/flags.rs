//! From flags to a [`Setup`].

use anyhow::ensure;
use blackjack_engine::{MAX_SEATS, Rules};
use blackjack_strategy::{Bot, Ramp};

use super::{PlayerKind, Setup};
use crate::counting::{Books, CounterFlags, HIGHEST_BET, PlanFlags, Precision, Style};
use crate::options::{Threads, count, number, rules_help, spread};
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

    pub(crate) fn set_up(&self, style: Style) -> anyhow::Result<Setup> {
        let (others, hands) = (self.others as u8, style.plan().ramp.most_hands());
        ensure!(others + hands <= MAX_SEATS, "{hands} hands and {others} others need more than {MAX_SEATS} seats.");
        Ok(Setup::new(style, others, self.seed))
    }
}

/// The flags that `simulate` and `careers` share.
#[derive(clap::Args)]
pub(crate) struct Options {
    #[arg(long, help = rules_help() + " [default: casino]")]
    rules: Option<Rules>,
    /// In units: what a career starts with, and what `simulate` sizes every Kelly bet by
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count(1..=1_000_000_000))]
    bankroll: u64,
    #[command(flatten)]
    run_flags: RunFlags,
    #[command(flatten)]
    plan_flags: PlanFlags,
    #[arg(long, value_name = "FRACTION", help_heading = "Counting", value_parser = number(0.0..=10.0))]
    #[arg(help = format!("The fraction of the Kelly bet to stake [default: {KELLY}]"))]
    kelly: Option<f64>,
    /// A cap on bets, in units, which they need not reach. For a true spread, use --ramp or `report` [default: 100]
    #[arg(long, value_name = "N", help_heading = "Counting", value_parser = spread)]
    spread: Option<u64>,
    #[command(flatten)]
    counter_flags: CounterFlags,
}

impl Options {
    /// In units.
    pub(crate) fn bankroll(&self) -> u64 {
        self.bankroll
    }

    /// The player that the flags imply.
    pub(crate) fn usual_player(&self) -> PlayerKind {
        PlayerKind::Bot(if self.need_a_counter() { Bot::Counter } else { Bot::Basic })
    }

    fn need_a_counter(&self) -> bool {
        self.plan_flags.is_given() || self.counter_flags.need_a_counter()
    }

    /// Starts the threads and does the work. The words say how any counter among the players bets.
    pub(crate) fn set_up(&self, players: &[PlayerKind]) -> anyhow::Result<(Setup, Rules, Option<String>)> {
        self.run_flags.start_threads()?;
        self.counter_flags.suit(players, self.need_a_counter())?;
        let (choices, counts) = (self.plan_flags.choices(self.rules)?, players.iter().any(|kind| kind.counts()));
        let (ramp, rules) = (choices.own_ramp(), choices.rules());
        ensure!(ramp.is_none() || self.kelly.is_none(), "--kelly and the ramp both size bets. Drop one.");
        let highest = ramp.map_or(HIGHEST_BET, |ramp| ramp.highest().ceil() as u32);
        let cap = self.spread.map_or(highest, |cap| highest.min(cap as u32));
        if ramp.is_some() && cap < highest {
            output::warn(&format!("The ramp goes up to {highest} units, but --spread {cap} caps every bet at {cap}."));
        }

        let (book, flat) = (Books::default().of(rules)?, Ramp::default());
        let betting = (ramp.unwrap_or(&flat), counts.then_some(cap));
        let style = Style::new(book, &choices, betting, &self.counter_flags, Precision::Exact)?;
        let (kelly, bankroll) = (self.kelly.unwrap_or(KELLY), output::grouped(self.bankroll));
        let bets = match ramp {
            Some(_) => format!("Bets by the ramp {}", style.plan().ramp),
            None => format!("Bets {kelly} of the Kelly bet, on a bankroll of {bankroll} units"),
        };
        let capped = if cap < highest { format!(", but at most {cap}") } else { String::new() };
        let words = counts.then(|| format!("The counter uses {}\n{bets}{capped}.", style.in_words()));
        let setup = self.run_flags.set_up(style)?.capped(cap);
        Ok((if counts && ramp.is_none() { setup.with_kelly(kelly) } else { setup }, rules, words))
    }
}
