//! `simulate`: many rounds, for one player or several.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Instant;

use blackjack_engine::Chips;
use blackjack_strategy::Method;
use serde_json::{Value, json};

use crate::options::{count, file_to_write};
use crate::output::{self, grouped, signed};
use crate::plot;
use crate::sim::{CHUNK, MOST_ROUNDS, Options, PlayerKind, Progress, Setup, Sums, Tally, parallel};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// random, dealer, cautious, basic, counter or perfect. Repeat it to compare players [default: basic; with a
    /// counter's flags, counter]
    #[arg(long = "player", value_name = "NAME", value_delimiter = ',')]
    players: Vec<PlayerKind>,
    /// For each player: 1e8, or 100_000_000
    #[arg(long, value_name = "N", default_value = "1e7", value_parser = count(1..=MOST_ROUNDS))]
    rounds: u64,
    /// Draw the return by count
    #[arg(long, value_name = "FILE.svg", value_parser = file_to_write(&["svg"]))]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

/// In `by_true_count`, counts beyond this are filed with it.
const FURTHEST_COUNT: i32 = 10;

pub(crate) struct Run {
    kind: PlayerKind,
    pub(crate) tally: Tally,
    rounds_per_second: f64,
}

pub(crate) fn run(Args { players, rounds, plot, json, options }: Args) -> anyhow::Result<()> {
    let players = if players.is_empty() { vec![options.usual_player()] } else { players };
    let (setup, rules, counter) = options.set_up(&players)?;
    let method = setup.style().method();
    let counts = method.usual_counts(0.001);
    let progress = Progress::start(rounds * players.len() as u64)?;
    let mut runs = Vec::new();
    for kind in players {
        if runs.is_empty() || !progress.is_interrupted() {
            runs.push(play(&setup, kind, setup.chips(options.bankroll() as f64), rounds, &progress)?);
        }
    }
    let interrupted = progress.finish();

    // The results come first, so that a plot that cannot be saved does not lose them.
    let printed = if json {
        let mut object = match runs.as_slice() {
            [only] => as_json(only, method, &counts),
            several => {
                json!({ "players": several.iter().map(|run| as_json(run, method, &counts)).collect::<Vec<_>>() })
            }
        };
        object["rules"] = rules.to_string().into();
        object["side_bets_left_out"] = output::side_bets(&rules).into();
        object["seed"] = setup.seed().into();
        object["interrupted"] = interrupted.into();
        output::json(&object)
    } else {
        let (seed, exact) = (setup.seed(), setup.style().book().analysis().return_percent());
        let stopped = if interrupted { "Stopped early. " } else { "" };
        let heading = format!(
            "{}\n{stopped}With seed {seed}. Best play off the top returns exactly {exact:+.3}%.",
            output::rules_played(&rules, [&rules])
        );
        let heading = counter.map_or(heading.clone(), |counter| format!("{heading}\n{counter}"));
        print_totals(&heading, &runs).and_then(|()| print_counts(&runs, method, &counts))
    };
    let tallies: Vec<_> = runs.iter().map(|run| (&run.kind, &run.tally)).collect();
    let draw = |path: PathBuf| output::save(&path, &plot::returns(&tallies, &rules, method.count_name(), &counts)?);
    plot.map_or(Ok(()), draw).and(printed)
}

pub(crate) fn play(
    setup: &Setup,
    kind: PlayerKind,
    bankroll: Chips,
    rounds: u64,
    progress: &Progress,
) -> anyhow::Result<Run> {
    let started = Instant::now();
    let (total, chunks) = (Mutex::new(setup.tally()), rounds.div_ceil(CHUNK));
    parallel::share(chunks, progress, &|taken| {
        let mut tally = setup.tally();
        for chunk in taken {
            let rounds = CHUNK.min(rounds - chunk * CHUNK);
            setup.seat(kind, chunk, Setup::UNLIMITED)?.tally(rounds, bankroll, &mut tally)?;
            progress.add(rounds);
        }
        total.lock().expect("merging does not panic").merge(&tally);
        Ok(())
    })?;
    let tally = total.into_inner().expect("merging does not panic");
    Ok(Run { kind, rounds_per_second: tally.total().rounds as f64 / started.elapsed().as_secs_f64(), tally })
}

fn figures(sums: &Sums) -> Value {
    json!({
        "rounds": sums.rounds,
        "rounds_played": sums.played(),
        "return_percent": sums.return_percent(),
        "standard_error_percent": sums.standard_error_percent(),
        "net_per_100_rounds": sums.net_per_100_rounds(),
        "standard_deviation": sums.standard_deviation(),
        "ev_per_round": sums.net_per_100_rounds() / 100.0,
        "sd_per_round": sums.sd_per_round(),
        "mean_bet": sums.mean_bet(),
        "wins": sums.wins,
        "losses": sums.losses,
        "pushes": sums.pushes(),
    })
}

fn as_json(run: &Run, method: &Method, counts: &RangeInclusive<i32>) -> Value {
    let row = |key: &str, (count, sums): (i32, Sums)| {
        let mut object = figures(&sums);
        object[key] = count.into();
        object
    };
    let mut object = figures(&run.tally.total());
    object["player"] = run.kind.to_string().into();
    object["rounds_per_second"] = run.rounds_per_second.round().into();
    object["by_count"] = run.tally.floored(counts).into_iter().map(|it| row("count", it)).collect();
    if !method.system().goes_by_running_count() {
        let rounded = run.tally.rounded(&(-FURTHEST_COUNT..=FURTHEST_COUNT));
        object["by_true_count"] = rounded.into_iter().map(|it| row("true_count", it)).collect();
    }
    if run.kind == PlayerKind::Perfect {
        object["gain_over_counter_percent"] = run.tally.gain_percent().into();
    }
    object
}

fn share(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

fn print_totals(heading: &str, runs: &[Run]) -> anyhow::Result<()> {
    let row = |name: &str, cell: &dyn Fn(&Run, Sums) -> String| -> Vec<String> {
        std::iter::once(name.to_owned()).chain(runs.iter().map(|run| cell(run, run.tally.total()))).collect()
    };
    let mut out = output::stdout();
    writeln!(out, "{heading}\nAmounts are in units. The EV and the SD both count the rounds sat out.\n")?;
    let totals = [
        row("", &|run, _| run.kind.to_string()),
        row("return", &|_, sums| format!("{:+.3}%", sums.return_percent())),
        row("standard error", &|_, sums| format!("{:.3}%", sums.standard_error_percent())),
        row("EV per 100 rounds", &|_, sums| format!("{:+.3}", sums.net_per_100_rounds())),
        row("SD per 100 rounds", &|_, sums| format!("{:.2}", 10.0 * sums.sd_per_round())),
        row("mean bet", &|_, sums| format!("{:.2}", sums.mean_bet())),
        row("wins", &|_, sums| share(sums.wins, sums.played())),
        row("losses", &|_, sums| share(sums.losses, sums.played())),
        row("pushes", &|_, sums| share(sums.pushes(), sums.played())),
        row("rounds", &|_, sums| grouped(sums.rounds)),
        row("sat out", &|_, sums| share(sums.sat_out, sums.rounds)),
        row("rounds a second", &|run, _| grouped(run.rounds_per_second as u64)),
    ];
    output::table(&mut out, &totals)?;
    if let Some(perfect) = runs.iter().find(|run| run.kind == PlayerKind::Perfect) {
        let gain = perfect.tally.gain_percent();
        writeln!(out, "\nLuck aside, perfect's choices were worth {gain:.3}% of its bets more than the counter's.")?;
    }
    Ok(())
}

/// Each count is rounded down, as a ramp reads it, so the bets shown are the ramp.
fn print_counts(runs: &[Run], method: &Method, counts: &RangeInclusive<i32>) -> anyhow::Result<()> {
    let columns: Vec<_> = runs.iter().map(|run| (run.kind, run.tally.floored(counts))).collect();
    let mut rows = vec![vec![method.count_name().to_owned(), "rounds".into()]];
    for (kind, _) in &columns {
        rows[0].extend(std::iter::once(kind.to_string()).chain(kind.counts().then(|| "bet".into())));
    }
    for (&count, first) in &columns[0].1 {
        let mut cells = vec![output::count(count), share(first.rounds, runs[0].tally.total().rounds)];
        for (kind, column) in &columns {
            let sums = column.get(&count).filter(|sums| sums.played() > 0);
            let cell = |of: fn(&Sums) -> String| sums.map_or("-".into(), of);
            cells.push(cell(|it| format!("{}% ±{:.2}", signed(it.return_percent(), 2), it.standard_error_percent())));
            cells.extend(kind.counts().then(|| cell(|sums| format!("{:.2}", sums.mean_bet()))));
        }
        rows.push(cells);
    }
    let mut out = output::stdout();
    writeln!(out, "\nA row holds the counts from its own up to the next, and the ends hold all beyond.\n")?;
    Ok(output::table(&mut out, &rows)?)
}
