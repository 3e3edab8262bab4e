//! The coach and the drills in systems other than Hi-Lo.

use blackjack_engine::{Action, Card, Suit, SystemName};
use blackjack_strategy::trainer::{Answer, Coach, Decision, Drill, Flash, Kind, Learner, Level, Reading};
use blackjack_strategy::{Playbook, Situation};

use crate::{best, book, day, play};

fn start(book: &Playbook, kind: Kind, system: SystemName) -> Drill {
    Drill::start(book, kind, system, 1, &Learner::default(), day(0)).unwrap()
}

#[test]
fn a_coach_corrects_by_its_own_systems_indices() {
    let book = book("casino decks=2 split_hands=1 penetration=80");
    for system in [SystemName::Ko, SystemName::Red7, SystemName::Zen] {
        let (coach, hi_lo) = (Coach::new(&book, Level::Counter).counting(system), Coach::new(&book, Level::Counter));
        let (mut corrected, mut disputed) = (0, 0);
        play(book.rules(), 1, &[], 1500, |_, view, unseen| {
            let by_chart = book.analysis().chart().action(view);
            let stored = serde_json::to_string(&Decision::new(view, unseen, by_chart)).unwrap();
            let recalled = serde_json::from_str::<Decision>(&stored).unwrap().situation(book.rules());
            let (verdict, situation) = (coach.judge(&recalled, by_chart), Situation::new(view, unseen));
            assert_eq!(verdict, coach.judge(&situation, by_chart));
            disputed += u32::from(verdict.best != hi_lo.hint(&situation).best);
            if !verdict.correct {
                let Reading { running, true_count, decks_left, .. } = Reading::of(system, unseen);
                let floored = (4.0 * running / (4.0 * decks_left).round() + 1e-9).floor();
                let (name, count) = true_count.map_or(("running", running), |_| ("true", floored));
                let said = verdict.text.split(&format!("at a {name} count of ")).nth(1).expect(&verdict.text);
                assert!((said.split(',').next().unwrap().parse::<f64>().unwrap() - count).abs() < 0.051, "{said}");
                corrected += 1;
            }
            by_chart
        });
        assert!(corrected > 40 && disputed > 10, "{system}: {corrected} {disputed}");
    }
}

#[test]
fn an_index_drill_grades_by_the_index_that_it_teaches() {
    let book = book("casino split_hands=1");
    for system in [SystemName::Ko, SystemName::HiOpt2] {
        let (mut drill, mut learner) = (start(&book, Kind::Indices, system), Learner::default());
        for _ in 0..60 {
            let question = drill.question().unwrap().clone();
            assert_eq!(question.running_count.is_some(), system == SystemName::Ko);
            let count = f64::from(question.running_count.xor(question.true_count).unwrap());
            let grade = drill.answer(&book, best(&drill, &book), &mut learner, day(0)).unwrap();
            // "Right. Stand from a running count of -6 up, and hit below that."
            let words: Vec<_> = grade.text.split(' ').collect();
            let taught = if count >= words[7].parse().unwrap() { words[1].to_lowercase() } else { words[10].into() };
            assert_eq!(grade.best.to_string(), taught, "{} {}", question.text, grade.text);
        }
    }
}

#[test]
fn the_count_drill_adds_each_systems_tags() {
    let book = book("casino split_hands=1");
    let is_red_seven = |card: Card| card.value() == 7 && matches!(card.suit(), Suit::Hearts | Suit::Diamonds);
    for (system, halves, told) in [
        (SystemName::Red7, [-2, 2, 2, 2, 2, 2, 0, 0, 0, -2], "2 to 6 and red 7s count +1; black 7s, 8 and 9 count 0"),
        (SystemName::Omega2, [0, 2, 2, 4, 4, 4, 2, 0, -2, -4], "8 and aces count 0; 9 counts -1; and tens count -2"),
        (SystemName::Halves, [-2, 1, 2, 2, 3, 2, 1, 0, -1, -2], "2 and 7 count +0.5; 3, 4 and 6 count +1"),
    ] {
        let mut drill = start(&book, Kind::Count(Flash::default()), system);
        for _ in 0..20 {
            let question = drill.question().unwrap();
            assert!(question.text.contains(told), "{}", question.text);
            let extra = |card| 2 * i32::from(system == SystemName::Red7 && is_red_seven(card));
            let sum: i32 = question.cards.iter().map(|&card| halves[usize::from(card.value() - 1)] + extra(card)).sum();
            assert!(
                drill.answer(&book, Answer::Number((sum / 2).into()), &mut Learner::default(), day(0)).unwrap().correct
            );
        }
    }
}

#[test]
fn a_system_with_no_true_count_is_asked_only_for_bets() {
    let book = book("casino split_hands=1");
    let mut drill = start(&book, Kind::TrueCount, SystemName::Ko);
    for _ in 0..30 {
        let question = drill.question().unwrap().clone();
        assert!(question.tray.is_none() && !question.text.contains("true count"), "{}", question.text);
        assert!(drill.clone().answer(&book, Answer::Play(Action::Hit), &mut Learner::default(), day(0)).is_err());
        let grade = drill.answer(&book, Answer::Number(1.0), &mut Learner::default(), day(0)).unwrap();
        assert!(
            grade.correct == (grade.best == Answer::Number(1.0))
                && (question.running_count < Some(0) || !grade.correct)
        );
    }
}
