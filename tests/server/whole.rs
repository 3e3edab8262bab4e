//! Each message has all that its reader needs.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, table_of};

#[test]
fn a_turn_says_what_is_asked_about_which_cards() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "es", "cards": cards("8s Ah 8d 5c Ac") }));
    let asked = |turn: &Value| json!(["kind", "cards", "total", "soft", "upcard"].map(|field| &turn[field]));
    assert_eq!(asked(ann.bet(10).first("turn")), json!(["early_surrender", ["8s", "8d"], 16, false, "Ah"]));
    assert_eq!(ann.send("decline").first("turn")["kind"], "insurance");
    ann.send("decline");
    assert_eq!(asked(ann.send("split").first("turn")), json!(["play", ["8s", "Ac"], 19, true, "Ah"]));
}

#[test]
fn a_result_says_why() {
    let server = Server::start();
    for (rules, dealt, actions, reasons) in [
        ("casino", "A 9 K 9", "", "blackjack"),
        ("casino", "T 9 T 9", "stand", "higher_total"),
        ("casino", "T 9 8 9", "stand", "equal_total"),
        ("casino", "T 9 7 9", "stand", "lower_total"),
        ("casino", "T 9 7 9 T", "hit", "bust"),
        ("casino", "T 6 2 T T", "stand", "dealer_bust"),
        ("casino", "A T K A", "", "dealer_blackjack"),
        ("casino", "T A 9 K", "insure", "dealer_blackjack dealer_blackjack"),
        ("casino", "T A 6 9", "insure surrender", "surrender no_dealer_blackjack"),
        ("casino charlie=5", "2 T 2 T 2 3 3", "hit hit hit", "charlie"),
        ("enhc obo", "8 T 8 A 9 9", "split stand stand", "dealer_blackjack original_bets_only"),
        ("enhc obo", "6 T 5 A 9", "double", "original_bets_only"),
    ] {
        let mut ann = server.connect();
        ann.send(json!({ "type": "create", "preset": rules, "cards": cards(dealt) }));
        let mut last = ann.bet(10);
        actions.split_whitespace().for_each(|action| last = ann.send(action));
        let given: Vec<_> = last.all("result").iter().map(|result| result["reason"].as_str().unwrap()).collect();
        assert_eq!(given.join(" "), reasons, "{dealt}");
    }
}

#[test]
fn someone_who_comes_back_needs_only_the_table() {
    let server = Server::start();
    for hints in [true, false] {
        let create = json!({ "type": "create", "preset": "side_pairs=true", "hints": hints, "cards": cards("T 7h T K 8 6 3 A") });
        let mut ann = server.connect();
        let token = ann.ask("me")["token"].take();
        ann.send(create);
        ann.play_round(10);
        ann.send(json!({ "type": "side_bet", "name": "pairs", "amount": 2 }));
        ann.bet(10);
        let back = server.connect().send(json!({ "type": "resume", "token": token }));
        let table = back.first("table");
        assert_eq!([&table["seats"][0]["chips"], &table["balance"]], [1010, 998]);
        assert_eq!([&table["seats"][0]["sitting_out"], &table["ranked"]], [false, false]);
        assert_eq!(table["side_bets"]["placed"], json!([{ "seat": 1, "name": "pairs", "amount": 2 }]));
        // The ace is face down.
        let seen = json!({ "counts": [0, 0, 1, 0, 0, 1, 1, 1, 0, 3], "red_sevens": 1 });
        assert_eq!(table["seen"], if hints { seen } else { Value::Null });
    }
}

#[test]
fn twentyone_carries_its_scorecard() {
    let server = Server::start();
    let mut ann = server.connect();
    assert_eq!(
        ann.send(json!({ "type": "twentyone", "cards": ["Ks", "9h"] })).first("twentyone_round")["rounds"],
        json!([])
    );
    let first = json!({ "round": 1, "cards": ["Ks", "9h"], "total": 19, "bust": false, "cost": 2 });
    assert_eq!(ann.send("stand").first("twentyone_round")["rounds"], json!([first]));
    let last = (2..=5).map(|_| ann.send("stand")).collect::<Vec<_>>().pop().unwrap();
    assert_eq!(last.first("twentyone_over")["rounds"].as_array().unwrap().len(), 5);
}

#[test]
fn an_error_has_its_facts_in_fields() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "chips": 100, "cards": cards("T 9 7 9") }));
    let advice = json!({ "command": "tables", "purpose": "see the open ones" });
    let mut check = |request: Value, facts: Value| {
        let error = ann.try_send(request).unwrap().reply;
        assert!(crate::support::fits(&facts, &error) && !error.to_string().contains("Type"), "{error}");
    };
    check(json!({ "type": "join", "table": "nowhere" }), json!({ "table": "nowhere", "advice": advice }));
    check(json!({ "type": "kick", "name": "bob" }), json!({ "name": "bob" }));
    check(json!({ "type": "bet", "amount": 1 }), json!({ "min": 5, "max": 500 }));
    check(json!({ "type": "bet", "amount": 200 }), json!({ "needed": 200, "available": 100 }));
    check(json!({ "type": "create", "rules": { "decks": 99 } }), json!({ "key": "decks" }));
    check(json!({ "type": "create", "min_bet": 0 }), json!({ "key": "min_bet" }));
    check(json!({ "type": "bet", "amount": 10 }), json!({ "type": "ok" }));
    check(json!({ "type": "split" }), json!({ "actions": ["hit", "stand", "double", "surrender"] }));
}
