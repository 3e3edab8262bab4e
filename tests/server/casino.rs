//! The rules that only some casinos deal, and side bets.

use serde_json::{Value, json};

use crate::restarts::come_back;
use crate::rounds::check_round;
use crate::support::{Exchange, Server};
use crate::{cards, number, table_of};

/// The rules, the cards in the order dealt, the actions, and what a bet of 10 wins. `!` marks one that is refused.
pub(crate) type Round = (&'static str, &'static str, &'static str, f64);

const ROUNDS: &[Round] = &[
    ("es", "T A 6 K", "!hit !insure surrender", -5.0),
    ("es", "T A 6 K", "decline !surrender insure", 0.0),
    ("es", "T T 6 7", "decline !surrender stand", -10.0),
    ("es", "A T K 7", "", 15.0),
    ("es", "T 9 6 7", "surrender", -5.0),
    ("es10", "T T 6 A", "surrender", -5.0),
    ("es10", "T A 6 K", "!surrender decline", -10.0),
    ("es10", "T A 6 7", "decline surrender", -5.0),
    ("enhc", "T T 6 A", "surrender", -5.0),
    ("enhc ls", "T T 6 A", "surrender", -10.0),
    ("enhc ls", "T T 6 7", "surrender", -5.0),
    ("enhc es10", "T A 6 K", "decline surrender", -10.0),
    ("enhc", "8 T 8 A 3 9 T T", "split double hit", -30.0),
    ("enhc obo", "8 T 8 A 3 9 T T", "split double hit", -10.0),
    ("enhc obo", "8 T 8 9 3 2 T T", "split double hit", -30.0),
    ("charlie=5", "2 T 3 T 2 3 4", "hit hit hit", 10.0),
    ("charlie=5", "2 T 3 T 4 5 K", "hit hit hit", -10.0),
    ("charlie=6", "2 T 3 T 2 3 4", "hit hit hit stand", -10.0),
    ("charlie=5 enhc", "2 T 3 A 2 3 4", "hit hit hit", -10.0),
    ("charlie=5 double_after_hit=true", "2 T 3 T 2 3 4", "hit hit double", 20.0),
    ("double_after_hit=true d9", "2 T 3 7 2 4 9", "hit !double hit double", 20.0),
    ("casino", "2 T 3 7 6", "hit !double stand", -10.0),
];

#[test]
fn each_rule_deals_and_pays_as_written() {
    check_rounds(ROUNDS);
}

pub(crate) fn check_rounds(rounds: &[Round]) {
    let server = Server::with_flags(&["--no-limits"]);
    for &(rules, dealt, actions, net) in rounds {
        let case = json!({
            "why": format!("{rules}: {dealt}"), "preset": rules, "chips": 100, "bet": 10, "cards": cards(dealt),
            "actions": actions.split_whitespace().collect::<Value>(), "nets": [net],
        });
        check_round(&server, &case);
    }
}

#[test]
fn early_surrender_is_hinted_explained_reviewed_and_answered_by_bots() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "es", "cards": cards("2 T T A 3 6 T 7") }));
    ["basic", "counter"].into_iter().for_each(|bot| drop(ann.send(json!({ "type": "bot", "player": bot }))));
    let deal = ann.bet(10);
    assert_eq!(deal.first("turn")["actions"], json!(["surrender", "decline"]));
    assert_eq!(deal.all("acted").iter().map(|it| &it["action"]).collect::<Vec<_>>(), ["surrender", "decline"]);
    let hint = ann.ask("hint");
    assert_eq!((&hint["best"], &hint["values"]["surrender"]), (&json!("surrender"), &json!(-0.5)));
    assert!(ann.ask("why")["text"].as_str().unwrap().contains("which early surrender escapes"));
    ["decline", "decline", "stand"].into_iter().for_each(|action| drop(ann.send(action)));
    let mistake = ann.ask("review")["mistakes"][0].take();
    assert_eq!(json!([mistake["action"], mistake["better"]]), json!(["decline", "surrender"]));
}

#[test]
fn the_chart_and_its_hints_know_of_a_charlie() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "charlie=5", "cards": cards("2 6 3 T 4 5") }));
    ann.bet(10);
    ann.send("hit");
    ann.send("hit");
    let hint = ann.ask("hint");
    assert_eq!((&hint["best"], hint.get("basic")), (&json!("hit"), None));
    assert!(ann.ask("why")["text"].as_str().unwrap().contains("with 4 cards, hit hard"));
    assert!(ann.ask("chart")["notes"].to_string().contains("With 4 cards, hit"));
}

fn side(name: &str, amount: impl Into<Value>) -> Value {
    json!({ "type": "side_bet", "name": name, "amount": amount.into() })
}

fn with_side_bets(mut create: Value) -> Value {
    create["rules"] = json!({ "side_pairs": true, "side_poker": true, "side_twenty": true });
    create
}

fn side_nets(round: &Exchange) -> Vec<f64> {
    round.all("side_result").iter().map(|result| number(&result["net"])).collect()
}

#[test]
fn side_bets_pay_by_their_tables() {
    let server = Server::with_flags(&["--no-limits"]);
    for (dealt, nets) in [
        ("8s 2h 8s Td", [25, -1, -1]),
        ("8s 8h 8c Td", [12, 9, -1]),
        ("Ks 2s Kh Td", [6, -1, 4]),
        ("Ks 2s Qs Td", [-1, 9, 9]),
        ("Kd Qh Ac 5d", [-1, 9, -1]),
        ("2d 3h Ac 5d", [-1, 9, -1]),
        ("Kd 2h Ac 5d", [-1, -1, -1]),
        ("9d 2h Ac 5d", [-1, -1, 4]),
        ("Qs Ah Qs Kd", [25, -1, 19]),
        ("Qh Ac Qh 9d", [25, -1, 125]),
        ("Qh Kc Qh Ad", [25, -1, 1000]),
    ] {
        let mut ann = server.connect();
        ann.send(with_side_bets(json!({ "type": "create", "cards": cards(dealt) })));
        ["pairs", "Poker", "twenty"].into_iter().for_each(|name| drop(ann.send(side(name, 2))));
        let round = ann.play_round(10);
        assert_eq!(side_nets(&round), nets.map(|net| f64::from(2 * net)), "{dealt}");
        let won = side_nets(&round).iter().sum::<f64>() + number(&round.first("result")["net"]);
        assert_eq!(number(&ann.ask("look")["balance"]), 1000.0 + won, "{dealt}");
    }
}

#[test]
fn a_side_bet_is_checked_replaced_and_returned_without_a_main_bet() {
    let server = Server::start();
    let [mut ann, mut bob] =
        table_of(&server, ["ann", "bob"], json!({ "rules": { "side_pairs": true }, "chips": 20, "bet_seconds": 0 }));
    for bad in [side("poker", 5), side("bust", 5), side("pairs", -1), side("pairs", 2.5), side("pairs", 501)] {
        assert_eq!(ann.refused(bad), "bad_bet");
    }
    assert_eq!(ann.refused(side("pairs", 16)), "not_enough_chips");
    assert_eq!(ann.send(side("pairs", 15)).first("balance")["balance"], 5);
    assert_eq!(bob.wait_for("side_bet"), json!({ "type": "side_bet", "seat": 1, "name": "pairs", "amount": 15 }));
    assert_eq!(ann.refused("rebuy"), "round_in_progress");
    assert_eq!(ann.refused(json!({ "type": "bet", "amount": 6 })), "not_enough_chips");
    assert_eq!(ann.send(side("pairs", 1)).first("balance")["balance"], 19);
    let passed = ann.send("pass");
    assert_eq!((&passed.first("side_bet")["amount"], &passed.first("balance")["balance"]), (&json!(0), &json!(20)));

    ann.send(side("pairs", 3));
    let deal = bob.bet(5);
    assert_eq!(deal.all("side_bet").last().unwrap()["amount"], 0);
    assert_eq!(ann.ask("look")["balance"], 20);
}

#[test]
fn the_edge_follows_the_cards_left_unless_hints_are_off() {
    let server = Server::start();
    for hints in [true, false] {
        let mut ann = server.connect();
        let create = with_side_bets(json!({ "type": "create", "hints": hints, "cards": cards("Kh Qh Qh Qh") }));
        let arrival = ann.send(create);
        let twenty = |exchange: &Exchange| number(&exchange.first("side_bets")["offers"][2]["house_edge"]);
        assert!((twenty(&arrival) - 24.7089).abs() < 1e-4);
        let round = ann.play_round(10);
        assert_eq!(round.first("side_bets")["off_the_top"], !hints);
        assert_eq!(twenty(&round) - twenty(&arrival) > 5.0, hints);
        assert_eq!(twenty(&round) == twenty(&arrival), !hints);
    }
}

#[test]
fn side_bets_and_an_early_surrender_outlast_a_clean_stop() {
    let mut server = Server::start();
    let create = with_side_bets(json!({ "preset": "es", "cards": cards("8h Th 8h 9c") }));
    let [mut ann] = table_of(&server, ["ann"], create);
    let token = ann.ask("me")["token"].take();
    ann.send(side("pairs", 4));
    for is_dealt in [false, true] {
        server.stop_and_restart();
        let back;
        (ann, back) = come_back(&server, &token);
        assert_eq!(back.first("table")["side_bets"]["placed"], json!([{ "seat": 1, "name": "pairs", "amount": 4 }]));
        let asked = if is_dealt { back } else { ann.bet(10) };
        assert_eq!(asked.first("turn")["actions"], json!(["surrender", "decline"]));
    }
    let end = ann.send("surrender");
    assert_eq!((side_nets(&end), &end.first("balance")["balance"]), (vec![100.0], &json!(1095)));
}

#[test]
fn an_accounts_side_bets_are_stored_with_its_rounds() {
    let mut server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], with_side_bets(json!({})));
    let token = ann.register("ann");
    ann.send(side("twenty", 100));
    let round = ann.play_round(10);
    let net = side_nets(&round)[0] + number(&round.first("result")["net"]);
    ann.send(side("pairs", 50));
    server.kill();
    server.restart();
    let (mut ann, back) = come_back(&server, &token);
    assert_eq!(number(&back.reply["balance"]), 1000.0 + net);
    assert_eq!(number(&ann.ask("history")["rounds"][0]["net"]), net);
    assert!((number(&ann.ask("review")["expected"]) + 24.7089 + 0.0527).abs() < 1e-3);
}

#[test]
fn in_a_tournament_a_side_bet_comes_before_the_main_bet() {
    let server = Server::start();
    let [mut ann, mut bob] = [(); 2].map(|()| server.connect());
    let cup = json!({ "type": "tournament", "name": "cup", "bet_seconds": 0, "cards": cards("9h 2c 6s 9h 3c") });
    ann.send(with_side_bets(cup));
    bob.join("cup");
    ann.send("start");
    let first = ann.ask("look")["you"][0] == bob.send("look").first("bet_turn")["seat"];
    let [leader, follower] = if first { [&mut ann, &mut bob] } else { [&mut bob, &mut ann] };
    follower.bet(10);
    assert_eq!(follower.refused(side("pairs", 5)), "round_in_progress");
    leader.send(side("pairs", 500));
    assert_eq!(leader.send(side("poker", 495)).first("balance")["balance"], 5);
    assert_eq!(leader.refused(json!({ "type": "bet", "amount": 10 })), "not_enough_chips");
    leader.bet(5);
    leader.send("stand");
    assert_eq!(side_nets(&follower.send("stand")), [12_500.0, -495.0]);
}

#[test]
fn hello_is_answered_and_changes_nothing() {
    let server = Server::start();
    for hello in [json!({ "type": "hello" }), json!({ "type": "hello", "revision": 1 })] {
        let mut client = server.connect();
        assert_eq!(client.ask(hello)["type"], "ok");
        assert!(!client.send(json!({ "type": "create", "preset": "es10" })).has("notice"));
    }
}
