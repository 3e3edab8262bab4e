//! Questions, one after another, from a seed.

mod count;
mod kind;
mod learn;
mod lessons;
mod play;
mod question;
mod true_count;

use std::time::Duration;

use blackjack_engine::{Action, Actions, HandStake};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub use kind::{CannotDrill, Flash, Grouping, Kind, Part};
pub use lessons::taught_game;
pub use question::{Answer, Asked, BadAnswer, Grade, Question, Showdown, Tray};

use super::{Coach, Course, Explanation, Learner, Level};
use crate::Playbook;

type Random = Xoshiro256PlusPlus;

/// What it takes to grade the open question.
#[derive(Clone, Debug)]
enum Key {
    Play(Box<play::Key>),
    Count(count::Key),
    TrueCount(true_count::Key),
    Bet(true_count::BetKey),
    Step(learn::Step),
}

/// The same seed, learner and answers give the same questions.
#[derive(Clone, Debug)]
pub struct Drill {
    kind: Kind,
    course: Course,
    random: Random,
    open: Option<(Question, Key)>,
    asked_at: Duration,
}

impl Drill {
    pub fn start(
        book: &Playbook,
        kind: Kind,
        course: impl Into<Course>,
        seed: u64,
        learner: &Learner,
        now: Duration,
    ) -> Result<Drill, CannotDrill> {
        if let Kind::Count(flash) = kind {
            count::check(book, flash)?;
        }
        let mut drill =
            Drill { kind, course: course.into(), random: Random::seed_from_u64(seed), open: None, asked_at: now };
        let first = drill.fresh(book, learner, now);
        drill.put(first, 1, now);
        match kind {
            _ if drill.open.is_some() => Ok(drill),
            Kind::Indices => Err(CannotDrill::NoIndices),
            Kind::Basic(Part::Free) => Err(CannotDrill::NoFreeHands),
            _ => Err(CannotDrill::NoSurrender),
        }
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    /// `None` once a kind that ends is over.
    pub fn question(&self) -> Option<&Question> {
        self.open.as_ref().map(|(question, _)| question)
    }

    /// The reason for the answer to the open question, if that asks for a play.
    pub fn why(&self, book: &Playbook, taken: Option<Action>) -> Option<Explanation> {
        match &self.open.as_ref()?.1 {
            Key::Play(key) => Some(key.why(book, &self.course, taken)),
            Key::Step(step) => Some(Coach::new(book, Level::Basic).why(&step.situation()?, taken)),
            _ => None,
        }
    }

    /// For a learner who was shown the open question later than it was asked.
    pub fn time_from(&mut self, shown_at: Duration) {
        self.asked_at = shown_at;
    }

    /// Grades an answer, records it, and goes on to the next question. The `book` is the one that it started with.
    pub fn answer(
        &mut self,
        book: &Playbook,
        answer: Answer,
        learner: &mut Learner,
        now: Duration,
    ) -> Result<Grade, BadAnswer> {
        let (question, key) = self.open.as_ref().ok_or(BadAnswer::Finished)?;
        let (actions, number, is_own) = (question.actions, question.number, self.course.own().is_some());
        let coach = Coach::new(book, Level::Counter).counting(self.course.clone());
        let counting = || coach.counter();
        let seconds = now.saturating_sub(self.asked_at).as_secs_f64();
        let grade = match (key, answer) {
            (Key::Play(key), Answer::Play(action)) if actions.contains(action) => {
                key.grade(book, &self.course, action, learner, now)
            }
            (Key::Step(step), Answer::Play(action)) if actions.contains(action) => step.grade(book, action),
            (Key::Count(key), Answer::Number(value)) if value.is_finite() => key.grade(value, seconds),
            (Key::TrueCount(key), Answer::Number(value)) if value.is_finite() => key.grade(counting(), is_own, value),
            (Key::Bet(key), Answer::Number(value)) if value.is_finite() => key.grade(counting(), value),
            _ if actions == Actions::NONE => return Err(BadAnswer::WantsNumber),
            _ => return Err(BadAnswer::WantsAction(actions)),
        };
        if actions == Actions::NONE {
            learner.record_count(grade.correct);
        }
        let next = match key {
            Key::Step(step) => if grade.correct { step.next() } else { Some(*step) }.and_then(ask_step),
            Key::TrueCount(key) => {
                Some(key.ask_bet(counting(), is_own)).map(|(question, key)| (question, Key::Bet(key)))
            }
            _ if matches!(self.kind, Kind::Weak { .. }) => None,
            _ => self.fresh(book, learner, now),
        };
        self.put(next, number.saturating_add(1), now);
        Ok(Grade { seconds, ..grade })
    }

    /// A question that does not follow on from the one before.
    fn fresh(&mut self, book: &Playbook, learner: &Learner, now: Duration) -> Option<(Question, Key)> {
        let (random, taught, is_own) = (&mut self.random, (book, &self.course), self.course.own().is_some());
        let play = |(question, key)| (question, Key::Play(Box::new(key)));
        match self.kind {
            Kind::Basic(part) => play::ask_basic(taught, part, learner, now, random).map(play),
            Kind::Indices => play::ask_index(taught, learner, now, random).map(play),
            Kind::Weak { cell, is_index } => play::ask_weak(taught, (cell, is_index), learner, random).map(play),
            Kind::Count(flash) => Some(count::ask(book, &self.course.system(), flash, random))
                .map(|(asked, key)| (asked, Key::Count(key))),
            Kind::TrueCount => match Coach::new(book, Level::Counter).counting(self.course.clone()).counter() {
                counting if counting.is_running() => Some(true_count::ask_running_bet(counting, is_own, random))
                    .map(|(asked, key)| (asked, Key::Bet(key))),
                counting => {
                    Some(true_count::ask(counting, is_own, random)).map(|(asked, key)| (asked, Key::TrueCount(key)))
                }
            },
            Kind::Learn => ask_step(learn::Step::first(book.rules())),
        }
    }

    fn put(&mut self, next: Option<(Question, Key)>, number: u32, now: Duration) {
        self.open = next.map(|(question, key)| (Question { number, ..question }, key));
        self.asked_at = now;
    }
}

/// What a question adds about its actions.
pub(super) fn terms(actions: Actions, free: Actions, stake: HandStake) -> String {
    match free {
        _ if stake.is_doubled() && actions.contains(Action::Surrender) => " A surrender now is a rescue.".into(),
        Actions::NONE => String::new(),
        _ => format!(" It is free to {free}."),
    }
}

fn ask_step(step: learn::Step) -> Option<(Question, Key)> {
    Some((step.ask()?, Key::Step(step)))
}
