//! Blackjack odds, simulation, shoe verification and load tests from the command line.

mod careers;
mod chart;
mod compare;
mod counting;
mod edge;
#[cfg(fuzzing)]
pub mod fuzz;
mod game;
mod indices;
mod load;
mod odds;
mod options;
mod output;
mod plot;
mod ranked;
mod report;
mod sim;
mod simulate;
mod spreadsheet;
mod study;
mod systems;
mod trip;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

const NAME: &str = "blackjack-lab";

/// Exact blackjack odds, strategy charts and simulation.
#[derive(Parser)]
#[command(name = NAME, version, propagate_version = true)]
enum Command {
    /// The exact return of a game, off the top or from a part-dealt shoe
    Edge(edge::Args),
    /// The exact value of each choice for one hand
    Odds(odds::Args),
    /// Basic strategy for any rules, or the price of your own chart
    Chart(chart::Args),
    /// A counter's best bet ramp, win rate, SCORE and risk of ruin in one game
    Report(report::Args),
    /// Several games, penetrations or counting systems side by side, on the same shoes
    Compare(compare::Args),
    /// The chance of going broke, and of coming home ahead, in a few hours at a table
    Trip(trip::Args),
    /// The named counting systems, with their tags and how well each bets, plays and insures
    Systems(systems::Args),
    /// The edge at each count, and the counts at which plays change
    Indices(indices::Args),
    /// Play many rounds on the real engine, and compare players
    Simulate(simulate::Args),
    /// Play many whole careers from a limited bankroll
    Careers(careers::Args),
    /// Check every shoe in a client's log against its hash, its seed and the cards dealt
    Verify(verify::Args),
    /// Put a server of your own under load, with many players who follow basic strategy
    Load(load::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Runs the subcommand that the process's arguments name.
pub fn run() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Edge(args) => edge::run(args),
        Command::Odds(args) => odds::run(args),
        Command::Chart(args) => chart::run(args),
        Command::Report(args) => report::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Trip(args) => trip::run(args),
        Command::Systems(args) => systems::run(args),
        Command::Indices(args) => indices::run(args),
        Command::Simulate(args) => simulate::run(args),
        Command::Careers(args) => careers::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Load(args) => load::run(args),
        Command::Completions { shell } => completions(shell),
    };
    match outcome {
        Err(error) if !output::is_closed_pipe(&error) => {
            let _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics on a failed write, so it is given memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), NAME, &mut script);
    Ok(output::stdout().write_all(&script)?)
}
