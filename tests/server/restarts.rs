//! Tables outlast the server: whole after a clean stop, and as of their last round after a crash.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Connection, Exchange, Server};
use crate::{cards, deal_until_turn, resume, table_of};

pub(crate) fn come_back(server: &Server, token: &Value) -> (Connection, Exchange) {
    let mut player = server.connect();
    let back = player.send(resume(token));
    (player, back)
}

fn look(player: &mut Connection) -> Value {
    let mut table = player.ask("look");
    table["id"].take();
    table
}

#[test]
fn after_a_clean_stop_a_hand_goes_on_with_the_cards_that_it_would_have_had() {
    let plays = ["TERM", "INT", "none"].map(|signal| {
        let mut server = Server::start();
        let [mut ann, mut bob] =
            table_of(&server, ["ann", "bob"], json!({ "turn_seconds": 0, "rules": { "insurance": false } }));
        ann.send(json!({ "type": "bot", "player": "basic" }));
        let tokens = [ann.register("ann"), bob.ask("me")["token"].take()];
        ann.bet(10);
        assert_eq!(bob.bet(20).first("turn")["seat"], 1);
        let before = look(&mut ann);
        if signal != "none" {
            server.signal(signal);
            let end = ann.until("goodbye");
            assert_eq!((end.events.len(), &end.reply["reason"]), (0, &json!("shutdown")));
            assert!(server.wait().success());
            server.restart();
            [ann, bob] = tokens.each_ref().map(|token| come_back(&server, token).0);
            assert_eq!(look(&mut ann), before);
        }
        ann.send(json!({ "type": "double", "turn": before["turns"][0]["turn"] }));
        let mut end = bob.send("stand").events;
        end.retain(|event| ["card", "reveal", "result", "balance"].contains(&event["type"].as_str().unwrap()));
        end
    });
    assert!(plays[2].len() > 4 && plays.iter().all(|play| *play == plays[2]), "{plays:?}");
}

#[test]
fn a_stop_reminds_a_guest_who_types_of_their_code() {
    let mut server = Server::start();
    let mut guest = server.connect();
    guest.write("play\n");
    let mut codes = std::iter::from_fn(|| guest.line()).filter_map(|it| Some(it.split_once("resume ")?.1.to_owned()));
    let first = codes.next().unwrap();
    server.signal("TERM");
    assert_eq!(codes.next(), Some(first));
    drop(guest);
    assert!(server.wait().success());
}

#[test]
fn a_watcher_and_a_game_of_twentyone_come_back_too() {
    let mut server = Server::start();
    let _seated = table_of(&server, ["ann"], json!({}));
    let [mut watcher, mut solo] = [(); 2].map(|()| server.connect());
    let tokens = [&mut watcher, &mut solo].map(|player| player.ask("me")["token"].take());
    watcher.send(json!({ "type": "watch", "table": "t" }));
    solo.send(json!({ "type": "twentyone", "cards": cards("K 9 4h 5h 2h") }));
    solo.send("stand");
    server.stop_and_restart();

    assert_eq!(come_back(&server, &tokens[0]).1.first("table")["table"], "t");
    let (mut solo, back) = come_back(&server, &tokens[1]);
    assert_eq!(back.first("twentyone_round")["score"], 98);
    assert_eq!(solo.send("hit").first("twentyone_hand")["cards"], json!(["4h", "5h", "2h"]));
}

#[test]
fn after_a_crash_the_open_round_is_void_and_its_shoe_can_be_checked() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "min_bet": 10 }));
    let token = ann.register("ann");
    ann.send(json!({ "type": "bot", "player": "dealer" }));
    ann.play_round(10);
    deal_until_turn(&mut ann, 50);
    let before = look(&mut ann);
    server.restart();

    let (mut ann, back) = come_back(&server, &token);
    let table = back.first("table");
    assert_eq!([&back.first("round_void")["round"], &table["round"]], [&before["round"]; 2]);
    assert_eq!(crate::number(&table["balance"]), crate::number(&before["balance"]) + 50.0);
    assert_eq!([&table["phase"], &table["seats"][1]["name"]], ["betting", "dealer-bot2"]);
    assert!(ann.ask(json!({ "type": "shoe", "shoe": before["shoe"]["shoe"] }))["seed"].is_string());
    let next = ann.play_round(10).first("shuffle")["shoe"].clone();
    assert!(next != before["shoe"]["shoe"] && next != before["next_shoe"]);
}

#[test]
fn a_crash_does_not_bring_back_news_of_a_round_that_the_player_has_seen() {
    let mut server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("T T T T T T") }));
    let token = ann.ask("me")["token"].take();
    ann.bet(10);
    bob.bet(10);
    ann.send("stand");
    assert!(bob.send("stand").has("round_over"));
    ann.send("ping");
    // It waits for the disk, and so for all that came before it.
    server.connect().register("cy");
    server.restart();

    let back = come_back(&server, &token).1;
    assert!(back.all("notice").iter().all(|it| !it["message"].as_str().unwrap().contains("is settled")));
}

#[test]
fn neither_a_backup_nor_a_copy_of_a_stopped_server_deals_its_shoe_again() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let token = ann.register("ann");
    deal_until_turn(&mut ann, 10);
    let stop = |server: &mut Server| {
        server.signal("TERM");
        server.wait();
    };
    stop(&mut server);
    crate::host::run(server.folder(), &["backup", "copy.db"]).unwrap();
    let copy = tempfile::TempDir::new().unwrap();
    assert!(
        Command::new("cp").arg("-a").arg(server.folder().join("data")).arg(copy.path()).status().unwrap().success()
    );
    assert!(come_back(&Server::in_folder(copy, &[]), &token).1.has("round_void"));
    server.restart();
    assert!(come_back(&server, &token).0.send("stand").has("round_over"));
    stop(&mut server);

    std::fs::rename(server.folder().join("copy.db"), server.database()).unwrap();
    server.restart();
    let (_, back) = come_back(&server, &token);
    assert!(back.has("round_void") && back.first("table")["shoe"].is_null());
}

#[test]
fn an_address_that_retires_shoes_by_the_hundred_flushes_nobody_s_seed() {
    let mut server = Server::with_config("[limits]\nshoes = { burst = 5, per_second = 0.001 }", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "classic" }));
    let shoes: Vec<_> = (0..200)
        .flat_map(|_| {
            let mut events = ann.send("deal").events;
            events.extend(ann.try_send("stand").unwrap().events);
            events.into_iter().filter(|event| event["type"] == "shoe")
        })
        .collect();
    assert!(shoes.len() > 100);
    server.stop_and_restart();
    let mut auditor = server.connect();
    for shoe in shoes {
        assert_eq!(auditor.ask(json!({ "type": "shoe", "shoe": shoe["shoe"] }))["seed"], shoe["seed"]);
    }
}

#[test]
fn costly_work_that_is_waiting_does_not_spoil_a_stop() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let token = ann.ask("me")["token"].take();
    deal_until_turn(&mut ann, 10);
    let mut crowd: Vec<_> = (0..40).map(|_| server.connect()).collect();
    for (index, member) in crowd.iter_mut().enumerate() {
        member.send(json!({ "type": "create", "private": true, "rules": { "penetration": 50 + index } }));
        member.write("{\"type\":\"bot\",\"player\":\"counter\"}\n");
    }
    server.stop_and_restart();
    assert!(come_back(&server, &token).1.has("turn"));
}
