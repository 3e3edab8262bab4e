//! `blackjack-lab load` against the real server. Speeds are the benchmark's affair.

mod support;

use std::process::{Command, Output};

use serde_json::{Value, json};
use support::Server;

fn load(address: &str, flags: &str) -> Output {
    let mut lab = Command::new(env!("CARGO_BIN_EXE_blackjack-lab"));
    lab.args(["load", "--server", address]).args(flags.split(' ')).output().unwrap()
}

#[test]
fn the_rounds_that_it_reports_are_in_the_store() {
    let server = Server::with_flags(&["--no-limits"]);
    let output = load(&server.address, "--tables 2 --players 2 --seconds 1 --warm-up 0 --accounts --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    assert_eq!(report["errors"], 0, "{report}");

    let leaders = server.connect().ask(json!({ "type": "leaderboard" }));
    let played: Vec<u64> =
        leaders["players"].as_array().unwrap().iter().map(|leader| leader["played"].as_u64().unwrap()).collect();
    let (stored, reported) = (played.iter().sum::<u64>(), 2 * report["rounds"].as_u64().unwrap());
    // Each table may have had a round open at the end, and one whose result was on its way.
    assert!(reported > 0 && (reported..=reported + 8).contains(&stored), "{report} {leaders}");
}

#[test]
fn with_no_server_it_says_how_to_start_one() {
    let mut server = Server::start();
    server.kill();
    let output = load(&server.address, "--seconds 1");
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("blackjack-server --no-limits"), "{output:?}");
}
