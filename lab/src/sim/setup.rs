//! From flags to a seated player.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::ensure;
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Chips, MAX_SEATS, Rules};
use blackjack_strategy::players::{Basic, Betting, Cautious, Counter, Dealer, Perfect, Ramp, Random};
use blackjack_strategy::{Analysis, Bot, Indices, Player, System};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::HIGHEST_BET;
use super::sitting::{Plays, Sitting};
use crate::options::{Threads, count, number};
use crate::system_file::SystemFile;

const KELLY: f64 = 0.33;

/// The flags that `simulate` and `careers` share.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// In lowest bets: what a career starts with, and what `simulate` sizes every bet by
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count(1..=1_000_000_000))]
    bankroll: u64,
    /// How many other players sit at the table, playing basic strategy
    #[arg(long, value_name = "K", default_value = "0", value_parser = count(0..=u64::from(MAX_SEATS) - 1))]
    others: u64,
    /// Fixes the cards, whatever the number of threads [default: at random]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// The highest bet, in lowest bets
    #[arg(long, value_name = "N", help_heading = "Counting", default_value_t = HIGHEST_BET.into())]
    #[arg(value_parser = count(1..=HIGHEST_BET.into()))]
    spread: u64,
    #[arg(long, value_name = "FRACTION", help_heading = "Counting", value_parser = number(0.0..=10.0))]
    #[arg(help = format!("The fraction of the Kelly bet to stake [default: {KELLY}]"))]
    kelly: Option<f64>,
    /// Sit out the rounds that start below this true count
    #[arg(long, value_name = "COUNT", help_heading = "Counting", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = number(-1000.0..=1000.0))]
    sit_out_below: f64,
    /// Never sit out
    #[arg(long, help_heading = "Counting", conflicts_with = "sit_out_below")]
    play_all: bool,
    /// Your own tags and bet ramp, in place of Hi-Lo and Kelly
    #[arg(long, value_name = "FILE.toml", help_heading = "Counting")]
    system: Option<PathBuf>,
}

/// A player that the lab can seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Who {
    Bot(Bot),
    Perfect,
}

impl Who {
    fn counts(self) -> bool {
        matches!(self, Who::Perfect | Who::Bot(Bot::Counter))
    }
}

impl FromStr for Who {
    type Err = String;

    fn from_str(name: &str) -> Result<Who, String> {
        let all = || Bot::all().iter().copied().map(Who::Bot).chain([Who::Perfect]);
        all().find(|who| who.to_string().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names: Vec<_> = all().map(|who| who.to_string()).collect();
            format!("There is no player '{}'. The players are {}.", excerpt(name), names.join(", "))
        })
    }
}

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Who::Bot(bot) => bot.name(),
            Who::Perfect => "perfect",
        })
    }
}

/// All that is worked out before the first card.
pub(crate) struct Setup {
    /// With betting on, since a return needs stakes.
    pub(super) rules: Rules,
    pub(super) others: u8,
    pub(super) system: System,
    pub(crate) analysis: Analysis,
    pub(crate) bankroll: Chips,
    pub(crate) seed: u64,
    counter: Option<Counter>,
}

impl Setup {
    /// A purse that no run can empty.
    pub(crate) const BOTTOMLESS: Chips = Chips::from_tenths(i64::MAX / 2);

    pub(crate) fn new(rules: Rules, options: Options, players: &[Who]) -> anyhow::Result<Setup> {
        options.threads.start()?;
        let rules = rules.with([("betting", "true")])?;
        let counted = players.iter().any(|who| who.counts());
        ensure!(counted || options.system.is_none(), "--system needs --player counter or --player perfect.");
        let file = options.system.as_deref().map(SystemFile::read).transpose()?;
        let (system, ramp) = file.map_or((System::hi_lo(), None), |file| (file.system, file.ramp));
        ensure!(ramp.is_none() || options.kelly.is_none(), "--kelly and the file's [ramp] both size bets. Drop one.");
        let betting = Betting {
            ramp: ramp.unwrap_or(Ramp::Kelly(options.kelly.unwrap_or(KELLY))),
            spread: options.spread as u32,
            sit_out_below: (!options.play_all).then_some(options.sit_out_below),
        };
        Ok(Setup {
            rules,
            others: options.others as u8,
            system,
            analysis: Analysis::of(&rules),
            bankroll: Chips::whole(options.bankroll as u32),
            seed: options.seed.unwrap_or_else(|| rand::random::<u32>().into()),
            counter: counted.then(|| Counter::new(&rules, Arc::new(Indices::derive(&rules, system)), betting)),
        })
    }

    pub(super) fn basic(&self) -> Basic {
        Basic::new(self.analysis.chart().clone())
    }

    /// Seats one of the players that this was made for, at table number `table` of the seed.
    pub(crate) fn seat(&self, who: Who, table: u64, purse: Chips) -> anyhow::Result<Box<dyn Plays>> {
        fn boxed<P: Player + 'static>(sitting: anyhow::Result<Sitting<P>>) -> anyhow::Result<Box<dyn Plays>> {
            Ok(Box::new(sitting?))
        }
        let run = Xoshiro256PlusPlus::seed_from_u64(self.seed).next_u64();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(run ^ table);
        let choices = random.next_u64();
        match (who, self.counter.clone()) {
            (Who::Bot(Bot::Random), _) => boxed(Sitting::new(self, Random::new(choices), purse, random)),
            (Who::Bot(Bot::Dealer), _) => boxed(Sitting::new(self, Dealer, purse, random)),
            (Who::Bot(Bot::Cautious), _) => boxed(Sitting::new(self, Cautious, purse, random)),
            (Who::Bot(Bot::Basic), _) => boxed(Sitting::new(self, self.basic(), purse, random)),
            (Who::Bot(Bot::Counter), Some(counter)) => boxed(Sitting::new(self, counter, purse, random)),
            (Who::Perfect, Some(counter)) => {
                boxed(Sitting::new(self, Perfect::new(&self.rules, counter), purse, random))
            }
            _ => anyhow::bail!("The lab cannot seat {who}."),
        }
    }
}
