//! A strategy that looks only at the total, or the pair, and the upcard, on the page that fits the hand.

mod margins;
mod page;

use std::fmt;

use blackjack_engine::{Action, Actions, Rank, Rules, View};

pub(crate) use margins::{Column, Margin, Margins};
pub(crate) use page::{Case, Exemption, Layout, Page};

use crate::odds::{HandId, Holding, value_of, value_of_rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Row {
    Hard(u8),
    Soft(u8),
    /// Two cards of this value, with an ace as 1.
    Pair(u8),
}

const ROWS: usize = 128;

/// By upcard and row.
type Cells = [[Cell; ROWS]; 10];

impl Row {
    /// The rows that have a choice to make, in the order that charts are printed.
    pub fn all() -> impl Iterator<Item = Row> {
        Row::totals().chain((2..=10).chain([1]).map(Row::Pair))
    }

    /// Its section of the chart, and its name there: the total, or the card that is paired.
    pub fn place(self) -> (&'static str, String) {
        match self {
            Row::Hard(total) => ("hard", total.to_string()),
            Row::Soft(total) => ("soft", total.to_string()),
            Row::Pair(value) => ("pair", Rank::ALL[usize::from(value - 1)].value_label().into()),
        }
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

/// Where a row is kept: somewhere that can be found without a branch, from the score that a hand keeps.
#[inline]
fn index(total: u8, soft: bool, named_cards: bool) -> usize {
    (2 * usize::from(total) + usize::from(!soft)) % 64 + 64 * usize::from(named_cards)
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
    /// The cell that makes each of the [`Chart::CHOICES`] that gains. `None` if nothing is known of it.
    fn from_gains(page: Page, gain: impl Fn(Action) -> Option<f64>) -> Option<Cell> {
        let gains = |&action: &Action| gain(action).is_some_and(|gain| gain > 0.0);
        let wanted: Actions = Chart::CHOICES.into_iter().filter(gains).collect();
        match page.case {
            Case::Doubled(_) => {
                gain(Action::Double).or(gain(Action::Surrender)).map(|_| Cell(wanted.with(Action::Stand)))
            }
            _ if page != Page::USUAL && gain(Action::Stand).is_none() => None,
            _ => Some(Cell(wanted.with_if(Action::Hit, !wanted.contains(Action::Stand)))),
        }
    }

    /// The first choice, then what to do when the one before is not allowed.
    pub fn choices(self) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().rev().filter(move |&action| self.0.contains(action))
    }

    /// Whether this is one of its choices.
    pub fn takes(self, action: Action) -> bool {
        self.0.contains(action)
    }

    #[inline]
    pub(crate) fn action(self, legal: Actions) -> Action {
        self.0.and(legal).last().unwrap_or_else(|| {
            // Nothing matches on an offer that is declined, or on split aces, which are split again.
            std::hint::cold_path();
            legal.last().unwrap_or(Action::Stand)
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chart {
    usual: Cells,
    /// The other pages, in the order of [`Layout::pages`].
    others: Vec<Cells>,
    /// By [`Page::index`]: 0 for the usual page, and the others from 1.
    numbers: [u8; Page::COUNT],
    layout: Layout,
    /// What a hand of three cards or more may ever do.
    after_a_hit: Actions,
}

impl Chart {
    /// The actions that a cell weighs, each against the best of those before it; the first, against hitting.
    pub(crate) const CHOICES: [Action; 4] = [Action::Stand, Action::Double, Action::Split, Action::Surrender];

    /// The chart that makes each of the [`Chart::CHOICES`] wherever it gains.
    pub(crate) fn from_gains(rules: &Rules, gain: impl Fn(Page, Row, usize, Action) -> Option<f64>) -> Chart {
        let (layout, standing) = (Layout::of(rules), [[Cell(Actions::NONE.with(Action::Stand)); ROWS]; 10]);
        let after_a_hit =
            Actions::NONE.with(Action::Hit).with(Action::Stand).with_if(Action::Double, rules.double_after_hit());
        let mut chart = Chart { usual: standing, others: Vec::new(), numbers: [0; _], layout, after_a_hit };
        for (page, number) in layout.pages().zip(0..) {
            let mut cells = layout.fallback(page).map_or(standing, |fallback| *chart.page(fallback));
            for (upcard, column) in cells.iter_mut().enumerate() {
                for row in Row::all() {
                    if let Some(cell) = Cell::from_gains(page, |action| gain(page, row, upcard, action)) {
                        (column[row.index()], column[row.two_card_index()]) = (cell, cell);
                    }
                }
            }
            chart.numbers[page.index()] = number;
            if number == 0 { chart.usual = cells } else { chart.others.push(cells) }
        }
        chart
    }

    /// Basic strategy. An ace and one other card hit or stand on their own merits, apart from longer soft hands.
    pub(crate) fn basic(rules: &Rules, margins: &Margins) -> Chart {
        let gain = |page, row, upcard, action| margins.on(page, row, upcard, action).map(|margin| margin.gain);
        let mut chart = Chart::from_gains(rules, gain);
        for page in chart.pages().filter(|page| page.case == Case::Usual) {
            for (upcard, column) in chart.page_mut(page).iter_mut().enumerate() {
                for row in Row::all().filter(|row| matches!(row, Row::Soft(_))) {
                    let last = if margins.two_cards_stand(page, row, upcard) { Action::Stand } else { Action::Hit };
                    let cell = &mut column[row.two_card_index()];
                    *cell = Cell(cell.choices().filter(|&action| action > Action::Stand).chain([last]).collect());
                }
            }
        }
        chart
    }

    /// Makes a cell take an action where it is allowed, or not take it. Not to stand is to hit.
    /// A hand with a page of its own keeps any play of its own, and a free or doubled hand is left alone.
    pub fn set(&mut self, row: Row, upcard: Rank, action: Action, wanted: bool) {
        let upcard = value_of_rank(upcard);
        let takes = |chart: &Chart, page| chart.page(page)[upcard][row.index()].takes(action);
        let gives_up_a_hit = wanted != (action == Action::Hit);
        let follows = |&page: &Page| match self.layout.exemption(page) {
            Some(Exemption::Free | Exemption::Doubled) => false,
            Some(Exemption::NearBonus) if gives_up_a_hit && !matches!(row, Row::Pair(_)) => false,
            _ => takes(self, page) == takes(self, Page::USUAL),
        };
        for page in self.pages().filter(follows).collect::<Vec<_>>() {
            self.set_on(page, row, upcard, action, wanted);
        }
    }

    fn set_on(&mut self, page: Page, row: Row, upcard: usize, action: Action, wanted: bool) {
        let opposite = match action {
            Action::Stand => Some(Action::Hit),
            Action::Hit => Some(Action::Stand),
            Action::Double | Action::Split | Action::Surrender => None,
            Action::Insure | Action::Decline => return,
        };
        for place in [row.index(), row.two_card_index()] {
            let cell = &mut self.page_mut(page)[upcard][place];
            let kept = cell.choices().filter(|&choice| choice != action && Some(choice) != opposite);
            *cell = Cell(kept.chain(if wanted { Some(action) } else { opposite }).collect());
        }
    }

    /// The chart's answer to a turn: always legal, and never insurance.
    #[inline(always)]
    pub fn action(&self, view: &View) -> Action {
        let (hand, soft) = (view.hand, view.hand.is_soft());
        let row = index(hand.total(), soft, hand.size() == 2 && (hand.is_pair() | soft));
        let cells = if self.others.is_empty() {
            &self.usual
        } else {
            std::hint::cold_path();
            self.page(self.layout.page_at(view))
        };
        cells[value_of(view.upcard)][row].action(view.actions)
    }

    #[inline]
    fn page(&self, page: Page) -> &Cells {
        self.others.get(usize::from(self.numbers[page.index()]).wrapping_sub(1)).unwrap_or(&self.usual)
    }

    fn page_mut(&mut self, page: Page) -> &mut Cells {
        self.others.get_mut(usize::from(self.numbers[page.index()]).wrapping_sub(1)).unwrap_or(&mut self.usual)
    }

    pub(crate) fn pages(&self) -> impl Iterator<Item = Page> + use<> {
        self.layout.pages()
    }

    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    /// For a soft row, this is the play of its two cards. A longer hand with that total may differ.
    pub fn cell(&self, row: Row, upcard: Rank) -> Cell {
        self.cell_on(Page::USUAL, row, 2, value_of_rank(upcard))
    }

    pub(crate) fn cell_for(&self, holding: &Holding, upcard: usize) -> Cell {
        self.cell_on(self.layout.page_for(holding), Row::of(holding.hand), holding.hand.get().size, upcard)
    }

    /// A page's cell for a row's hands of this many cards.
    pub(crate) fn cell_on(&self, page: Page, row: Row, cards: u8, upcard: usize) -> Cell {
        self.page(page)[upcard][if cards == 2 { row.two_card_index() } else { row.index() }]
    }

    pub(crate) fn play_after_a_hit(&self, page: Page, row: Row, upcard: usize) -> Action {
        self.cell_on(page, row, 3, upcard).action(self.after_a_hit)
    }

    /// The play of a total on a page for a number of cards, if the chance of a Charlie or a bonus changes it.
    pub(crate) fn long_play(&self, page: Page, row: Row, upcard: usize) -> Option<Action> {
        let [own, usual] = [page, page.with(Case::Usual)].map(|page| self.play_after_a_hit(page, row, upcard));
        (matches!(page.case, Case::Cards(_)) && !matches!(row, Row::Pair(_)) && own != usual).then_some(own)
    }

    /// The numbers of cards that have pages of their own, for a free hand or a real one.
    pub(crate) fn sizes(&self, is_free: bool) -> impl Iterator<Item = (u8, Page)> + use<> {
        self.pages().filter(move |page| page.is_free == is_free).filter_map(|page| match page.case {
            Case::Cards(cards) => Some((cards, page)),
            _ => None,
        })
    }

    /// For a soft row, this is the play of three cards or more, far from any Charlie.
    #[inline]
    pub(crate) fn cell_at(&self, row: Row, upcard: usize) -> Cell {
        self.usual[upcard][row.index()]
    }
}
