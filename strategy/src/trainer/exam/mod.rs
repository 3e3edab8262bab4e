//! A dress rehearsal: whole shoes of a plan's game, with nothing said of any answer until the end.

mod felt;
mod result;
mod sitting;

use std::ops::RangeInclusive;
use std::time::Duration;

use blackjack_engine::{Actions, MAX_SEATS};
use serde::{Deserialize, Serialize};

pub use felt::Spot;
pub use result::{ExamResult, Marks, Skill, Slip, pass_mark};

use self::sitting::{Outcome, Sitting};
use super::counting::Counting;
use super::{Answer, BadAnswer, Coach, Course, Learner, Level, Question};
use crate::Playbook;

const SHOES: RangeInclusive<u32> = 1..=10;
const MILLIS: RangeInclusive<u32> = 50..=10_000;
/// A longer wait for an answer was a break.
const LONGEST_WAIT: Duration = Duration::from_secs(120);

/// All that is needed to go on with one. Each question is found by dealing again from the seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exam {
    seed: u64,
    shoes: u32,
    others: u8,
    /// From one card to the next.
    millis: u32,
    answers: Vec<Answer>,
    spent: Duration,
    asked_at: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CannotExamine {
    #[error("An exam is {} to {} shoes.", SHOES.start(), SHOES.end())]
    Shoes,
    #[error("With your hands, the table has room for {0} other players.")]
    Others(u8),
    #[error("A card is dealt every 0.05 to 10 seconds.")]
    Pace,
    #[error("This game is shuffled after every round, so there is no count to keep.")]
    NoShoe,
}

impl Exam {
    /// By default three shoes with two `others`, and a card every 700 `millis`.
    pub fn new(
        book: &Playbook,
        course: &Course,
        seed: u64,
        (shoes, others, millis): (Option<u32>, Option<u32>, Option<u32>),
        now: Duration,
    ) -> Result<Exam, CannotExamine> {
        let (shoes, others, millis) = (shoes.unwrap_or(3), others.unwrap_or(2), millis.unwrap_or(700));
        let room = MAX_SEATS - course.own().map_or(1, |plan| plan.ramp.most_hands());
        let checks = [
            (SHOES.contains(&shoes), CannotExamine::Shoes),
            (others <= room.into(), CannotExamine::Others(room)),
            (MILLIS.contains(&millis), CannotExamine::Pace),
            (book.rules().penetration() > 0, CannotExamine::NoShoe),
        ];
        checks.into_iter().try_for_each(|(holds, fault)| if holds { Ok(()) } else { Err(fault) })?;
        Ok(Exam {
            seed,
            shoes,
            others: others as u8,
            millis,
            answers: Vec::new(),
            spent: Duration::ZERO,
            asked_at: now,
        })
    }

    /// `None` once it is over. The `book` and the `course` are those that it began with.
    pub fn question(&self, book: &Playbook, course: &Course) -> Option<Question> {
        match Sitting::replay(self, Counting::new(book, &course.strategy(book))) {
            Outcome::Asking(question) => Some(*question),
            Outcome::Over(_) => None,
        }
    }

    /// The last answer brings the result, which the `learner` remembers.
    pub fn answer(
        &mut self,
        book: &Playbook,
        course: &Course,
        answer: Answer,
        learner: &mut Learner,
        now: Duration,
    ) -> Result<Option<ExamResult>, BadAnswer> {
        let question = self.question(book, course).ok_or(BadAnswer::Finished)?;
        match (answer, question.actions) {
            (Answer::Number(number), Actions::NONE) if number.abs() <= 1e12 => {}
            (Answer::Play(action), actions) if actions.contains(action) => {}
            (_, Actions::NONE) => return Err(BadAnswer::WantsNumber),
            (_, actions) => return Err(BadAnswer::WantsAction(actions)),
        }
        self.answers.push(answer);
        self.spent += now.saturating_sub(std::mem::replace(&mut self.asked_at, now)).min(LONGEST_WAIT);

        let coach = Coach::new(book, Level::Counter).counting(course.clone());
        let Outcome::Over(answered) = Sitting::replay(self, coach.counter()) else { return Ok(None) };
        let (result, verdicts) = ExamResult::of(&answered, self.spent, &coach);
        verdicts.iter().for_each(|verdict| learner.record_play(now, verdict));
        learner.record_exam(now, &result);
        Ok(Some(result))
    }
}
