//! `report`: how to bet in one game, what that wins, and what it risks.

mod card;
mod check;
mod picture;
mod screen;

use std::path::PathBuf;

use blackjack_engine::Rules;
use serde_json::{Value, json};

use self::check::Ruined;
use crate::counting::{ChosenSystem, KnownIndices, Steps, Style};
use crate::options::{Common, count, file_to_write, spread};
use crate::output;
use crate::sim::Sums;
use crate::study::{self, Bets, MoneyFlags, Outcome, Stakes};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    common: Common,
    /// A name that `systems` lists, or a TOML file with your own tags and ramp
    #[arg(long, value_name = "NAME", default_value = "hi-lo")]
    system: PathBuf,
    /// Find the best ramp from 1 unit to this many [default: 12]
    #[arg(long, value_name = "N", value_parser = spread)]
    spread: Option<u64>,
    /// Price your own ramp instead. It gives the units to bet from each count up: 1:2,2:4,3:8
    #[arg(long, value_name = "STEPS", allow_hyphen_values = true, conflicts_with = "spread")]
    ramp: Option<Steps>,
    /// all, none, how many of the most valuable, or a CSV file of your own [default: all; with --strategy, none]
    #[arg(long, value_name = "WHICH")]
    indices: Option<KnownIndices>,
    /// Check the risks by playing this many careers with the ramp
    #[arg(long, value_name = "N", value_parser = count(1..=1_000_000))]
    careers: Option<u64>,
    /// Draw the ramp, and the edge at each count
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    /// Draw one page to print: the chart, the count, the bets and the indices
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    card: Option<PathBuf>,
    #[command(flatten)]
    study: study::Flags,
    #[command(flatten)]
    money: MoneyFlags,
}

struct Report<'a> {
    rules: Rules,
    system: ChosenSystem,
    style: &'a Style,
    seed: u64,
    interrupted: bool,
    outcome: Outcome,
    is_own_ramp: bool,
    stakes: Stakes,
    is_unit_chosen: bool,
    ruined: Option<Ruined>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { common: Common { rules, json }, system, spread, ramp, indices, careers, plot, card, study, money } =
        args;
    money.check()?;
    study.run_flags().start_threads()?;
    let system = ChosenSystem::find(&system)?;
    let bets = ramp.map_or_else(|| Bets::new(spread, &system), Bets::Own);
    let is_own_ramp = matches!(bets, Bets::Own(_));
    let candidate = study.candidate(rules, &system, indices.as_ref(), bets)?;

    let progress = study.start_progress(1)?;
    let outcome = study.play(std::slice::from_ref(&candidate), &progress)?.remove(0);
    let round = outcome.measured.figures();
    let stakes = money.stakes(round);
    let setup = candidate.betting(&outcome.ramp);
    let ruined = match careers {
        Some(careers) => check::play(&setup, careers, (stakes, round), &progress)?,
        None => None,
    };
    let report = Report {
        rules,
        system,
        style: setup.style(),
        seed: study.run_flags().seed(),
        interrupted: progress.finish(),
        outcome,
        is_own_ramp,
        stakes,
        is_unit_chosen: money.chooses_unit(),
        ruined,
    };

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json { output::json(&report.as_json()) } else { screen::print(&report) };
    let plotted = plot.map_or(Ok(()), |path| output::save(&path, &picture::draw(&report)?));
    card.map_or(Ok(()), |path| output::save(&path, &card::draw(&report)?)).and(plotted).and(printed)
}

/// `2 × ` before a bet that goes on each of several hands.
fn hands(sums: &Sums) -> String {
    if sums.mean_bet() >= 1.5 { format!("{:.0} × ", sums.mean_bet()) } else { String::new() }
}

impl Report<'_> {
    fn count_name(&self) -> &'static str {
        self.style.method().count_name()
    }

    fn as_json(&self) -> Value {
        let mut object = self.outcome.as_json();
        self.stakes.add_to(&mut object, &self.outcome.measured);
        let terms = [
            ("rules", json!(self.rules.to_string())),
            ("side_bets_left_out", json!(output::side_bets(&self.rules))),
            ("system", json!(self.system.name())),
            ("count", json!(self.count_name())),
            ("seed", json!(self.seed)),
            ("interrupted", json!(self.interrupted)),
        ];
        terms.into_iter().for_each(|(name, value)| object[name] = value);
        if let Some(Ruined { careers, ever, on_trip }) = &self.ruined {
            object["careers"] = json!({
                "careers": careers,
                "ruined_percent": ever.map(|ever| ever.value),
                "ruined_on_trip_percent": on_trip.value,
            });
        }
        object
    }
}
