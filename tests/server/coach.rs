//! Hints, the count, reviews and bots.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, number, table_of};

fn bot(player: &str) -> Value {
    json!({ "type": "bot", "player": player })
}

#[track_caller]
fn assert_near(value: &Value, expected: f64) {
    assert!((number(value) - expected).abs() < 1e-6, "{value} is not {expected}");
}

#[test]
fn a_hint_has_the_exact_value_of_each_legal_action() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("A 5 2 K") }));
    assert_eq!(ann.refused("hint"), "not_your_turn");
    ann.bet(10);
    // From Eric Farmer's analyser.
    let hint = ann.ask("hint");
    assert_eq!((&hint["best"], hint["values"].as_object().unwrap().len()), (&json!("double"), 4));
    assert_near(&hint["values"]["stand"], -0.157112975);
    assert_near(&hint["values"]["hit"], 0.137618307);
    assert_near(&hint["values"]["double"], 0.141030390);

    let count = ann.ask("count");
    assert_eq!(count["running"], 1);
    assert_near(&count["decks_left"], 309.0 / 52.0);
}

#[test]
fn a_hint_says_when_the_shoe_overturns_basic_strategy_and_neither_play_is_a_mistake() {
    let server = Server::start();
    let low_cards = "2 3 2 3 4 4 5 2 3 2 3 4 4 5";
    let create = json!({ "type": "create", "cards": cards(&format!("{low_cards} T T 6 9 T")), "rules": { "decks": 1, "surrender": false } });
    for action in ["hit", "stand"] {
        let mut player = server.connect();
        player.send(create.clone());
        player.play_round(10);
        player.play_round(10);
        player.bet(10);
        let hint = player.ask("hint");
        assert_eq!([&hint["best"], &hint["basic"]], ["stand", "hit"]);
        player.send(action);
        let review = player.ask("review");
        assert_eq!(review["rounds"], 3);
        assert!(review["mistakes"].as_array().unwrap().iter().all(|mistake| mistake["round"] != 3));
    }
}

#[test]
fn hints_can_be_turned_off() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("A 5 2 K"), "hints": false }));
    ann.bet(10);
    assert_eq!([ann.refused("hint"), ann.refused("count")], ["hints_off"; 2]);
}

#[test]
fn a_review_prices_mistakes_and_leaves_the_rest_to_luck() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("A 5 2 K T") }));
    ann.play_round(100);
    let review = ann.ask("review");
    let cost = 100.0 * (0.141030390 + 0.157112975);
    assert_eq!([&review["mistakes"][0]["action"], &review["mistakes"][0]["better"]], ["stand", "double"]);
    assert_near(&review["cost"], cost);
    assert!((number(&review["luck"]) - (100.0 + 0.527192 + cost)).abs() < 0.002);
}

#[test]
fn twentyone_has_hints_and_is_reviewed_against_par() {
    let server = Server::start();
    let mut player = server.connect();
    player.send(json!({ "type": "twentyone", "cards": cards("2 3 K Q K Q K Q K Q") }));
    let hint = player.ask("hint");
    assert_eq!([&hint["best"], &hint["values"]["stand"]], [&json!("hit"), &json!(-16.0)]);
    (0..5).for_each(|_| drop(player.send("stand")));
    let review = &player.ask("review")["twentyone"];
    assert_eq!((&review["score"], review["mistakes"].as_array().unwrap().len()), (&json!(80), 1));
    assert_near(&review["par"], 76.824911);
    assert_near(&review["cost"], 16.0 + number(&hint["values"]["hit"]));
}

#[test]
fn every_bot_plays_at_once_and_only_with_a_person() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    for described in ann.ask("bots")["bots"].as_array().unwrap() {
        let seated = ann.send(bot(described["name"].as_str().unwrap()));
        assert_eq!((&seated.first("seated")["bot"], seated.has("card")), (&json!(true), false));
    }
    assert_eq!(ann.refused(bot("perfect")), "bad_request");
    for _ in 0..50 {
        let round = ann.send("pass");
        assert_eq!((round.all("bet").len(), round.all("round_over").len()), (5, 1));
    }
    assert_eq!([&ann.ask("me")["balance"], &ann.ask("stats")["rounds"]], [1000, 0]);
}

#[test]
fn a_bot_gives_up_its_seat_even_in_a_round_and_the_maker_sends_one_away() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "seats": 3, "cards": cards("T T T 7 9 9 9 T") }));
    ann.send(bot("basic"));
    ann.send(bot("dealer"));
    assert_eq!(ann.refused(bot("basic")), "table_full");
    ann.bet(10);
    let mut bob = server.connect();
    assert_eq!(bob.join("t").reply["seat"], 3);
    assert_eq!(ann.send("stand").all("result").len(), 2);

    let kick = json!({ "type": "kick", "name": "basic" });
    assert_eq!(bob.refused(kick.clone()), "not_allowed");
    ann.send("leave");
    assert_eq!(bob.send(kick).all("left").last().unwrap()["name"], "basic-bot2");
}
