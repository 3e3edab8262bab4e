//! What a drill asks, and what it says of an answer.

use std::fmt;

use blackjack_engine::{Action, Actions, Card, Chips, Hand, HandStake};
use serde::{Deserialize, Serialize};

use crate::Plan;
use crate::trainer::{CellId, Spot};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    /// From 1.
    pub number: u32,
    /// The whole question in words, but for the cards that are to be counted.
    pub text: String,
    /// The hand, or the cards to count.
    pub cards: Vec<Card>,
    pub upcard: Option<Card>,
    /// Empty when the answer is a number.
    pub actions: Actions,
    /// Those of the actions that cost no chips.
    pub free: Actions,
    /// What rides on the hand.
    pub stake: HandStake,
    pub cell: Option<CellId>,
    pub true_count: Option<i32>,
    /// For a count: the sizes of the groups in which to show the cards.
    pub groups: Vec<usize>,
    /// For a count: how long to show each group.
    pub millis: Option<u32>,
    pub running_count: Option<i32>,
    pub tray: Option<Tray>,
    /// The name of a guided hand.
    pub title: Option<&'static str>,
    /// The part of `text` that teaches.
    pub lesson: Option<String>,
    /// What the answer is, if it is a number.
    pub asks: Option<Asked>,
    /// In an exam: the hands that lie face up.
    pub table: Vec<Spot>,
    /// Those of their cards that have come since the last question, in order, each with its place in `table`.
    pub dealt: Vec<(usize, Card)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    RunningCount,
    TrueCount,
    /// The bet on each hand, in units or in money.
    Units,
    Bet,
    Hands,
}

impl Asked {
    /// A plan's bet, and the words that ask for it.
    pub(in crate::trainer) fn bet(plan: &Plan) -> (Asked, &'static str) {
        match (plan.ramp.unit(), plan.ramp.most_hands()) {
            (None, 1) => (Asked::Units, "How many units?"),
            (None, _) => (Asked::Units, "How many units on each hand?"),
            (Some(_), 1) => (Asked::Bet, "How much do you bet?"),
            (Some(_), _) => (Asked::Bet, "How much do you bet on each hand?"),
        }
    }
}

/// The cards that have been played from a shoe. It displays as a bar, with a mark after each deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tray {
    pub discards: u16,
    /// In the whole shoe.
    pub decks: u8,
    pub deck_size: u16,
}

impl fmt::Display for Tray {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quarter = |number: u16| if self.deck_size / 4 * number < self.discards { '#' } else { '.' };
        let decks = (0..u16::from(self.decks)).map(|deck| (4 * deck..4 * deck + 4).map(quarter).collect::<String>());
        write!(f, "[{}]", decks.collect::<Vec<_>>().join("|"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Play(Action),
    Number(f64),
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Play(action) => action.fmt(f),
            Answer::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    pub correct: bool,
    pub best: Answer,
    /// In opening bets. It is 0 for a right answer, and for a running count, which has no price.
    pub cost: f64,
    pub text: String,
    /// Since the question was asked.
    pub seconds: f64,
    /// Given when the answer has ended a guided hand.
    pub showdown: Option<Showdown>,
}

/// A round's end, with every card face up.
#[derive(Clone, Debug, PartialEq)]
pub struct Showdown {
    pub hands: Vec<Hand>,
    /// The upcard first.
    pub dealer: Hand,
    pub net: Chips,
}

impl Grade {
    pub(super) fn new(correct: bool, best: Answer, cost: f64, text: String) -> Grade {
        Grade { correct, best, cost, text, seconds: 0.0, showdown: None }
    }
}

/// An answer that does not fit its question, which stays open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadAnswer {
    #[error("Answer with {0}.")]
    WantsAction(Actions),
    #[error("Answer with a number.")]
    WantsNumber,
    #[error("Your plan plays 1 to {0} hands.")]
    WantsHands(u8),
    #[error("The questions are over, so there is nothing to answer.")]
    Finished,
}
