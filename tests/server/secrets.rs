//! Nobody can learn the face-down card, and the picture that events build is the table's own.

use blackjack_protocol::{Message, Picture};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::support::Server;
use crate::table_of;

const RANKS: [&str; 10] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "T"];
const REQUESTS: [&str; 14] = [
    "hit",
    "hit",
    "stand",
    "double",
    "split",
    "surrender",
    "insure",
    "decline",
    "look",
    "hint",
    "count",
    "deal",
    "why",
    "standings",
];

fn random_rules(random: &mut ChaCha8Rng) -> Value {
    json!({
        "decks": random.random_range(4..=8), "peek": random.random::<bool>(), "insurance": random.random::<bool>(),
        "surrender": random.random::<bool>(), "hit_split_aces": random.random::<bool>(), "split_hands": 2,
        "early_surrender": (["none", "ten", "any"].choose(random)), "original_bets_only": random.random::<bool>(),
        "side_twenty": true,
    })
}

/// All that two players and a watcher receive before the face-down card is turned.
fn seen_before_reveal(server: &Server, seed: u64, hole: &str) -> Vec<Value> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut cards: Vec<_> = (0..40).map(|_| *RANKS.choose(&mut random).unwrap()).collect();
    cards[5] = hole;
    let create = json!({ "cards": cards, "rules": random_rules(&mut random), "turn_seconds": 0, "bet_seconds": 0 });
    let mut everyone = Vec::from(table_of(server, ["ann", "bob"], create));
    everyone.push(server.connect());
    everyone[2].send(json!({ "type": "watch", "table": "t" }));

    let mut seen = everyone[0].send(json!({ "type": "side_bet", "name": "twenty", "amount": 5 })).events;
    seen.extend((0..2).flat_map(|player| everyone[player].bet(10).events));
    while !seen.iter().any(|event| event["type"] == "reveal") {
        let exchange = everyone[random.random_range(0..3)].try_send(*REQUESTS.choose(&mut random).unwrap()).unwrap();
        seen.extend(exchange.events.into_iter().chain([exchange.reply]));
        seen.extend(everyone.iter_mut().flat_map(|person| person.send("ping").events));
    }
    for (index, person) in everyone.iter_mut().enumerate().rev() {
        person.send("leave");
        person.send(json!({ "type": "name", "name": format!("gone{seed}{hole}{index}") }));
    }
    seen.into_iter().take_while(|event| event["type"] != "reveal").collect()
}

#[test]
fn games_that_differ_only_in_the_face_down_card_look_the_same() {
    let server = Server::with_flags(&["--no-limits"]);
    for seed in 0..25 {
        // None of these makes a natural, which a peek would show.
        let [low, high] = ["2", "9"].map(|hole| seen_before_reveal(&server, seed, hole));
        assert!(low.iter().any(|event| event["type"] == "card" && event["card"].is_null()));
        assert_eq!(low, high, "seed {seed}");
    }
}

#[test]
fn folding_the_events_gives_the_table_that_look_shows() {
    let server = Server::with_flags(&["--no-limits"]);
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let create = json!({ "rules": { "decks": 1, "penetration": 90 }, "turn_seconds": 0, "bet_seconds": 0 });
    let mut people = table_of(&server, ["ann", "bob", "cy"], create);
    people[0].send(json!({ "type": "bot", "player": "random" }));
    let mut watcher = server.connect();
    let mut picture = Picture::default();
    let mut fold = |events: Vec<Value>| {
        events.into_iter().for_each(|event| picture.apply(&serde_json::from_value(event).unwrap()));
        picture.table().unwrap().clone()
    };
    fold(watcher.send(json!({ "type": "watch", "table": "t" })).events);

    for step in 0..3000 {
        let person = random.random_range(0..3);
        people[person].try_send(match random.random_range(0..40) {
            0 if person > 0 => json!("leave"),
            1 | 2 => json!({ "type": "join", "table": "t" }),
            3 => json!("pass"),
            4..10 => json!("deal"),
            _ => json!(REQUESTS[random.random_range(0..8)]),
        });
        let look = watcher.send("look");
        let (mut folded, Message::Table(mut shown)) = (fold(look.events), serde_json::from_value(look.reply).unwrap())
        else {
            panic!("look did not show a table");
        };
        // Between rounds, a picture keeps the last round's cards in view.
        if shown.dealer.cards.is_empty() {
            folded.dealer = Default::default();
            folded.seats.iter_mut().for_each(|seat| seat.hands.clear());
        }
        // A clock runs while a leaver has a stake, and a picture does not count it down.
        for turn in folded.turns.iter_mut().chain(&mut shown.turns) {
            turn.seconds = turn.seconds.map(|_| 0.0);
        }
        shown.seen = None;
        assert_eq!(folded, *shown, "step {step}");
    }
    assert!(watcher.ask("look")["round"].as_u64().unwrap() > 30);
}
