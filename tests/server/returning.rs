//! A dropped player keeps their place, and `resume` restores it.

use serde_json::{Value, json};

use crate::support::{Connection, Exchange, Server};
use crate::{cards, deal_until_turn, number, table_of};

/// Drops a connection, waits until `witness` has seen that, and comes back on a new one.
fn drop_and_return(server: &Server, player: &mut Connection, witness: &mut Connection) -> Exchange {
    let token = player.ask("me")["token"].take();
    *player = server.connect();
    while witness.wait_for("away")["away"] == false {}
    player.send(json!({ "type": "resume", "token": token }))
}

#[test]
fn a_player_comes_back_in_every_phase() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("8 T A 8 9 7 T T") }));
    let phase_and_turn =
        |back: &Exchange| json!([back.first("table")["phase"], back.first("table")["turns"][0]["seat"]]);

    let back = drop_and_return(&server, &mut ann, &mut bob);
    assert_eq!([&back.reply["name"], &back.first("table")["you"]], [&json!("ann"), &json!([1])]);
    ann.bet(10);
    let back = drop_and_return(&server, &mut ann, &mut bob);
    assert_eq!([&back.first("table")["seats"][0]["bet"], &back.first("table")["balance"]], [10, 990]);

    bob.bet(10);
    assert_eq!(phase_and_turn(&drop_and_return(&server, &mut ann, &mut bob)), json!(["insurance", 1]));
    ann.send("decline");
    bob.send("decline");
    assert_eq!(phase_and_turn(&drop_and_return(&server, &mut bob, &mut ann)), json!(["playing", 1]));

    ann.send("split");
    let back = drop_and_return(&server, &mut ann, &mut bob);
    assert_eq!(back.first("table")["seats"][0]["hands"].as_array().unwrap().len(), 2);
    assert!((20.0..30.0).contains(&number(&back.first("turn")["seconds"])));
    ann.send(json!({ "type": "stand", "turn": back.first("turn")["turn"] }));
    ann.send("stand");
    assert_eq!(phase_and_turn(&drop_and_return(&server, &mut ann, &mut bob)), json!(["playing", 2]));

    assert_eq!(bob.send("stand").all("result").len(), 3);
    assert_eq!(drop_and_return(&server, &mut bob, &mut ann).first("table")["balance"], 1010);
}

#[test]
fn resume_takes_over_a_live_connection_and_its_game_of_twentyone() {
    let server = Server::start();
    let mut old = server.connect();
    let token = old.ask("me")["token"].take();
    old.send(json!({ "type": "twentyone", "cards": cards("K 9 4h 5h") }));
    old.send("stand");
    let back = server.connect().send(json!({ "type": "resume", "token": token }));
    assert_eq!(back.first("twentyone_round"), &json!({ "type": "twentyone_round", "round": 2, "score": 98 }));
    assert_eq!(back.first("twentyone_hand")["cards"], json!(["4h", "5h"]));
    assert_eq!(old.wait_for("goodbye")["reason"], "replaced");
}

#[test]
fn no_deal_waits_for_a_dropped_player_who_then_leaves() {
    let server = Server::with_config("return_seconds = 1", &[]);
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("A 9 K 9"), "bet_seconds": 0 }));
    let token = bob.ask("me")["token"].take();
    ann.bet(10);
    drop(bob);
    assert!(ann.until("left").has("round_over"));
    let mut late = server.connect();
    while late.try_send(json!({ "type": "name", "name": "bob" })).unwrap().reply["type"] == "error" {}
    assert_eq!(late.refused(json!({ "type": "resume", "token": token })), "bad_login");
}

#[test]
fn a_guest_who_has_no_token_leaves_at_once() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let mut guest = server.connect();
    guest.write("name bob\njoin t\n");
    ann.wait_for("seated");
    drop(guest);
    assert!(!ann.until("left").has("away"));
}

#[test]
fn dropping_does_not_undo_a_hand() {
    let server = Server::with_config("return_seconds = 0.01", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    ann.register("ann");
    deal_until_turn(&mut ann, 10);
    let before = number(&ann.ask("me")["balance"]) + 10.0;
    let mut watcher = server.connect();
    watcher.send(json!({ "type": "watch", "table": "t" }));
    drop(ann);
    let net: Value = watcher.wait_for("result")["net"].take();
    assert_eq!(number(&server.connect().login("ann").reply["balance"]), before + number(&net));
}
