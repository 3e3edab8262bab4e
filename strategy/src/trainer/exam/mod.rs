//! A dress rehearsal: whole shoes of a plan's game, with nothing said of any answer until the end.

mod felt;
mod result;
mod sitting;

use std::ops::RangeInclusive;
use std::time::Duration;

use blackjack_engine::{Actions, MAX_SEATS, Rules};
use serde::{Deserialize, Serialize};

pub use felt::Spot;
pub use result::{ExamResult, Marks, Skill, Slip, pass_mark};

use self::result::ROUNDS_TO_PASS;
use self::sitting::{Outcome, Sitting};
use super::counting::Counting;
use super::{Answer, Asked, BadAnswer, Coach, Course, Learner, Level, Question};
use crate::Playbook;

/// The limit, unless a pass takes more.
const MOST_SHOES: u32 = 10;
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
    #[error("An exam is 1 to {0} shoes.")]
    Shoes(u32),
    #[error("With your hands, the table has room for {0} other players.")]
    Others(u8),
    #[error("A card is dealt every 0.05 to 10 seconds.")]
    Pace,
    #[error("This game is shuffled after every round, so there is no count to keep.")]
    NoShoe,
}

impl Exam {
    /// By default two `others`, a card every 700 `millis`, and three `shoes`, or as many more as a pass takes.
    pub fn new(
        book: &Playbook,
        course: &Course,
        seed: u64,
        (shoes, others, millis): (Option<u32>, Option<u32>, Option<u32>),
        now: Duration,
    ) -> Result<Exam, CannotExamine> {
        let (others, millis) = (others.unwrap_or(2), millis.unwrap_or(700));
        let own_hands = most_hands(course);
        let (room, enough) =
            (MAX_SEATS - own_hands, shoes_to_pass(book.rules(), f64::from(others) + f64::from(own_hands)));
        let (shoes, most) = (shoes.unwrap_or(enough.max(3)), enough.max(MOST_SHOES));
        let checks = [
            ((1..=most).contains(&shoes), CannotExamine::Shoes(most)),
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
        let most_hands = most_hands(course);
        let is_hands = |number| (1..=most_hands).any(|hands| f64::from(hands) == number);
        match (answer, question.actions) {
            (Answer::Number(number), _) if question.asks == Some(Asked::Hands) && !is_hands(number) => {
                return Err(BadAnswer::WantsHands(most_hands));
            }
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

fn most_hands(course: &Course) -> u8 {
    course.own().map_or(1, |plan| plan.ramp.most_hands())
}

/// Enough for the rounds that a pass takes, with this many `hands` dealt beside the dealer's.
fn shoes_to_pass(rules: &Rules, hands: f64) -> u32 {
    // A hand takes under three cards on average, so this leaves room for long rounds.
    const CARDS_A_HAND: f64 = 3.5;
    let dealt = f64::from(rules.shoe_size()) * f64::from(rules.penetration()) / 100.0;
    (f64::from(ROUNDS_TO_PASS) / (dealt / (CARDS_A_HAND * (hands + 1.0))).max(1.0)).ceil() as u32
}
