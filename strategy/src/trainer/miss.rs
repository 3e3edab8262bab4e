//! A hand that was played wrongly, kept so that it can be explained and asked again just as it was.

use blackjack_engine::{Actions, Rules, SystemName};
use serde::{Deserialize, Serialize};

use super::cell::Staked;
use super::{CellId, Coach, Course, Explanation, Level};
use crate::Playbook;
use crate::odds::{HandId, Pool, VALUES};
use crate::position::Position;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miss {
    cell: CellId,
    /// As typed.
    rules: String,
    /// How many of each value, aces first.
    hand: [u8; 10],
    actions: Actions,
    /// For an index: the count, and its system unless that was the player's own plan's.
    count: Option<(i32, Option<SystemName>)>,
}

impl Miss {
    pub(super) fn new(cell: CellId, rules: &Rules, position: &Position, count: Option<(f64, &Course)>) -> Miss {
        let system = |course: &Course| if let Course::Usual(name) = course { Some(*name) } else { None };
        let count = count.map(|(count, course)| (count.floor() as i32, system(course)));
        Miss { cell, rules: rules.to_string(), hand: position.hand().get().cards, actions: position.actions(), count }
    }

    pub fn cell(&self) -> CellId {
        self.cell
    }

    pub fn is_index(&self) -> bool {
        self.count.is_some()
    }

    pub fn rules(&self) -> Rules {
        self.rules.parse().unwrap_or_default()
    }

    /// What it was judged by, for a player whose course is now `own`.
    pub fn course(&self, own: &Course) -> Course {
        self.count.and_then(|(_, system)| system).map_or_else(|| own.clone(), Course::Usual)
    }

    /// The `book` is for its [rules](Miss::rules), and the `course` is its [own](Miss::course).
    pub fn why(&self, book: &Playbook, course: &Course) -> Explanation {
        let coach =
            Coach::new(book, if self.is_index() { Level::Counter } else { Level::Basic }).counting(course.clone());
        match self.asked(&coach) {
            Some((position, count)) => coach.explain(&position, count.unwrap_or(0).into(), None),
            None => coach.why_cell(self.cell),
        }
    }

    /// The hand in the shoe that the `coach` pictures, and any count.
    pub(super) fn asked(&self, coach: &Coach) -> Option<(Position, Option<i32>)> {
        let hand = HandId::of(VALUES.flat_map(|value| std::iter::repeat_n(value, self.hand[value].into())))?;
        let (rules, count) = (coach.book().rules(), self.count.map(|(count, _)| count));
        let staked = self.cell.staked();
        let splits = rules.split_hands().saturating_sub(1 + u8::from(staked == Staked::Token));
        let position = Position::new(rules, hand, self.cell.upcard_value(), self.actions, splits, Pool::default());
        let position = position.with_stake(staked.stake());
        Some((count.map_or(position.off_the_top(), |count| coach.counter().picture(position, count.into())), count))
    }
}
