//! `careers`: how often a limited bankroll grows, and how often it is lost.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use blackjack_engine::Chips;
use blackjack_protocol::words::game_name;
use serde_json::{Value, json};

use crate::options::{Common, count, file_to_write};
use crate::output::{self, BOLD, grouped};
use crate::plot;
use crate::sim::{CHUNK, Career, MOST_ROUNDS, Options, PlayerKind, Progress, Setup, parallel};

const PERCENTILES: [usize; 7] = [1, 5, 25, 50, 75, 95, 99];
/// A plot follows this many careers, at this many moments after the start.
const PLOTTED: u64 = 10_000;
const MOMENTS: u64 = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// random, dealer, cautious, basic, counter or perfect
    #[arg(long, value_name = "NAME", default_value = "counter")]
    player: PlayerKind,
    /// The length of a career, with the rounds sat out
    #[arg(long, value_name = "N", default_value = "200_000", value_parser = count(1..=MOST_ROUNDS))]
    rounds: u64,
    /// How many careers to play
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count(1..=1_000_000))]
    careers: u64,
    /// Draw the bankrolls over time
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    options: Options,
}

/// Amounts, from which to read percentiles.
pub(crate) struct Ranked(Vec<Chips>);

impl Ranked {
    fn of(amounts: impl Iterator<Item = Chips>) -> Ranked {
        let mut amounts: Vec<_> = amounts.collect();
        amounts.sort_unstable();
        Ranked(amounts)
    }

    /// The least amount that `percent` of them do not exceed.
    pub(crate) fn percentile(&self, percent: usize) -> Chips {
        self.0.get((self.0.len() * percent).div_ceil(100).saturating_sub(1)).copied().unwrap_or_default()
    }

    fn as_json(&self) -> Value {
        PERCENTILES.iter().map(|&percent| (format!("p{percent}"), json!(self.percentile(percent)))).collect()
    }

    fn row(&self, name: &str) -> Vec<String> {
        let cells = PERCENTILES.map(|percent| grouped(self.percentile(percent).to_f64() as u64));
        std::iter::once(name.to_owned()).chain(cells).collect()
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let Args { player, rounds, careers, plot, common: Common { rules, json }, options } = args;
    let ((setup, counter), bankroll) = (options.set_up(rules, &[player])?, options.bankroll());
    let progress = Progress::start(rounds * careers)?;
    let ended = parallel::map(careers, &progress, |number| {
        let is_plotted = plot.is_some() && number < PLOTTED;
        let ended = play_career(&setup, player, bankroll, number, rounds, &progress)?;
        Ok(ended.map(|(career, path)| (career, is_plotted.then_some(path))))
    })?;
    let (careers, paths): (Vec<_>, Vec<_>) = ended.into_iter().flatten().unzip();
    let interrupted = progress.finish();
    ensure!(!careers.is_empty(), "Stopped before any career had ended.");

    let percent =
        |test: &dyn Fn(&&Career) -> bool| 100.0 * careers.iter().filter(test).count() as f64 / careers.len() as f64;
    let (ahead, ruined) = (percent(&|career| career.bankroll > bankroll), percent(&|career| career.is_ruined()));
    let sum = |of: fn(&Career) -> u64| careers.iter().map(of).sum::<u64>() as f64;
    let played = 100.0 * sum(|career| career.played) / sum(|career| career.rounds);
    let finals = Ranked::of(careers.iter().map(|career| career.bankroll));
    let drawdowns = Ranked::of(careers.iter().map(|career| career.worst_drawdown));
    let verdict = format!("{ahead:.1}% ended ahead and {ruined:.1}% were ruined");
    let terms = format!(
        "{} careers of {} rounds for {player} at {}, from {} units",
        grouped(careers.len() as u64),
        grouped(rounds),
        game_name(&rules),
        grouped(bankroll.to_f64() as u64),
    );

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json {
        output::json(&json!({
            "rules": rules.to_string(),
            "player": player.to_string(),
            "seed": setup.seed(),
            "interrupted": interrupted,
            "careers": careers.len(),
            "rounds": rounds,
            "bankroll": bankroll,
            "ahead_percent": ahead,
            "ruined_percent": ruined,
            "played_percent": played,
            "final_bankroll": finals.as_json(),
            "worst_drawdown": drawdowns.as_json(),
        }))
    } else {
        let (seed, stopped) = (setup.seed(), if interrupted { "Stopped early. " } else { "" });
        let played = format!("{played:.0}% of rounds were played");
        let counter = counter.map(|words| format!("{words}\n")).unwrap_or_default();
        let heading = format!("{stopped}{terms}, with seed {seed}.\n{counter}\n{BOLD}{verdict}.{BOLD:#} {played}.");
        print(&heading, &finals, &drawdowns)
    };
    let saved = plot.map_or(Ok(()), |file| {
        let at = |moment| Ranked::of(paths.iter().flatten().map(|path| path[moment as usize]));
        let moments: Vec<_> = (0..=MOMENTS).map(|moment| (rounds * moment / MOMENTS, at(moment))).collect();
        output::save(&file, &plot::fan(&moments, &verdict, &terms)?)
    });
    saved.and(printed)
}

/// One career, with its bankroll at each moment; `None` if it was cut short.
fn play_career(
    setup: &Setup,
    player: PlayerKind,
    bankroll: Chips,
    number: u64,
    rounds: u64,
    progress: &Progress,
) -> anyhow::Result<Option<(Career, Vec<Chips>)>> {
    let mut session = setup.seat(player, number, bankroll)?;
    let mut career = Career::new(bankroll);
    let mut path = Vec::new();
    for until in (0..=MOMENTS).map(|moment| rounds * moment / MOMENTS) {
        while career.rounds < until && !career.is_ruined() {
            if progress.is_interrupted() {
                return Ok(None);
            }
            session.play_career(CHUNK.min(until - career.rounds), &mut career)?;
        }
        path.push(career.bankroll);
    }
    progress.add(rounds);
    Ok(Some((career, path)))
}

fn print(heading: &str, finals: &Ranked, drawdowns: &Ranked) -> anyhow::Result<()> {
    let mut out = output::stdout();
    writeln!(out, "{heading}\n")?;
    let percentiles = std::iter::once("percentile".to_owned()).chain(PERCENTILES.map(|percent| percent.to_string()));
    Ok(output::table(
        &mut out,
        &[percentiles.collect(), finals.row("final bankroll"), drawdowns.row("worst drawdown")],
    )?)
}
