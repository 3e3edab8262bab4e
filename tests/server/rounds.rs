//! Rounds of blackjack and games of Twenty-One, card by card.

use serde_json::{Value, json};

use crate::support::Server;
use crate::{cards, number, table_of};

#[test]
fn every_worked_round_deals_and_pays_as_written() {
    let server = Server::start();
    let cases = include_str!("../data/rounds.jsonl").lines();
    assert_eq!(cases.clone().count(), 30);
    cases.for_each(|case| check_round(&server, &serde_json::from_str(case).unwrap()));
}

pub(crate) fn check_round(server: &Server, case: &Value) {
    let (why, nets) = (&case["why"], case["nets"].as_array().unwrap());
    let mut people: Vec<_> = nets.iter().map(|_| server.connect()).collect();
    let create = json!({
        "type": "create", "preset": case["preset"], "rules": case["rules"], "chips": case["chips"], "cards": case["cards"]
    });
    let table = people[0].send(create).first("table")["table"].as_str().unwrap().to_owned();
    people[1..].iter_mut().for_each(|person| drop(person.join(&table)));
    let mut watcher = server.connect();
    watcher.send(json!({ "type": "watch", "table": table }));
    people.iter_mut().for_each(|person| drop(person.send(json!({ "type": "bet", "amount": case["bet"] }))));

    let mut events = Vec::new();
    for action in case["actions"].as_array().unwrap().iter().map(|action| action.as_str().unwrap()) {
        let look = watcher.send("look");
        let person = &mut people[number(&look.reply["turns"][0]["seat"]) as usize - 1];
        match action.strip_prefix('!') {
            Some(illegal) => assert_eq!(person.refused(illegal), "illegal_action", "{why}"),
            None => drop(person.send(action)),
        }
        events.extend(look.events);
    }
    events.extend(watcher.send("look").events);

    let of_type = |kind: &'static str| events.iter().filter(move |event| event["type"] == kind);
    let hole = &of_type("reveal").next().unwrap()["card"];
    // A case gives a suit only where it matters.
    let length = |place: usize| case["cards"][place].as_str().map_or(1, str::len);
    let dealt = of_type("card").map(|event| event["card"].as_str().or(hole.as_str()).unwrap());
    let dealt = dealt.enumerate().map(|(place, card)| &card[..length(place)]);
    assert_eq!(dealt.collect::<Value>(), case["cards"], "{why}");
    assert_eq!(of_type("round_over").count(), 1, "{why}");
    for (index, (person, net)) in people.iter_mut().zip(nets).enumerate() {
        let paid: f64 = of_type("result").filter(|result| result["seat"] == index + 1).map(|r| number(&r["net"])).sum();
        assert_eq!(paid, number(net), "{why}");
        let told = &of_type("round_over").next().unwrap()["nets"][index];
        assert_eq!((&told["seat"], number(&told["net"])), (&json!(index + 1), paid), "{why}");
        assert_eq!(number(&person.ask("look")["balance"]), number(&case["chips"]) + paid, "{why}");
    }
}

#[test]
fn three_seats_of_one_person_are_bet_asked_and_paid_each() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T T T A 9 9 9 K"), "chips": 35 }));
    assert_eq!([ann.join("t").reply["seat"].take(), ann.join("T").reply["seat"].take()], [2, 3]);
    assert_eq!(ann.refused(json!({ "type": "join", "table": "t" })), "not_allowed");
    assert_eq!(ann.refused(json!({ "type": "bet", "amount": 12 })), "not_enough_chips");

    assert_eq!(ann.bet(10).all("turn").len(), 3);
    // The chips cover one premium, so the other two seats decline by themselves.
    let end = ann.send(json!({ "type": "insure", "turn": 2 }));
    let acted: Vec<_> = end.all("acted").iter().map(|acted| json!([acted["seat"], acted["action"]])).collect();
    assert_eq!(acted, [json!([2, "insure"]), json!([1, "decline"]), json!([3, "decline"])]);
    assert_eq!(end.all("acted")[0]["insurance"], 5);
    assert_eq!(end.all("balance").last().unwrap()["balance"], 15);
}

#[test]
fn a_second_bet_replaces_the_first_and_a_pass_takes_it_back() {
    let server = Server::start();
    let [mut ann, _bob] = table_of(&server, ["ann", "bob"], json!({}));
    ann.bet(100);
    assert_eq!(ann.send(json!({ "type": "bet", "amount": "max" })).first("balance")["balance"], 500);
    assert_eq!(ann.ask("me")["balance"], 500);
    assert_eq!(ann.send("pass").first("balance")["balance"], 1000);
    assert_eq!(ann.send("deal").first("bet")["amount"], 500);
}

#[test]
fn classic_has_no_betting_and_still_counts_wins() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "preset": "Classic" }));
    assert_eq!(ann.refused(json!({ "type": "bet", "amount": 10 })), "bad_bet");
    let mut round = ann.send("deal");
    if !round.has("round_over") {
        assert_eq!(round.first("turn")["actions"], json!(["hit", "stand"]));
        round = ann.send("stand");
    }
    assert_eq!(round.first("result")["net"], 0);
    assert_eq!(round.first("shuffle")["cards"], 52);
    let stats = ann.ask("stats");
    assert_eq!(number(&stats["wins"]) + number(&stats["losses"]) + number(&stats["pushes"]), 1.0);
}

#[test]
fn a_seed_repeats_a_game() {
    let server = Server::start();
    let play = |seed: u64| {
        let mut player = server.connect();
        player.send(json!({ "type": "create", "seed": seed, "rules": { "decks": 1 } }));
        (0..20).flat_map(|_| player.play_round(5).events).collect::<Vec<_>>()
    };
    assert_eq!(play(7), play(7));
    assert_ne!(play(7), play(8));
}

#[test]
fn a_late_answer_is_refused() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("2 T 7 3 9 T 2") }));
    ann.bet(10);
    bob.bet(10);
    assert_eq!(bob.try_send("hit").unwrap().reply["message"], "It is ann's turn.");
    ann.send(json!({ "type": "hit", "turn": 1 }));
    assert_eq!(ann.refused(json!({ "type": "hit", "turn": 1 })), "stale_turn");
}

#[test]
fn a_leaver_stands_and_loses_with_the_rest() {
    let server = Server::start();
    let [mut ann, mut bob] = table_of(&server, ["ann", "bob"], json!({ "cards": cards("T T T 9 6 9") }));
    ann.bet(10);
    bob.bet(10);
    assert_eq!(bob.refused("twentyone"), "round_in_progress");
    bob.send("leave");
    let end = ann.send("stand");
    let lost =
        json!({ "type": "result", "seat": 2, "hand": 0, "outcome": "lose", "net": -10, "reason": "lower_total" });
    assert_eq!(end.all("result")[1], &lost);
    assert!(bob.wait_for("notice")["message"].as_str().unwrap().contains("-10 practice chips"));
    assert_eq!(bob.ask("join")["seat"], 1);
}

#[test]
fn each_seat_can_have_a_bet_of_its_own_and_an_extra_one_can_be_given_back() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T T 7 9 9 T") }));
    ann.join("t");
    assert_eq!(ann.refused(json!({ "type": "bets", "amounts": [10] })), "bad_bet");
    let deal = ann.send(json!({ "type": "bets", "amounts": [10, 50] }));
    assert_eq!(deal.all("bet").iter().map(|bet| &bet["amount"]).collect::<Vec<_>>(), [10, 50]);
    assert_eq!(ann.refused(json!({ "type": "unseat", "seat": 2 })), "round_in_progress");
    ann.send("stand");
    ann.send("stand");
    assert_eq!(ann.send(json!({ "type": "unseat", "seat": 2 })).first("left")["seat"], 2);
    assert_eq!(ann.ask("look")["you"], json!([1]));
}

#[test]
fn twentyone_scores_ranks_and_plays_again() {
    let server = Server::start();
    let mut player = server.connect();
    let first = player.send(json!({ "type": "twentyone", "cards": cards("Q K 7 7 7 3 A 3 2 8 J 2 K K 9h 9d") }));
    assert_eq!(first.first("twentyone_hand")["total"], 20);
    assert_eq!(player.refused("double"), "illegal_action");
    assert_eq!(player.refused("again"), "illegal_action");
    ["stand", "hit", "stand", "hit", "stand", "hit", "stand"].into_iter().for_each(|answer| drop(player.send(answer)));
    let last = player.send("hit");
    assert_eq!(last.first("twentyone_hand")["bust"], true);
    assert_eq!(["score", "rank"].map(|field| &last.first("twentyone_over")[field]), [&json!(73), &json!("Jack")]);
    assert_eq!(player.send("again").first("twentyone_hand")["cards"], json!(["9h", "9d"]));
    assert_eq!(player.ask("stats")["twentyone"]["games"], 0);
}

#[test]
fn a_leaver_hears_their_own_result_before_losing_the_seat() {
    let server = Server::start();
    let [mut ann] = table_of(&server, ["ann"], json!({ "cards": cards("T 7 9 T") }));
    ann.bet(10);
    let kinds: Vec<_> = ann.send("leave").events.into_iter().map(|mut event| event["type"].take()).collect();
    assert_eq!(kinds, ["acted", "reveal", "result", "balance", "round_over", "left", "lobby"]);
}
