//! Free Bet and Spanish 21.

use serde_json::json;

use crate::casino::{Round, check_rounds};
use crate::restarts::come_back;
use crate::support::Server;
use crate::{cards, number, table_of};

const ROUNDS: &[Round] = &[
    ("free-bet", "6 7 4 T 9", "double", 20.0),
    ("free-bet", "6 T 4 T 2", "double", -10.0),
    ("free-bet", "A 6 6 T 2 5", "double", -20.0),
    ("free-bet", "T 6 T T 6", "stand", 0.0),
    ("free-bet", "T 6 T T 7", "stand", 10.0),
    ("free-bet", "T 6 5 T T", "!surrender hit", -10.0),
    ("free-bet", "8 T 8 T T T", "split stand stand", -10.0),
    ("free-bet", "8 7 8 T 3 T 2 T", "split double double", 40.0),
    ("free-bet", "8 T 8 T T A 2", "split stand double", 10.0),
    ("free-bet", "T T T T 9 9", "split stand stand", -20.0),
    ("free-bet", "A 6 K T", "", 15.0),
    ("spanish-21", "A K Q A", "", 15.0),
    ("spanish-21", "9 6 5 K 7", "hit", 10.0),
    ("spanish-21", "2 K 3 K 4 6 6", "hit hit hit", 15.0),
    ("spanish-21", "2 K 3 K 4 2 4 6", "hit hit hit hit", 20.0),
    ("spanish-21", "2 K 2 K 2 2 3 4 6", "hit hit hit hit hit", 30.0),
    ("spanish-21", "2 K 3 K 4 2 K", "hit hit double", 20.0),
    ("spanish-21", "6h K 7s K 8s", "hit", 15.0),
    ("spanish-21", "7h K 7h K 7h", "hit", 20.0),
    ("spanish-21", "6s K 8s K 7s", "hit", 30.0),
    ("spanish-21", "6s K 8s K 7s", "double", 20.0),
    ("spanish-21", "7s K 7h K 7s 7s K", "split hit stand", 20.0),
    ("spanish-21 bonus_after_split=false", "7s K 7h K 7s 7s K", "split hit stand", 0.0),
    ("spanish-21", "7 9 4 K 3", "double !hit !double surrender", -10.0),
    ("spanish-21", "7 9 4 K 9", "double stand", 20.0),
    ("spanish-21", "7 9 8 K K", "double", -20.0),
    ("spanish-21 redouble=true", "2 9 3 K 2 3 K", "double double double !double stand", 80.0),
    ("spanish-21 redouble=true", "2 9 3 K 2 8", "double double surrender", -20.0),
];

#[test]
fn each_game_deals_and_pays_as_written() {
    check_rounds(ROUNDS);
}

#[test]
fn a_player_with_no_chips_left_makes_free_moves_and_is_hinted_for_a_token_through_a_restart() {
    let mut server = Server::start();
    let mut ann = server.connect();
    let token = ann.register("ann");
    ann.send(json!({ "type": "create", "preset": "free-bet", "chips": 10, "cards": cards("7 7 7 T 4 9 T 3") }));
    assert_eq!(ann.bet(10).first("turn")["free"], json!(["split"]));
    let split = ann.send("split");
    assert_eq!(split.first("acted")["free"], true);
    assert_eq!(split.first("acted")["hands"][1]["tokens"], 10);
    let doubled = ann.send("double");
    assert_eq!([&doubled.first("acted")["stake"], &doubled.first("acted")["tokens"]], [10, 10]);
    assert_eq!(doubled.first("turn")["actions"], json!(["hit", "stand"]));

    server.signal("TERM");
    server.wait();
    server.restart();
    let (mut ann, back) = come_back(&server, &token);
    let table = back.first("table");
    assert_eq!((&table["turns"][0]["free_hand"], &table["seats"][0]["hands"][1]["stake"]), (&json!(true), &json!(0)));
    let hint = ann.ask("hint");
    assert!(hint["best"] == "hit" && number(&hint["values"]["stand"]) > 0.0, "{hint}");
    assert!(ann.ask("why")["text"].as_str().unwrap().contains("on a free hand"));
    let end = ann.send("stand");
    assert_eq!(end.all("result").iter().map(|it| number(&it["net"])).collect::<Vec<_>>(), [20.0, 0.0]);
    assert_eq!(ann.ask("review")["mistakes"][0]["better"], "hit");
}

#[test]
fn a_rescue_is_hinted_and_each_new_result_says_why() {
    let server = Server::start();
    let dealt = cards("7 9 4 T 3 6s T 8s T 7s 9 6 5 T 7");
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "spanish-21", "cards": dealt }));
    assert_eq!(ann.bet(10).first("shuffle")["cards"], 288);
    let turn = ann.send("double").first("turn").clone();
    assert_eq!((&turn["actions"], &turn["doubled"]), (&json!(["stand", "surrender"]), &json!(true)));
    assert_eq!(ann.ask("why")["doubled"], true);
    let hint = ann.ask("hint");
    assert_eq!((&hint["best"], number(&hint["values"]["surrender"])), (&json!("surrender"), -1.0));
    assert_eq!(ann.send("surrender").first("result")["reason"], "rescue");
    for reason in ["bonus", "player_21"] {
        ann.bet(10);
        assert_eq!(ann.send("hit").first("result")["reason"], reason);
    }
    ann.send(json!({ "type": "create", "preset": "free-bet", "cards": cards("T 6 T T 6") }));
    ann.bet(10);
    assert_eq!(ann.send("stand").first("result")["reason"], "dealer_22");
}

#[test]
fn every_bot_plays_both_games() {
    let server = Server::with_flags(&["--no-limits"]);
    for preset in ["free-bet", "spanish-21 redouble=true"] {
        let mut ann = server.connect();
        ann.send(json!({ "type": "create", "preset": preset, "seed": 1, "chips": 100_000 }));
        for bot in ["random", "dealer", "cautious", "basic", "counter"] {
            ann.send(json!({ "type": "bot", "player": bot }));
        }
        let rounds: Vec<_> = (0..40).map(|_| ann.play_round(5)).collect();
        assert!(rounds.iter().all(|round| round.first("round_over")["nets"].as_array().unwrap().len() == 6));
        let acted = || rounds.iter().flat_map(|round| round.all("acted"));
        assert_eq!(acted().any(|it| it["free"] == true), preset == "free-bet");
    }
}
