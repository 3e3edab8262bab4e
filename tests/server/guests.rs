//! A guest is a player without a password.

use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{resume, table_of};

fn stored_players(server: &Server, condition: &str) -> u32 {
    server.count(&format!("SELECT count(*) FROM players WHERE {condition}"))
}

/// A guest who has played three rounds and quit. Returns their token and their record.
fn visit(server: &Server) -> (Value, [Value; 3]) {
    let [mut guest] = table_of(server, ["ann"], json!({}));
    (0..3).for_each(|_| drop(guest.play_round(10)));
    let found = (guest.ask("me")["token"].take(), record(&mut guest));
    guest.send("quit");
    assert!(guest.wait_for("goodbye").is_object());
    found
}

fn record(player: &mut Connection) -> [Value; 3] {
    [("me", "balance"), ("stats", "net"), ("history", "rounds")]
        .map(|(request, field)| player.ask(request)[field].take())
}

#[test]
fn chips_history_and_statistics_outlast_the_connection_and_the_server() {
    let mut server = Server::start();
    let (token, before) = visit(&server);
    server.stop_and_restart();
    let mut guest = server.connect();
    assert_eq!(guest.ask(resume(&token))["name"], "ann");
    assert_eq!(record(&mut guest), before);
}

#[test]
fn a_guest_who_is_away_reserves_no_name() {
    let server = Server::start();
    let (token, before) = visit(&server);
    server.connect().register("Ann");
    let back = server.connect().send(resume(&token));
    assert!(back.reply["name"].as_str().unwrap().starts_with("guest-") && back.has("notice"));
    assert_eq!(back.reply["balance"], before[0]);
}

#[test]
fn a_guest_is_forgotten_after_guest_days() {
    let server = Server::with_config("guest_days = 0.00001\nreturn_seconds = 0.01", &[]);
    let (token, _) = visit(&server);
    while stored_players(&server, "true") > 0 {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(server.connect().refused(resume(&token)), "bad_login");
}

#[test]
fn a_connection_that_never_plays_or_takes_a_token_stores_nothing() {
    let mut server = Server::start();
    let mut idler = server.connect();
    ["tables", "stats", "history", "leaderboard"].into_iter().for_each(|request| drop(idler.send(request)));
    server.stop_and_restart();
    assert_eq!(stored_players(&server, "true"), 0);
}

#[test]
fn every_guest_with_a_token_is_kept_and_past_its_rate_an_address_is_told_that_it_gets_none() {
    let mut server = Server::with_config("[limits]\nguests = { burst = 2, per_second = 0.001 }", &[]);
    let tokens = [visit(&server).0, server.connect().ask("me")["token"].take()];
    let mut late = server.connect();
    let welcome = late.send("me");
    assert!(welcome.reply["token"].is_null() && welcome.first("notice")["message"].to_string().contains("no token"));
    late.send("join");
    late.play_round(10);
    assert!(late.register("late").is_string());
    server.stop_and_restart();
    assert_eq!(stored_players(&server, "NOT brief"), 3);
    tokens.iter().for_each(|token| drop(server.connect().send(resume(token))));
}

#[test]
fn a_refused_registration_leaves_an_absent_guest_their_name() {
    let server = Server::with_config("[limits]\nregistrations = { burst = 1, per_second = 0.001 }", &[]);
    let (token, _) = visit(&server);
    let mut bob = server.connect();
    bob.register("bob");
    assert_eq!(bob.refused(json!({ "type": "register", "name": "ann", "password": "123456" })), "rate_limited");
    assert_eq!(server.connect().ask(resume(&token))["name"], "ann");
}

#[test]
fn practice_changes_no_balance_statistic_or_history() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "chips": 500, "seed": 1 }));
    ann.register("ann");
    (0..5).for_each(|_| drop(ann.play_round(50)));
    assert_eq!(record(&mut ann), [json!(1000), json!(0), json!([])]);
    assert_eq!(ann.ask("leaderboard")["players"], json!([]));
}

#[test]
fn a_guest_whose_first_round_comes_after_a_restart_is_kept() {
    let mut server = Server::start();
    let [mut guest] = table_of(&server, ["ann"], json!({}));
    let token = guest.ask("me")["token"].take();
    server.stop_and_restart();
    let mut guest = server.connect();
    guest.send(resume(&token));
    guest.play_round(10);
    server.stop_and_restart();
    assert_eq!(stored_players(&server, "NOT brief"), 1);
}
