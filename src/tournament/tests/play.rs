use blackjack_engine::Action;
use blackjack_protocol::Code;
use serde_json::{Value, json};

use super::Bench;
use crate::model::stored::Part;
use crate::model::{Absence, Command, Identity, Move, Play, PlayerId, Wager};

/// Three people, who each hold 19 against the dealer's 17 in every round.
fn started(mut create: Value) -> Bench {
    create["cards"] = ["T", "T", "T", "7", "9", "9", "9", "T"].repeat(3).into();
    let mut cup = Bench::new(create, 3, 1);
    cup.make(1, Move::Start).unwrap();
    cup
}

fn bet(cup: &mut Bench, id: i64, amount: u32) -> Option<Code> {
    let wager = Wager::Same { amount: serde_json::from_value(json!(amount)).unwrap(), seat: None };
    cup.make(id, Move::Play(Play::Bet(wager))).err().map(|error| error.code)
}

fn stand(cup: &mut Bench, id: i64) {
    cup.make(id, Move::Play(Play::Act { action: Action::Stand, turn: None })).unwrap();
}

fn field(events: Vec<Value>, name: &str) -> Value {
    events.iter().map(|event| event[name].clone()).collect()
}

#[test]
fn bets_cards_and_turns_start_from_a_button_that_moves() {
    let mut cup = started(json!({}));
    for order in [[1, 2, 3], [2, 3, 1], [3, 1, 2]] {
        order.iter().rev().for_each(|&id| assert_eq!(bet(&mut cup, id, 10), None));
        let seats = |kind| cup.events.iter().map(|it| json!(it)).filter(|it| it["type"] == kind).take(3).collect();
        assert_eq!(["bet_turn", "bet", "card"].map(|kind| field(seats(kind), "seat")), [(); 3].map(|()| json!(order)));
        cup.events.clear();
        order.iter().take(2).for_each(|&id| stand(&mut cup, id));
        cup.events.clear();
        stand(&mut cup, order[2]);
    }
}

#[test]
fn an_early_bet_is_checked_at_once_shown_in_its_turn_and_final_once_shown() {
    let mut cup = started(json!({ "chips": 100 }));
    assert_eq!([1, 101].map(|amount| bet(&mut cup, 2, amount)), [Some(Code::BadBet), Some(Code::NotEnoughChips)]);
    bet(&mut cup, 2, 20);
    bet(&mut cup, 2, 30);
    assert!(cup.take("bet").is_empty());
    bet(&mut cup, 1, 10);
    assert_eq!(field(cup.take("bet"), "amount"), json!([10, 30]));
    assert_eq!(bet(&mut cup, 1, 50), Some(Code::RoundInProgress));
}

#[test]
fn someone_silent_dropped_or_gone_bets_the_least_and_stands_and_can_come_back() {
    let mut cup = started(json!({}));
    cup.make(2, Move::Drop(Absence::Expected)).unwrap();
    cup.make(3, Move::Leave { to_lobby: true }).unwrap();
    cup.wait(2 * 15);
    assert_eq!(field(cup.take("bet"), "amount"), json!([5, 5, 5]));
    cup.wait(2 * 30);
    assert_eq!(field(cup.take("result"), "net"), json!([5, 5, 5]));
    cup.join(3);
    assert_eq!(cup.take("table")[0]["balance"], 1000);
    assert_eq!(cup.make(3, Move::Standings).map(|it| json!(it.into_message())).unwrap()["players"][2]["chips"], 1005);
}

#[test]
fn someone_who_misses_the_clock_for_their_bet_is_told() {
    let mut cup = started(json!({}));
    cup.wait(15);
    assert_eq!(field(cup.take("notice"), "message"), json!(["Time is up, so the lowest bet is made for you."]));
}

#[test]
fn someone_who_was_played_for_is_waited_for_again_after_any_sign_of_life() {
    let signs: [fn(&mut Bench); 2] = [|cup| cup.come_back(2), |cup| _ = bet(cup, 2, 1)];
    for sign in signs {
        let mut cup = Bench::new(json!({ "rounds": 50, "seed": 1 }), 2, 1);
        let let_bob_idle = |cup: &mut Bench, seconds| {
            for _ in 0..seconds {
                cup.make(1, Move::Play(Play::Back)).unwrap();
                cup.wait(1);
            }
            cup.take("bet_turn").into_iter().filter(|turn| turn["seat"] == 2).map(|it| it["seconds"] != 0.0).collect()
        };
        cup.make(1, Move::Start).unwrap();
        let was_asked: Vec<_> = let_bob_idle(&mut cup, 300);
        assert_eq!(was_asked.last(), Some(&false));
        sign(&mut cup);
        assert!(let_bob_idle(&mut cup, 60)[0]);
    }
}

#[test]
fn someone_who_drops_gets_their_whole_clock_for_a_bet_and_for_a_turn() {
    let mut cup = started(json!({ "turn_seconds": 300 }));
    cup.make(1, Move::Drop(Absence::Expected)).unwrap();
    cup.wait(14);
    assert!(cup.take("bet").is_empty());
    cup.wait(1);
    assert_eq!([bet(&mut cup, 2, 10), bet(&mut cup, 3, 10)], [None; 2]);
    cup.wait(299);
    assert!(cup.take("acted").is_empty());
    cup.come_back(1);
    stand(&mut cup, 1);
}

#[test]
fn with_no_clock_someone_who_drops_is_waited_for_as_long_as_a_seat_is_kept() {
    let mut cup = started(json!({ "bet_seconds": 0 }));
    cup.make(1, Move::Drop(Absence::Expected)).unwrap();
    cup.wait(59);
    assert!(cup.take("bet").is_empty());
    cup.wait(1);
    assert_eq!(field(cup.take("bet"), "seat"), json!([1]));
}

#[test]
fn a_restart_does_not_wait_again_for_someone_who_had_left() {
    let mut cup = started(json!({}));
    cup.make(2, Move::Leave { to_lobby: true }).unwrap();
    let saved = cup.snapshot();
    cup.tournament.restore(cup.now, &saved);
    cup.come_back(1);
    bet(&mut cup, 1, 10);
    assert_eq!(field(cup.take("bet"), "amount"), json!([10, 5]));
}

#[test]
fn someone_who_misses_a_playoff_did_not_go_out_early() {
    let twenties = |players: usize| [vec!["T"; 2 * players + 1], vec!["7"]].concat();
    let cards = [twenties(3), twenties(2)].concat();
    let mut cup = Bench::new(json!({ "rounds": 1, "cards": cards }), 3, 1);
    cup.make(1, Move::Start).unwrap();
    for bets in [&[(1, 50), (2, 50), (3, 10)][..], &[(1, 50), (2, 10)]] {
        bets.iter().for_each(|&(player, amount)| assert_eq!(bet(&mut cup, player, amount), None));
        for _ in bets {
            (1..=3)
                .for_each(|player| drop(cup.make(player, Move::Play(Play::Act { action: Action::Stand, turn: None }))));
        }
    }
    let places = cup.take("tournament_over")[0]["places"].take();
    assert_eq!(json!([places[1]["note"], places[2]["note"]]), json!([null, "not in the playoff"]));
}

#[test]
fn a_final_that_waits_for_nobody_can_be_watched_and_its_podium_says_who_went_out_when() {
    let mut cup =
        Bench::new(json!({ "rounds": 10, "chips": 100, "cards": ["T", "T", "T", "T", "7", "T", "T", "9"] }), 1, 1);
    ["basic", "dealer"].into_iter().for_each(|bot| drop(cup.make(1, Move::AddBot(bot.into()))));
    cup.make(1, Move::Start).unwrap();
    bet(&mut cup, 1, 100);
    stand(&mut cup, 1);
    cup.wait(5);
    assert_eq!(cup.take("round_over").len(), 4);
    cup.wait(60);
    let places = cup.take("tournament_over")[0]["places"].take();
    assert_eq!(json!([places[2]["name"], places[2]["note"], places[0]["note"]]), json!(["p1", "out in round 1", null]));
}

#[test]
fn any_entrant_is_as_likely_to_get_the_larger_table_and_to_meet_any_other() {
    let (mut at_larger, mut with_first) = ([0; 9], [0; 9]);
    for secret in 0..200 {
        let mut cup = Bench::new(json!({}), 9, secret);
        cup.make(1, Move::Start).unwrap();
        // Each is shown their table, in the order of their ids.
        let tables = cup.take("table");
        for (index, table) in tables.iter().enumerate() {
            at_larger[index] += usize::from(table["seats"].as_array().unwrap().len() == 5);
            with_first[index] += usize::from(table["table"] == tables[0]["table"]);
        }
    }
    assert!(at_larger.iter().all(|count| (86..136).contains(count)), "{at_larger:?}");
    assert!(with_first[1..].iter().all(|count| (64..114).contains(count)), "{with_first:?}");
}

#[test]
fn a_bye_is_told_and_goes_to_someone_who_has_had_none() {
    for secret in 0..10 {
        let mut cup = Bench::new(json!({ "seats": 2, "rounds": 1 }), 9, secret);
        cup.make(1, Move::Start).unwrap();
        cup.wait(100_000);
        let told = cup.take("notice").into_iter().filter(|it| it["message"].to_string().contains("a bye")).count();
        let byes: Vec<_> = cup.snapshot().entrants.iter().map(|entrant| entrant.byes).collect();
        assert_eq!((told, byes.iter().filter(|&&count| count == 1).count()), (3, 3), "{byes:?}");
    }
}

#[test]
fn play_stands_still_while_everyone_is_away_and_is_played_out_in_the_end() {
    let mut cup = started(json!({}));
    cup.wait(10);
    (1..=3).for_each(|id| drop(cup.make(id, Move::Drop(Absence::Expected))));
    cup.wait(1700);
    cup.come_back(1);
    assert_eq!(cup.take("bet_turn").pop().unwrap()["seconds"], 5.0);
    cup.make(1, Move::Drop(Absence::Expected)).unwrap();
    cup.wait(1801);
    assert_eq!(cup.take("tournament_over").len(), 1);
}

#[test]
fn another_entrant_can_start_once_the_maker_has_long_been_away() {
    let mut cup = Bench::new(json!({}), 2, 1);
    cup.make(1, Move::Drop(Absence::Expected)).unwrap();
    cup.wait(59);
    assert_eq!(cup.make(2, Move::Start).unwrap_err().code, Code::NotAllowed);
    cup.wait(1);
    assert_eq!(cup.take("tournament").pop().unwrap()["maker"], "p2");
    cup.make(2, Move::Start).unwrap();
}

#[test]
fn any_field_is_drawn_evenly_loses_someone_in_every_stage_and_has_one_winner() {
    for (people, seats, advance) in [(2, 7, 2), (8, 7, 2), (3, 2, 1), (4, 3, 2), (9, 7, 6), (50, 7, 2), (33, 4, 3)] {
        // So few chips that many go broke.
        let create = json!({ "rounds": 3, "chips": 10, "seats": seats, "advance": advance });
        let mut cup = Bench::new(create, people, people as u64);
        cup.make(1, Move::Start).unwrap();
        let sizes: Vec<_> = cup.take("table").iter().map(|table| table["seats"].as_array().unwrap().len()).collect();
        assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1, "{sizes:?}");
        cup.wait(100_000);
        let over = cup.take("tournament_over").pop().unwrap();
        let places: Vec<_> =
            over["places"].as_array().unwrap().iter().map(|it| it["place"].as_u64().unwrap()).collect();
        assert_eq!((places.len() as i64, places[0], places[1]), (people, 1, 2));
        assert!(places.iter().all(|place| *place == 1 + places.partition_point(|it| it < place) as u64), "{places:?}");
    }
}

/// Play goes on before they are shown the table, and a card that they missed would fail their check of the shoe.
#[test]
fn a_watcher_who_asks_for_the_same_table_again_misses_no_event() {
    let mut cup = started(json!({}));
    let who = Identity::absent(PlayerId(4), "p4".parse().unwrap());
    let watch = || Command::Watch { who: who.clone(), table: "cup".parse().unwrap() };
    cup.send(watch()).unwrap();
    cup.come_back(4);

    let effects = cup.tournament.handle(cup.now, watch());
    assert!(effects.reply.unwrap().is_ok());
    assert_eq!(effects.deliveries.into_iter().flat_map(|delivery| delivery.listening).collect::<Vec<_>>(), []);
}

#[test]
fn a_look_just_as_the_clock_runs_out_is_not_older_than_the_events_before_it() {
    let mut cup = started(json!({ "bet_seconds": 5 }));
    cup.now = cup.tournament.deadline().unwrap();
    cup.take("bet");
    let table = json!(cup.make(2, Move::Look).unwrap().into_message());
    assert_eq!((&table["seats"][0]["bet"], cup.take("bet")), (&Value::Null, vec![]));
    cup.wait(0);
    assert_eq!(field(cup.take("bet"), "seat"), json!([1]));
}

#[test]
fn a_round_stores_only_its_own_table_however_many_there_are() {
    let mut cup = Bench::new(json!({ "rounds": 50, "seed": 1, "rules": { "insurance": false } }), 70, 1);
    cup.make(1, Move::Start).unwrap();
    cup.tournament.take_unsaved();
    let mut parts = Vec::new();
    for id in (1..=70).cycle().take(70 * 40) {
        for play in [Play::Bet(Wager::Repeat), Play::Act { action: Action::Stand, turn: None }] {
            let _ = cup.make(id, Move::Play(play));
            let unsaved = cup.tournament.take_unsaved();
            assert!(matches!(unsaved[..], [] | [Part::Progress(Some(_), _) | Part::Heat(..)]), "{unsaved:?}");
            parts.extend(unsaved);
        }
        cup.events.clear();
    }
    let small = parts.iter().filter(|part| matches!(part, Part::Progress(..))).count();
    assert!(small > 50 && small > parts.len() / 2, "{small} of {}", parts.len());
}
