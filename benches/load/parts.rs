//! Each target, measured and set against its baseline.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::abuse::{self, HABITS, OF_EACH};
use crate::crowd::{self, Client};
use crate::play::{Outcome, Run};
use crate::process::Process;
use crate::relay::ROOM;
use crate::stock;

const FLAT_OUT: Run = Run { tables: 200, think_ms: 0.0, warm_up: 0.5, seconds: 2.0, accounts: false };
const THINKING: Run = Run { tables: 2000, think_ms: 1000.0, warm_up: 4.0, seconds: 8.0, accounts: false };

/// What counts as no change: timings on a shared machine swing by about this much.
const FLAT: f64 = 1.25;

fn verdict(value: f64, most: f64) -> &'static str {
    if value <= most { "met" } else { "MISSED" }
}

fn compare(what: &str, measured: f64, baseline: f64, most: f64) {
    let ratio = measured / baseline;
    println!(
        "  {what:<50} {measured:>8.2} / {baseline:>8.2} = {ratio:>5.2}  (at most {most}: {})",
        verdict(ratio, most)
    );
}

/// Measures a large case and a small one by turns, so that both meet the same noise, and compares the medians.
fn compare_in_turn<T: Copy>(what: &str, times: usize, cases: [T; 2], measure: impl Fn(T) -> Result<f64>) -> Result<()> {
    let turns = (0..times).map(|_| Ok((measure(cases[0])?, measure(cases[1])?)));
    let (mut large, mut small): (Vec<f64>, Vec<f64>) = turns.collect::<Result<_>>()?;
    large.sort_by(f64::total_cmp);
    small.sort_by(f64::total_cmp);
    compare(what, large[times / 2], small[times / 2], FLAT);
    Ok(())
}

fn pace(game: &Outcome, baseline: &Outcome) {
    let (errors, ours, theirs) = (game.errors + baseline.errors, game.actions_a_second, baseline.actions_a_second);
    println!("    {ours:.0} and {theirs:.0} actions a second; {errors} errors ({})", verdict(errors, 0.0));
}

fn play(run: Run) -> Result<Outcome> {
    run.game(&Process::server()?, || Ok(()))
}

fn compare_cpu(what: &str, game: &Outcome, baseline: &Outcome, most: f64) {
    compare(what, game.cpu_microseconds_an_action, baseline.cpu_microseconds_an_action, most);
    pace(game, baseline);
}

/// The middle one of three pairs of runs.
pub(crate) fn cpu() -> Result<()> {
    let mut pairs = (0..3).map(|_| Ok((play(FLAT_OUT)?, FLAT_OUT.relay()?))).collect::<Result<Vec<_>>>()?;
    let ratio = |(game, relay): &(Outcome, Outcome)| game.cpu_microseconds_an_action / relay.cpu_microseconds_an_action;
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    compare_cpu("CPU for an action in µs, guests / relay", &pairs[1].0, &pairs[1].1, 1.5);
    println!("    the three ratios run from {:.2} to {:.2}", ratio(&pairs[0]), ratio(&pairs[2]));
    Ok(())
}

pub(crate) fn accounts() -> Result<()> {
    let run = Run { accounts: true, seconds: 4.0, ..FLAT_OUT };
    compare_cpu("CPU for an action in µs, accounts / relay", &play(run)?, &run.relay()?, 1.5);
    Ok(())
}

pub(crate) fn memory() -> Result<()> {
    let players = THINKING.tables * ROOM;
    let ours = growth_kib(Process::server()?, |server| crowd::seat(server, 0..THINKING.tables))? / players as f64;
    let runtime = crowd::runtime()?;
    let bare = growth_kib(Process::relay()?, |relay| runtime.block_on(crowd::fill_relay(relay, players)))?;
    println!("  a seated, idle player of 10,000: {ours:.2} KiB (at most 8: {})", verdict(ours, 8.0));
    println!("    a connection to the relay: {:.2} KiB", bare / players as f64);
    Ok(())
}

pub(crate) fn veterans() -> Result<()> {
    const TABLES: usize = 200;
    let grow = |server: &Process| {
        let mut players = crowd::seat(server, 0..TABLES)?;
        for _ in 0..150 {
            players.chunks_mut(ROOM).try_for_each(crowd::play_round_together)?;
        }
        Ok(players)
    };
    let each = growth_kib(Process::server()?, grow)? / (TABLES * ROOM) as f64;
    println!("  a player of 1,000 after 150 rounds: {each:.2} KiB (at most 16: {})", verdict(each, 16.0));
    Ok(())
}

/// From SIGTERM until a player has their hand again.
pub(crate) fn restart() -> Result<()> {
    let data = crate::process::data_folder()?;
    let server = Process::server_in(data.path())?;
    let mut players = crowd::seat(&server, 0..THINKING.tables)?;
    let token = players[0].ask(json!({"type": "me"}))?.pop().map(|mut welcome| welcome["token"].take());
    players.iter_mut().try_for_each(|player| player.ask(json!({"type": "deal"})).map(drop))?;
    let start = Instant::now();
    server.stop()?;
    let stopped = start.elapsed().as_secs_f64();
    let server = Process::server_in(data.path())?;
    let heard = Client::connect(&server)?.ask(json!({"type": "resume", "token": token}))?;
    let is_back = |kind| heard.iter().any(|event| event["type"] == kind);
    ensure!(is_back("table") && !is_back("round_void"), "the table did not come back whole");
    println!("  2,000 tables in mid-hand: {:.2} s, of which {stopped:.2} s to stop", start.elapsed().as_secs_f64());
    Ok(())
}

fn growth_kib<T>(process: Process, fill: impl FnOnce(&Process) -> Result<T>) -> Result<f64> {
    let before = process.resident_kib()?;
    let _connections = fill(&process)?;
    Ok(process.resident_kib()? - before)
}

pub(crate) fn latency() -> Result<()> {
    let game = play(THINKING)?;
    // A table's five bets are thought over at the same time, so a room must think less to keep up with it.
    let think_ms = 1000.0 * THINKING.tables as f64 / game.actions_a_second;
    let relay = Run { think_ms, ..THINKING }.relay()?;
    compare("99th percentile in ms, 10,000 players / relay", game.p99_ms, relay.p99_ms, 2.0);
    pace(&game, &relay);
    println!("    medians of {:.2} and {:.2} ms", game.p50_ms, relay.p50_ms);
    println!("    {:.0} and {:.0} MiB in all", game.resident_kib / 1024.0, relay.resident_kib / 1024.0);
    Ok(())
}

pub(crate) fn flat() -> Result<()> {
    // The same actions a second from both, since a server that is woken less often spends less on each.
    let many = play(Run { seconds: 5.0, ..THINKING })?;
    let few = play(Run { tables: 200, think_ms: 100.0, warm_up: 1.0, seconds: 5.0, ..THINKING })?;
    compare_cpu("an action in µs, 10,000 players / 1,000", &many, &few, FLAT);

    let probes = [
        ("play and leave", vec![json!({"type": "join"}), json!({"type": "leave"})]),
        ("tables", vec![json!({"type": "tables"})]),
    ];
    let (small, large) = (Process::server()?, Process::server()?);
    let _seated = (crowd::seat(&small, 0..200)?, crowd::seat(&large, 0..2000)?);
    for (name, requests) in probes {
        let cost = |server| Client::connect(server)?.cost_microseconds(server, &requests);
        compare_in_turn(&format!("{name} in µs, 10,000 players / 1,000"), 3, [&large, &small], cost)?;
    }
    Ok(())
}

pub(crate) fn store() -> Result<()> {
    let (small, old, crowded) = (stock::store(1000, 10)?, stock::store(1000, 1_000_000)?, stock::store(10_000, 10)?);
    compare_in_turn("starting in ms, a million rounds / ten", 15, [old.path(), small.path()], time_to_start_ms)?;

    let small = Process::server_in(small.path())?;
    for (what, large, request) in [
        ("history in µs, a million rounds / ten", &old, json!({"type": "history", "count": 10})),
        ("leaderboard in µs, 10,000 accounts / 1,000", &crowded, json!({"type": "leaderboard"})),
    ] {
        let large = Process::server_in(large.path())?;
        let cost = |server| stock::veteran(server)?.cost_microseconds(server, std::slice::from_ref(&request));
        compare_in_turn(what, 3, [&large, &small], cost)?;
    }
    Ok(())
}

/// Until the first reply that comes from the store.
fn time_to_start_ms(data: &Path) -> Result<f64> {
    let start = Instant::now();
    let server = Process::server_in(data)?;
    Client::connect(&server)?.ask(json!({"type": "leaderboard"}))?;
    Ok(start.elapsed().as_secs_f64() * 1000.0)
}

pub(crate) fn watchers() -> Result<()> {
    let run = Run { tables: 1, think_ms: 50.0, warm_up: 2.0, seconds: 6.0, accounts: false };
    let server = Process::server()?;
    let (watched, alone) = (run.game(&server, || crowd::watch(&server, 1000))?, play(run)?);
    compare(
        "time between actions in ms, 1,000 watchers / none",
        1e3 / watched.actions_a_second,
        1e3 / alone.actions_a_second,
        FLAT,
    );
    compare("median latency in ms, 1,000 watchers / none", watched.p50_ms, alone.p50_ms, 2.0);
    pace(&watched, &alone);
    println!("    99th percentiles of {:.2} and {:.2} ms", watched.p99_ms, alone.p99_ms);
    Ok(())
}

pub(crate) fn churn() -> Result<()> {
    const VISITS: usize = 10_000;
    let server = Process::impatient_server()?;
    let mut sizes = Vec::new();
    for _ in 0..8 {
        (0..VISITS).try_for_each(|visit| crowd::visit(&server, visit % 2 == 0))?;
        sizes.push(server.resident_kib()? / 1024.0);
    }
    compare("memory in MiB, after 80,000 visits / 10,000", sizes[7], sizes[0], 1.1);
    println!("    after each 10,000: {sizes:.1?}");
    let waiting = growth_kib(Process::server()?, |server| (0..VISITS).try_for_each(|_| crowd::visit(server, false)))?;
    println!("  a table that waits for its player, of 10,000: {:.1} KiB", waiting / VISITS as f64);
    Ok(())
}

pub(crate) fn abuse() -> Result<()> {
    const CAP_MIB: u64 = 256;
    let run = Run { tables: 1, think_ms: 50.0, warm_up: 1.0, seconds: 6.0, accounts: false };
    let (server, sent) = (Process::capped_server(CAP_MIB)?, abuse::Sent::default());
    let alone = run.game(&server, || Ok(()))?;
    let beset = run.game(&server, || abuse::start(&server, &sent))?;
    let gap_ms = |outcome: &Outcome| 1e3 / outcome.actions_a_second;
    compare("time between actions in ms, abused / alone", gap_ms(&beset), gap_ms(&alone), FLAT);
    pace(&beset, &alone);
    println!("    medians of {:.2} and {:.2} ms", beset.p50_ms, alone.p50_ms);
    println!("    99th percentiles of {:.2} and {:.2} ms", beset.p99_ms, alone.p99_ms);
    println!("    {:.0} and {:.0} MiB, capped at {CAP_MIB}", beset.resident_kib / 1024.0, alone.resident_kib / 1024.0);
    for (habit, bytes) in HABITS.iter().zip(sent.iter().map(|bytes| bytes.load(Relaxed))) {
        ensure!(bytes > 0, "nothing was sent for '{}'", habit.name);
        println!("    {}: {OF_EACH} connections sent {} KiB", habit.name, bytes / 1024);
    }
    Ok(())
}
