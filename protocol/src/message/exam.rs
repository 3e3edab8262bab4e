//! A counter's plan, and the exam that tests it.

use blackjack_engine::{Card, Rules, SystemName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Choice, CoachLevel};

/// The reply to `plan`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Plan {
    /// One line, as `plan` and the lab's `--plan` take it.
    pub text: String,
    /// False for the default plan.
    pub own: bool,
    pub rules: Rules,
    /// Null for tags of the player's own.
    pub system: Option<SystemName>,
    /// All but its rules, in sentences.
    pub terms: Vec<String>,
    /// The coach's. A new plan turns it from `off` to `counter`.
    pub level: CoachLevel,
}

/// A hand that lies face up in an exam.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExamHand {
    /// 0 is the dealer.
    pub seat: u8,
    pub yours: bool,
    /// Whether the question is about it.
    pub asked: bool,
    pub cards: Vec<Card>,
}

impl ExamHand {
    /// `Dealer`, `You` or `Seat 2`.
    pub fn owner(&self) -> String {
        match self.seat {
            0 => "Dealer".into(),
            _ if self.yours => "You".into(),
            seat => format!("Seat {seat}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Dealt {
    /// Its hand's place in the question's `table`.
    pub hand: usize,
    pub card: Card,
}

/// How an exam went. `lobby` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExamResult {
    #[serde(flatten)]
    pub marks: Marks,
    /// In the order made.
    pub errors: Vec<ExamError>,
    /// What it takes to pass, in a sentence.
    pub pass_mark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Marks {
    pub passed: bool,
    pub rounds: u32,
    pub counting: Answers,
    pub betting: Answers,
    pub playing: Answers,
    /// For each round, with the dealing.
    pub seconds_per_hand: f64,
    /// The share of the plan's win that such play would keep; null for a plan that does not win.
    pub kept_percent: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answers {
    pub asked: u32,
    pub errors: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Counting,
    Betting,
    Playing,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExamError {
    /// From 1.
    pub round: u32,
    pub kind: Skill,
    pub given: Choice,
    pub best: Choice,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PastExam {
    pub days_ago: u32,
    #[serde(flatten)]
    pub marks: Marks,
}
