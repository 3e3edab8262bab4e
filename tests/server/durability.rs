//! No chip is lost or made, whatever happens to the server or its disk.

use std::sync::mpsc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{deal_until_turn, number, table_of};

fn tenths(chips: &Value) -> i64 {
    (number(chips) * 10.0).round() as i64
}

/// The nets of an account's rounds, oldest first, having checked them against its balance.
fn audited_history(player: &mut Connection) -> Vec<i64> {
    let (mut nets, mut before) = (Vec::new(), json!(u32::MAX));
    while !before.is_null() {
        let mut page = player.ask(json!({ "type": "history", "count": 100, "before": before }));
        nets.extend(page["rounds"].as_array().unwrap().iter().map(|round| tenths(&round["net"])));
        before = page["next"].take();
    }
    let rebought = tenths(&player.ask("stats")["rebought"]);
    assert_eq!(tenths(&player.ask("me")["balance"]), 10_000 + rebought + nets.iter().sum::<i64>());
    nets.reverse();
    nets
}

/// Plays at a table until the server dies, and returns the net of each round that it saw end.
fn play_until_killed(mut player: Connection, seat: &Value, progress: &mpsc::Sender<()>) -> Vec<i64> {
    let (mut nets, mut net) = (Vec::new(), None);
    let send = |player: &Connection, requests: &str| {
        drop(std::io::Write::write_all(&mut player.stream(), requests.as_bytes()))
    };
    let bet = "{\"type\":\"rebuy\"}\n{\"type\":\"bet\",\"amount\":5}\n";
    send(&player, bet);
    while let Some(line) = player.line() {
        let event: Value = serde_json::from_str(&line).unwrap();
        match event["type"].as_str().unwrap() {
            "betting" => send(&player, bet),
            "turn" if event["seat"] == *seat => {
                let actions = event["actions"].as_array().unwrap();
                let action = &actions[number(&event["turn"]) as usize % actions.len()];
                send(&player, &format!("{}\n", json!({ "type": action })));
                let _ = progress.send(());
            }
            "result" if event["seat"] == *seat => *net.get_or_insert(0) += tenths(&event["net"]),
            "round_over" => nets.extend(net.take()),
            _ => {}
        }
    }
    nets
}

#[test]
fn the_books_balance_after_every_kill() {
    let mut server = Server::with_flags(&["--no-limits"]);
    let tokens: Vec<_> = (0..6).map(|index| server.connect().register(&format!("p{index}"))).collect();
    let mut random = ChaCha8Rng::seed_from_u64(9);
    let mut seen = vec![Vec::new(); tokens.len()];
    for life in 0..25 {
        let (progress, actions) = mpsc::channel();
        let mut seated = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let mut player = server.connect();
            player.send(json!({ "type": "resume", "token": token }));
            // The round that was being committed may be stored and never have been shown.
            let stored = audited_history(&mut player);
            assert!(stored.starts_with(&seen[index]) && stored.len() <= seen[index].len() + 1);
            seen[index] = stored;
            let (request, table) = (if index % 2 == 0 { "create" } else { "join" }, format!("t{life}-{}", index / 2));
            seated.push((player.ask(json!({ "type": request, "table": table })), player));
        }
        std::thread::scope(|scope| {
            for ((reply, player), seen) in seated.into_iter().zip(&mut seen) {
                let progress = &progress;
                scope.spawn(move || seen.extend(play_until_killed(player, &reply["seat"], progress)));
            }
            actions.iter().nth(random.random_range(0..80));
            server.kill();
        });
        server.restart();
    }
    assert!(seen.iter().map(Vec::len).sum::<usize>() > 200);
}

#[cfg(target_os = "linux")]
fn limit_files(server: &Server, bytes: u64) {
    rlimit::prlimit(server.pid() as i32, rlimit::Resource::FSIZE, Some((bytes, rlimit::INFINITY)), None).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_refuses_writes_voids_the_round_and_spares_guests() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    ann.register("ann");
    ann.play_round(10);
    let balance = ann.ask("me")["balance"].take();

    limit_files(&server, 0);
    for _ in 0..3 {
        let round = ann.play_round(10);
        assert!(round.has("round_void") && !round.has("result"));
        assert_eq!(round.all("balance").last().unwrap()["balance"], balance);
    }
    let mut guest = server.connect();
    assert_eq!(guest.refused(json!({ "type": "register", "name": "bob", "password": "123456" })), "unavailable");
    guest.send("create");
    assert!(guest.play_round(10).has("round_over"));
    let guest = guest.ask("me");

    limit_files(&server, rlimit::INFINITY);
    assert!(ann.play_round(10).has("round_over"));
    server.restart();
    let mut ann = server.connect();
    ann.login("ann");
    assert_eq!(audited_history(&mut ann).len(), 2);
    assert_eq!(server.connect().ask(json!({ "type": "resume", "token": guest["token"] }))["balance"], guest["balance"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_void_round_that_was_left_does_not_end_the_round_at_the_next_table() {
    let server = Server::start();
    let [mut ann, mut bob] =
        table_of(&server, ["ann", "bob"], json!({ "rules": { "insurance": false, "peek": false } }));
    ann.register("ann");
    ann.bet(10);
    assert!(bob.bet(10).has("turn"));
    ann.send("leave");
    ann.send(json!({ "type": "create", "table": "next" }));
    limit_files(&server, 0);
    assert!(bob.send("stand").has("round_void"));
    let told = ann.until("notice");
    assert!(!told.has("round_void"));
    let notice = told.reply["message"].as_str().unwrap();
    assert!(notice.starts_with("The round that you left at t is void."), "{notice}");
    assert_eq!(ann.ask("me")["balance"], 1000);
}

#[test]
fn guests_come_and_play_while_a_commit_is_stalled() {
    let server = Server::start();
    let mut ann = server.connect();
    ann.register("ann");
    ann.send("create");
    deal_until_turn(&mut ann, 10);
    let blocker = rusqlite::Connection::open(server.database()).unwrap();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    ann.write("{\"type\":\"stand\"}\n");

    let [mut guest] = table_of(&server, ["bob"], json!({}));
    assert!(guest.play_round(10).has("round_over"));
    guest.send(json!({ "type": "create", "chips": 50 }));
    assert!(guest.play_round(10).has("round_over"));
    // The lock is still held, so neither round can have waited for the disk.
    drop(blocker);
    ann.wait_for("betting");
}
