//! What is remembered of a player's decisions, and the chart that they are measured against.

use blackjack_engine::Rules;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CoachLevel, PastExam};

/// The reply to `progress`. Its own figures are those of `tables` and `drills` together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    #[serde(flatten)]
    pub all: Tally,
    pub level: CoachLevel,
    pub tables: Tally,
    /// The drills that ask for a play.
    pub drills: Tally,
    /// The drills that ask for a number. They have no cost.
    pub counting: Tally,
    /// The latest days with any play, oldest first.
    pub days: Vec<Day>,
    /// At most ten cells, the worst first.
    pub weakest: Vec<WeakCell>,
    /// The latest, oldest first.
    pub exams: Vec<PastExam>,
    /// What it takes to pass one, in a sentence.
    pub pass_mark: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Tally {
    pub decisions: u64,
    pub mistakes: u64,
    /// What the mistakes cost, in percent of the bets.
    pub cost_percent: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Day {
    /// Days are UTC's, and today is 0.
    pub days_ago: u32,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct WeakCell {
    /// `hard-16-T`.
    pub cell: String,
    /// `hard 16 against a 10`.
    pub name: String,
    /// Whether the mistakes were in its index, and not in the chart's play. `odds` takes this with the `cell`.
    pub index: bool,
    /// Those of its latest mistake, where they are remembered.
    pub rules: Option<Rules>,
    pub decisions: u64,
    pub mistakes: u64,
    /// In opening bets.
    pub cost: f64,
}

/// The reply to `chart`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chart {
    pub rules: Rules,
    /// The rules that bear on it, each in plain words.
    pub terms: Vec<String>,
    pub rows: Vec<ChartRow>,
    /// Sentences for what the cells cannot say.
    pub notes: Vec<String>,
    /// All of it, laid out in 80 columns.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChartRow {
    /// `hard`, `soft` or `pair`, after `free-` for a hand with a token, or `doubled-` for one that has doubled.
    pub section: String,
    /// `16`, `A,7` or `8,8`.
    pub hand: String,
    /// Against 2 to 10, and then the ace.
    pub cells: Vec<ChartCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ChartCell {
    /// Its name for `odds`.
    pub cell: String,
    /// `H`, `S`, `D`, `P` or `R`, with a small letter for the play when that is not allowed: `Dh`.
    /// An `f` marks a move that is free, and a digit the number of cards from which to hit: `Df`, `S4`.
    pub code: String,
    /// The receiver's own, under any rules.
    pub decisions: u64,
    pub mistakes: u64,
}
