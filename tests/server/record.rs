//! Statistics, history, leaderboards and rebuys.

use serde_json::{Value, json};

use crate::support::{Connection, Server};
use crate::{cards, number, table_of};

fn guest_and_account(server: &Server) -> [Connection; 2] {
    let mut ann = server.connect();
    ann.register("ann");
    [server.connect(), ann]
}

#[test]
fn stats_and_history_match_what_was_played() {
    let server = Server::start();
    for mut player in guest_and_account(&server) {
        player.send(json!({ "type": "create", "cards": cards("A 9 K 9") }));
        player.play_round(10);
        player.send("create");
        let rounds: Vec<_> = (0..25).map(|_| player.play_round(10)).collect();
        let nets: Vec<_> = rounds.iter().map(|round| number(&round.first("result")["net"])).collect();

        let stats = player.ask("stats");
        let count = |wanted: fn(&&f64) -> bool| nets.iter().filter(wanted).count();
        let expected = [25, count(|net| **net > 0.0), count(|net| **net < 0.0), count(|net| **net == 0.0)];
        assert_eq!(["rounds", "wins", "losses", "pushes"].map(|key| number(&stats[key]) as usize), expected);
        assert_eq!(number(&stats["net"]), nets.iter().sum::<f64>());
        assert_eq!(number(&stats["best_win"]), nets.iter().copied().fold(0.0, f64::max));
        assert_eq!(number(&player.ask("me")["balance"]), 1000.0 + number(&stats["net"]));

        let (mut history, mut before) = (Vec::new(), Value::Null);
        for _ in 0..3 {
            let mut page = player.ask(json!({ "type": "history", "before": before }));
            history.append(page["rounds"].as_array_mut().unwrap());
            before = page["next"].take();
        }
        assert!(before.is_null());
        assert_eq!(history.iter().rev().map(|round| number(&round["net"])).collect::<Vec<_>>(), nets);
        assert_eq!(history[24]["hands"][0]["cards"][0], rounds[0].first("card")["card"]);
    }
}

#[test]
fn a_rebuy_is_for_the_broke_and_is_no_win() {
    let server = Server::with_config("starting_chips = 20", &[]);
    for mut player in guest_and_account(&server) {
        player.send(json!({ "type": "create", "min_bet": 1 }));
        assert_eq!(player.refused("rebuy"), "not_allowed");
        while number(&player.ask("me")["balance"]) >= 5.0 {
            player.send(json!({ "type": "bet", "amount": "max" }));
            while player.ask("look")["phase"] != "betting" {
                player.try_send("decline");
                player.try_send("hit");
            }
        }
        let net = player.ask("stats")["net"].take();
        assert_eq!(player.send("rebuy").first("balance")["balance"], 20);
        let stats = player.ask("stats");
        assert_eq!([&stats["rebuys"], &stats["net"]], [&json!(1), &net]);
        assert_eq!(player.ask("look")["balance"], 20);
    }
}

#[test]
fn only_usual_and_standing_tables_are_ranked() {
    let server = Server::with_config("[[tables]]\nname = 'high'\nmax_bet = 5000", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({ "rules": { "decks": 1 } }));
    ann.register("ann");
    ann.play_round(10);
    assert_eq!(ann.ask("leaderboard")["players"], json!([]));

    ann.join("high");
    let mut net = number(&ann.play_round(10).first("result")["net"]);
    ann.send(json!({ "type": "create", "preset": "european", "turn_seconds": 5 }));
    net += number(&ann.play_round(10).first("result")["net"]);
    assert_eq!(ann.ask("leaderboard")["players"], json!([{ "rank": 1, "name": "ann", "value": net, "played": 2 }]));
}

#[test]
fn twentyone_ranks_the_last_twenty_games_and_abandoned_rounds_are_busts() {
    let server = Server::start();
    for mut player in guest_and_account(&server) {
        player.send("twentyone");
        let score = 100.0 - 4.0 * 21.0 - 21.0 + number(&player.send("twentyone").first("twentyone_hand")["total"]);
        player.send("stand");
        player.send("leave");
        let expected = json!({ "games": 2, "best": score as i32, "mean": (score - 5.0) / 2.0 });
        assert_eq!(player.ask("stats")["twentyone"], expected);
    }
    let mut ann = server.connect();
    ann.login("ann");
    let scores = (0..20).map(|_| {
        ann.send("twentyone");
        number(&(0..5).map(|_| ann.send("stand")).last().unwrap().first("twentyone_over")["score"])
    });
    let mean = scores.sum::<f64>() / 20.0;
    let board = ann.ask(json!({ "type": "leaderboard", "by": "twentyone" }));
    assert_eq!(board["players"], json!([{ "rank": 1, "name": "ann", "value": mean, "played": 20 }]));
}
