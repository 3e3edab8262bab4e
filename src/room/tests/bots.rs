use blackjack_protocol::Code;
use serde_json::json;

use super::{ANN, BOB, Bench};
use crate::model::{Move, Play};

fn add(table: &mut Bench, kind: &str) -> Option<Code> {
    table.make(ANN, Move::AddBot(kind.into())).refusal
}

#[test]
fn bots_play_only_with_a_person_and_are_never_waited_for() {
    let mut table = Bench::new(json!({}), "", &[ANN]);
    assert_eq!([add(&mut table, "dealer"), add(&mut table, "random")], [None, None]);
    assert!(table.wait(1000).events.is_empty());
    assert_eq!(table.make(ANN, Move::Play(Play::Pass)).all("round_over").len(), 1);
    table.drop_out(ANN);
    assert!(!table.wait(1000).has("card"));
}

#[test]
fn a_bot_gives_its_seat_to_a_person() {
    let mut table = Bench::new(json!({ "seats": 2 }), "", &[ANN]);
    assert_eq!([add(&mut table, "dealer"), add(&mut table, "dealer")], [None, Some(Code::TableFull)]);
    assert_eq!(table.sit(BOB).last("left")["name"], "dealer-bot2");
}

#[test]
fn a_counter_seated_in_mid_shoe_knows_the_whole_count() {
    let low_cards = ["2 3 2 3 4 4 5", "2 3 2 3 4 4 5", "6 6 6 6 5"].join(" ");
    let mut table = Bench::new(json!({ "rules": { "decks": 1, "penetration": 90 } }), &low_cards, &[ANN]);
    for _ in 0..3 {
        table.bet(ANN);
        table.stand(ANN);
    }
    add(&mut table, "counter");
    assert!(table.make(ANN, Move::Play(Play::Pass)).last("bet")["amount"].as_f64().unwrap() > 20.0);
}
