//! The messages of a tournament named cup, as ann receives them. The client's tests use them too.

use blackjack_engine::Rules;
use blackjack_protocol::message::Settings;
use serde_json::{Value, json};

pub(crate) const NAMES: [&str; 7] = ["ann", "bob", "Zoë", "dmitri", "esperanza_the_bold", "farid", "gus"];
const CHIPS: [f64; 7] = [300.0, 1250.0, 297.5, 200.0, 150.0, 100.0, 50.0];

pub(crate) fn with(mut message: Value, changes: Value) -> Value {
    message.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    message
}

/// The waiting room, with this many entrants. ann made it.
pub(crate) fn entering(entrants: usize) -> Value {
    json!({
        "type": "tournament", "name": "cup", "state": "entering", "practice": false, "maker": "ann",
        "rules": Rules::default(), "settings": Settings { hints: false, ..Settings::default() }, "chips": 1000,
        "rounds": 15, "eliminate": [8], "advance": 2, "entrants": entrants, "players": NAMES[..entrants],
        "stage": 0, "is_final": false, "tables": [], "round": 0, "rounds_left": 15, "playoff": false,
        "entered": true, "out": false,
    })
}

/// bob leads and has the button, and ann is second.
pub(crate) fn playing(round: u32) -> Value {
    let changes = json!({
        "state": "playing", "players": [], "stage": 1, "is_final": true, "tables": ["cup"], "round": round,
        "rounds_left": 15 - round, "button": 2, "leader": {"name": "bob", "chips": 1250}, "place": 2,
    });
    with(entering(7), changes)
}

/// With bets open and every seat taken.
pub(crate) fn table(round: u32) -> Value {
    let seat = |((seat, name), chips)| json!({"seat": seat, "name": name, "chips": chips, "hands": [], "passed": false, "bot": false, "away": false, "left": false});
    json!({
        "type": "table", "table": "cup", "rules": Rules::default(),
        "settings": Settings { hints: false, ..Settings::default() }, "practice": false, "phase": "betting",
        "round": round, "you": [1], "seats": (1..).zip(NAMES).zip(CHIPS).map(seat).collect::<Value>(),
        "dealer": {"cards": [], "total": 0, "soft": false, "stake": 0}, "turns": [], "cards_left": 312, "balance": 300,
    })
}

pub(crate) fn stacks() -> Value {
    let seats = (1..).zip(CHIPS);
    json!({"type": "stacks", "seats": seats.map(|(seat, chips)| json!({"seat": seat, "chips": chips})).collect::<Value>()})
}

pub(crate) fn betting(round: u32) -> Value {
    json!({"type": "betting", "round": round, "min_bet": 5, "max_bet": 500})
}

pub(crate) fn bet_turn(seat: u8) -> Value {
    json!({"type": "bet_turn", "seat": seat, "seconds": 30})
}

pub(crate) fn bet(seat: u8, amount: u32) -> Value {
    json!({"type": "bet", "seat": seat, "amount": amount})
}

pub(crate) fn standings() -> Value {
    let player = |name, chips: i32, seats: &[u8], mistakes: f64| {
        json!({
            "name": name, "chips": chips, "net": chips - 1000, "rounds": 12, "rebuys": 0, "seats": seats, "bot": false,
            "mistakes": mistakes, "history": [[1, chips]], "nets": [[1, chips - 1000]],
            "place": seats.first().map_or(3, |seat| 3 - seat),
        })
    };
    let players = [player("bob", 1250, &[2], 40.0), player("ann", 300, &[1], 1.5), player(NAMES[4], 0, &[], 9.0)];
    json!({"type": "standings", "players": players})
}

/// ann comes last of this many.
pub(crate) fn over(entrants: usize) -> [Value; 2] {
    let name = |place: usize| {
        if place == entrants { "ann".into() } else { NAMES.get(place).map_or(format!("p{place}"), |it| it.to_string()) }
    };
    let places = (1..=entrants).map(|place| json!({"place": place, "name": name(place), "chips": 2000 / place}));
    [
        json!({"type": "tournament_over", "name": "cup", "places": places.collect::<Value>()}),
        json!({"type": "lobby", "reason": "closed", "message": "The tournament is over."}),
    ]
}

pub(crate) fn listed() -> Value {
    let cup = json!({"name": "cup", "state": "entering", "game": "casino", "rounds": 15, "chips": 1000, "entrants": 3, "starts_in": 290});
    json!({"type": "tables", "tables": [], "total": 0, "tournaments": [cup]})
}
