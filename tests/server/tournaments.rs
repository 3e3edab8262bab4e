//! Tournaments over real sockets. Their rules are tested beside their code, with no real time.

use serde_json::{Value, json};

use crate::support::{Connection, Exchange, Server};
use crate::{cards, resume};

/// People with these names in a new tournament `cup`, made by the first with these fields.
pub(crate) fn cup<const N: usize>(server: &Server, names: [&str; N], mut create: Value) -> [Connection; N] {
    (create["type"], create["name"]) = ("tournament".into(), "cup".into());
    let mut first = Some(create);
    names.map(|name| {
        let mut person = server.connect();
        person.register(name);
        person.send(first.take().unwrap_or(json!({ "type": "join", "table": "cup" })));
        person
    })
}

/// Plays as a bot from before tournaments would: it bets on `betting`, and answers its own turns.
pub(crate) fn play_out(player: &mut Connection, amount: u32, seen: Vec<Value>) -> Exchange {
    let (mut seen, mut events, mut seats) = (seen.into_iter(), Vec::new(), Value::Null);
    loop {
        let event = seen.next().unwrap_or_else(|| player.next());
        match event["type"].as_str().unwrap() {
            "table" => seats = event["you"].clone(),
            "betting" | "bet_turn" if seats[0].is_null() => {}
            "betting" => player.write(format!("{}\n", json!({ "type": "bet", "amount": amount }))),
            "turn" if event["seat"] == seats[0] => {
                let answer = if event["actions"][0] == "insure" { "decline" } else { "stand" };
                player.write(format!("{}\n", json!({ "type": answer, "turn": event["turn"] })));
            }
            "error" if event["code"] == "not_enough_chips" => player.write("{\"type\":\"bet\",\"amount\":\"min\"}\n"),
            "tournament_over" => return Exchange { events, reply: event },
            _ => {}
        }
        events.push(event);
    }
}

/// The first starts it, and each bets an amount of their own.
pub(crate) fn play_together(players: &mut [Connection]) -> Vec<Exchange> {
    players[0].write("{\"type\":\"start\"}\n");
    std::thread::scope(|scope| {
        let play = |(index, player)| scope.spawn(move || play_out(player, 5 + index as u32 % 97, Vec::new()));
        players.iter_mut().enumerate().map(play).collect::<Vec<_>>().into_iter().map(|it| it.join().unwrap()).collect()
    })
}

#[test]
fn friends_and_a_bot_play_to_a_winner_who_is_ranked_by_the_accounts_beaten() {
    let server = Server::start();
    let mut players = cup(&server, ["ann", "bob", "cy"], json!({ "rounds": 4, "chips": 300 }));
    let listed = server.connect().send("tables");
    assert_eq!([&listed.reply["tournaments"][0]["entrants"], &listed.reply["total"]], [3, 0]);
    assert!(players[0].ask("bots")["bots"].as_array().unwrap().iter().any(|bot| bot["name"] == "tournament"));
    players[0].send(json!({ "type": "bot", "player": "tournament" }));
    assert_eq!(players[1].refused("start"), "not_allowed");

    let ends = play_together(&mut players);
    assert!(ends.iter().all(|end| end.reply == ends[0].reply && end.first("last_round")["round"] == 4));
    assert_eq!([&ends[0].first("table")["practice"], &ends[0].first("table")["balance"]], [&json!(false), &json!(300)]);
    let people: Vec<_> =
        ends[0].reply["places"].as_array().unwrap().iter().filter(|it| it["name"] != "tournament-bot1").collect();
    let ann = &mut players[0];
    assert_eq!(ann.wait_for("lobby")["reason"], "closed");
    let stats = ann.send("stats");
    assert_eq!([&stats.reply["rounds"], &ann.ask("me")["balance"]], [0, 1000]);
    let own = people.iter().find(|it| it["name"] == "ann").unwrap();
    assert_eq!(stats.reply["tournaments"]["results"][0]["place"], own["place"]);
    let board = ann.ask(json!({ "type": "leaderboard", "by": "tournaments" }));
    assert_eq!([&board["players"][0]["name"], &board["players"][0]["value"]], [&people[0]["name"], &json!(2.0)]);
    assert_eq!([&board["players"][2]["name"], &board["players"][2]["value"]], [&people[2]["name"], &json!(0.0)]);
}

#[test]
fn at_one_table_an_entrant_gets_the_seat_that_the_reply_to_join_named() {
    let server = Server::start();
    let [mut ann] = cup(&server, ["ann"], json!({}));
    let mut others: Vec<_> =
        (0..3).map(|_| server.connect()).map(|mut it| (it.join("cup").reply["seat"].take(), it)).collect();
    others.remove(0).1.send("leave");
    ann.send("start");
    for (seat, mut player) in others {
        assert_eq!(player.wait_for("table")["you"], json!([seat]));
    }
}

#[test]
fn only_someone_who_is_still_in_is_offered_the_way_back_even_to_a_private_one() {
    let server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], json!({ "bet_seconds": 0 }));
    ann.send("start");
    bob.send("leave");
    let name = bob.send(json!({ "type": "tournament", "private": true, "bet_seconds": 0 })).first("tournament")["name"]
        .clone();
    ann.send("leave");
    ann.join(name.as_str().unwrap());
    bob.send("start");
    bob.send("leave");
    let offers = |player: &mut Connection| -> Vec<_> {
        player.ask("tables")["tournaments"].as_array().unwrap().iter().map(|it| it["rejoin"] == true).collect()
    };
    assert!(offers(&mut bob).contains(&true) && !offers(&mut server.connect()).contains(&true));
    assert!(
        bob.ask("tournaments")["tournaments"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == name && it["rejoin"] == true)
    );
}

#[test]
fn one_chat_reaches_every_table_and_someone_who_comes_back() {
    let server = Server::start();
    let mut players = cup(&server, ["ann", "bob", "cy", "di"], json!({ "seats": 2, "bet_seconds": 0 }));
    players[0].send("start");
    players[0].send(json!({ "type": "say", "text": "good luck" }));
    assert!(players[1..].iter_mut().all(|player| player.wait_for("chat")["text"] == "good luck"));
    assert_eq!(server.connect().login("di").first("chat")["earlier"], true);
}

#[test]
fn the_maker_can_let_back_someone_whom_they_removed() {
    let mut server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "Bob"], json!({}));
    ann.send(json!({ "type": "kick", "name": "bob" }));
    assert_eq!(bob.refused(json!({ "type": "join", "table": "cup" })), "not_allowed");
    server.stop_and_restart();
    let [mut ann, mut bob] =
        ["ann", "bob"].map(|name| (server.connect(), name)).map(|(mut it, name)| (it.login(name), it).1);
    assert_eq!(ann.ask("who")["removed"], json!(["Bob"]));
    ann.send(json!({ "type": "unkick", "name": "bob" }));
    bob.join("cup");
}

#[test]
fn someone_who_is_played_for_can_say_that_they_are_back() {
    let server = Server::start();
    let create = json!({ "rounds": 100, "bet_seconds": 0.01, "turn_seconds": 0.01 });
    let [mut ann, _bob] = cup(&server, ["ann", "bob"], create);
    ann.send("start");
    while ann.wait_for("sitting_out")["name"] != "ann" {}
    assert!(ann.send("back").all("sitting_out").iter().any(|it| it["name"] == "ann" && it["out"] == false));
}

#[test]
fn practice_says_so_and_is_unlisted_and_unranked() {
    let server = Server::start();
    let mut players = cup(&server, ["ann", "bob"], json!({ "rounds": 1, "cards": cards("T T 8 9 7 T") }));
    assert_eq!(server.connect().ask("tournaments")["tournaments"], json!([]));
    let end = play_together(&mut players).remove(0);
    assert_eq!(end.first("tournament")["practice"], true);
    let places = json!([{ "place": 1, "name": "ann", "chips": 1005 }, { "place": 2, "name": "bob", "chips": 994 }]);
    assert!(crate::support::fits(&places, &end.reply["places"]), "{}", end.reply);
    assert_eq!(players[0].ask("stats")["tournaments"]["played"], 0);
}

#[test]
fn there_is_one_seat_each_and_no_rebuy_hint_or_late_entry() {
    let server = Server::start();
    let [mut ann, _bob] = cup(&server, ["ann", "bob"], json!({ "bet_seconds": 0 }));
    ann.send("start");
    let join = json!({ "type": "join", "table": "cup" });
    let requests = [join.clone(), json!("rebuy"), json!("pass"), json!("hint"), json!("twentyone"), json!("logout")];
    let codes = ["not_allowed", "not_allowed", "not_allowed", "hints_off", "round_in_progress", "round_in_progress"];
    assert_eq!(requests.map(|request| ann.refused(request)), codes);
    let mut stranger = server.connect();
    assert_eq!(stranger.refused(join), "not_allowed");
    assert_eq!(stranger.send(json!({ "type": "watch", "table": "cup" })).first("tournament")["entered"], false);
    stranger.send("create");
    assert_eq!(stranger.refused(json!({ "type": "bot", "player": "tournament" })), "bad_request");
}

#[test]
fn someone_who_is_broke_is_out_and_stays_to_watch() {
    let server = Server::start();
    let create = json!({ "chips": 100, "bet_seconds": 0, "turn_seconds": 0, "cards": cards("T T T 8 7 9 9 T") });
    let mut players = cup(&server, ["ann", "bob", "cy"], create);
    players[0].send("start");
    players.iter_mut().for_each(|player| drop(player.bet(100)));
    players.iter_mut().for_each(|player| drop(player.send("stand")));
    let seen = players[0].send("look");
    assert_eq!([&seen.first("eliminated")["place"], &seen.reply["you"]], [&json!(3), &json!([])]);
    let standings = players[0].ask("standings")["players"].take();
    assert_eq!(json!([standings[1]["place"], standings[2]["place"], standings[2]["name"]]), json!([1, 3, "ann"]));
    assert_eq!(players[0].refused("deal"), "round_in_progress");
    players[0].send("twentyone");
}

#[test]
fn the_last_play_is_answered_before_its_player_is_sent_to_the_lobby() {
    let server = Server::start();
    let create = json!({ "rounds": 1, "bet_seconds": 0, "turn_seconds": 0, "cards": cards("T T 8 7 9 T") });
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], create);
    ann.send("start");
    ann.bet(10);
    bob.bet(10);
    ann.send("stand");
    let last = bob.send("stand");
    assert!(last.has("tournament_over") && !last.has("lobby"));
    assert_eq!(bob.next()["type"], "lobby");
}

#[test]
fn an_entrant_who_has_quit_is_shown_the_way_back_on_logging_in() {
    let server = Server::start();
    let [mut ann, mut bob] = cup(&server, ["ann", "bob"], json!({ "bet_seconds": 0 }));
    ann.send("start");
    bob.send("quit");
    let mut bob = server.connect();
    assert!(bob.login("bob").first("notice")["message"].as_str().unwrap().contains("join cup"));
    assert_eq!(bob.join("cup").first("table")["you"], json!([2]));
    assert!(!server.connect().login("bob").has("notice"));
}

#[test]
fn an_entrant_who_has_left_gives_way_to_a_namesake() {
    let server = Server::start();
    let [mut ann] = cup(&server, ["ann"], json!({ "bet_seconds": 0, "seed": 1 }));
    let [mut bob, mut cy] = [(); 2].map(|()| server.connect());
    bob.send(json!({ "type": "name", "name": "bob" }));
    bob.join("cup");
    cy.join("cup");
    ann.send("start");
    bob.send("leave");
    bob.send(json!({ "type": "name", "name": "robert" }));
    cy.send(json!({ "type": "name", "name": "bob" }));
    let standings = ann.ask("standings");
    assert_eq!(standings["players"].as_array().unwrap().iter().filter(|line| line["name"] == "bob").count(), 1);
}

#[test]
fn it_goes_on_after_a_stop_in_mid_bet_and_after_a_crash() {
    let mut server = Server::start();
    let create =
        json!({ "rounds": 3, "bet_seconds": 0, "turn_seconds": 0, "rules": { "insurance": false, "peek": false } });
    let mut players = cup(&server, ["ann", "bob"], create);
    let tokens = players.each_mut().map(|player| player.ask("me")["token"].take());
    if players[0].send("start").first("bet_turn")["seat"] == 2 {
        players.swap(0, 1);
    }
    players[1].bet(70);
    let come_back = |server: &Server| {
        let mut players = tokens.each_ref().map(|token| {
            let mut player = server.connect();
            let back = player.send(resume(token));
            (back.first("table")["you"][0] != back.first("tournament")["button"], player)
        });
        players.sort_by_key(|(is_second, _)| *is_second);
        players.map(|(_, player)| player)
    };
    server.stop_and_restart();
    let [mut first, mut second] = come_back(&server);
    assert_eq!(first.bet(10).all("bet").iter().map(|bet| &bet["amount"]).collect::<Vec<_>>(), [10, 70]);
    first.try_send("stand");
    second.try_send("stand");
    second.bet(20);
    let standings = first.ask("standings")["players"].take();
    assert_eq!(standings[0]["rounds"], 1);

    server.restart();
    let mut players = come_back(&server);
    assert_eq!(players[0].ask("standings")["players"], standings);
    std::thread::scope(|scope| {
        for player in &mut players {
            let seen = vec![player.ask("look"), json!({ "type": "betting" })];
            scope.spawn(|| assert_eq!(play_out(player, 5, seen).reply["places"].as_array().unwrap().len(), 2));
        }
    });
}

#[test]
fn five_hundred_entrants_finish_and_any_table_can_be_watched() {
    rlimit::increase_nofile_limit(2048).unwrap();
    let server = Server::with_flags(&["--no-limits"]);
    let mut players = Vec::from(cup(&server, ["ann"], json!({ "rounds": 2, "bet_seconds": 0, "turn_seconds": 0 })));
    players.extend((1..500).map(|_| server.connect()).map(|mut player| (player.join("cup"), player).1));
    let mut watcher = server.connect();
    assert_eq!(watcher.refused(json!({ "type": "join", "table": "cup" })), "table_full");
    players[0].write("{\"type\":\"start\"}\n");
    while watcher.ask("tournaments")["tournaments"][0]["state"] != "playing" {}
    assert_eq!(watcher.send(json!({ "type": "watch", "table": "cup-72" })).first("table")["table"], "cup-72");
    watcher.send("leave");

    let ends = play_together(&mut players);
    let places = ends[0].reply["places"].as_array().unwrap();
    assert_eq!((places.len(), &places[0]["place"], &places[1]["place"]), (500, &json!(1), &json!(2)));
    assert!(ends.iter().all(|end| end.reply == ends[0].reply));
}

#[test]
fn the_host_s_tournament_starts_by_itself_and_opens_again() {
    let server = Server::with_config("[[tournaments]]\nname = 'cup'\nevery_minutes = 0.02\nrounds = 1\ndecks = 2", &[]);
    let mut players = [(); 2].map(|()| server.connect());
    assert!(players[0].ask("tournaments")["tournaments"][0]["starts_in"].is_number());
    let seen = players.each_mut().map(|player| player.join("cup").events);
    std::thread::scope(|scope| {
        for (index, (player, seen)) in players.iter_mut().zip(seen).enumerate() {
            scope.spawn(move || play_out(player, 5 + index as u32, seen));
        }
    });
    while players[0].ask("tournaments")["tournaments"][0]["entrants"] != 0 {}
    let rematch = players[0].send("again").first("tournament").clone();
    assert!(rematch["name"] == "cup-again" && rematch["starts_in"].is_null());
}

#[test]
fn a_schedule_that_cannot_be_kept_is_refused_with_its_line() {
    let folder = tempfile::TempDir::new().unwrap();
    for (keys, says) in [
        ("rounds = 5", "line 1: a tournament needs the time"),
        ("every_minutes = 60\nfirst = 2027-01-01T20:00:00", "line 4: write first"),
        ("every_minutes = 60\nrounds = 0", "line 4:"),
    ] {
        std::fs::write(folder.path().join("server.toml"), format!("[[tournaments]]\nname = 'cup'\n{keys}")).unwrap();
        let complaint = crate::host::run(folder.path(), &["--config", "server.toml", "accounts"]).unwrap_err();
        assert!(complaint.contains(says), "{complaint}");
    }
}

#[test]
fn three_who_tie_are_named_in_a_list() {
    let server = Server::start();
    let mut players = cup(&server, ["ann", "bob", "cy"], json!({ "rounds": 1, "cards": cards("T T T T T T T T") }));
    let told = play_together(&mut players).remove(0);
    assert!(told.all("notice").iter().any(|it| it["message"] == "bob, cy and ann are tied, so play it off."));
}

#[test]
fn free_bet_and_spanish_21_are_played_to_a_podium() {
    for preset in ["free-bet", "spanish-21"] {
        let server = Server::start();
        let mut players = cup(&server, ["ann", "bob"], json!({ "preset": preset, "rounds": 12, "seed": 1 }));
        players[0].send(json!({ "type": "bot", "player": "tournament" }));
        for played in play_together(&mut players) {
            assert_eq!(played.reply["places"].as_array().unwrap().len(), 3, "{preset}");
        }
    }
}

#[test]
fn only_the_last_person_to_leave_is_told_that_it_ends_without_them() {
    let server = Server::start();
    let mut players = cup(&server, ["ann", "bob"], json!({ "seed": 1 }));
    players[0].send("start");
    let told = players.each_mut().map(|player| player.send("leave").first("lobby")["message"].to_string());
    assert!(told[0].contains("until you join it again") && told[1].contains("plays to its end"), "{told:?}");
}
