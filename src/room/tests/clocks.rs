use blackjack_protocol::Code;
use serde_json::json;

use super::{ANN, BOB, Bench, CY};
use crate::model::stored::Missed;
use crate::model::{Move, Play};

const TWO_HANDS: &str = "T T 7 9 9 T";

fn dealt(create: serde_json::Value) -> Bench {
    let mut table = Bench::new(create, TWO_HANDS, &[ANN, BOB]);
    table.bet(ANN);
    table.bet(BOB);
    table
}

#[test]
fn a_turn_runs_out_at_its_second_and_not_before() {
    let mut table = dealt(json!({}));
    assert!(!table.wait(29).has("acted"));
    assert_eq!(table.wait(1).last("acted")["timed_out"], true);
    assert!(table.wait(30).has("round_over"));
}

#[test]
fn someone_alone_has_no_clock_until_company_comes() {
    let mut table = Bench::new(json!({}), "T 7 9 T", &[ANN]);
    assert!(table.bet(ANN).last("turn")["seconds"].is_null());
    assert!(!table.wait(1000).has("acted"));
    assert_eq!(table.sit(BOB).last("turn")["seconds"], 30.0);
    assert!(table.leave(BOB).last("turn")["seconds"].is_null());
}

#[test]
fn a_clock_runs_while_a_leaver_has_a_stake_even_at_a_table_with_none() {
    for turn_seconds in [30, 0] {
        let mut table = dealt(json!({ "turn_seconds": turn_seconds }));
        table.leave(BOB);
        let end = table.wait(30);
        assert_eq!(end.all("result").len(), 2);
        assert!(
            end.missed
                .iter()
                .any(|(id, it)| *id == BOB && matches!(it, Missed::Notice(words) if words.contains("settled")))
        );
    }
}

#[test]
fn a_leaver_is_not_held_up_by_someone_who_has_dropped() {
    let mut table = dealt(json!({ "turn_seconds": 0 }));
    table.drop_out(ANN);
    table.leave(BOB);
    assert!(table.wait(30).has("round_over"));
}

#[test]
fn with_no_clock_a_kick_stands_the_hand_at_once() {
    let mut table = dealt(json!({ "turn_seconds": 0 }));
    table.stand(ANN);
    let kick = crate::model::Kick { name: "bob".parse().unwrap(), by_admin: false, newcomers: Default::default() };
    let end = table.make(ANN, Move::Kick(Box::new(kick)));
    assert!(end.has("round_over"));
    assert_eq!(end.last("lobby")["reason"], "removed");
    assert_eq!(table.sit(BOB).refusal, Some(Code::NotAllowed));
}

/// Ann has naturals, so that each round ends as it is dealt.
fn with_bob_sitting_out() -> Bench {
    let mut table = Bench::new(json!({}), &["A 9 K 9"; 7].join(" "), &[ANN, BOB]);
    for missed in 1..=2 {
        assert!(table.bet(ANN).has("bet_clock"));
        let round = table.wait(60);
        assert_eq!((round.has("round_over"), round.has("sitting_out")), (true, missed == 2));
    }
    table
}

#[test]
fn two_missed_clocks_end_the_waiting_and_five_more_rounds_the_seat() {
    let mut table = with_bob_sitting_out();
    for round in 1..=5 {
        let dealt = table.bet(ANN);
        assert_eq!((dealt.has("round_over"), dealt.has("lobby")), (true, round == 5));
    }
}

#[test]
fn someone_who_says_that_they_are_back_is_waited_for_again() {
    let mut table = with_bob_sitting_out();
    assert!(table.make(BOB, Move::Play(Play::Back)).has("sitting_out"));
    assert!(!table.bet(ANN).has("card"));
}

#[test]
fn so_is_someone_who_bets() {
    let mut table = with_bob_sitting_out();
    assert!(table.bet(BOB).has("sitting_out"));
    table.bet(ANN);
    table.wait(60);
    assert!(!table.bet(ANN).has("card"));
}

#[test]
fn a_deal_waits_for_a_reload_and_not_for_an_absence() {
    let mut table = Bench::new(json!({}), "", &[ANN, BOB, CY]);
    table.drop_out(BOB);
    table.drop_out(CY);
    assert!(!table.bet(ANN).has("card"));
    table.wait(2);
    table.come_back(BOB);
    assert!(!table.bet(BOB).has("card"));
    assert!(table.wait(3).has("card"));
}

#[test]
fn after_a_restart_the_clock_waits_for_its_player() {
    let mut table = dealt(json!({}));
    table.restart(true);
    table.come_back(BOB);
    assert!(!table.wait(59).has("acted"));
    assert_eq!(table.come_back(ANN).last("turn")["seconds"], 30.0);
}
