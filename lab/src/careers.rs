//! `careers`: how often a limited bankroll grows, and how often it is lost.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use blackjack_protocol::words::game_name;
use serde_json::json;

use crate::options::{count, file_to_write};
use crate::output::{self, BOLD, grouped};
use crate::plot;
use crate::ranked::{PERCENTILES, Ranked};
use crate::sim::{CHUNK, Career, MOST_ROUNDS, Options, PlayerKind, Progress, Setup, parallel};
use crate::study::Estimate;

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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

/// Bankrolls that have been played to their end.
pub(crate) struct Careers {
    ended: Vec<Career>,
    /// Of those that are plotted: the bankroll at each moment.
    paths: Vec<Vec<f64>>,
    rounds: u64,
    /// What a chip is worth.
    chip: f64,
    is_interrupted: bool,
}

impl Careers {
    /// Amounts come back in whatever the `bankroll` and the `unit` are in.
    pub(crate) fn play(
        setup: &Setup,
        player: PlayerKind,
        (bankroll, unit): (f64, f64),
        (careers, rounds): (u64, u64),
        is_plotted: bool,
    ) -> anyhow::Result<Careers> {
        let (progress, chip) = (Progress::start(rounds * careers)?, unit / setup.chips(1.0).to_f64());
        let ended = parallel::map(careers, &progress, |number| {
            let mut career = Career::new(setup.chips(bankroll / unit), setup.chips(1.0));
            let (mut session, mut path) = (setup.seat(player, number, career.bankroll)?, Vec::new());
            for until in (0..=MOMENTS).map(|moment| rounds * moment / MOMENTS) {
                while career.rounds < until && !career.is_ruined() {
                    if progress.is_interrupted() {
                        return Ok(None);
                    }
                    session.play_career(CHUNK.min(until - career.rounds), &mut career)?;
                }
                path.extend((is_plotted && number < PLOTTED).then(|| chip * career.bankroll.to_f64()));
            }
            progress.add(rounds);
            Ok(Some((career, path)))
        })?;
        let (ended, paths): (Vec<_>, _) = ended.into_iter().flatten().unzip();
        let is_interrupted = progress.finish();
        ensure!(!ended.is_empty(), "Stopped before any had ended.");
        Ok(Careers { ended, paths, rounds, chip, is_interrupted })
    }

    pub(crate) fn count(&self) -> usize {
        self.ended.len()
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.is_interrupted
    }

    pub(crate) fn ahead(&self) -> Estimate {
        Estimate::percent(self.ended.iter().map(Career::is_ahead))
    }

    pub(crate) fn ruined(&self) -> Estimate {
        Estimate::percent(self.ended.iter().map(Career::is_ruined))
    }

    pub(crate) fn finals(&self) -> Ranked {
        Ranked::of(self.ended.iter().map(|career| self.chip * career.bankroll.to_f64()))
    }

    pub(crate) fn moments(&self) -> Vec<(u64, Ranked)> {
        let at = |moment| Ranked::of(self.paths.iter().filter_map(|path| path.get(moment as usize).copied()));
        (0..=MOMENTS).map(|moment| (self.rounds * moment / MOMENTS, at(moment))).collect()
    }
}

pub(crate) fn run(Args { player, rounds, careers, plot, json, options }: Args) -> anyhow::Result<()> {
    let ((setup, rules, counter), bankroll) = (options.set_up(&[player])?, options.bankroll());
    let careers = Careers::play(&setup, player, (bankroll as f64, 1.0), (careers, rounds), plot.is_some())?;
    let (ahead, ruined, finals) = (careers.ahead().value, careers.ruined().value, careers.finals());
    let sum = |of: fn(&Career) -> u64| careers.ended.iter().map(of).sum::<u64>() as f64;
    let played = 100.0 * sum(|career| career.played) / sum(|career| career.rounds);
    let drawdowns = Ranked::of(careers.ended.iter().map(|career| setup.units(career.worst_drawdown)));
    let verdict = format!("{ahead:.1}% ended ahead and {ruined:.1}% were ruined");
    let terms = format!(
        "{} careers of {} rounds for {player} at {}, from {} units",
        grouped(careers.count() as u64),
        grouped(rounds),
        game_name(&rules),
        grouped(bankroll),
    );

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json {
        output::json(&json!({
            "rules": rules.to_string(),
            "side_bets_left_out": output::side_bets(&rules),
            "player": player.to_string(),
            "seed": setup.seed(),
            "interrupted": careers.is_interrupted,
            "careers": careers.count(),
            "rounds": rounds,
            "bankroll": bankroll,
            "ahead_percent": ahead,
            "ruined_percent": ruined,
            "played_percent": played,
            "final_bankroll": finals.as_json(),
            "worst_drawdown": drawdowns.as_json(),
        }))
    } else {
        let (seed, stopped) = (setup.seed(), if careers.is_interrupted { "Stopped early. " } else { "" });
        let (played, note) = (format!("{played:.0}% of rounds were played"), output::side_bet_note([&rules]));
        let counter = counter.map(|words| format!("{words}\n")).unwrap_or_default();
        let heading =
            format!("{stopped}{terms}, with seed {seed}.{note}\n{counter}\n{BOLD}{verdict}.{BOLD:#} {played}.");
        print(&heading, &finals, &drawdowns)
    };
    let draw = |file: PathBuf| {
        output::save(&file, &plot::fan(&careers.moments(), &verdict, &terms, ("bankroll, in units", "careers"))?)
    };
    plot.map_or(Ok(()), draw).and(printed)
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
