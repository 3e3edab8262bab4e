//! The trainer's findings as messages.

use std::fmt::Display;

use blackjack_engine::{Action, Actions, Hand, HandStake, Rules, SystemName};
use blackjack_protocol::message::{
    Chances, Chart, ChartCell, ChartRow, Choice, CoachLevel, Count, Day, Graded, Progress, Question, Showdown, Tally,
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
    }))
}

pub(super) fn count(system: SystemName, reading: Reading) -> Message {
    let Reading { running, true_count, decks_left, aces, text, tags } = reading;
    let (spare_aces, betting_count) = aces.unzip();
    Message::Count(Box::new(Count { system, running, true_count, decks_left, spare_aces, betting_count, text, tags }))
}

pub(super) fn question(asked: &trainer::Question, lesson: &Lesson) -> Message {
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
        total: asked.upcard.and(Hand::of(&asked.cards)).map(|hand| hand.total()),
        lesson: asked.lesson.clone(),
    }))
}

pub(super) fn graded(grade: Grade) -> Message {
    let best = match grade.best {
        Answer::Play(action) => Choice::Play(action),
        Answer::Number(number) => Choice::Number(number.round() as i64),
    };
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
    let weak = found.weakest.iter().map(|it| WeakCell {
        cell: it.id.to_string(),
        name: it.id.name(),
        decisions: it.decisions,
        mistakes: it.mistakes,
        cost: it.cost,
    });
    Message::Progress(Box::new(Progress {
        all,
        level: level(coach),
        tables,
        drills,
        counting,
        days,
        weakest: weak.collect(),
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
