//! The trainer's findings as messages.

use std::fmt::Display;

use blackjack_engine::{Action, Actions, Rules, SystemName};
use blackjack_protocol::message::{
    Chances, Chart, ChartCell, ChartRow, Choice, CoachLevel, Counted, Day, Graded, Progress, Question, Showdown, Tally,
    Tray, WeakCell, Why,
};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::trainer::{self, Answer, Explanation, Grade, Level, Reading, Sheet};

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
    let mut why = Box::new(Why::new(found.best, found.text, found.bust));
    why.dealer = found.dealer.iter().flat_map(|odds| odds.iter()).map(|(end, chance)| (end.into(), chance)).collect();
    why.chances = found.chances.iter().map(|(action, it)| (*action, Chances::new(it.win, it.push, it.lose))).collect();
    (why.close, why.values, why.taken) = (found.close, found.values.iter().collect(), taken);
    Message::Why(why)
}

pub(super) fn counted(system: SystemName, reading: Reading) -> Message {
    let mut counted = Box::<Counted>::default();
    (counted.system, counted.running, counted.true_count) = (Some(system), reading.running, reading.true_count);
    (counted.spare_aces, counted.betting_count) = reading.aces.unzip();
    (counted.decks_left, counted.text, counted.tags) = (reading.decks_left, reading.text, reading.tags);
    Message::Counted(counted)
}

pub(super) fn question(asked: &trainer::Question, lesson: &Lesson) -> Message {
    let mut question = Box::<Question>::default();
    (question.number, question.right, question.streak) = (lesson.answered + 1, lesson.right, lesson.streak);
    (question.text, question.cards, question.upcard) = (asked.text.clone(), asked.cards.clone(), asked.upcard);
    question.actions = Some(asked.actions).filter(|&actions| actions != Actions::NONE);
    (question.cell, question.title) = (asked.cell.map(|cell| cell.to_string()), asked.title.map(str::to_owned));
    (question.true_count, question.running_count) = (asked.true_count, asked.running_count);
    question.tray = asked.tray.map(|tray| Tray::new(tray.discards, tray.decks));
    (question.groups, question.seconds) = (asked.groups.clone(), asked.millis.map(|millis| f64::from(millis) / 1000.0));
    Message::Question(question)
}

pub(super) fn graded(grade: Grade) -> Message {
    let best = match grade.best {
        Answer::Play(action) => Choice::Play(action),
        Answer::Number(number) => Choice::Number(number.round() as i64),
        _ => Choice::Number(0),
    };
    let mut graded = Graded::new(grade.correct, best, grade.cost, grade.text, grade.seconds);
    graded.showdown = grade.showdown.map(|it| Showdown::new(&it.hands, &it.dealer, it.net));
    Message::Graded(graded)
}

/// `today` is in days since 1970.
pub(super) fn progress(found: &trainer::Progress, coach: Option<Level>, today: u32) -> Message {
    let tally = |it: trainer::Tally| Tally::new(it.decisions, it.mistakes, it.cost_percent());
    let mut progress = Box::<Progress>::default();
    [progress.all, progress.tables, progress.drills, progress.counting] =
        [found.all, found.tables, found.drills, found.counting].map(tally);
    progress.level = level(coach);
    progress.days = found.days.iter().map(|&(day, it)| Day::new(today.saturating_sub(day), tally(it))).collect();
    let weak = found
        .weakest
        .iter()
        .map(|it| WeakCell::new(it.id.to_string(), it.id.name(), it.decisions, it.mistakes, it.cost));
    progress.weakest = weak.collect();
    Message::Progress(progress)
}

pub(super) fn chart(rules: Rules, sheet: Sheet, progress: &trainer::Progress) -> Message {
    let cell = |cell: &trainer::SheetCell| {
        let record = progress.cells.iter().find(|record| record.id == cell.id);
        let (decisions, mistakes) = record.map_or((0, 0), |record| (record.decisions, record.mistakes));
        ChartCell::new(cell.id.to_string(), cell.code.clone(), decisions, mistakes)
    };
    let rows = sheet
        .cells
        .chunks(COLUMNS)
        .map(|row| ChartRow::new(row[0].section.into(), row[0].hand.clone(), row.iter().map(cell).collect()));
    let (rows, text) = (rows.collect(), sheet.to_string());
    Message::Chart(Box::new(Chart::new(rules, sheet.rules, rows, sheet.notes, text)))
}
