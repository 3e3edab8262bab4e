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
    assert_eq!(["round", "score"].map(|field| &back.first("twentyone_round")[field]), [2, 98]);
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
    let back = late.send(json!({ "type": "resume", "token": token }));
    assert!(back.has("lobby") && back.first("notice")["message"].as_str().unwrap().contains("lost your seat"));
}

#[test]
fn a_program_that_never_asked_for_a_token_leaves_at_once() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    server.connect().join("t");
    assert!(!ann.until("left").has("away"));
}

#[test]
fn a_guest_who_types_is_told_a_code_once_and_comes_back_with_it() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let mut bob = server.connect();
    bob.write("name bob\ncreate own\njoin t\nping\n");
    let words: String = std::iter::from_fn(|| bob.line().filter(|line| !line.contains("Pong"))).collect();
    let [_, code] = words.split("resume ").collect::<Vec<_>>()[..] else { panic!("not told once: {words}") };
    drop(bob);
    ann.wait_for("away");
    server.connect().write(format!(" Resume {}\r\n", code[..19].to_uppercase()));
    assert_eq!(ann.wait_for("away")["away"], false);
}

#[test]
fn wrong_codes_are_limited_and_never_shut_out_a_right_one() {
    let server = Server::with_config("[limits]\nfailed_logins = { burst = 1, per_second = 0.001 }", &[]);
    let mut bob = server.connect();
    bob.write("create\n");
    let told = std::iter::from_fn(|| bob.line()).find_map(|line| Some(line.split_once("resume ")?.1.trim().to_owned()));
    let codes = [(); 3].map(|()| server.connect().refused(json!({ "type": "resume", "token": "k7qf-2m9x-p4tw-8hbn" })));
    assert_eq!(codes, ["bad_login", "bad_login", "rate_limited"]);
    assert!(server.connect().send(json!({ "type": "resume", "token": told })).has("table"));
}

#[test]
fn someone_who_comes_back_is_told_how_the_round_ended() {
    let server = Server::with_config("return_seconds = 0.01", &[]);
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("T T 7 9 9 T") }));
    let token = bob.ask("me")["token"].take();
    ann.bet(10);
    bob.bet(10);
    drop(bob);
    ann.wait_for("left");
    ann.send("stand");
    let back = server.connect().send(json!({ "type": "resume", "token": token }));
    assert!(
        back.all("notice").iter().any(|notice| notice["message"].as_str().unwrap().contains("won with 19")),
        "{back:?}"
    );
}

#[test]
fn a_table_whose_last_person_drops_waits_unlisted_for_a_friend() {
    let server = Server::with_config("return_seconds = 0.01", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({ "min_bet": 10 }));
    let token = ann.ask("me")["token"].take();
    let mut friend = server.connect();
    drop(ann);
    while friend.ask("tables")["total"] == 1 {}
    let back = server.connect().send(json!({ "type": "resume", "token": token }));
    assert_eq!(back.first("table")["you"], json!([1]));
    while friend.ask("tables")["total"] == 1 {}
    assert_eq!(friend.join("t").first("table")["settings"]["min_bet"], 10);
}

/// Returns once the server has seen the drop.
fn cut_off(mut player: Connection) {
    player.stream().shutdown(std::net::Shutdown::Write).unwrap();
    while player.line().is_some() {}
}

#[test]
fn a_script_with_no_token_can_make_its_table_again_straight_after_dropping() {
    let server = Server::with_flags(&["--no-limits"]);
    for _ in 0..50 {
        let mut script = server.connect();
        script.send(json!({ "type": "create", "table": "t", "cards": cards("T 7 9 T") }));
        assert_eq!(script.bet(10).first("turn")["turn"], 1);
        cut_off(script);
    }
}

#[test]
fn only_the_same_player_can_replace_a_table_or_tournament_that_waits() {
    for create in [json!({ "type": "create", "table": "t" }), json!({ "type": "tournament", "name": "t" })] {
        let mut server = Server::start();
        let mut ann = server.connect();
        let token = ann.ask("me")["token"].take();
        ann.send(create.clone());
        if create["type"] == "create" {
            deal_until_turn(&mut ann, 100);
        }
        let before = ann.ask("look");
        cut_off(ann);
        assert_eq!(server.connect().refused(create.clone()), "name_taken");
        server.stop_and_restart();
        assert_eq!(server.connect().refused(create.clone()), "name_taken");
        let mut ann = server.connect();
        ann.send(json!({ "type": "resume", "token": token }));
        assert_eq!(ann.ask("look")["seats"], before["seats"]);
        if create["type"] == "create" {
            assert!(ann.send(create).has("betting"));
        }
    }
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

#[test]
fn an_account_s_script_that_starts_over_after_a_while_gets_a_new_hand() {
    let server = Server::with_config("return_seconds = 0.001", &[]);
    let mut script = server.connect();
    script.register("ann");
    script.send("join");
    deal_until_turn(&mut script, 10);
    cut_off(script);
    let mut script = server.connect();
    script.login("ann");
    assert!(script.send("join").has("betting") && script.bet(5).has("card"));
}
