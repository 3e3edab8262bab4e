//! What is asked when, and what is remembered.

use std::collections::BTreeMap;

use blackjack_engine::{Action, SystemName};
use blackjack_strategy::Situation;
use blackjack_strategy::trainer::{CellId, Coach, Drill, Kind, Learner, Level, Part};

use super::{CASINO, day, dealt, play, respond};

const ALL: Kind = Kind::Basic(Part::All);

/// Drills, missing what `misses` says by the question's place, and returns the cells that were asked.
fn sitting(
    learner: &mut Learner,
    kind: Kind,
    today: u64,
    questions: usize,
    misses: impl Fn(usize) -> bool,
) -> Vec<CellId> {
    let mut drill = Drill::start(&CASINO, kind, SystemName::HiLo, today, learner, day(today)).unwrap();
    let ask = |place| {
        let cell = drill.question().unwrap().cell.unwrap();
        respond(&mut drill, &CASINO, learner, day(today), !misses(place));
        cell
    };
    (0..questions).map(ask).collect()
}

/// Plays rounds in which the player always takes the last action offered.
fn play_badly(learner: &mut Learner, rounds: u32) {
    play(CASINO.rules(), 1, &[], rounds, |_, view, unseen| {
        let action = view.actions.last().unwrap();
        learner.record_round(day(0), &[Coach::new(&CASINO, Level::Basic).judge(&Situation::new(view, unseen), action)]);
        action
    });
}

#[test]
fn a_miss_returns_within_ten_questions_however_many_there_are() {
    for kind in [ALL, Kind::Basic(Part::Surrender), Kind::Indices] {
        for every in [1, 2, 3, 17] {
            let mut learner = Learner::default();
            play_badly(&mut learner, 100);
            let asked = sitting(&mut learner, kind, 0, 150, |place| place % every == 0);
            for place in (0..140).step_by(every) {
                assert!(asked[place + 1..=place + 10].contains(&asked[place]), "{kind:?} {every} {place}");
                assert_ne!(asked[place + 1], asked[place]);
            }
        }
    }
}

#[test]
fn a_first_sitting_meets_many_upcards() {
    for seed in 0..20 {
        let asked = sitting(&mut Learner::default(), ALL, seed, 12, |_| false);
        let tens = asked.iter().filter(|cell| cell.upcard().value() == 10).count();
        assert!(tens <= 7 && asked.windows(3).all(|near| near[0] != near[2]), "{asked:?}");
    }
}

#[test]
fn a_miss_returns_on_later_days_through_being_stored() {
    let mut learner = Learner::default();
    let missed = sitting(&mut learner, ALL, 0, 300, |place| place == 250)[250];
    for today in [1, 4, 11] {
        learner = serde_json::from_str(&serde_json::to_string(&learner).unwrap()).unwrap();
        assert_eq!(sitting(&mut learner, ALL, today, 5, |_| false)[0], missed);
    }
}

#[test]
fn mistakes_at_a_table_are_drilled_and_counted() {
    let (mut learner, basic) = (Learner::default(), Coach::new(&CASINO, Level::Basic));
    let judge = |hand, upcard, action| basic.judge(&dealt(CASINO.rules(), hand, upcard, &[]), action);
    let (dear, cheap) = (judge("A A", "6", Action::Stand), judge("A 2", "5", Action::Hit));
    learner.record_round(day(0), &[cheap.clone(), judge("T 9", "5", Action::Stand)]);
    learner.record_round(day(0), &[]);
    learner.record_round(day(2), std::slice::from_ref(&dear));

    let progress = learner.progress();
    assert_eq!((progress.all.decisions, progress.all.mistakes, progress.cells.len()), (3, 2, 3));
    assert!((progress.all.cost_percent() - 100.0 * (dear.cost + cheap.cost) / 3.0).abs() < 1e-9);
    assert!(progress.days.iter().map(|(day, tally)| (*day, tally.bets)).eq([(20_000, 2), (20_002, 1)]));
    assert!(progress.weakest.iter().map(|cell| Some(cell.record.id)).eq([dear.cell, cheap.cell]));

    let asked = sitting(&mut learner, ALL, 2, 10, |_| false);
    assert!(asked.contains(&dear.cell.unwrap()) && asked.contains(&cheap.cell.unwrap()));
    assert_eq!((learner.progress().weakest[0].record.accuracy(), learner.progress().drills.decisions), (0.5, 10));
}

#[test]
fn a_missed_index_goes_to_the_index_drill_and_insuring_to_the_basic_one() {
    let (mut learner, rich) = (Learner::default(), dealt(CASINO.rules(), "7 2", "7", &[(3, 12), (4, 12), (5, 12)]));
    let verdict = Coach::new(&CASINO, Level::Counter).judge(&rich, Action::Hit);
    learner.record_round(day(0), std::slice::from_ref(&verdict));
    assert!(sitting(&mut learner, Kind::Indices, 0, 10, |_| false).contains(&verdict.cell.unwrap()));

    play(CASINO.rules(), 0, &super::ranks("9 A 9 K"), 1, |_, view, unseen| {
        let verdict = Coach::new(&CASINO, Level::Basic).judge(&Situation::new(view, unseen), Action::Insure);
        learner.record_round(day(0), &[verdict]);
        Action::Insure
    });
    assert!(sitting(&mut learner, ALL, 0, 10, |_| false).contains(&CellId::INSURANCE));
}

#[test]
fn dear_cells_come_more_often_and_the_record_stays_small() {
    let (mut learner, mut asked) = (Learner::default(), BTreeMap::new());
    for today in 0..70 {
        for cell in sitting(&mut learner, ALL, today, 40, |place| place == 20) {
            *asked.entry(cell.to_string()).or_insert(0) += 1;
        }
        sitting(&mut learner, Kind::Indices, today, 10, |place| place == 2);
    }
    let times = |cells: [&str; 3]| cells.iter().map(|cell| asked[*cell]).sum::<u32>();
    let (dear, cheap) = (times(["hard-13-T", "hard-11-T", "hard-17-T"]), times(["pair-2-2", "pair-3-2", "soft-13-5"]));
    assert!(dear > 2 * cheap, "{dear} {cheap}");
    let size = serde_json::to_string(&learner).unwrap().len();
    assert!(size < 36_000 && learner.progress().days.len() == 60, "{size}");
}

/// Stored records look like this, so it is never edited.
const FIRST_FORMAT: &str = r#"{
    "chart": {"soft-18-9": {"n": [3, 1, 850], "s": 0, "t": [3, 20000], "m": false, "r": [0, 20001]}},
    "indices": {"insurance": {"n": [1, 0, 0], "s": 2, "t": [4, 20000]}},
    "tables": {"decisions": 3, "mistakes": 1, "bets": 2, "cost": 0.085},
    "drills": {"decisions": 1, "mistakes": 0, "bets": 1, "cost": 0.0},
    "counting": {"decisions": 5, "mistakes": 2, "bets": 0, "cost": 0.0},
    "days": {"20000": {"decisions": 4, "mistakes": 1, "bets": 3, "cost": 0.085}}
}"#;

#[test]
fn a_stored_learner_is_read_even_with_fields_added_or_missing() {
    let mut learner: Learner = serde_json::from_str(FIRST_FORMAT).unwrap();
    let (progress, missed) = (learner.progress(), "soft-18-9".parse().unwrap());
    assert_eq!((progress.all.decisions, progress.counting.mistakes, progress.days[0].0), (4, 2, 20_000));
    assert_eq!(
        (progress.cells.len(), progress.weakest[0].record.id, progress.weakest[0].record.cost),
        (2, missed, 0.085)
    );
    let later = FIRST_FORMAT.replace(r#""s":"#, r#""new": 1, "s":"#).replace(r#""days":"#, r#""new": [], "days":"#);
    assert_eq!(serde_json::from_str::<Learner>(&later).unwrap(), learner);
    assert_eq!(serde_json::from_str::<Learner>("{}").unwrap(), Learner::default());
    assert_eq!(sitting(&mut learner, ALL, 1, 1, |_| false), [missed]);
}
