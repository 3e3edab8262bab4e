//! No chip is lost or made, whatever happens to the server or its disk.

use std::sync::mpsc;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::config::http;
use crate::support::{Connection, Server};
use crate::{deal_until_turn, number, table_of};

fn tenths(chips: &Value) -> i64 {
    (number(chips) * 10.0).round() as i64
}

/// The nets of a player's rounds, oldest first, having checked them against its balance.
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
fn the_books_of_accounts_and_guests_balance_after_every_kill() {
    let mut server = Server::with_flags(&["--no-limits"]);
    let token = |index| match index {
        0..3 => server.connect().register(&format!("p{index}")),
        _ => server.connect().ask("me")["token"].take(),
    };
    let tokens: Vec<_> = (0..6).map(token).collect();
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
fn a_disk_that_refuses_writes_pauses_play_until_it_takes_them() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let token = ann.ask("me")["token"].take();
    deal_until_turn(&mut ann, 10);
    let (rounds, mut bob) = (number(&ann.ask("stats")["rounds"]) as usize, server.connect());

    limit_files(&server, 0);
    ann.write("{\"type\":\"stand\"}\n");
    let paused = ann.until("notice");
    assert!(paused.events.is_empty() && paused.reply["message"].as_str().unwrap().contains("paused"), "{paused:?}");
    assert!(http(server.announced("Web page on "), "/healthz", "").starts_with("HTTP/1.1 503"));
    assert_eq!(bob.refused(json!({ "type": "register", "name": "bob", "password": "123456" })), "unavailable");

    limit_files(&server, rlimit::INFINITY);
    assert!(ann.until("ok").has("round_over"));
    assert!(http(server.announced("Web page on "), "/healthz", "").starts_with("HTTP/1.1 200"));
    server.restart();
    let mut ann = server.connect();
    ann.send(json!({ "type": "resume", "token": token }));
    assert_eq!(audited_history(&mut ann).len(), rounds + 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_refuses_writes_at_a_stop_promises_nothing() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    deal_until_turn(&mut ann, 10);
    limit_files(&server, 0);
    server.signal("TERM");
    let last_words: String = std::iter::from_fn(|| ann.line()).collect();
    assert!(last_words.contains("cannot save") && !last_words.contains("are kept"), "{last_words}");
}

#[test]
fn a_kill_does_not_take_back_a_card_of_a_ranked_game_of_twenty_one() {
    let mut server = Server::start();
    let mut ann = server.connect();
    let resume = json!({ "type": "resume", "token": ann.ask("me")["token"] });
    ann.send("twentyone");
    loop {
        let seen = ann.send("hit");
        server.restart();
        ann = server.connect();
        let back = ann.send(resume.clone());
        if seen.has("twentyone_over") {
            assert_eq!(ann.ask("stats")["twentyone"]["best"], seen.first("twentyone_over")["score"]);
            break;
        }
        assert_eq!(back.all("twentyone_hand").last(), seen.all("twentyone_hand").last());
    }
}

#[test]
fn a_kill_takes_back_no_round_of_a_tournament_of_guests_nor_its_end() {
    let mut server = Server::start();
    let mut ann = server.connect();
    let resume = json!({ "type": "resume", "token": ann.ask("me")["token"] });
    ann.send(json!({ "type": "tournament", "name": "cup", "rounds": 3 }));
    ann.send(json!({ "type": "bot", "player": "dealer" }));
    ann.send("start");
    loop {
        let round = ann.play_round(50);
        server.restart();
        ann = server.connect();
        let back = ann.send(resume.clone());
        if round.has("tournament_over") {
            assert!(back.has("tournament_over") && !back.has("table"), "{back:?}");
            assert_eq!(ann.ask("stats")["tournaments"]["played"], 1);
            break;
        }
        let table = back.first("table");
        assert_eq!(number(&table["round"]), number(&round.first("round_over")["round"]) + 1.0);
        assert_eq!(table["balance"], round.all("balance").last().unwrap()["balance"]);
    }
}

#[test]
fn practice_goes_on_while_a_commit_is_stalled() {
    let server = Server::start();
    let [mut ann, mut bob] = [server.connect(), server.connect()];
    ann.send("create");
    deal_until_turn(&mut ann, 10);
    let blocker = rusqlite::Connection::open(server.database()).unwrap();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    ann.write("{\"type\":\"stand\"}\n");

    bob.send(json!({ "type": "create", "chips": 50 }));
    assert!(bob.play_round(10).has("round_over"));
    // The lock is still held, so that round cannot have waited for the disk.
    drop(blocker);
    ann.wait_for("betting");
}
