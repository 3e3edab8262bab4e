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
        let score = 100.0 - 4.0 * 21.0 - 21.0 + number(&player.send("twentyone").first("twentyone_hand")["total"]);
        player.send("stand");
        player.send("leave");
        let expected = json!({ "games": 1, "best": score as i32, "mean": score });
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

#[test]
fn a_rebuy_is_offered_exactly_when_it_would_be_given() {
    let server = Server::with_config("starting_chips = 30", &[]);
    let [mut ann] = table_of(&server, ["ann"], json!({ "min_bet": 25 }));
    let short = loop {
        if let Some(&short) = ann.play_round(25).all("short_of_chips").first() {
            break short.clone();
        }
    };
    assert!(number(&ann.ask("me")["balance"]) >= 5.0 && short["rebuy"] == true);
    assert_eq!(ann.send(json!({ "type": "create", "min_bet": 50 })).first("short_of_chips")["rebuy"], false);
    assert_eq!(ann.refused("rebuy"), "not_allowed");
    ann.send(json!({ "type": "create", "min_bet": 25 }));
    assert_eq!(ann.send("rebuy").first("balance")["balance"], 30);
}

#[test]
fn twenty_games_of_twentyone_outrank_fewer() {
    let server = Server::start();
    let [mut steady, mut lucky] = [(); 2].map(|()| server.connect());
    steady.register("steady");
    for _ in 0..21 {
        steady.send("twentyone");
        steady.send("stand");
    }
    lucky.register("lucky");
    lucky.send("twentyone");
    (0..5).for_each(|_| drop(lucky.send("stand")));
    let board = lucky.ask(json!({ "type": "leaderboard", "by": "twentyone" }))["players"].take();
    assert_eq!([&board[0]["name"], &board[1]["name"]], ["steady", "lucky"]);
    assert!(number(&board[0]["value"]) < number(&board[1]["value"]));
}

#[test]
fn cancelling_twentyone_counts_nothing_and_gains_nothing() {
    let server = Server::start();
    let mut ann = server.connect();
    let first = ann.send("twentyone");
    ann.send("cancel");
    assert_eq!(ann.send("twentyone").first("twentyone_hand"), first.first("twentyone_hand"));
    assert_eq!(ann.ask("stats")["twentyone"]["games"], 0);
    ann.send("stand");
    assert_eq!(ann.refused("cancel"), "illegal_action");
}

#[test]
fn any_way_out_of_twentyone_is_free_before_the_first_move() {
    let server = Server::start();
    let mut ann = server.connect();
    ann.register("ann");
    let first = ann.send("twentyone");
    for way_out in ["leave", "join", "drill", "twentyone", "logout", "quit"] {
        ann.send(way_out);
        ann = server.connect();
        ann.login("ann");
        assert_eq!(ann.ask("stats")["twentyone"]["games"], 0, "{way_out}");
        assert_eq!(ann.send("twentyone").first("twentyone_hand"), first.first("twentyone_hand"), "{way_out}");
    }
}

#[test]
fn leaders_who_tie_share_a_rank_and_anyone_is_told_their_own() {
    let server = Server::start();
    let mut players: Vec<_> = (0..22).map(|_| server.connect()).collect();
    for (index, player) in players.iter_mut().enumerate() {
        player.register(&format!("p{index}"));
        player.send("twentyone");
        (0..5).for_each(|_| drop(player.send("stand")));
    }
    let boards: Vec<_> =
        players.iter_mut().map(|it| it.ask(json!({ "type": "leaderboard", "by": "twentyone" }))).collect();
    let values: Vec<_> = boards.iter().map(|board| number(&board["you"]["value"])).collect();
    let listed = boards[0]["players"].as_array().unwrap();
    assert!(listed.len() == 20 && listed.windows(2).any(|pair| pair[0]["rank"] == pair[1]["rank"]));
    for line in listed.iter().chain(boards.iter().map(|board| &board["you"])) {
        assert_eq!(line["rank"], 1 + values.iter().filter(|&&value| value > number(&line["value"])).count());
    }
}
