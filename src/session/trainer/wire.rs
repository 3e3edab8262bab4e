//! The trainer's findings as messages.

use std::fmt::Display;

use blackjack_engine::{Action, Actions, Hand, HandStake, Rules, SystemName};
use blackjack_protocol::message::{
    Answers, Asked, Chances, Chart, ChartCell, ChartRow, Choice, CoachLevel, Count, Day, Dealt, DrillKind, DrillView,
    ExamError, ExamHand, ExamResult, Graded, Marks, PastExam, Progress, Question, Showdown, Skill, Tally, Tray,
    WeakCell, Why,
};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::trainer::{self, Answer, Course, Explanation, Grade, Level, Reading, Sheet};

use crate::model::stored::Lesson;

/// A row has a cell for each upcard.
const COLUMNS: usize = 10;

pub(super) fn bad_request(cause: impl Display) -> Error {
    Error::new(Code::BadRequest, cause.to_string())
}

const LEVELS: [(Level, CoachLevel); 3] =
    [(Level::Basic, CoachLevel::Basic), (Level::Counter, CoachLevel::Counter), (Level::Exact, CoachLevel::Exact)];

pub(super) fn level_named(name: CoachLevel) -> Option<Level> {
    LEVELS.iter().find(|&&(_, its)| its == name).map(|&(level, _)| level)
}

pub(super) fn level(level: Option<Level>) -> CoachLevel {
    LEVELS.iter().find(|&&(its, _)| Some(its) == level).map_or(CoachLevel::Off, |&(_, name)| name)
}

pub(super) fn why(found: Explanation, taken: Option<Action>) -> Message {
    let chances = |it: &trainer::Chances| Chances { win: it.win, push: it.push, lose: it.lose };
    Message::Why(Box::new(Why {
        best: found.best,
        text: found.text,
        close: found.close,
        bust: found.bust,
        dealer: found.dealer.iter().flat_map(|odds| odds.iter()).map(|(end, chance)| (end.into(), chance)).collect(),
        chances: found.chances.iter().map(|(action, it)| (*action, chances(it))).collect(),
        values: found.values.iter().collect(),
        taken,
        doubled: found.doubled,
    }))
}

pub(super) fn count(system: Option<SystemName>, reading: Reading) -> Message {
    let Reading { running, true_count, decks_left, aces, text, tags } = reading;
    let (spare_aces, betting_count) = aces.unzip();
    Message::Count(Box::new(Count { system, running, true_count, decks_left, spare_aces, betting_count, text, tags }))
}

const KINDS: [(DrillKind, &str); 7] = [
    (DrillKind::Basic, "basic"),
    (DrillKind::Indices, "indices"),
    (DrillKind::Count, "count"),
    (DrillKind::TrueCount, "truecount"),
    (DrillKind::Learn, "learn"),
    (DrillKind::Weak, "weak"),
    (DrillKind::Exam, "exam"),
];

pub(super) fn kind_name(kind: DrillKind) -> String {
    KINDS.iter().find(|&&(its, _)| its == kind).map_or("", |&(_, name)| name).into()
}

pub(super) fn kind(lesson: &Lesson) -> DrillKind {
    KINDS.iter().find(|&&(_, name)| name == lesson.kind).map_or(DrillKind::Basic, |&(kind, _)| kind)
}

pub(super) fn drill(lesson: &Lesson, rules: Rules, course: &Course) -> Message {
    let part = lesson.part.as_deref().and_then(|part| part.parse().ok()).filter(|&part| part != trainer::Part::All);
    let (kind, part) = (kind(lesson), part.map(|part: trainer::Part| part.to_string()));
    let system = course.system().name().filter(|_| kind.counts());
    Message::Drill(Box::new(DrillView { kind, part, rules, system, own_plan: course.own().is_some() }))
}

pub(super) fn question(asked: &trainer::Question, lesson: &Lesson) -> Message {
    let hand = |it: &trainer::Spot| ExamHand {
        seat: it.seat,
        yours: it.is_yours,
        asked: it.is_asked,
        cards: it.cards.clone(),
    };
    Message::Question(Box::new(Question {
        number: lesson.answered + 1,
        text: asked.text.clone(),
        right: lesson.right,
        streak: lesson.streak,
        cards: asked.cards.clone(),
        upcard: asked.upcard,
        actions: Some(asked.actions).filter(|&actions| actions != Actions::NONE),
        free: asked.free,
        free_hand: asked.stake == HandStake::TOKEN,
        doubled: asked.stake.is_doubled(),
        cell: asked.cell.map(|cell| cell.to_string()),
        true_count: asked.true_count,
        running_count: asked.running_count,
        tray: asked.tray.map(|tray| Tray { discards: tray.discards, decks: tray.decks, deck_size: tray.deck_size }),
        groups: asked.groups.clone(),
        seconds: asked.millis.map(|millis| f64::from(millis) / 1000.0),
        title: asked.title.map(str::to_owned),
        total: asked.upcard.and(Hand::of(&asked.cards)).filter(|_| asked.table.is_empty()).map(|hand| hand.total()),
        asks: asked.asks.map(|asks| match asks {
            trainer::Asked::RunningCount => Asked::RunningCount,
            trainer::Asked::TrueCount => Asked::TrueCount,
            trainer::Asked::Units => Asked::Units,
            trainer::Asked::Bet => Asked::Bet,
            trainer::Asked::Hands => Asked::Hands,
        }),
        lesson: asked.lesson.clone(),
        table: asked.table.iter().map(hand).collect(),
        dealt: asked.dealt.iter().map(|&(hand, card)| Dealt { hand, card }).collect(),
    }))
}

fn choice(answer: Answer) -> Choice {
    match answer {
        Answer::Play(action) => Choice::Play(action),
        Answer::Number(number) => Choice::Number(number),
    }
}

const SKILLS: [(trainer::Skill, Skill); 3] = [
    (trainer::Skill::Counting, Skill::Counting),
    (trainer::Skill::Betting, Skill::Betting),
    (trainer::Skill::Playing, Skill::Playing),
];

fn marks(marks: &trainer::Marks) -> Marks {
    let [counting, betting, playing] =
        SKILLS.map(|(skill, _)| marks.answers(skill)).map(|(asked, errors)| Answers { asked, errors });
    let (passed, seconds_per_hand) = (marks.has_passed(), marks.seconds_a_round);
    Marks { passed, rounds: marks.rounds, counting, betting, playing, seconds_per_hand, kept_percent: marks.kept }
}

pub(super) fn exam_result(result: trainer::ExamResult) -> Message {
    let errors = result.slips.into_iter().map(|trainer::Slip { round, skill, given, best, text }| ExamError {
        round,
        kind: SKILLS[skill as usize].1,
        given: choice(given),
        best: choice(best),
        text,
    });
    let (marks, pass_mark) = (marks(&result.marks), trainer::pass_mark());
    Message::ExamResult(Box::new(ExamResult { marks, errors: errors.collect(), pass_mark }))
}

pub(super) fn graded(grade: Grade) -> Message {
    let best = choice(grade.best);
    let showdown = grade.showdown.map(|it| Showdown::new(&it.hands, &it.dealer, it.net));
    let Grade { correct, cost, text, seconds, .. } = grade;
    Message::Graded(Graded { correct, best, cost, text, seconds, showdown })
}

/// `today` is in days since 1970.
pub(super) fn progress(found: &trainer::Progress, coach: Option<Level>, today: u32) -> Message {
    let tally =
        |it: trainer::Tally| Tally { decisions: it.decisions, mistakes: it.mistakes, cost_percent: it.cost_percent() };
    let [all, tables, drills, counting] = [found.all, found.tables, found.drills, found.counting].map(tally);
    let days =
        found.days.iter().map(|&(day, it)| Day { days_ago: today.saturating_sub(day), tally: tally(it) }).collect();
    let weak = found.weakest.iter().map(|trainer::WeakSpot { record, is_index, miss }| WeakCell {
        cell: record.id.to_string(),
        name: record.id.name(),
        index: *is_index,
        rules: miss.as_ref().map(trainer::Miss::rules),
        decisions: record.decisions,
        mistakes: record.mistakes,
        cost: record.cost,
    });
    let exams = found.exams.iter().map(|(day, it)| PastExam { days_ago: today.saturating_sub(*day), marks: marks(it) });
    Message::Progress(Box::new(Progress {
        all,
        level: level(coach),
        tables,
        drills,
        counting,
        days,
        weakest: weak.collect(),
        exams: exams.collect(),
        pass_mark: trainer::pass_mark(),
    }))
}

pub(super) fn chart(rules: Rules, sheet: Sheet, progress: &trainer::Progress) -> Message {
    let cell = |cell: &trainer::SheetCell| {
        let record = progress.cells.iter().find(|record| record.id == cell.id);
        let (decisions, mistakes) = record.map_or((0, 0), |record| (record.decisions, record.mistakes));
        ChartCell { cell: cell.id.to_string(), code: cell.code.clone(), decisions, mistakes }
    };
    let rows = sheet.cells.chunks(COLUMNS).map(|row| ChartRow {
        section: row[0].section.clone(),
        hand: row[0].hand.clone(),
        cells: row.iter().map(cell).collect(),
    });
    let (rows, text) = (rows.collect(), sheet.to_string());
    Message::Chart(Box::new(Chart { rules, terms: sheet.rules, rows, notes: sheet.notes, text }))
}
