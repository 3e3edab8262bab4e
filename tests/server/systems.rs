//! The count, the coach and the drills in the named counting systems.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, number, table_of};

fn count(system: &str) -> Value {
    json!({ "type": "count", "system": system })
}

#[test]
fn the_count_is_given_in_any_system() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("7h 5 7s K") }));
    ann.bet(10);
    let running = [("hi-lo", 1.0), ("KO", -17.0), ("red 7", -10.0), ("zen", 4.0), ("halves", 2.5), ("Hi-Opt I", 1.0)];
    for (system, running) in running {
        assert_eq!(number(&ann.ask(count(system))["running"]), running, "{system}");
    }
    assert!(ann.ask(count("ko"))["true_count"].is_null());
    let omega = ann.ask(count("omega-2"));
    let [true_count, spare, for_bets] = ["true_count", "spare_aces", "betting_count"].map(|key| number(&omega[key]));
    assert!((spare - 3.0 / 13.0).abs() < 1e-9 && (for_bets / true_count - (4.0 + 2.0 * spare) / 4.0).abs() < 1e-6);
    assert_eq!(ann.refused(count("hi-low")), "bad_request");
}

#[test]
fn a_chosen_system_survives_a_restart() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("7h 5 7s K") }));
    let token = ann.ask("me")["token"].take();
    assert_eq!(ann.ask(json!({ "type": "coach", "system": "red-7" }))["level"], "off");
    ann.bet(10);
    server.stop_and_restart();
    let mut ann = server.connect();
    ann.send(json!({ "type": "resume", "token": token }));

    let counted = ann.ask("count");
    assert_eq!((&counted["system"], number(&counted["running"])), (&json!("red-7"), -10.0));
}

#[test]
fn the_coach_judges_plays_and_bets_by_the_chosen_count() {
    // Sevens mean nothing in Hi-Lo, and much in KO.
    let shoe = json!({ "type": "create", "cards": cards("7 6 7 7 7 7 4 7 7 7 T T 6 9 T"), "rules": { "decks": 2, "surrender": false } });
    let server = Server::start();
    let corrections = |system: &str| {
        let mut player = server.connect();
        player.ask(json!({ "type": "coach", "level": "counter", "system": system }));
        player.send(shoe.clone());
        player.play_round(5);
        player.play_round(5);
        let steps = [player.bet(5), player.send("hit")];
        steps.map(|step| step.all("correction").first().map(|it| it["text"].as_str().unwrap().to_owned()))
    };
    let [bet, play] = corrections("ko").map(Option::unwrap);
    assert!(
        bet.starts_with("At a running count of +6 you have") && play.ends_with("count of +5, stand."),
        "{bet} {play}"
    );
    assert_eq!(corrections("hi-lo"), [None, None]);
}

#[test]
fn a_drill_keeps_its_system_through_a_restart() {
    let mut server = Server::start();
    let mut learner = server.connect();
    let token = learner.ask("me")["token"].take();
    assert_eq!(learner.refused(json!({ "type": "drill", "system": "zen" })), "bad_request");
    learner.ask(json!({ "type": "coach", "system": "zen" }));
    assert_eq!(learner.send(json!({ "type": "drill", "kind": "count" })).first("drill")["system"], "zen");
    learner.send(json!({ "type": "drill", "kind": "indices", "system": "ko" }));
    server.stop_and_restart();
    let back = server.connect().send(json!({ "type": "resume", "token": token }));
    assert!(back.first("drill")["system"] == "ko" && back.first("question")["running_count"].is_i64());
}
