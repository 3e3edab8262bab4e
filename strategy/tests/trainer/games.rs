//! Free Bet and Spanish 21, as they are taught.

use std::sync::LazyLock;

use blackjack_engine::{Action, Card, Event, Hand, HandStake, Rank, SystemName, Unseen, WantedCard};
use blackjack_strategy::trainer::{
    Answer, CannotDrill, CellId, Coach, Decision, Drill, Kind, Learner, Level, Part, Reading, Sheet,
};
use blackjack_strategy::{Playbook, Situation};

use super::{CASINO, book, day, play, respond};

static FREE_BET: LazyLock<Playbook> = LazyLock::new(|| book("free-bet"));
static SPANISH: LazyLock<Playbook> = LazyLock::new(|| book("spanish-21"));

fn start(book: &Playbook, kind: Kind) -> Result<Drill, CannotDrill> {
    Drill::start(book, kind, SystemName::HiLo, 1, &Learner::default(), day(0))
}

fn row(sheet: &Sheet, section: &str, hand: &str) -> String {
    let cells = sheet.cells.iter().filter(|cell| cell.section == section && cell.hand == hand);
    cells.map(|cell| cell.code.as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn free_bet_has_a_chart_for_real_hands_and_one_for_free_hands() {
    let sheet = Sheet::of(&FREE_BET);
    assert_eq!(row(&sheet, "hard", "9"), ["Df"; 10].join(" "));
    assert_eq!(row(&sheet, "hard", "17"), ["S"; 10].join(" "));
    assert_eq!(row(&sheet, "free-hard", "17"), "S S S S S H H H S H");
    assert_eq!(row(&sheet, "free-soft", "A,8"), "S S S Ds Ds S S S S S");
    assert!(sheet.to_string().lines().all(|line| line.len() < 80));
}

#[test]
fn spanish_21s_chart_reads_the_number_of_cards_and_a_few_suits() {
    let sheet = Sheet::of(&SPANISH);
    assert_eq!(row(&sheet, "hard", "11"), "D4 D5 D5 D5 D5 D4 D4 D4 D3 D3");
    assert_eq!(row(&sheet, "doubled-hard", "16"), "S S S S S S Rs Rs Rs Rs");
    assert!(sheet.notes.concat().contains("hit 6,8 in one suit against 5; hit 6,8 in spades against 6"));
    let best = |hand: [&str; 2]| {
        let hand = hand.map(|card| card.parse::<WantedCard>().unwrap());
        [Level::Basic, Level::Exact].map(|level| Coach::new(&SPANISH, level).odds(&hand, Rank::Six).unwrap().best)
    };
    assert_eq!([best(["6", "8"]), best(["6h", "8h"])], [[Action::Stand; 2]; 2]);
    assert_eq!(best(["6s", "8s"]), [Action::Hit; 2]);
}

#[test]
fn every_cell_of_every_chart_has_a_name_and_a_reason() {
    for book in [&*FREE_BET, &SPANISH] {
        for cell in CellId::under(book.rules()).filter(|cell| cell.upcard() == Rank::Nine) {
            assert_eq!(cell.to_string().parse(), Ok(cell));
            assert!(Coach::new(book, Level::Basic).why_cell(cell).text.contains("As a rule"));
        }
    }
    let cell: CellId = "free-hard-17-7".parse().unwrap();
    assert_eq!(cell.game(*CASINO.rules()), *FREE_BET.rules());
    assert!(
        Coach::new(&FREE_BET, Level::Basic).why_cell(cell).text.contains("on a free hand, hit hard 17 against 7 to 9")
    );
    assert!(["doubled-hard-5-2", "free-insurance", "free-pair-T-5"].iter().all(|name| name.parse::<CellId>().is_err()));
}

#[test]
fn the_guided_hands_play_the_best_move_and_pay_what_they_say() {
    for (book, nets) in [(&*FREE_BET, vec![20, -10, 30, 10, 0, 10, 10]), (&SPANISH, vec![10, 10, 20, -10, 15, 30])] {
        let (mut drill, mut learner, mut paid) = (start(book, Kind::Learn).unwrap(), Learner::default(), Vec::new());
        while let Some(question) = drill.question().cloned() {
            let best = drill.why(book, None).unwrap().best;
            let grade = respond(&mut drill, book, &mut learner, day(0), true);
            assert_eq!(grade.best, Answer::Play(best), "{question:?}");
            paid.extend(grade.showdown.map(|showdown| showdown.net.tenths() / 10));
        }
        assert_eq!(paid, nets);
    }
}

#[test]
fn the_drill_asks_about_free_hands_and_rescues() {
    for (book, part, staked) in
        [(&*FREE_BET, Part::Free, HandStake::TOKEN), (&SPANISH, Part::Surrender, HandStake::BET.doubled(false))]
    {
        let (mut drill, mut learner, mut seen) = (start(book, Kind::Basic(part)).unwrap(), Learner::default(), 0);
        for _ in 0..150 {
            let question = drill.question().unwrap().clone();
            let (rules, upcard) = (book.rules(), question.upcard.unwrap());
            assert!(rules.pip_tens() || question.cards.iter().chain([&upcard]).all(|card| card.rank() != Rank::Ten));
            let situation =
                Situation::dealt(rules, &question.cards, upcard.rank(), Unseen::of(rules).counts()).unwrap();
            let best = situation.staked(question.stake).values().best();
            assert_eq!(respond(&mut drill, book, &mut learner, day(0), true).best, Answer::Play(best), "{question:?}");
            seen += u32::from(question.stake == staked);
        }
        assert!(seen > 0);
    }
    assert_eq!(start(&CASINO, Kind::Basic(Part::Free)).err(), Some(CannotDrill::NoFreeHands));
}

#[test]
fn a_stored_decision_is_the_turn_that_was_played_and_the_coach_agrees_with_the_bot() {
    for book in [&*FREE_BET, &SPANISH] {
        let (rules, chart, mut raised) = (book.rules(), book.analysis().chart(), 0);
        play(rules, 3, &[], 3000, |_, view, unseen| {
            let (action, live) = (chart.action(view), Situation::new(view, unseen));
            let stored = serde_json::to_string(&Decision::new(view, unseen, action)).unwrap();
            let recalled = serde_json::from_str::<Decision>(&stored).unwrap().situation(rules);
            assert_eq!([live.basic_action(chart), recalled.basic_action(chart)], [action; 2]);
            if view.stake != HandStake::BET && raised < 40 {
                raised += 1;
                assert_eq!(recalled.values(), live.values());
            }
            action
        });
        assert_eq!(raised, 40);
    }
}

#[test]
fn a_count_of_a_whole_spanish_shoe_ends_as_one_of_whole_decks_does() {
    for &system in SystemName::all() {
        let ends = [&*CASINO, &SPANISH].map(|book| {
            let (mut unseen, hand) = (Unseen::of(book.rules()), Hand::default());
            let start = Reading::of(system, &unseen);
            for (card, copies) in Card::deck().zip(book.rules().shoe_cards()) {
                (0..copies).for_each(|_| unseen.observe(&Event::DealerCard { card, hand: &hand }));
            }
            (start.running, start.decks_left, start.true_count, Reading::of(system, &unseen).running)
        });
        assert_eq!(ends[0], ends[1], "{system:?}");
    }
    assert!(Reading::of(SystemName::HiLo, &Unseen::of(SPANISH.rules())).tags.contains("aces count -2"));
}
