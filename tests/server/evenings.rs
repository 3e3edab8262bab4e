//! What holds an evening together: moving to a tournament, pausing it, coming late, giving up, and talking afterwards.

use serde_json::{Value, json};

use crate::support::{Server, eventually};
use crate::tournaments::{cup, play_out, play_together};
use crate::{each, resume, table_of};

fn say(text: &str) -> Value {
    json!({ "type": "say", "text": text })
}

#[test]
fn everyone_at_a_table_is_asked_to_its_tournament_even_after_a_reload() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = table_of(&server, ["ann", "bob", "cy"], json!({ "preset": "double-deck" }));
    let token = cy.ask("me")["token"].take();
    let rules = ann.ask("look")["rules"].take();
    let made = ann.send(json!({ "type": "tournament", "everyone": true })).first("tournament").clone();
    let invited = bob.wait_for("invited");
    assert_eq!([&invited["table"], &invited["from"], &made["rules"]], [&made["name"], &json!("ann"), &rules]);
    assert_eq!(bob.join(invited["table"].as_str().unwrap()).first("tournament")["entrants"], 2);
    cy.wait_for("invited");
    let mut cy = server.connect();
    let back = cy.send(resume(&token));
    assert_eq!([back.first("invited"), &back.first("table")["table"]], [&invited, &json!("t")]);
}

#[test]
fn chat_goes_on_after_the_podium_and_the_rematch_is_announced() {
    let server = Server::start();
    let (mut players, mut stranger) = (cup(&server, ["ann", "bob", "cy"], json!({ "rounds": 1 })), server.connect());
    play_together(&mut players);
    let [ann, bob, cy] = &mut players;
    cy.wait_for("lobby");
    cy.send(json!({ "type": "create" }));
    ann.wait_for("lobby");
    assert_eq!(ann.send(say("gg")).first("chat")["text"], "gg");
    assert_eq!(bob.wait_for("chat")["name"], "ann");
    assert_eq!(stranger.refused(say("gg")), "not_seated");
    bob.send("again");
    let invited = ann.wait_for("invited");
    assert_eq!([&invited["reason"], &invited["table"], &invited["from"]], ["rematch", "cup", "bob"]);
    assert!(!cy.send("ping").has("chat"), "they have gone on to another table");
}

#[test]
fn a_pause_deals_nothing_and_outlasts_a_restart() {
    let mut server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], json!({ "rounds": 2 }));
    ann.send("start");
    assert_eq!([bob.refused("pause"), ann.refused("unpause")], ["not_allowed"; 2]);
    let paused = ann.send("pause");
    assert_eq!(
        [&paused.first("tournament")["paused"], &paused.first("bet_turn")["seconds"]],
        [&json!(true), &Value::Null]
    );
    assert!(!ann.bet(10).has("bet") && !bob.bet(20).has("bet"));

    server.stop_and_restart();
    let [mut ann, mut bob] = [(); 2].map(|()| server.connect());
    for back in [ann.login("ann"), bob.login("bob")] {
        assert!(back.first("tournament")["paused"] == true && !back.has("card"));
    }
    let going_on = ann.send("unpause");
    assert!(going_on.all("bet").len() == 2 && going_on.has("card"), "{going_on:#?}");
}

#[test]
fn a_late_entrant_is_dealt_in_and_placed_and_the_lowest_bet_rises() {
    let server = Server::start();
    let terms = json!({ "rounds": 3, "late_entry": 1, "seats": 3, "raise": [{ "round": 3, "min_bet": 20 }] });
    let ([mut ann, mut bob], [mut cy, mut dee]) =
        (cup(&server, ["ann", "bob"], terms), [(); 2].map(|()| server.connect()));
    let started = ann.send("start").events;
    assert_eq!(cy.ask("tournaments")["tournaments"][0]["can_enter_late"], true);
    let late = cy.join("cup");
    assert_eq!([&late.reply["seat"], &late.first("tournament")["entrants"]], [3, 3]);
    assert_eq!(dee.refused(json!({ "type": "join", "table": "cup" })), "not_allowed");

    let end = std::thread::scope(|scope| {
        scope.spawn(|| play_out(&mut ann, 20, started));
        scope.spawn(|| play_out(&mut bob, 30, Vec::new()));
        play_out(&mut cy, 40, late.events)
    });
    let first_rounds = |kind, field: &str| end.all(kind).iter().take(3).map(|it| it[field].clone()).collect::<Value>();
    assert_eq!(first_rounds("betting", "min_bet"), json!([5, 5, 20]));
    let dealt_in: Vec<_> =
        end.all("round_over").iter().take(3).map(|it| it["nets"].as_array().unwrap().len()).collect();
    assert_eq!((dealt_in, end.reply["places"].as_array().unwrap().len()), (vec![2, 3, 3], 3));
}

#[test]
fn someone_who_withdraws_is_last_whatever_their_chips() {
    let server = Server::start();
    let [mut ann, mut bob, mut cy] = cup(&server, ["ann", "bob", "cy"], json!({ "rounds": 3 }));
    let started = ann.send("start").events;
    assert_eq!(cy.send("withdraw").first("lobby")["reason"], "left");
    assert_eq!(cy.ask("tournaments")["tournaments"][0]["rejoin"], false);
    assert_eq!(cy.refused(json!({ "type": "join", "table": "cup" })), "not_allowed");
    let end = std::thread::scope(|scope| {
        scope.spawn(|| play_out(&mut bob, 300, Vec::new()));
        play_out(&mut ann, 200, started)
    });
    assert_eq!(end.first("eliminated")["message"], "cy has withdrawn.");
    assert_eq!(cy.wait_for("tournament_over")["places"], end.reply["places"]);
    assert!(cy.wait_for("notice")["message"].as_str().unwrap().ends_with("has won cup. You finished 3rd of 3."));
    assert_eq!([&each(&end.reply["places"], "name")[2], &end.reply["places"][2]["note"]], ["cy", "withdrew"]);
}

#[test]
fn someone_who_has_left_can_withdraw_from_the_lobby() {
    let server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], json!({ "rounds": 3 }));
    let started = ann.send("start").events;
    bob.send("leave");
    assert_eq!(bob.ask("withdraw")["message"], "You have withdrawn from cup.");
    assert_eq!(bob.refused("withdraw"), "not_allowed");
    assert_eq!(play_out(&mut ann, 5, started).reply["places"][1]["note"], "withdrew");
}

#[test]
fn a_program_that_says_so_is_shown_as_a_bot() {
    let server = Server::start();
    let ([mut ann], mut program) = (table_of(&server, ["ann"], json!({})), server.connect());
    program.send(json!({ "type": "hello", "bot": true }));
    program.join("t");
    assert_eq!(ann.wait_for("seated")["bot"], true);
    program.register("robot");
    assert_eq!(
        [each(&ann.ask("look")["seats"], "bot"), each(&ann.ask("who")["people"], "bot")],
        [(); 2].map(|()| json!([false, true]))
    );
}

#[test]
fn a_paused_tournament_that_everyone_has_left_plays_to_its_end() {
    let server = Server::start();
    let [mut ann] = cup(&server, ["ann"], json!({}));
    for request in [json!({ "type": "bot", "player": "basic" }), json!("start"), json!("pause"), json!("leave")] {
        ann.send(request);
    }
    eventually("it is over", || ann.ask("tournaments")["tournaments"] == json!([]));
}
