//! What a run of events leaves in the picture, and how it is told in words.

use blackjack_engine::Rules;
use blackjack_protocol::Message;
use blackjack_protocol::message::Settings;
use blackjack_protocol::words::{Dialogue, Heard};
use serde_json::{Value, json};

/// Table `den` in round 2, with bets open. The listener has seat 1, and seat 2 is the other's.
fn table(other: &str) -> Value {
    let seat = |seat, name| json!({"seat": seat, "name": name, "hands": [], "passed": false, "bot": false, "away": false, "left": false});
    json!({
        "type": "table", "table": "den", "rules": Rules::default(), "settings": Settings::default(),
        "practice": false, "phase": "betting", "round": 2, "you": [1], "seats": [seat(1, "ann"), seat(2, other)],
        "dealer": {"cards": [], "total": 0, "soft": false, "stake": 0}, "turns": [], "cards_left": 312, "balance": 3,
    })
}

fn with(mut message: Value, field: &str, value: Value) -> Value {
    message[field] = value;
    message
}

fn short(rebuy: bool) -> Value {
    json!({"type": "short_of_chips", "rebuy": rebuy, "message": "You are short."})
}

fn sitting_out(seat: u8, name: &str, out: bool) -> Value {
    json!({"type": "sitting_out", "seat": seat, "name": name, "out": out})
}

fn card(seat: u8, card: &str) -> Value {
    json!({"type": "card", "seat": seat, "hand": 0, "card": card, "total": 10, "soft": false})
}

fn betting(round: u64) -> Value {
    json!({"type": "betting", "round": round, "min_bet": 5, "max_bet": 500})
}

fn tell(dialogue: &mut Dialogue, events: &[Value]) -> String {
    events.iter().map(|event| dialogue.tell(&serde_json::from_value::<Message>(event.clone()).unwrap())).collect()
}

fn seated() -> Dialogue {
    let mut dialogue = Dialogue::default();
    assert!(tell(&mut dialogue, &[with(table("bob"), "ranked", true.into())]).contains("Table den (ranked)."));
    dialogue
}

#[test]
fn a_rebuy_is_offered_only_while_the_server_says_that_it_would_work() {
    let mut ann = Dialogue::default();
    assert!(!tell(&mut ann, &[table("bob")]).contains("rebuy"));
    assert_eq!(tell(&mut ann, &[short(false)]), "You are short. Type leave to go to the lobby.\n");
    let arrival = tell(&mut ann, &[with(table("bob"), "short_of_chips", short(true)), short(true), betting(2)]);
    assert_eq!(arrival.matches("You are short. Type rebuy").count(), 1, "{arrival}");
    assert!(ann.picture().shortage().is_some());
    tell(&mut ann, &[json!({"type": "balance", "balance": 1000})]);
    assert_eq!(ann.picture().shortage(), None);
    tell(&mut ann, &[short(true), table("bob")]);
    assert_eq!(ann.picture().shortage(), None);
}

#[test]
fn someone_sitting_out_is_told_how_to_come_back_and_is_not_waited_for() {
    let mut ann = seated();
    assert!(tell(&mut ann, &[sitting_out(1, "ann", true)]).contains("Type back"));
    assert!(tell(&mut ann, &[betting(3)]).ends_with("Type back to play on.\n"));
    assert!(tell(&mut ann, &[sitting_out(1, "ann", false)]).contains("Type a bet"));
    let told = tell(&mut ann, &[sitting_out(2, "bob", true), json!({"type": "bet", "seat": 1, "amount": 5})]);
    assert_eq!(told, "bob is sitting out.\nYou bet 5.\n");
    tell(&mut ann, &[json!({"type": "left", "seat": 2, "name": "bob"})]);
    tell(&mut ann, &[json!({"type": "seated", "seat": 2, "name": "bob"})]);
    assert!(!ann.picture().table().unwrap().is_sitting_out(2));
}

#[test]
fn a_rename_is_one_line_and_clears_nothing() {
    let mut ann = seated();
    let bet = json!({"type": "bet", "seat": 2, "amount": 5});
    tell(&mut ann, &[bet, card(2, "Ks"), card(0, "Qh"), betting(3), sitting_out(2, "bob", true)]);
    let mut after = table("rob");
    (after["round"], after["seats"][1]["sitting_out"]) = (3.into(), true.into());
    let renamed = json!({"type": "renamed", "from": "bob", "to": "rob"});
    assert_eq!(tell(&mut ann, &[renamed, after]), "bob is now called rob.\n");
    let view = ann.picture().table().unwrap();
    assert_eq!((view.dealer.cards.len(), view.seats[1].hands.len()), (1, 1));
    assert!(ann.picture().table().unwrap().is_sitting_out(2));
}

#[test]
fn a_void_round_is_told_wherever_the_player_is() {
    let void = [json!({"type": "round_void", "round": 7, "reason": "The server crashed."})];
    for mut dialogue in [Dialogue::default(), seated()] {
        assert_eq!(tell(&mut dialogue, &void), "Round 7 is void, and all bets go back. The server crashed.\n");
    }
}

#[test]
fn a_sentence_at_a_table_points_to_say() {
    for line in ["nice one", "thanks", "no way", "but why", "10 is not enough"] {
        let points_to_say = |mut to: Dialogue| matches!(to.hear(line), Heard::Say(text) if text.contains(" say"));
        assert!(points_to_say(seated()) && !points_to_say(Dialogue::default()), "{line}");
    }
}

#[test]
fn the_scorecard_is_told_only_on_coming_back() {
    let earlier = json!([{"round": 4, "cards": ["Ks", "9h", "5d"], "total": 24, "bust": true, "cost": 21}]);
    let round = json!({"type": "twentyone_round", "round": 5, "score": 79, "rounds": earlier});
    let mut ann = Dialogue::default();
    let told = tell(&mut ann, &[round]);
    assert!(
        told.contains(
            "Round 4  K 9 5 (24), bust  cost 21

Round 5"
        ),
        "{told}"
    );
    let told = tell(&mut ann, &[json!({"type": "twentyone_over", "score": 77, "rank": "Queen", "rounds": earlier})]);
    assert!(
        told.starts_with(
            "
Final score"
        ),
        "{told}"
    );
}
