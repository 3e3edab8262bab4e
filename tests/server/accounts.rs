//! Registering, logging in and out, and passwords.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{deal_until_turn, resume, table_of};

fn login(name: &str, password: &str) -> Value {
    json!({ "type": "login", "name": name, "password": password })
}

#[test]
fn an_account_keeps_what_its_guest_had_and_outlives_the_server() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["Ann"], json!({}));
    while ann.ask("me")["balance"] == 1000 {
        ann.play_round(10);
    }
    let record = |ann: &mut crate::Connection| {
        [("me", "balance"), ("stats", "rounds"), ("history", "rounds")]
            .map(|(request, field)| ann.ask(request)[field].take())
    };
    let (as_guest, guest_token) = (record(&mut ann), ann.ask("me")["token"].take());
    let token = ann.register("Ann");
    assert_eq!(record(&mut ann), as_guest);
    assert_eq!(server.connect().refused(resume(&guest_token)), "bad_login");
    assert_eq!(ann.ask("leaderboard")["players"], json!([]));
    ann.play_round(10);
    assert_eq!(ann.ask("leaderboard")["players"][0]["played"], 1);
    let balance = ann.ask("me")["balance"].take();

    server.restart();
    assert_eq!(server.connect().ask(resume(&token))["balance"], balance);
    let welcome = server.connect().login("ANN").reply;
    assert_eq!([&welcome["name"], &welcome["balance"]], [&json!("Ann"), &balance]);
    assert_eq!(server.connect().refused(json!({ "type": "name", "name": "ann" })), "name_taken");
    assert_eq!(
        server.connect().refused(json!({ "type": "register", "name": "ann", "password": "123456" })),
        "name_taken"
    );
}

#[test]
fn no_password_or_token_is_stored_or_logged() {
    let mut server = Server::start();
    let token = server.connect().register("ann");
    server.signal("TERM");
    assert!(server.wait().success());
    let stored = server.all_stored() + &server.log();
    assert!(stored.contains("$argon2id$"));
    assert!(!stored.contains("secret words") && !stored.contains(token.as_str().unwrap()));
}

#[test]
fn a_wrong_name_and_a_wrong_password_get_the_same_answer() {
    let server = Server::start();
    server.connect().register("ann");
    let [wrong_name, wrong_password] = [login("bob", "secret words"), login("ann", "Secret words")]
        .map(|request| server.connect().try_send(request).unwrap().reply);
    assert_eq!(wrong_name["code"], "bad_login");
    assert_eq!(wrong_name, wrong_password);
}

#[test]
fn a_second_login_takes_over_the_seat_and_the_hand() {
    let server = Server::start();
    let mut first = server.connect();
    first.register("ann");
    first.send("join");
    deal_until_turn(&mut first, 10);
    let (table, balance) = (first.ask("look"), first.ask("me")["balance"].take());
    assert_eq!(first.refused("logout"), "round_in_progress");

    let mut second = server.connect();
    let arrival = second.login("ann");
    assert_eq!(first.wait_for("goodbye")["reason"], "replaced");
    assert_eq!(first.line(), None);
    assert_eq!([&arrival.first("table")["seats"], &arrival.reply["balance"]], [&table["seats"], &balance]);
    assert!(second.send("stand").has("round_over"));
}

#[test]
fn logins_that_race_leave_one_player() {
    let server = Server::start();
    let token = server.connect().register("ann");
    let mut racers: Vec<_> = (0..8).map(|_| server.connect()).collect();
    racers.iter_mut().for_each(|racer| racer.write(format!("{}\n", resume(&token))));
    racers.iter_mut().for_each(|racer| assert_eq!(racer.wait_for("welcome")["name"], "ann"));
    assert_eq!(racers.iter_mut().filter_map(|racer| racer.try_send("ping")).count(), 1);
}

#[test]
fn a_new_password_ends_the_other_tokens_and_logging_out_ends_this_one() {
    let server = Server::start();
    let old = server.connect().register("ann");
    let mut ann = server.connect();
    let kept = ann.login("ann").reply["token"].take();
    let change = |old: &str| json!({ "type": "password", "password": old, "new_password": "another one" });
    assert_eq!(ann.refused(change("guess")), "bad_login");
    ann.send(change("secret words"));

    let mut other = server.connect();
    assert_eq!([other.refused(resume(&old)), other.refused(login("ann", "secret words"))], ["bad_login"; 2]);
    other.send(resume(&kept));
    assert_eq!(other.ask("logout")["account"], false);
    assert_eq!(other.refused(resume(&kept)), "bad_login");
    other.send(login("ann", "another one"));
}

#[test]
fn a_deleted_account_leaves_nothing_behind() {
    let server = Server::start();
    let mut ann = server.connect();
    let token = ann.register("ann");
    ann.send("join");
    ann.play_round(10);
    assert_eq!(ann.refused(json!({ "type": "delete_account", "password": "guess" })), "bad_login");
    assert_eq!(ann.ask(json!({ "type": "delete_account", "password": "secret words" }))["account"], false);
    assert_eq!(ann.refused(resume(&token)), "bad_login");
    assert_eq!(ann.ask("leaderboard")["players"], json!([]));
    ann.register("ann");
    assert_eq!(ann.ask("history")["rounds"], json!([]));
}

#[test]
fn a_password_is_the_same_however_its_accents_are_sent() {
    let server = Server::start();
    server.connect().send(json!({ "type": "register", "name": "zoe", "password": "cafe\u{301} noir" }));
    server.connect().send(json!({ "type": "login", "name": "zoe", "password": "caf\u{E9} noir" }));
}

#[test]
fn an_account_can_change_its_name() {
    let server = Server::start();
    server.connect().register("bob");
    let mut ann = server.connect();
    ann.register("ann");
    assert_eq!(ann.refused(json!({ "type": "name", "name": "Bob" })), "name_taken");
    assert_eq!(ann.ask(json!({ "type": "name", "name": "anna" }))["account"], true);
    assert_eq!(server.connect().refused(login("ann", "secret words")), "bad_login");
    assert_eq!(server.connect().login("anna").reply["name"], "anna");
    server.connect().register("ann");
}

#[test]
fn a_name_that_looks_like_another_is_taken_and_one_with_a_joiner_is_accepted() {
    let mut server = Server::start();
    server.connect().register("alice");
    server.restart();
    let [_bob] = table_of(&server, ["bob"], json!({}));
    for name in ["\u{430}lice", "ali\u{307}ce", "b\u{43e}b", "D\u{435}aler", "gu\u{435}st-7"] {
        assert_eq!(server.connect().refused(json!({ "type": "name", "name": name })), "name_taken", "{name}");
        let register = json!({ "type": "register", "name": name, "password": "123456" });
        assert_eq!(server.connect().refused(register), "name_taken", "{name}");
    }
    let persian = "\u{639}\u{644}\u{6cc}\u{200c}\u{631}\u{636}\u{627}";
    server.connect().register(persian);
    assert_eq!(server.connect().login(persian).reply["name"], persian.replace('\u{200c}', ""));
}
