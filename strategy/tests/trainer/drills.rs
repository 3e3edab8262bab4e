//! The four drills and the guided hands.

use std::collections::BTreeSet;
use std::time::Duration;

use blackjack_engine::{Action, Hand, SystemName};
use blackjack_strategy::trainer::{
    Answer, BadAnswer, CannotDrill, Coach, Drill, Flash, Grouping, Kind, Learner, Level, Part, Question, Sheet,
};
use blackjack_strategy::{Deviation, Playbook, Row};

use super::{CASINO, GAMES, best, book, day, respond};

fn start(book: &Playbook, kind: Kind, seed: u64) -> (Drill, Learner) {
    (Drill::start(book, kind, SystemName::HiLo, seed, &Learner::default(), day(0)).unwrap(), Learner::default())
}

fn open(drill: &Drill) -> Question {
    drill.question().unwrap().clone()
}

#[test]
fn the_basic_drill_agrees_with_the_chart_and_prices_a_miss_exactly() {
    for book in GAMES.map(book) {
        let (mut drill, mut learner) = start(&book, Kind::Basic(Part::All), 1);
        for number in 1..400 {
            let question = open(&drill);
            let hand: Vec<_> = question.cards.iter().map(|card| card.rank()).collect();
            let odds = Coach::new(&book, Level::Basic).odds(&hand, question.upcard.unwrap().rank()).unwrap();
            assert!(odds.values.iter().map(|(action, _)| action).eq(question.actions.iter()));
            let grade = respond(&mut drill, &book, &mut learner, day(0), number % 5 != 0);
            assert_eq!((question.number, grade.best), (number, Answer::Play(odds.best)));
            let taken = odds.values.iter().find(|&(action, _)| (action == odds.best) == grade.correct).unwrap();
            assert_eq!(grade.cost, odds.values.get(odds.best).unwrap() - taken.1, "{question:?}");
        }
    }
}

#[test]
fn each_part_asks_all_of_its_own_cells_and_no_others() {
    for (part, cells) in
        [(Part::All, 340), (Part::Hard, 160), (Part::Soft, 80), (Part::Pairs, 100), (Part::Surrender, 19)]
    {
        let ((mut drill, mut learner), mut met) = (start(&CASINO, Kind::Basic(part), 2), BTreeSet::new());
        for _ in 0..3 * cells {
            let question = open(&drill);
            let hand = Hand::of(&question.cards).unwrap();
            assert!(match part {
                Part::Hard => !hand.is_soft() && !hand.is_pair(),
                Part::Soft => hand.is_soft() && !hand.is_pair(),
                Part::Pairs => hand.is_pair(),
                _ => part == Part::All || question.actions.contains(Action::Surrender),
            });
            met.insert(question.cell.unwrap());
            respond(&mut drill, &CASINO, &mut learner, day(0), true);
        }
        assert_eq!(met.len(), cells, "{part}");
        let mut surrenders = Sheet::of(&CASINO).cells.into_iter().filter(|cell| cell.choices[0] == Action::Surrender);
        assert!(part != Part::Surrender || surrenders.all(|cell| met.contains(&cell.id)));
    }
    let refused =
        Drill::start(&book("european"), Kind::Basic(Part::Surrender), SystemName::HiLo, 0, &Learner::default(), day(0));
    assert_eq!(refused.err(), Some(CannotDrill::NoSurrender));
}

#[test]
fn the_index_drill_asks_on_both_sides_of_the_plans_index() {
    for book in [&*CASINO, &book("double-deck"), &book("classic")] {
        let ((mut drill, mut learner), mut sides) = (start(book, Kind::Indices, 3), [0; 2]);
        for number in 0..400 {
            let question = open(&drill);
            let (cell, count) = (question.cell.unwrap(), f64::from(question.true_count.unwrap()));
            let grade = respond(&mut drill, book, &mut learner, day(0), number % 7 != 0);
            assert!(grade.cost == 0.0 || !grade.correct, "{question:?} {grade:?}");
            let as_total = cell.row().map(|row| if let Row::Pair(pips) = row { Row::Hard(2 * pips) } else { row });
            let listed = book.usual(SystemName::HiLo).deviations().iter().filter(|it| it.upcard == cell.upcard());
            let mut near =
                listed.filter(|it| [cell.row(), as_total].contains(&it.row) && (it.index - count).abs() <= 3.0);
            let agrees = |it: &&Deviation| ((count >= it.index) == it.above) == (grade.best == Answer::Play(it.action));
            sides[usize::from(count >= near.find(agrees).expect(&question.text).index)] += 1;
        }
        assert!(sides.iter().all(|&asked| asked > 100), "{sides:?}");
    }
}

#[test]
fn the_count_drill_is_timed_and_wants_the_hi_lo_count_of_its_cards() {
    let one_deck = book("casino decks=1");
    for (book, cards) in [(&*CASINO, 2), (&*CASINO, 104), (&one_deck, 45)] {
        for (grouping, sizes) in [(Grouping::Singles, 1..2), (Grouping::Pairs, 2..3), (Grouping::Rounds, 6..40)] {
            let (mut drill, mut learner) = start(book, Kind::Count(Flash::new(grouping, cards, 250).unwrap()), 4);
            for number in 1..=20 {
                let question = open(&drill);
                assert!(
                    question.groups.iter().rev().skip(1).all(|size| sizes.contains(size))
                        && question.millis == Some(250)
                );
                assert_eq!(question.groups.iter().sum::<usize>(), question.cards.len());
                assert_eq!(question.cards.len(), cards as usize);
                let tags =
                    question.cards.iter().map(|card| [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1][usize::from(card.value() - 1)]);
                let (count, now) = (tags.sum::<i32>(), day(0) + Duration::from_secs(3 * number as u64));
                let grade = drill.answer(book, Answer::Number((count + number % 2).into()), &mut learner, now).unwrap();
                assert_eq!(
                    (grade.correct, grade.best, grade.seconds),
                    (number % 2 == 0, Answer::Number(count.into()), 3.0)
                );
            }
            assert_eq!((learner.progress().counting.decisions, learner.progress().counting.mistakes), (20, 10));
        }
    }
    let whole_deck = Kind::Count(Flash::new(Grouping::Singles, 52, 250).unwrap());
    let refused = Drill::start(&one_deck, whole_deck, SystemName::HiLo, 0, &Learner::default(), day(0));
    assert_eq!(refused.err(), Some(CannotDrill::ShoeTooSmall(51)));
    assert_eq!(Flash::new(Grouping::Pairs, 0, 250), Err(CannotDrill::Cards));
    assert_eq!(Flash::new(Grouping::Pairs, 20, u32::MAX), Err(CannotDrill::Speed));
}

#[test]
fn the_true_count_drill_takes_any_rounding_and_then_asks_for_the_bet() {
    for book in [&*CASINO, &book("classic")] {
        let (mut drill, mut learner) = start(book, Kind::TrueCount, 5);
        for number in 0..200 {
            let (tray, running) = (open(&drill).tray.unwrap(), open(&drill).running_count.unwrap());
            assert_eq!(13 * tray.to_string().matches('#').count(), usize::from(tray.discards));
            let exact = f64::from(running) / (f64::from(tray.decks) - f64::from(tray.discards) / 52.0);
            let answer = [exact, exact.round(), exact.floor(), exact.trunc(), exact + 1.0][number % 5];
            let grade = drill.answer(book, Answer::Number(answer), &mut learner, day(0)).unwrap();
            assert_eq!(grade.correct, number % 5 != 4, "{grade:?}");

            let units = [1.0, 1.0, 2.0, 4.0, 6.0, 8.0][exact.clamp(0.0, 5.0) as usize];
            let grade = drill.answer(book, Answer::Number(1.0), &mut learner, day(0)).unwrap();
            assert_eq!((grade.correct, grade.best), (units == 1.0, Answer::Number(units)));
        }
    }
}

#[test]
fn a_seed_repeats_and_an_answer_of_the_wrong_kind_changes_nothing() {
    for kind in [Kind::Basic(Part::All), Kind::Indices, Kind::Count(Flash::default()), Kind::TrueCount] {
        let [first, again, other] = [(6, false), (6, true), (7, false)].map(|(seed, meddles)| {
            let (mut drill, mut learner) = start(&CASINO, kind, seed);
            let asked = [(); 10].map(|()| {
                let question = open(&drill);
                let illegal = Action::ALL.into_iter().find(|&action| !question.actions.contains(action)).unwrap();
                for bad in [Answer::Play(illegal), Answer::Number(f64::NAN)].into_iter().filter(|_| meddles) {
                    assert!(drill.answer(&CASINO, bad, &mut learner, day(0)).is_err());
                }
                drill.answer(&CASINO, best(&drill, &CASINO), &mut learner, day(0)).unwrap();
                question
            });
            (asked, learner)
        });
        assert!(first == again && first.0 != other.0, "{kind:?}");
    }
}

#[test]
fn the_guided_hands_teach_every_move_by_the_chart_and_then_end() {
    let ((mut drill, mut learner), mut taught) = (start(&CASINO, Kind::Learn, 0), BTreeSet::new());
    let mut story = String::new();
    while let Some(question) = drill.question().cloned() {
        assert!(respond(&mut drill, &CASINO, &mut learner, day(0), false).cost > 0.0);
        assert_eq!(open(&drill).cards, question.cards, "a wrong answer is asked again");
        let grade = respond(&mut drill, &CASINO, &mut learner, day(0), true);
        let Answer::Play(action) = grade.best else { panic!() };
        let hand = Hand::of(&question.cards).unwrap();
        let row = if hand.is_pair() {
            Row::Pair(8)
        } else {
            [Row::Hard, Row::Soft][usize::from(hand.is_soft())](hand.total())
        };
        let cell = CASINO.analysis().chart().cell(row, question.upcard.unwrap().rank());
        assert!(action == Action::Decline || cell.choices().next() == Some(action), "{question:?}");
        taught.insert(action);
        story += &format!("{}\n{}\n", question.text, grade.text);
    }
    assert_eq!(
        (taught.len(), story.matches("you win").count(), story.matches("you lose 5.").count()),
        (6, 6, 1),
        "{story}"
    );
    assert_eq!(drill.answer(&CASINO, Answer::Play(Action::Hit), &mut learner, day(0)), Err(BadAnswer::Finished));
    assert_eq!(learner, Learner::default());
}
