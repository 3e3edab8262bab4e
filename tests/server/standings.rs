//! Who is ahead at a table.

use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{cards, number, resume, table_of};

fn lines(player: &mut Connection) -> Value {
    let line = |line: &Value| json!([line["name"], line["chips"], line["net"], line["rounds"], line["rebuys"]]);
    player.ask("standings")["players"].as_array().unwrap().iter().map(line).collect()
}

/// Ann has lost 100 of her 500, and bob has won 50.
fn after_a_round(server: &Server) -> [Connection; 2] {
    let [mut ann, mut bob] = table_of(server, ["ann", "bob"], json!({ "chips": 500, "cards": cards("T T 8 7 9 T") }));
    ann.bet(100);
    bob.bet(50);
    ann.send("stand");
    assert_eq!(
        bob.send("stand").first("stacks")["seats"],
        json!([{ "seat": 1, "chips": 400 }, { "seat": 2, "chips": 550 }])
    );
    [ann, bob]
}

#[test]
fn a_loser_who_leaves_stays_on_them_and_comes_back_to_the_same_chips() {
    let server = Server::start();
    let [mut ann, mut bob] = after_a_round(&server);
    ann.send("leave");
    assert_eq!(lines(&mut bob), json!([["bob", 550, 50, 1, 0], ["ann", 400, -100, 1, 0]]));
    assert_eq!(ann.join("t").first("table")["balance"], 400);
    assert_eq!(ann.ask("standings")["players"][1]["history"], json!([[0, 500], [1, 400]]));
}

#[test]
fn an_account_cannot_shed_its_loss_by_logging_out() {
    let server = Server::start();
    let [mut ann, _bob] = after_a_round(&server);
    ann.register("ann");
    ann.send("logout");
    ann.send("leave");
    ann.login("ann");
    ann.join("t");
    assert_eq!(lines(&mut ann), json!([["bob", 550, 50, 1, 0], ["ann", 400, -100, 1, 0]]));
}

#[test]
fn only_the_maker_resets_them_and_lent_chips_with_them() {
    let server = Server::start();
    let [mut ann, mut bob] = after_a_round(&server);
    assert_eq!(bob.refused("reset_standings"), "not_allowed");
    assert!(ann.send("reset_standings").has("notice"));
    assert_eq!(lines(&mut bob), json!([["ann", 500, 0, 0, 0], ["bob", 500, 0, 0, 0]]));
}

#[test]
fn they_survive_a_stop_and_a_crash() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({}));
    let token = ann.register("ann");
    for restart in [Server::stop_and_restart, Server::restart] {
        ann.play_round(10);
        let before = lines(&mut ann);
        restart(&mut server);
        ann = server.connect();
        ann.send(resume(&token));
        assert_eq!(lines(&mut ann), before);
    }
}

#[test]
fn a_rebuy_is_announced_and_is_no_win() {
    for create in [json!({ "chips": 20 }), json!({})] {
        let server = Server::with_config("starting_chips = 20", &[]);
        let [mut ann] = table_of(&server, ["ann"], create);
        let mut watcher = server.connect();
        watcher.send(json!({ "type": "watch", "table": "t" }));
        while number(&ann.ask("look")["balance"]) >= 5.0 {
            ann.play_round(5);
        }
        let net = lines(&mut ann)[0][2].take();
        ann.send("rebuy");
        assert_eq!(watcher.wait_for("rebought"), json!({ "type": "rebought", "name": "ann", "chips": 20 }));
        let line = lines(&mut watcher)[0].take();
        assert_eq!([&line[1], &line[2], &line[4]], [&json!(20), &net, &json!(1)]);
    }
}

#[test]
fn mistakes_are_priced_as_in_a_review_where_hints_are_on() {
    for hints in [true, false] {
        let server = Server::start();
        let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("A 5 2 K T"), "hints": hints }));
        ann.play_round(100);
        let cost = if hints { ann.ask("review")["cost"].take() } else { Value::Null };
        assert_eq!(ann.ask("standings")["players"][0]["mistakes"], cost);
    }
}

#[test]
fn those_who_tie_share_a_place_and_a_rebuy_is_no_win_on_the_chart() {
    let server = Server::start();
    let create = json!({ "chips": 10, "cards": cards("T T T 7 7 T T T T 7 7 T") });
    let mut players = table_of(&server, ["ann", "bob"], create);
    for _ in 0..2 {
        players.iter_mut().for_each(|player| drop(player.bet(10)));
        players.iter_mut().for_each(|player| drop(player.send("stand")));
        players.iter_mut().for_each(|player| drop(player.send("rebuy")));
    }
    let lines = players[0].ask("standings")["players"].take();
    assert_eq!([&lines[0]["place"], &lines[1]["place"]], [1, 1]);
    assert_eq!(lines[0]["nets"], json!([[0, 0], [1, -10], [2, -20]]));
}
