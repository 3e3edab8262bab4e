//! Clocks over real sockets. Their rules are tested beside the room's code, with no real time.

use serde_json::json;

use crate::support::Server;
use crate::{cards, table_of};

#[test]
fn a_turn_that_runs_out_declines_and_stands() {
    let server = Server::start();
    let create = json!({ "cards": cards("T T A 9 9 7"), "turn_seconds": 0.05 });
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], create);
    ann.bet(10);
    bob.bet(10);
    let round = ann.until("round_over");
    let acted: Vec<_> =
        round.all("acted").iter().map(|act| json!([act["seat"], act["action"], act["timed_out"]])).collect();
    let expected = json!([[1, "decline", true], [2, "decline", true], [1, "stand", true], [2, "stand", true]]);
    assert_eq!(json!(acted), expected);
    assert_eq!(round.first("result")["net"], 10);
}

#[test]
fn the_clock_stops_when_the_second_person_goes() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("T 7 9 T") }));
    bob.send("pass");
    assert_eq!(ann.bet(10).first("turn")["seconds"], 30.0);
    bob.send("leave");
    assert!(ann.wait_for("turn")["seconds"].is_null());
}

#[test]
fn a_leaver_goes_anywhere_at_once_and_is_paid_when_the_round_ends() {
    let server = Server::start();
    let [mut ann, mut bob] =
        table_of(&server, ["ann", "bob"], json!({ "turn_seconds": 0, "rules": { "insurance": false, "peek": false } }));
    ann.bet(10);
    assert!(!bob.bet(100).has("round_over"));
    bob.send("leave");
    bob.send("twentyone");
    assert_eq!(bob.send("join").first("table")["balance"], 900);
    assert_eq!(bob.refused("rebuy"), "round_in_progress");
    let net = crate::number(&ann.send("stand").all("result")[1]["net"]);
    assert!(bob.send("look").first("notice")["message"].as_str().unwrap().contains("The round that you left"));
    assert_eq!([&bob.ask("look")["balance"], &bob.ask("me")["balance"]].map(crate::number), [1000.0 + net; 2]);
}

#[test]
fn a_leaver_who_loses_elsewhere_and_comes_back_to_their_hand_has_only_what_is_left() {
    let server = Server::start();
    let create = json!({ "turn_seconds": 0, "rules": { "insurance": false, "peek": false } });
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], create);
    ann.bet(10);
    assert!(!bob.bet(10).has("round_over"));
    bob.send("leave");
    bob.send("create");
    while crate::number(&bob.ask("me")["balance"]) >= 990.0 {
        bob.play_round(100);
    }
    assert_eq!(bob.join("t").first("table")["balance"], bob.ask("me")["balance"]);
    bob.send("leave");
    bob.send(json!({ "type": "watch", "table": "t" }));
    let (before, end) = (bob.ask("me")["balance"].take(), ann.send("stand"));
    let after = bob.send("me");
    assert_eq!(after.has("balance"), after.reply["balance"] != before, "{end:?}");
}
