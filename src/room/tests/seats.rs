use blackjack_protocol::Code;
use serde_json::json;

use super::{ANN, BOB, Bench, CY, address, sitting};
use crate::model::{Absence, Command, Identity, Listening, Move, Play};

#[test]
fn a_seat_is_kept_for_a_minute_while_others_play() {
    let mut table = Bench::new(json!({}), "", &[ANN, BOB]);
    table.drop_out(BOB);
    assert!(!table.wait(59).has("left"));
    assert_eq!(table.wait(1).last("left")["name"], "bob");
}

#[test]
fn a_table_waits_half_an_hour_for_its_last_person_with_their_hand_untouched() {
    let mut table = Bench::new(json!({}), "T 7 9 T", &[ANN]);
    table.bet(ANN);
    table.drop_out(ANN);
    assert!(table.room.occupancy().is_waiting);
    assert!(table.wait(1799).events.is_empty());
    assert_eq!(table.come_back(ANN).last("turn")["turn"], 1);

    table.drop_out(ANN);
    assert_eq!(table.wait(1800).last("result")["net"], 10);
    assert!(table.is_closed);
}

#[test]
fn a_friend_who_comes_to_a_waiting_table_gives_its_maker_a_whole_minute() {
    let mut table = Bench::new(json!({}), "", &[ANN]);
    table.drop_out(ANN);
    table.wait(1000);
    table.sit(BOB);
    assert!(!table.room.occupancy().is_waiting);
    assert!(!table.wait(59).has("left"));
    assert!(table.wait(1).has("left"));
}

#[test]
fn a_table_closes_when_its_last_person_leaves() {
    let mut table = Bench::new(json!({}), "", &[ANN]);
    table.leave(ANN);
    assert!(table.is_closed);
}

#[test]
fn a_table_that_nobody_can_come_back_to_gives_up_its_name() {
    let mut table = Bench::new(json!({}), "", &[ANN]);
    assert_eq!(table.send(Command::Displace(CY)).refusal, Some(Code::NameTaken));
    table.make(ANN, Move::Drop(Absence::Final));
    assert_eq!(table.send(Command::Displace(CY)).refusal, None);
    assert!(table.is_closed);
}

#[test]
fn nobody_takes_the_seat_or_closes_the_table_of_someone_who_has_dropped() {
    let mut table = Bench::new(json!({ "seats": 2 }), "", &[ANN, BOB]);
    table.make(BOB, Move::Drop(Absence::Unsure));
    assert_eq!(table.send(sitting(CY, address(BOB))).refusal, Some(Code::TableFull));
    assert_eq!(table.send(Command::Displace(ANN)).refusal, Some(Code::NameTaken));
}

#[test]
fn a_leaver_who_comes_back_in_the_round_has_their_hand_again() {
    let mut table = Bench::new(json!({}), "T T 7 9 9 T", &[ANN, BOB]);
    table.bet(ANN);
    table.bet(BOB);
    table.leave(BOB);
    assert_eq!(table.sit(BOB).last("table")["you"], json!([2]));
    assert_eq!(table.stand(ANN).last("turn")["seat"], 2);
}

#[test]
fn an_extra_seat_can_be_given_back_and_the_last_cannot() {
    let mut table = Bench::new(json!({}), "", &[ANN]);
    table.make(ANN, Move::TakeSeat(Some(5)));
    assert_eq!(table.make(ANN, Move::Play(Play::GiveUpSeat(1))).last("left")["seat"], 1);
    assert!(table.make(ANN, Move::Play(Play::GiveUpSeat(5))).refusal.is_some());
    assert_eq!(table.look(ANN)["you"], json!([5]));
}

/// Play goes on before they are shown the table, and a card that they missed would fail their check of the shoe.
#[test]
fn someone_who_gives_up_their_seat_to_watch_misses_no_event() {
    let mut table = Bench::new(json!({}), "", &[ANN, BOB]);
    let who = Identity::absent(BOB, "bob".parse().unwrap());
    let effects = table.room.handle(table.now, Command::Watch { who, table: table.spec.name.clone() });
    assert_eq!(effects.deliveries[0].listening, [(BOB, Listening::AsWatcher)]);
}

#[test]
fn a_seat_that_is_not_taken_in_time_is_anyone_s() {
    let mut table = Bench::new(json!({ "seats": 2 }), "", &[ANN, BOB]);
    let who = Identity::absent(CY, "cy".parse().unwrap());
    table.send(Command::Watch { who, table: "t".parse().unwrap() });
    table.make(CY, Move::Wait);
    table.leave(BOB);
    table.wait(29);
    assert_eq!(table.sit(BOB).refusal, Some(Code::TableFull));
    table.wait(1);
    assert_eq!(table.sit(BOB).refusal, None);
}
