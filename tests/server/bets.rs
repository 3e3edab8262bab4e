//! Taking bets back, repeating them, and skipping a seat.

use serde_json::{Value, json};

use crate::support::{Exchange, Server};
use crate::tournaments::cup;
use crate::{cards, table_of};

fn stakes(exchange: &Exchange, kind: &str) -> Value {
    exchange.all(kind).iter().map(|bet| json!([bet["seat"], bet["amount"]])).collect()
}

fn side_bet(amount: u32) -> Value {
    json!({ "type": "side_bet", "name": "pairs", "amount": amount })
}

#[test]
fn a_bet_that_is_taken_back_is_not_dealt_and_the_deal_waits_for_another() {
    let server = Server::start();
    let create = json!({ "bet_seconds": 0, "rules": { "side_pairs": true }, "cards": cards("T T 7 9 9 T") });
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], create);
    ann.send(side_bet(5));
    ann.bet(200);
    let cleared = ann.send("clear");
    assert!(cleared.first("cleared")["seat"] == 1 && cleared.all("balance").last().unwrap()["balance"] == 1000);
    assert!(!bob.bet(10).has("card"));
    assert!(ann.bet(20).has("card"));
    assert_eq!(ann.refused("clear"), "round_in_progress");
}

#[test]
fn in_a_tournament_a_bet_can_be_taken_back_until_its_turn() {
    let server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], json!({ "bet_seconds": 0, "seed": 1 }));
    ann.send("start");
    bob.bet(200);
    bob.send("clear");
    assert_eq!(stakes(&ann.bet(10), "bet"), json!([[1, 10]]));
    assert_eq!(ann.refused("clear"), "round_in_progress");
}

#[test]
fn a_seat_can_be_skipped_and_the_whole_bet_repeated_even_after_a_restart() {
    let mut server = Server::start();
    let create = json!({ "chips": 100, "rules": { "side_pairs": true }, "cards": cards("T 7 9 T T 7 9 T T 7 9 T") });
    let [mut ann] = table_of(&server, ["ann"], create);
    let token = ann.ask("me")["token"].take();
    ann.join("t");
    ann.send(side_bet(5));
    for (amounts, code) in [([0, 0], "bad_bet"), ([0, 1], "bad_bet"), ([0, 96], "not_enough_chips")] {
        assert_eq!(ann.refused(json!({ "type": "bets", "amounts": amounts })), code);
    }
    assert_eq!(stakes(&ann.send(json!({ "type": "bets", "amounts": [0, 20] })), "bet"), json!([[2, 20]]));
    assert_eq!(ann.send("stand").all("side_result").len(), 1);

    server.stop_and_restart();
    let mut ann = server.connect();
    ann.send(crate::resume(&token));
    let again = ann.send("rebet");
    assert_eq!([stakes(&again, "side_bet"), stakes(&again, "bet")], [json!([[2, 5]]), json!([[2, 20]])]);
    ann.send("stand");
    let plain = ann.send("deal");
    assert_eq!([stakes(&plain, "side_bet"), stakes(&plain, "bet")], [json!([]), json!([[2, 20]])]);
}
