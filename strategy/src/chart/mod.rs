//! A strategy that looks only at the total, or the pair, and the upcard; and, for a Charlie, at the number of cards.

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

/// What a chart makes of the number of cards in a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Length {
    Two,
    Longer,
    /// Two cards short of a Charlie.
    TwoShort,
    OneShort,
}

impl Length {
    pub(crate) const NEAR_CHARLIE: [Length; 2] = [Length::TwoShort, Length::OneShort];

    pub(crate) fn of(cards: u8, charlie: u8) -> Length {
        match charlie.checked_sub(cards) {
            _ if cards <= 2 => Length::Two,
            Some(1) => Length::OneShort,
            Some(2) => Length::TwoShort,
            _ => Length::Longer,
        }
    }

    /// How far on its cells are kept. Hands near a Charlie are never pairs, so each kind takes half of `ROWS`.
    fn offset(self) -> u8 {
        match self {
            Length::Two | Length::Longer => 0,
            Length::TwoShort => ROWS as u8,
            Length::OneShort => (ROWS + ROWS / 2) as u8,
        }
    }
}

impl Row {
    /// The rows that have a choice to make, in the order that charts are printed.
    pub fn all() -> impl Iterator<Item = Row> {
        Row::totals().chain((2..=10).chain([1]).map(Row::Pair))
    }

    pub(crate) fn totals() -> impl Iterator<Item = Row> {
        (5..=20).map(Row::Hard).chain((13..=20).map(Row::Soft))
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
    /// The cell that makes each of the [`Chart::CHOICES`] that gains.
    fn from_gains(gain: impl Fn(Action) -> Option<f64>) -> Cell {
        let gains = |&action: &Action| gain(action).is_some_and(|gain| gain > 0.0);
        let wanted: Actions = Chart::CHOICES.into_iter().filter(gains).collect();
        Cell(wanted.with_if(Action::Hit, !wanted.contains(Action::Stand)))
    }

    /// The first choice, then what to do when the one before is not allowed.
    pub fn choices(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().rev().filter(move |&action| self.0.contains(action))
    }

    #[inline]
    pub(crate) fn action(self, legal: Actions) -> Action {
        // Nothing matches on an offer that is declined, or on split aces, which are split again.
        self.0.and(legal).last().or_else(|| legal.last()).unwrap_or(Action::Stand)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    cells: [[Cell; 2 * ROWS]; 10],
    /// By the number of cards: [`Length::offset`].
    offsets: [u8; 32],
    /// What a hand of three cards or more may ever do.
    after_a_hit: Actions,
}

impl Chart {
    /// The actions that a cell weighs, each against the best of those before it; the first, against hitting.
    pub(crate) const CHOICES: [Action; 4] = [Action::Stand, Action::Double, Action::Split, Action::Surrender];

    /// The chart that makes each of the [`Chart::CHOICES`] wherever it gains.
    pub(crate) fn from_gains(gain: impl Fn(Row, usize, Action) -> Option<f64>) -> Chart {
        let mut cells = [[Cell(Actions::NONE.with(Action::Stand)); 2 * ROWS]; 10];
        for (upcard, column) in cells.iter_mut().enumerate() {
            for row in Row::all() {
                column[row.index()] = Cell::from_gains(|action| gain(row, upcard, action));
                column[row.two_card_index()] = column[row.index()];
            }
        }
        Chart { cells, offsets: [0; 32], after_a_hit: Actions::NONE.with(Action::Hit).with(Action::Stand) }
    }

    /// The same chart, with plays of their own for hands that are one or two cards short of a Charlie.
    pub(crate) fn near_charlie(mut self, margins: &Margins) -> Chart {
        let rules = margins.rules();
        self.offsets = std::array::from_fn(|cards| Length::of(cards as u8, rules.charlie()).offset());
        self.after_a_hit = self.after_a_hit.with_if(Action::Double, rules.double_after_hit());
        for (upcard, column) in self.cells.iter_mut().enumerate() {
            for (row, length) in Row::totals().flat_map(|row| Length::NEAR_CHARLIE.map(|length| (row, length))) {
                let gain = |action| margins.near_charlie(row, upcard, length, action).map(|margin| margin.gain);
                let cell = if gain(Action::Stand).is_some() { Cell::from_gains(gain) } else { column[row.index()] };
                column[row.index() + usize::from(length.offset())] = cell;
            }
        }
        self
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
        chart.near_charlie(margins)
    }

    /// Makes a cell take an action where it is allowed, or not take it. Not to stand is to hit.
    /// A hand near a Charlie keeps any play of its own.
    pub fn set(&mut self, row: Row, upcard: Rank, action: Action, wanted: bool) {
        let opposite = match action {
            Action::Stand => Some(Action::Hit),
            Action::Hit => Some(Action::Stand),
            Action::Double | Action::Split | Action::Surrender => None,
            Action::Insure | Action::Decline => return,
        };
        let column = &mut self.cells[usize::from(upcard.value() - 1)];
        let near = Length::NEAR_CHARLIE.map(|length| row.index() + usize::from(length.offset()));
        let agrees = |&place: &usize| column[place].0.contains(action) == column[row.index()].0.contains(action);
        let near: Vec<_> = near.into_iter().filter(|_| !matches!(row, Row::Pair(_))).filter(agrees).collect();
        for place in [row.index(), row.two_card_index()].into_iter().chain(near) {
            let cell = &mut column[place];
            let kept = cell.choices().filter(|&choice| choice != action && Some(choice) != opposite);
            *cell = Cell(kept.chain(if wanted { Some(action) } else { opposite }).collect());
        }
    }

    /// The chart's answer to a turn: always legal, and never insurance.
    #[inline(always)]
    pub fn action(&self, view: &View) -> Action {
        let (hand, soft) = (view.hand, view.hand.is_soft());
        let cards = hand.size();
        let row = index(hand.total(), soft, hand.is_pair() | (soft & (cards == 2)));
        self.cell_in(row, cards, value_of(view.upcard)).action(view.actions)
    }

    #[inline]
    fn cell_in(&self, index: usize, cards: usize, upcard: usize) -> Cell {
        self.cells[upcard][usize::from((index as u8).wrapping_add(self.offsets[cards % 32]))]
    }

    /// For a soft row, this is the play of its two cards. A longer hand with that total may differ.
    pub fn cell(&self, row: Row, upcard: Rank) -> Cell {
        self.cells[usize::from(upcard.value() - 1)][row.two_card_index()]
    }

    pub(crate) fn cell_for(&self, hand: HandId, upcard: usize) -> Cell {
        self.cell_with(Row::of(hand), hand.get().size, upcard)
    }

    /// The cell for a row's hands of this many cards.
    pub(crate) fn cell_with(&self, row: Row, cards: u8, upcard: usize) -> Cell {
        self.cell_in(if cards == 2 { row.two_card_index() } else { row.index() }, cards.into(), upcard)
    }

    pub(crate) fn play_after_a_hit(&self, row: Row, cards: u8, upcard: usize) -> Action {
        self.cell_with(row, cards, upcard).action(self.after_a_hit)
    }

    /// The play of a total in this many cards, if the chance of a Charlie changes it.
    pub(crate) fn charlie_play(&self, row: Row, cards: u8, upcard: usize) -> Option<Action> {
        let play = self.play_after_a_hit(row, cards, upcard);
        (self.sizes_near_charlie().any(|size| size == cards) && !matches!(row, Row::Pair(_)))
            .then_some(play)
            .filter(|&play| play != self.cell_at(row, upcard).action(self.after_a_hit))
    }

    /// The numbers of cards that have plays of their own.
    pub(crate) fn sizes_near_charlie(&self) -> impl Iterator<Item = u8> {
        (0..).zip(self.offsets).filter(|&(_, offset)| offset > 0).map(|(cards, _)| cards)
    }

    /// For a soft row, this is the play of three cards or more, far from any Charlie.
    #[inline]
    pub(crate) fn cell_at(&self, row: Row, upcard: usize) -> Cell {
        self.cells[upcard][row.index()]
    }
}
