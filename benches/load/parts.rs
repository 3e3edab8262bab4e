//! Each target, measured and set against its baseline.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use crate::abuse::{self, HABITS, OF_EACH};
use crate::crowd::{self, Client};
use crate::in_turn::{self, Table};
use crate::play::{Outcome, Run};
use crate::process::Process;
use crate::relay::ROOM;
use crate::stock;

const FLAT_OUT: Run = Run { tables: 200, think_ms: 0.0, warm_up: 0.5, seconds: 2.0, accounts: false };
const THINKING: Run = Run { tables: 2000, think_ms: 1000.0, warm_up: 4.0, seconds: 8.0, accounts: false };

/// What counts as no change: timings on a shared machine swing by about this much.
const FLAT: f64 = 1.25;
const MOST_CPU: f64 = 1.3;
const PAIRS: usize = 7;

pub(crate) fn verdict(value: f64, most: f64) -> &'static str {
    if value <= most { "met" } else { "MISSED" }
}

fn compare(what: &str, measured: f64, baseline: f64, most: f64) {
    let ratio = measured / baseline;
    println!(
        "  {what:<50} {measured:>8.2} / {baseline:>8.2} = {ratio:>5.2}  (at most {most}: {})",
        verdict(ratio, most)
    );
}

/// Measures a case and its baseline by turns, so that both meet the same noise, and reports the middle pair.
fn compare_pairs(what: &str, most: f64, pair: impl Fn() -> Result<(f64, f64)>) -> Result<()> {
    let mut pairs = (0..PAIRS).map(|_| pair()).collect::<Result<Vec<_>>>()?;
    let ratio = |&(measured, baseline): &(f64, f64)| measured / baseline;
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    compare(what, pairs[PAIRS / 2].0, pairs[PAIRS / 2].1, most);
    println!("    the {PAIRS} ratios run from {:.2} to {:.2}", ratio(&pairs[0]), ratio(&pairs[PAIRS - 1]));
    Ok(())
}

fn pace(game: &Outcome, baseline: &Outcome) {
    let describe = |it: &Outcome| {
        let (actions, mib) = (it.actions_a_second, it.resident_kib / 1024.0);
        format!("{actions:.0} actions/s, p50 {:.2} ms, p99 {:.2} ms, {mib:.0} MiB", it.p50_ms, it.p99_ms)
    };
    let errors = game.errors + baseline.errors;
    println!("    {} / {}; {errors} errors ({})", describe(game), describe(baseline), verdict(errors, 0.0));
}

fn play(run: Run) -> Result<Outcome> {
    run.game(&Process::server()?, || Ok(()))
}

fn cpu_beside_relay(what: &str, run: Run) -> Result<()> {
    compare_pairs(what, MOST_CPU, || {
        let (game, relay) = (play(run)?, run.relay()?);
        pace(&game, &relay);
        Ok((game.cpu_microseconds_an_action, relay.cpu_microseconds_an_action))
    })
}

pub(crate) fn cpu() -> Result<()> {
    cpu_beside_relay("CPU for an action in µs, guests / relay", FLAT_OUT)
}

pub(crate) fn in_turn() -> Result<()> {
    for (what, hints) in [("mistakes priced", true), ("hints off", false)] {
        let pair = || Ok((in_turn::game(hints)?, in_turn::relay()?));
        compare_pairs(&format!("CPU for an action in µs, {what} / relay"), MOST_CPU, pair)?;
    }
    Ok(())
}

pub(crate) fn accounts() -> Result<()> {
    cpu_beside_relay("CPU for an action in µs, accounts / relay", Run { accounts: true, ..FLAT_OUT })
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
    let (server, mut crowds) = (Process::server()?, Vec::new());
    // The first thousand also pay for what a server needs only once: its code, the odds and SQLite's cache.
    for (thousand, which) in ["first", "second"].into_iter().enumerate() {
        let before = server.resident_kib()?;
        let mut players = crowd::seat(&server, thousand * TABLES..(thousand + 1) * TABLES)?;
        for _ in 0..150 {
            players.chunks_mut(ROOM).try_for_each(|players| Table::new(players).play_round())?;
        }
        let each = (server.resident_kib()? - before) / players.len() as f64;
        println!(
            "  a player of the {which} 1,000, after 150 rounds: {each:.2} KiB (at most 12: {})",
            verdict(each, 12.0)
        );
        crowds.push(players);
    }
    Ok(())
}

/// A player alone at a table, with the table.
pub(crate) fn loners() -> Result<()> {
    let (server, mut crowds) = (Process::server()?, Vec::new());
    for which in ["first", "second"] {
        let before = server.resident_kib()?;
        let mut players = (0..1000).map(|_| Client::connect(&server)).collect::<Result<Vec<_>>>()?;
        players.iter_mut().try_for_each(|player| player.ask(json!({"type": "create"})).map(drop))?;
        for _ in 0..150 {
            players.chunks_mut(1).try_for_each(|player| Table::new(player).play_round())?;
        }
        let each = (server.resident_kib()? - before) / players.len() as f64;
        println!("  one of the {which} 1,000, after 150 rounds: {each:.2} KiB (at most 10: {})", verdict(each, 10.0));
        crowds.push(players);
    }
    Ok(())
}

/// From SIGTERM until a player has their hand again.
pub(crate) fn restart() -> Result<()> {
    restart_tables().and_then(|()| restart_tournament())
}

fn restart_tournament() -> Result<()> {
    let data = crate::process::data_folder()?;
    let server = Process::server_in(data.path())?;
    let (mut entrants, mut tokens) = (Vec::new(), Vec::new());
    for number in 0..500 {
        let mut entrant = Client::connect(&server)?;
        entrant.ask(match number {
            0 => json!({"type": "tournament", "name": "cup"}),
            _ => json!({"type": "join", "table": "cup"}),
        })?;
        tokens.push(entrant.token()?);
        entrants.push(entrant);
    }
    entrants[0].ask(json!({"type": "start"}))?;
    entrants.iter_mut().try_for_each(|entrant| entrant.ask(json!({"type": "bet", "amount": 10})).map(drop))?;
    let start = Instant::now();
    server.stop()?;
    let server = Process::server_in(data.path())?;
    for (entrant, token) in entrants.iter_mut().zip(tokens) {
        *entrant = Client::connect(&server)?;
        let heard = entrant.ask(json!({"type": "resume", "token": token}))?;
        ensure!(heard.iter().any(|event| event["type"] == "table"), "an entrant did not get their table back");
    }
    println!("  all 500 entrants of a tournament, one by one: {:.2} s (at most 5)", start.elapsed().as_secs_f64());
    Ok(())
}

fn restart_tables() -> Result<()> {
    let data = crate::process::data_folder()?;
    let server = Process::server_in(data.path())?;
    let mut players = crowd::seat(&server, 0..THINKING.tables)?;
    let token = players[0].token()?;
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
    compare_pairs("99th percentile in ms, 10,000 players / relay", 1.5, || {
        let game = play(THINKING)?;
        // A table's five bets are thought over at the same time, so a room must think less to keep up with it.
        let think_ms = 1000.0 * THINKING.tables as f64 / game.actions_a_second;
        let relay = Run { think_ms, ..THINKING }.relay()?;
        pace(&game, &relay);
        Ok((game.p99_ms, relay.p99_ms))
    })
}

pub(crate) fn flat() -> Result<()> {
    // The same actions a second from both, since a server that is woken less often spends less on each.
    let many = play(Run { seconds: 5.0, ..THINKING })?;
    let few = play(Run { tables: 200, think_ms: 100.0, warm_up: 1.0, seconds: 5.0, ..THINKING })?;
    let cpu = [&many, &few].map(|outcome| outcome.cpu_microseconds_an_action);
    compare("an action in µs, 10,000 players / 1,000", cpu[0], cpu[1], FLAT);
    pace(&many, &few);

    let probes = [
        ("play and leave", vec![json!({"type": "join"}), json!({"type": "leave"})]),
        ("tables", vec![json!({"type": "tables"})]),
    ];
    let (small, large) = (Process::server()?, Process::server()?);
    let _seated = (crowd::seat(&small, 0..200)?, crowd::seat(&large, 0..2000)?);
    for (name, requests) in probes {
        let cost = |server| Client::connect(server)?.cost_microseconds(server, &requests);
        compare_pairs(&format!("{name} in µs, 10,000 players / 1,000"), FLAT, || Ok((cost(&large)?, cost(&small)?)))?;
    }
    Ok(())
}

pub(crate) fn store() -> Result<()> {
    let (small, old, crowded) = (stock::store(1000, 10)?, stock::store(1000, 1_000_000)?, stock::store(10_000, 10)?);
    compare_pairs("starting in ms, a million rounds / ten", FLAT, || {
        Ok((time_to_start_ms(old.path())?, time_to_start_ms(small.path())?))
    })?;

    let small = Process::server_in(small.path())?;
    for (what, large, request) in [
        ("history in µs, a million rounds / ten", &old, json!({"type": "history", "count": 10})),
        ("leaderboard in µs, 10,000 accounts / 1,000", &crowded, json!({"type": "leaderboard"})),
    ] {
        let large = Process::server_in(large.path())?;
        let cost = |server| stock::veteran(server)?.cost_microseconds(server, std::slice::from_ref(&request));
        compare_pairs(what, FLAT, || Ok((cost(&large)?, cost(&small)?)))?;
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
    compare_pairs("99th percentile in ms, abused / alone", 3.0, || {
        let alone = run.game(&server, || Ok(()))?;
        let abused = run.game(&server, || abuse::start(&server, &sent))?;
        pace(&abused, &alone);
        Ok((abused.p99_ms, alone.p99_ms))
    })?;
    for (habit, bytes) in HABITS.iter().zip(sent.iter().map(|bytes| bytes.load(Relaxed))) {
        ensure!(bytes > 0, "nothing was sent for '{}'", habit.name);
        println!("    {}: {OF_EACH} connections sent {} KiB", habit.name, bytes / 1024);
    }
    Ok(())
}
