//! How a learner is doing.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{CellId, Marks, Miss};

#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    /// The tables and the drills together.
    pub all: Tally,
    pub tables: Tally,
    /// The drills that ask for a play.
    pub drills: Tally,
    /// The drills that ask for a number. They have no bets, and are in no other tally.
    pub counting: Tally,
    /// The latest days with any play, oldest first, each numbered from the Unix epoch.
    pub days: Vec<(u32, Tally)>,
    /// The cells in which mistakes have cost most and are not yet put behind, the worst first.
    pub weakest: Vec<WeakSpot>,
    /// Every cell that has come up.
    pub cells: Vec<CellRecord>,
    /// The latest, oldest first, each with its day.
    pub exams: Vec<(u32, Marks)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WeakSpot {
    pub record: CellRecord,
    pub is_index: bool,
    /// Its latest mistake, if that is remembered.
    pub miss: Option<Miss>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub decisions: u64,
    pub mistakes: u64,
    /// One for each round of each seat, and one for each question.
    pub bets: u64,
    /// In opening bets.
    pub cost: f64,
}

impl Tally {
    /// What mistakes cost, as a percentage of the bets.
    pub fn cost_percent(&self) -> f64 {
        100.0 * self.cost / self.bets.max(1) as f64
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.decisions = self.decisions.saturating_add(other.decisions);
        self.mistakes = self.mistakes.saturating_add(other.mistakes);
        self.bets = self.bets.saturating_add(other.bets);
        self.cost += other.cost;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellRecord {
    pub id: CellId,
    pub decisions: u64,
    pub mistakes: u64,
    /// In opening bets.
    pub cost: f64,
}

impl CellRecord {
    /// The share of decisions that were right, from 0 to 1.
    pub fn accuracy(&self) -> f64 {
        1.0 - self.mistakes as f64 / self.decisions.max(1) as f64
    }
}
