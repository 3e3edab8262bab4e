//! How much an exam must see before it passes anyone.

use blackjack_engine::Action;
use blackjack_strategy::trainer::{Answer, Course, Exam, Learner, Marks};
use serde_json::json;

use crate::{book, day};

#[test]
fn a_few_flawless_rounds_are_not_a_pass() {
    let flawless = |rounds: u32| {
        let answers = [[rounds / 6, 0], [rounds, 0], [rounds, 0]];
        let marks = json!({ "rounds": rounds, "answers": answers, "seconds_a_round": 5.0, "kept": 100.0 });
        serde_json::from_value::<Marks>(marks).unwrap()
    };
    assert!(!flawless(22).has_passed() && flawless(40).has_passed());
}

#[test]
fn the_default_exam_is_long_enough_to_pass_in_any_game() {
    for (game, others) in [("casino", 2), ("single-deck", 2), ("double-deck", 6), ("casino penetration=10", 0)] {
        let (book, course) = (book(&format!("{game} split_hands=1")), Course::default());
        let mut exam = Exam::new(&book, &course, 1, (None, Some(others), None), day(0)).unwrap();
        let result = loop {
            let actions = exam.question(&book, &course).unwrap().actions;
            let play = [Action::Decline, Action::Stand].into_iter().find(|&action| actions.contains(action));
            let answer = play.map_or(Answer::Number(1.0), Answer::Play);
            if let Some(result) = exam.answer(&book, &course, answer, &mut Learner::default(), day(0)).unwrap() {
                break result;
            }
        };
        assert!((40..100).contains(&result.marks.rounds), "{game}: {}", result.marks.rounds);
    }
}
