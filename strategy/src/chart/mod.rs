//! A strategy that looks only at the total, or the pair, and the upcard.

mod margins;

use std::fmt;

use blackjack_engine::{Action, Actions, Rank, View};

pub(crate) use margins::{Column, Margin, Margins};

use crate::odds::{HandId, value_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Hard(u8),
    Soft(u8),
    /// Two cards of this value, with an ace as 1.
    Pair(u8),
}

const ROWS: usize = 128;

impl Row {
    /// The rows that have a choice to make, in the order that charts are printed.
    pub fn all() -> impl Iterator<Item = Row> {
        (5..=20).map(Row::Hard).chain((13..=20).map(Row::Soft)).chain((2..=10).chain([1]).map(Row::Pair))
    }

    pub(crate) fn of(hand: HandId) -> Row {
        let hand = hand.get();
        match hand.pair() {
            Some(value) => Row::Pair(value as u8 + 1),
            None if hand.soft => Row::Soft(hand.total),
            None => Row::Hard(hand.total),
        }
    }

    /// Where its hands of two cards are kept. A soft total has a place for those alone, as its name promises.
    fn two_card_index(self) -> usize {
        if let Row::Soft(total) = self { index(total, true, true) } else { self.index() }
    }

    fn index(self) -> usize {
        match self {
            Row::Hard(total) => index(total, false, false),
            Row::Soft(total) => index(total, true, false),
            Row::Pair(1) => index(12, true, true),
            Row::Pair(value) => index(value.wrapping_mul(2), false, true),
        }
    }
}

/// Where a row is kept: somewhere that can be found without a branch.
#[inline]
fn index(total: u8, soft: bool, named_cards: bool) -> usize {
    usize::from(total % 32) + 32 * usize::from(soft) + 64 * usize::from(named_cards)
}

/// `16`, `A,7` or `8,8`.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Row::Hard(total) => total.to_string(),
            Row::Soft(total) => format!("A,{}", total.saturating_sub(11)),
            Row::Pair(1) => "A,A".into(),
            Row::Pair(10) => "T,T".into(),
            Row::Pair(value) => format!("{value},{value}"),
        })
    }
}

/// What to do with one row against one upcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(
    /// Hit or stand, and each later action that beats all before it. The last legal one is played.
    Actions,
);

impl Cell {
    /// The first choice, then what to do when the one before is not allowed.
    pub fn choices(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().rev().filter(move |&action| self.0.contains(action))
    }

    #[inline]
    pub(crate) fn action(self, legal: Actions) -> Action {
        // Nothing matches on insurance, which is declined, or on split aces, which are split again.
        self.0.and(legal).last().or_else(|| legal.last()).unwrap_or(Action::Stand)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    cells: [[Cell; ROWS]; 10],
}

impl Chart {
    /// The actions that a cell weighs, each against the best of those before it; the first, against hitting.
    pub(crate) const CHOICES: [Action; 4] = [Action::Stand, Action::Double, Action::Split, Action::Surrender];

    /// The chart that makes each of the [`Chart::CHOICES`] wherever it gains.
    pub(crate) fn from_gains(gain: impl Fn(Row, usize, Action) -> Option<f64>) -> Chart {
        let mut cells = [[Cell(Actions::NONE.with(Action::Stand)); ROWS]; 10];
        for (upcard, column) in cells.iter_mut().enumerate() {
            for row in Row::all() {
                let gains = |&action: &Action| gain(row, upcard, action).is_some_and(|gain| gain > 0.0);
                let wanted: Actions = Chart::CHOICES.into_iter().filter(gains).collect();
                column[row.index()] = Cell(wanted.with_if(Action::Hit, !wanted.contains(Action::Stand)));
                column[row.two_card_index()] = column[row.index()];
            }
        }
        Chart { cells }
    }

    /// Basic strategy. An ace and one other card hit or stand on their own merits, apart from longer soft hands.
    pub(crate) fn basic(margins: &Margins) -> Chart {
        let mut chart = Chart::from_gains(|row, upcard, action| margins.get(row, upcard, action).map(|m| m.gain));
        for (upcard, column) in chart.cells.iter_mut().enumerate() {
            for row in Row::all().filter(|row| matches!(row, Row::Soft(_))) {
                let last = if margins.two_cards_stand(row, upcard) { Action::Stand } else { Action::Hit };
                let cell = &mut column[row.two_card_index()];
                *cell = Cell(cell.choices().filter(|&action| action > Action::Stand).chain([last]).collect());
            }
        }
        chart
    }

    /// The chart's answer to a turn: always legal, and never insurance.
    #[inline]
    pub fn action(&self, view: &View) -> Action {
        let (hand, soft) = (view.hand, view.hand.is_soft());
        let row = index(hand.total(), soft, hand.is_pair() | (soft & (hand.cards().len() == 2)));
        self.cells[value_of(view.upcard)][row].action(view.actions)
    }

    /// For a soft row, this is the play of its two cards. A longer hand with that total may differ.
    pub fn cell(&self, row: Row, upcard: Rank) -> Cell {
        self.cells[usize::from(upcard.value() - 1)][row.two_card_index()]
    }

    pub(crate) fn cell_for(&self, hand: HandId, upcard: usize) -> Cell {
        let row = Row::of(hand);
        self.cells[upcard][if hand.get().size == 2 { row.two_card_index() } else { row.index() }]
    }

    /// For a soft row, this is the play of three cards or more.
    #[inline]
    pub(crate) fn cell_at(&self, row: Row, upcard: usize) -> Cell {
        self.cells[upcard][row.index()]
    }
}
