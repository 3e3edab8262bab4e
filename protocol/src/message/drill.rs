//! A drill: its questions, and what is said of each answer.

use std::fmt;

use blackjack_engine::{Action, Actions, Card, Chips, Hand, Rules, SystemName};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
}

impl DrillKind {
    /// Whether it asks about a counting system.
    pub fn counts(self) -> bool {
        matches!(self, DrillKind::Indices | DrillKind::Count | DrillKind::TrueCount)
    }
}

/// The receiver is in a drill, until `lobby` or another place. A `question` follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DrillView {
    pub kind: DrillKind,
    /// The part of the chart, unless it is all of it.
    pub part: Option<String>,
    pub rules: Rules,
    /// For the drills that count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub system: Option<SystemName>,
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
    /// For a count: how long to show each group.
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
}

impl Question {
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

/// A play, or a count or a bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Choice {
    Play(Action),
    Number(i64),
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
