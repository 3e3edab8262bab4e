//! `load`: plays basic strategy against a server, over many real connections.

mod connection;
mod player;
mod seating;
mod tally;

use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use blackjack_engine::{MAX_SEATS, Rules};
use blackjack_strategy::Analysis;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep_until, timeout};

use crate::options::{count, number};
use crate::output::{self, grouped};
use player::Session;
use tally::Tally;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A server of your own. Start it with --no-limits, or it will refuse most of this
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:2121")]
    server: String,
    /// How many tables to make
    #[arg(long, value_name = "N", default_value = "10", value_parser = count(1..=100_000))]
    tables: u64,
    /// How many players sit at each
    #[arg(long, value_name = "K", default_value = "5", value_parser = count(1..=MAX_SEATS as u64))]
    players: u64,
    /// How long to measure for
    #[arg(long, value_name = "S", default_value = "10", value_parser = number(0.1..=86_400.0))]
    seconds: f64,
    /// How long to play before measuring
    #[arg(long, value_name = "S", default_value = "0.5", value_parser = number(0.0..=600.0))]
    warm_up: f64,
    /// The mean pause before each bet or decision, in milliseconds
    #[arg(long, value_name = "MS", default_value = "0", value_parser = number(0.0..=10_000.0))]
    think: f64,
    /// Register each player, so that every round is stored. The accounts stay on the server
    #[arg(long)]
    accounts: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    rlimit::increase_nofile_limit(u64::MAX).context("Cannot raise the limit on open files")?;
    // One thread, which leaves the other cores to a server on the same machine.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, load(args))
}

async fn load(args: Args) -> anyhow::Result<()> {
    let chart = Analysis::of(&Rules::default()).chart().clone();
    let seated = seating::seat_everyone(&args).await?;
    progress(&format!("Seated {} players at {} tables.", grouped(seated.len() as u64), grouped(args.tables)));

    let (warm_up, think) = (Duration::from_secs_f64(args.warm_up), Duration::from_secs_f64(args.think / 1000.0));
    let start = Instant::now() + warm_up;
    let window = start..start + Duration::from_secs_f64(args.seconds);
    let session = Rc::new(Session { chart, think, tally: Tally::new(window.clone())?.into(), window });
    let players: Vec<_> =
        seated.into_iter().map(|seated| tokio::task::spawn_local(player::play(seated, session.clone()))).collect();
    sleep_until(start).await;
    progress(&format!("Measuring for {} s.", args.seconds));

    let mut lines = Vec::new();
    for player in players {
        lines.push(player.await?);
    }
    let report = session.tally.borrow().report(&args, think);
    let written = if args.json { output::json(&report) } else { report.print() };

    let mut leaving = JoinSet::new();
    for connection in lines {
        leaving.spawn_local(connection.quit());
    }
    // A server that is too far behind to see everyone off finds their connections dropped.
    let _ = timeout(Duration::from_secs(3), leaving.join_all()).await;
    written
}

fn progress(news: &str) {
    let _ = writeln!(std::io::stderr(), "{news}");
}
