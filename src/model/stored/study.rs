//! What is kept of a player's learning.

use std::sync::Arc;

use blackjack_engine::SystemName;
use blackjack_strategy::trainer::{CellId, Coach, Course, Exam, Learner, Level};
use blackjack_strategy::{Plan, Playbook};
use serde::{Deserialize, Serialize};

use super::Bankrolled;

const ERAS_KEPT: usize = 20;
/// As many as the longest review has rounds.
const BETS_KEPT: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Study {
    pub(crate) learner: Learner,
    /// How many of their rounds the learner has taken in, with their own chips and with lent ones.
    pub(crate) own_rounds: u64,
    pub(crate) lent_rounds: u64,
    pub(crate) plan: Option<Arc<Plan>>,
    /// Oldest first.
    pub(crate) eras: Vec<Era>,
    pub(crate) wrong_bets: Vec<WrongBet>,
}

/// What a player is judged by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standard {
    pub(crate) level: Level,
    pub(crate) course: Course,
}

/// A standard that has ended, and the last rounds that were played under it. `None` is no coach.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Era {
    standard: Option<Standard>,
    own_rounds: u64,
    lent_rounds: u64,
}

/// A bet that was not the plan's. It is judged when it is made, since a stored round lacks the count before the deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WrongBet {
    /// Its number among the player's rounds, and whether those are with lent chips.
    pub(crate) round: (u64, bool),
    pub(crate) bet: u32,
    pub(crate) best: u32,
    pub(crate) cost: f64,
    pub(crate) text: String,
}

/// A drill that is under way: what was asked for, as typed, and its score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Lesson {
    pub(crate) kind: String,
    pub(crate) rules: String,
    pub(crate) system: SystemName,
    /// Whether it goes by the player's own plan, and not the default in that `system`.
    pub(crate) planned: bool,
    pub(crate) part: Option<String>,
    pub(crate) show: Option<String>,
    pub(crate) cards: Option<u32>,
    pub(crate) millis: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seed: Option<u64>,
    /// The weak spots that are still to be asked, each with whether it is an index.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) spots: Vec<(CellId, bool)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) exam: Option<Exam>,
    pub(crate) answered: u32,
    pub(crate) right: u32,
    pub(crate) streak: u32,
}

impl Standard {
    pub(crate) fn coach<'a>(&self, book: &'a Playbook) -> Coach<'a> {
        Coach::new(book, self.level).counting(self.course.clone())
    }
}

impl Study {
    /// Their own plan, or else the default in a `system`.
    pub(crate) fn course(&self, system: SystemName) -> Course {
        self.plan.clone().map_or(system.into(), Course::Own)
    }

    pub(crate) fn close_era(&mut self, standard: Option<Standard>, own_rounds: u64, lent_rounds: u64) {
        if self.eras.last().map_or((0, 0), |era| (era.own_rounds, era.lent_rounds)) != (own_rounds, lent_rounds) {
            self.eras.pop_if(|era| era.standard == standard);
            self.eras.push(Era { standard, own_rounds, lent_rounds });
            self.eras.drain(..self.eras.len().saturating_sub(ERAS_KEPT));
        }
    }

    /// What a round was played under, for a player whose standard is `now` this.
    pub(crate) fn standard_of<'a>(
        &'a self,
        kind: Bankrolled,
        round: u64,
        now: Option<&'a Standard>,
    ) -> Option<&'a Standard> {
        let last = |era: &Era| if kind == Bankrolled::Own { era.own_rounds } else { era.lent_rounds };
        self.eras.iter().find(|era| round <= last(era)).map_or(now, |era| era.standard.as_ref())
    }

    pub(crate) fn wrong_bet(&self, round: (u64, bool)) -> Option<&WrongBet> {
        self.wrong_bets.iter().find(|bet| bet.round == round)
    }

    /// A later bet on the same round takes the place of an earlier one.
    pub(crate) fn note_bet(&mut self, round: (u64, bool), wrong: Option<WrongBet>) {
        self.wrong_bets.retain(|bet| bet.round != round);
        self.wrong_bets.extend(wrong);
        self.wrong_bets.drain(..self.wrong_bets.len().saturating_sub(BETS_KEPT));
    }
}

impl Lesson {
    pub(crate) fn course(&self, study: &Study) -> Course {
        if self.planned { study.course(self.system) } else { self.system.into() }
    }
}
