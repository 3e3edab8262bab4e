//! `report`: how to bet in one game, what that wins, and what it risks.

mod card;
mod check;
mod picture;
mod screen;
mod side_bets;

use std::path::PathBuf;

use anyhow::ensure;
use blackjack_engine::Rules;
use blackjack_strategy::{Ramp, Stake};
use serde_json::{Value, json};

use self::check::Ruined;
use self::side_bets::Counted;
use crate::counting::{Books, PlanFlags, Style};
use crate::game::{Game, game_help};
use crate::options::{count, file_to_write, number, spread};
use crate::output;
use crate::sim::Progress;
use crate::study::{self, MoneyFlags, Outcome};

/// The figure for playing every round takes this part of the rounds that the report took, and at least so many.
const ASIDE: u64 = 10;
const LEAST_ASIDE: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, help = game_help())]
    rules: Option<Game>,
    /// Find the best ramp from 1 unit to this many [default: 12]
    #[arg(long, value_name = "N", value_parser = spread, conflicts_with = "ramp")]
    spread: Option<u64>,
    /// Check the risks by playing this many careers with the ramp
    #[arg(long, value_name = "N", value_parser = count(1..=1_000_000))]
    careers: Option<u64>,
    /// The units to put on each of the game's side bets, at the counts where it pays
    #[arg(long, value_name = "N", default_value = "1", value_parser = number(0.01..=1000.0))]
    side_units: f64,
    /// Draw the ramp, and the edge at each count
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    /// Draw one page to print: the chart, the count, the bets and the indices
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    card: Option<PathBuf>,
    /// Save the plan, for the trainer or for --plan
    #[arg(long, value_name = "FILE.txt", value_parser = file_to_write(&["txt"]))]
    out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    study: study::Flags,
    #[command(flatten)]
    plan_flags: PlanFlags,
    #[command(flatten)]
    money: MoneyFlags,
}

struct Report<'a> {
    rules: Rules,
    style: &'a Style,
    seed: u64,
    interrupted: bool,
    outcome: Outcome,
    /// For someone who sits out: what they would make if they did not.
    playing_all: Option<Outcome>,
    is_own_ramp: bool,
    is_unit_chosen: bool,
    ruined: Option<Ruined>,
    side_bets: Vec<Counted>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { rules: game, spread, careers, side_units, plot, card, out, json, study, plan_flags, money } = args;
    let (money, choices) = (money.at(game.as_ref())?, plan_flags.choices(game.map(|game| game.rules))?);
    let unit = choices.ramp.as_ref().and_then(Ramp::unit);
    ensure!(
        unit.zip(money.unit()).is_none_or(|(own, asked)| own == asked),
        "A ramp in money has its lowest bet as the unit. Drop --unit."
    );
    study.run_flags().start_threads()?;
    let candidate = study.candidate(&mut Books::default(), &choices, spread, money)?;

    let progress = Progress::start(0)?;
    let outcome = study::play(std::slice::from_ref(&candidate), study.rounds(), &progress)?.remove(0);
    let rounds = (outcome.rounds() / ASIDE).max(outcome.rounds().min(LEAST_ASIDE));
    let playing_all = match candidate.playing_all(&outcome).map(|all| study::play(&[all], Some(rounds), &progress)) {
        Some(played) if !progress.is_interrupted() => played?.pop(),
        _ => None,
    };
    let setup = candidate.betting(&outcome);
    let ruined = match careers {
        Some(careers) => check::play(&setup, careers, (outcome.stakes, outcome.measured.figures()), &progress)?,
        None => None,
    };
    let report = Report {
        rules: choices.rules(),
        style: setup.style(),
        seed: study.run_flags().seed(),
        interrupted: progress.finish(),
        side_bets: side_bets::count_each(&choices.rules(), setup.style().method(), &outcome, side_units),
        outcome,
        playing_all,
        is_own_ramp: !candidate.finds_ramp(),
        is_unit_chosen: candidate.finds_unit(),
        ruined,
    };

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json { output::json(&report.as_json()) } else { screen::print(&report) };
    let plotted = plot.map_or(Ok(()), |path| output::save(&path, &picture::draw(&report)?));
    let saved = out.map_or(Ok(()), |path| output::save(&path, &format!("{}\n", report.style.plan())));
    card.map_or(Ok(()), |path| output::save(&path, &card::draw(&report)?)).and(plotted).and(saved).and(printed)
}

/// `2 × ` before a bet that goes on each of several hands.
fn hands(stake: Stake) -> String {
    if stake.hands > 1 { format!("{} × ", stake.hands) } else { String::new() }
}

impl Report<'_> {
    fn count_name(&self) -> &'static str {
        self.style.method().count_name()
    }

    fn as_json(&self) -> Value {
        let mut object = self.outcome.as_json();
        let terms = [
            ("rules", json!(self.rules.to_string())),
            ("side_bets_left_out", json!(output::side_bets(&self.rules))),
            ("side_bets", self.side_bets.iter().map(|bet| bet.as_json(self)).collect()),
            ("system", json!(self.style.system().name())),
            ("plan", json!(self.style.plan())),
            ("sits_out", json!(self.style.plan().entry.is_some())),
            ("play_all", json!(self.playing_all.as_ref().map(Outcome::as_json))),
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
