//! A drill: its questions, and what is said of each answer.

use std::fmt;

use blackjack_engine::{Action, Actions, Card, Chips, Hand, Rules, SystemName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::count::whole_if_it_is;
use super::{Dealt, ExamHand};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum DrillKind {
    /// A hand against an upcard.
    #[default]
    Basic,
    /// The same at a true count near the hand's index.
    Indices,
    /// The running count of some cards.
    Count,
    /// The true count from a running count and a discard tray, and then the bet.
    TrueCount,
    /// Guided hands for a beginner, which lead to `basic`.
    Learn,
    /// The weak spots that `progress` lists, each as it was missed. It leads to `basic`.
    Weak,
    /// Whole shoes, with no `graded`. It ends with `exam_result`.
    Exam,
}

impl DrillKind {
    /// Whether it asks about a counting system.
    pub fn counts(self) -> bool {
        matches!(self, DrillKind::Indices | DrillKind::Count | DrillKind::TrueCount | DrillKind::Exam)
    }
}

/// The receiver is in a drill, until `lobby` or another place. A `question` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DrillView {
    pub kind: DrillKind,
    /// The part of the chart, unless it is all of it.
    pub part: Option<String>,
    pub rules: Rules,
    /// For the drills that count, unless by tags of the player's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<SystemName>,
    /// Whether it goes by the player's own plan.
    #[serde(default)]
    pub own_plan: bool,
}

/// Answer with one of its `actions` or, if it has none, with `answer`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Question {
    /// Counts from 1.
    pub number: u32,
    /// The whole question in words, but for the cards that are to be counted.
    pub text: String,
    /// How many of the earlier answers were right.
    pub right: u32,
    /// How many right answers in a row lead up to it.
    pub streak: u32,
    /// The hand, or the cards to count.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<Card>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upcard: Option<Card>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actions: Option<Actions>,
    /// These three are as in `turn`.
    #[serde(default, skip_serializing_if = "Actions::is_empty")]
    pub free: Actions,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub free_hand: bool,
    #[serde(default, skip_serializing_if = "super::is_false")]
    pub doubled: bool,
    /// The cell of the chart that it asks about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cell: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub true_count: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub running_count: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tray: Option<Tray>,
    /// For a count: how many of the `cards` to show at a time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<usize>,
    /// How long to show each group of a count, or each card that an exam has `dealt`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// The name of a guided hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The hand's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total: Option<u8>,
    /// The part of `text` that teaches: a guided hand's lesson, the system's tags, or the ramp.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<String>,
    /// What the answer is, if it is a number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub asks: Option<Asked>,
    /// In an exam: the hands that lie face up. Unless it asks for a play, they are swept away once they are seen.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<ExamHand>,
    /// Those of their cards that have come since the last question, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dealt: Vec<Dealt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Asked {
    RunningCount,
    TrueCount,
    /// The bet on each hand, in the table's minimums. 0 sits out.
    Units,
    /// The same in the plan's money.
    Bet,
    /// How many hands to play.
    Hands,
}

impl Question {
    /// How many times the cards in view change before it is asked. A finished round lies for a moment.
    pub fn steps(&self) -> usize {
        let rest = if self.actions.is_none() && !self.dealt.is_empty() { 2 } else { 0 };
        self.groups.len() + self.dealt.len() + rest
    }

    /// An exam's table when only so many cards have been `dealt`.
    pub fn table_after(&self, cards: usize) -> Vec<ExamHand> {
        let mut table = self.table.clone();
        for dealt in self.dealt.iter().skip(cards) {
            table.get_mut(dealt.hand).map(|hand| hand.cards.pop());
        }
        table
    }

    /// The cards to count, as they are to be shown. There are none unless it asks for a running count.
    pub fn flashes(&self) -> impl Iterator<Item = &[Card]> {
        let mut rest = self.cards.as_slice();
        self.groups.iter().map_while(move |&size| rest.split_off(..size))
    }
}

/// The cards that have been played from a shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tray {
    pub discards: u16,
    /// In the whole shoe.
    pub decks: u8,
    /// 52, or 48.
    pub deck_size: u16,
}

/// A bar with a mark for each quarter of a deck: `[####|##..]`.
impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quarter = |number: u16| if self.deck_size / 4 * number < self.discards { '#' } else { '.' };
        let decks = (0..u16::from(self.decks)).map(|deck| (4 * deck..4 * deck + 4).map(quarter).collect::<String>());
        write!(f, "[{}]", decks.collect::<Vec<_>>().join("|"))
    }
}

/// A play, or a count or a bet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Choice {
    Play(Action),
    Number(#[serde(serialize_with = "whole_if_it_is")] f64),
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Choice::Play(action) => action.fmt(f),
            Choice::Number(number) => number.fmt(f),
        }
    }
}

/// What an answer was worth. The next `question` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Graded {
    pub correct: bool,
    pub best: Choice,
    /// In opening bets. It is 0 for a right answer, and for a running count.
    pub cost: f64,
    pub text: String,
    /// Since the question was asked.
    pub seconds: f64,
    /// Given when the answer has ended a guided hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub showdown: Option<Showdown>,
}

/// A round's end, with every card face up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Showdown {
    pub hands: Vec<ShownHand>,
    /// The upcard first.
    pub dealer: ShownHand,
    pub net: Chips,
}

impl Showdown {
    pub fn new(hands: &[Hand], dealer: &Hand, net: Chips) -> Showdown {
        let show = |hand: &Hand| ShownHand { cards: hand.cards().to_vec(), total: hand.total() };
        Showdown { hands: hands.iter().map(show).collect(), dealer: show(dealer), net }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ShownHand {
    pub cards: Vec<Card>,
    pub total: u8,
}
