//! `simulate`: many rounds, for one player or several.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::builder::ArgPredicate;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::options::{Common, count, file_to_write};
use crate::output::{self, grouped};
use crate::plot;
use crate::sim::{CHUNK, MOST_ROUNDS, Options, Progress, Setup, Sums, Tally, Who};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// random, dealer, cautious, basic, counter or perfect. Repeat it to compare players
    #[arg(long = "player", value_name = "NAME", value_delimiter = ',', default_value = "basic")]
    #[arg(default_value_if("system", ArgPredicate::IsPresent, "counter"))]
    players: Vec<Who>,
    /// For each player: 1e8, or 100_000_000
    #[arg(long, value_name = "N", default_value = "1e7", value_parser = count(1..=MOST_ROUNDS))]
    rounds: u64,
    /// Draw the return by true count
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    options: Options,
}

pub(crate) struct Run {
    pub(crate) who: Who,
    pub(crate) tally: Tally,
    rounds_per_second: f64,
}

pub(crate) fn run(Args { players, rounds, plot, common: Common { rules, json }, options }: Args) -> anyhow::Result<()> {
    let setup = Setup::new(rules, options, &players)?;
    let progress = Progress::start(rounds * players.len() as u64)?;
    let mut runs = Vec::new();
    for who in players {
        if runs.is_empty() || !progress.is_interrupted() {
            runs.push(play(&setup, who, rounds, &progress)?);
        }
    }
    let interrupted = progress.finish();

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json {
        let mut object = match runs.as_slice() {
            [only] => as_json(only),
            several => json!({ "players": several.iter().map(as_json).collect::<Vec<_>>() }),
        };
        object["rules"] = rules.to_string().into();
        object["seed"] = setup.seed.into();
        object["interrupted"] = interrupted.into();
        output::json(&object)
    } else {
        let (seed, exact) = (setup.seed, setup.analysis.return_percent());
        let stopped = if interrupted { "Stopped early. " } else { "" };
        print(
            &format!("{stopped}Under {rules}, with seed {seed}. The exact return off the top is {exact:+.3}%."),
            &runs,
        )
    };
    plot.map_or(Ok(()), |path| output::save(&path, &plot::returns(&runs, &rules)?)).and(printed)
}

fn play(setup: &Setup, who: Who, rounds: u64, progress: &Progress) -> anyhow::Result<Run> {
    let started = Instant::now();
    let chunks = (0..rounds.div_ceil(CHUNK)).into_par_iter().take_any_while(|_| !progress.is_interrupted());
    let tallies = chunks.map(|chunk| {
        let rounds = CHUNK.min(rounds - chunk * CHUNK);
        let tally = setup.seat(who, chunk, Setup::BOTTOMLESS)?.tally(rounds, setup.bankroll)?;
        progress.add(rounds);
        anyhow::Ok(tally)
    });
    let tally = tallies.try_reduce(Tally::default, |a, b| Ok(a + b))?;
    Ok(Run { who, rounds_per_second: tally.total().rounds as f64 / started.elapsed().as_secs_f64(), tally })
}

fn figures(sums: &Sums) -> Value {
    json!({
        "rounds": sums.rounds,
        "rounds_played": sums.played(),
        "return_percent": sums.return_percent(),
        "standard_error_percent": sums.standard_error_percent(),
        "net_per_100_rounds": sums.net_per_100_rounds(),
        "standard_deviation": sums.standard_deviation(),
        "mean_bet": sums.mean_bet(),
        "wins": sums.wins,
        "losses": sums.losses,
        "pushes": sums.pushes(),
    })
}

fn as_json(run: &Run) -> Value {
    let by_true_count = run.tally.by_true_count().map(|(count, sums)| {
        let mut object = figures(&sums);
        object["true_count"] = count.into();
        object
    });
    let mut object = figures(&run.tally.total());
    object["player"] = run.who.to_string().into();
    object["rounds_per_second"] = run.rounds_per_second.round().into();
    object["by_true_count"] = by_true_count.collect();
    if run.who == Who::Perfect {
        object["gain_over_counter_percent"] = run.tally.gain_percent().into();
    }
    object
}

fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn print(heading: &str, runs: &[Run]) -> anyhow::Result<()> {
    let row = |name: &str, cell: &dyn Fn(&Run, Sums) -> String| -> Vec<String> {
        std::iter::once(name.to_owned()).chain(runs.iter().map(|run| cell(run, run.tally.total()))).collect()
    };
    let mut out = output::stdout();
    writeln!(out, "{heading}\nAmounts are in lowest bets; the spread is a round's standard deviation.\n")?;
    let totals = [
        row("", &|run, _| run.who.to_string()),
        row("return", &|_, sums| format!("{:+.3}%", sums.return_percent())),
        row("standard error", &|_, sums| format!("{:.3}%", sums.standard_error_percent())),
        row("net per 100 rounds", &|_, sums| format!("{:+.3}", sums.net_per_100_rounds())),
        row("spread", &|_, sums| format!("{:.2}", sums.standard_deviation())),
        row("mean bet", &|_, sums| format!("{:.2}", sums.mean_bet())),
        row("wins", &|_, sums| share(sums.wins, sums.played())),
        row("losses", &|_, sums| share(sums.losses, sums.played())),
        row("pushes", &|_, sums| share(sums.pushes(), sums.played())),
        row("rounds", &|_, sums| grouped(sums.rounds)),
        row("sat out", &|_, sums| share(sums.sat_out, sums.rounds)),
        row("rounds a second", &|run, _| grouped(run.rounds_per_second as u64)),
    ];
    output::table(&mut out, &totals)?;
    if let Some(perfect) = runs.iter().find(|run| run.who == Who::Perfect) {
        let gain = perfect.tally.gain_percent();
        writeln!(out, "\nLuck aside, perfect's choices were worth {gain:.3}% of its bets more than the counter's.")?;
    }

    let mut by_count = vec![row("true count", &|run, _| run.who.to_string())];
    by_count[0].insert(1, "rounds".into());
    for (count, first) in runs[0].tally.by_true_count() {
        let mut cells = row(&format!("{count:+}"), &|run, _| match run
            .tally
            .by_true_count()
            .find(|&(other, sums)| other == count && sums.played() > 0)
        {
            Some((_, sums)) => format!("{:+.2}% ±{:.2}", sums.return_percent(), sums.standard_error_percent()),
            None => "-".into(),
        });
        cells.insert(1, share(first.rounds, runs[0].tally.total().rounds));
        by_count.push(cells);
    }
    writeln!(out)?;
    Ok(output::table(&mut out, &by_count)?)
}
