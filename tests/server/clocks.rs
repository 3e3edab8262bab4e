//! The turn clock and the bet clock.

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
fn two_missed_clocks_end_the_waiting_and_five_more_rounds_the_seat() {
    let server = Server::start();
    let naturals = ["A 9 K 9"; 7].join(" ");
    let [mut ann, mut bob] =
        table_of(&server, ["ann", "bob"], json!({ "cards": cards(&naturals), "bet_seconds": 0.05 }));
    for _ in 0..2 {
        assert_eq!(ann.bet(10).first("bet_clock")["seconds"], 0.05);
        ann.wait_for("round_over");
    }
    for round in 1..=5 {
        let dealt = ann.bet(10);
        assert!(dealt.has("round_over"));
        assert_eq!(dealt.has("left"), round == 5);
    }
    assert_eq!(bob.wait_for("lobby")["reason"], "idle");
}

#[test]
fn betting_again_is_waited_for_again() {
    let server = Server::start();
    let naturals = ["A 9 K 9", "A 9 K 9", "A A 9 K K 9"].join(" ");
    let [mut ann, mut bob] =
        table_of(&server, ["ann", "bob"], json!({ "cards": cards(&naturals), "bet_seconds": 0.5 }));
    for _ in 0..2 {
        ann.bet(10);
        ann.wait_for("round_over");
    }
    bob.bet(10);
    assert_eq!(ann.bet(10).all("result").len(), 2);
    assert!(!ann.bet(10).has("card"));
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
