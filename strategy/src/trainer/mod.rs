//! Teaching: a [`Coach`] who explains and judges, [`Drill`]s, an [`Exam`], and a [`Learner`] that remembers.
//!
//! Seeds and the time are passed in, the time as a duration since the Unix epoch. Costs are in opening
//! bets. The first use of a [`Playbook`](crate::Playbook) fills it in, which can take a second.

mod cell;
mod coach;
mod counting;
mod course;
mod decision;
mod drill;
mod exam;
mod explanation;
mod learner;
mod memory;
mod miss;
mod notes;
mod progress;
mod rule_of_thumb;
mod schedule;
mod sheet;
mod syllabus;
mod wager;
mod words;

pub use cell::{CellId, UnknownCell};
pub use coach::{Coach, Hint, Level, Verdict};
pub use counting::Reading;
pub use course::Course;
pub use decision::Decision;
pub use drill::{
    Answer, Asked, BadAnswer, CannotDrill, Drill, Flash, Grade, Grouping, Kind, Part, Question, Showdown, Tray,
    taught_game,
};
pub use exam::{CannotExamine, Exam, ExamResult, Marks, Skill, Slip, Spot, pass_mark};
pub use explanation::{DealerOdds, Explanation, why_twenty_one};
pub use learner::Learner;
pub use miss::Miss;
pub use progress::{CellRecord, Progress, Tally, WeakSpot};
pub use sheet::{Sheet, SheetCell};
pub(crate) use syllabus::{IndexTopics, Syllabus};
pub use wager::{BetVerdict, Wager};

pub use crate::named::UnknownName;
pub use crate::position::Chances;
