//! Names for the cells of the chart, which are the same under all rules.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use blackjack_engine::{Actions, Rank, Rules, Unseen};
use serde::{Deserialize, Serialize};

use super::words::{self, UPCARDS};
use crate::Row;
use crate::odds::{ACE, HandId, Pool, VALUES};
use crate::position::Position;
use crate::situation::unsplit_actions;

const CELLS: u16 = 340;

/// A cell, spelled `hard-16-T`, `soft-18-A` or `pair-8-6`; or `insurance`. They sort in the order of printing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CellId(u16);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The chart has no cell '{0}'. Cells are named like hard-16-T, soft-18-A and pair-8-6.")]
pub struct UnknownCell(String);

impl CellId {
    pub const INSURANCE: CellId = CellId(CELLS);

    /// The cells of the chart, which insurance is not.
    pub fn all() -> impl Iterator<Item = CellId> {
        (0..CELLS).map(CellId)
    }

    /// `None` for insurance.
    pub fn row(self) -> Option<Row> {
        Row::all().nth(usize::from(self.0 / 10))
    }

    pub fn upcard(self) -> Rank {
        Rank::ALL[self.upcard_value()]
    }

    /// `hard 16 against a 10`.
    pub fn name(self) -> String {
        let against = |row| format!("{} against {}", words::a_hand(row), words::a_card(self.upcard_value()));
        self.row().map_or("insurance".into(), against)
    }

    pub(super) fn new(row: Row, upcard: usize) -> Option<CellId> {
        let (line, column) = (Row::all().position(|known| known == row)?, UPCARDS.iter().position(|&up| up == upcard)?);
        Some(CellId((10 * line + column) as u16))
    }

    /// `None` for a hand of 21, which has no choice.
    pub(super) fn of(position: &Position) -> Option<CellId> {
        if position.is_insurance() {
            return Some(CellId::INSURANCE);
        }
        CellId::new(Row::of(position.hand()), position.upcard())
    }

    pub(super) fn upcard_value(self) -> usize {
        if self == CellId::INSURANCE { ACE } else { UPCARDS[usize::from(self.0 % 10)] }
    }

    /// The cell's unsplit hands of this many cards, each dealt from the top of a full shoe.
    pub(super) fn positions(self, rules: &Rules, cards: u8) -> impl Iterator<Item = Position> {
        let (row, upcard) = (self.row(), self.upcard_value());
        let full = Unseen::full(rules.decks()).counts();
        let can_be_dealt = move |id: &HandId| {
            VALUES.into_iter().all(|value| u16::from(id.get().cards[value]) + u16::from(value == upcard) <= full[value])
        };
        let fits = move |id: &HandId| {
            can_be_dealt(id) && !id.get().is_finished(rules) && row.is_none_or(|row| row == Row::of(*id))
        };
        let hands = HandId::all().skip_while(move |id| id.get().size < cards);
        hands.take_while(move |id| id.get().size == cards).filter(fits).map(move |hand| {
            let actions = if row.is_some() { unsplit_actions(rules, hand) } else { Actions::INSURANCE };
            let splits = rules.split_hands() - 1;
            Position::new(rules, hand, upcard, actions, splits, Pool::default()).off_the_top()
        })
    }
}

/// A row's part of the chart, and its name there: the total, or the card that is paired.
pub(super) fn place(row: Row) -> (&'static str, String) {
    match row {
        Row::Hard(total) => ("hard", total.to_string()),
        Row::Soft(total) => ("soft", total.to_string()),
        Row::Pair(pips) => ("pair", words::letter(usize::from(pips - 1)).into()),
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row().map(place) {
            Some((section, hand)) => f.pad(&format!("{section}-{hand}-{}", words::letter(self.upcard_value()))),
            None => f.pad("insurance"),
        }
    }
}

impl fmt::Debug for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for CellId {
    type Err = UnknownCell;

    fn from_str(typed: &str) -> Result<CellId, UnknownCell> {
        let text = typed.to_ascii_lowercase();
        let parts: Vec<_> = text.split(|c: char| c == '-' || c.is_whitespace()).filter(|p| !p.is_empty()).collect();
        let pips = |card: &str| card.parse::<blackjack_engine::WantedCard>().ok().map(|card| card.rank().value());
        let cell = |row: Option<Row>, upcard| CellId::new(row?, usize::from(pips(upcard)? - 1));
        let found = match parts[..] {
            ["insurance"] => Some(CellId::INSURANCE),
            ["hard", total, upcard] => cell(total.parse().ok().map(Row::Hard), upcard),
            ["soft", total, upcard] => cell(total.parse().ok().map(Row::Soft), upcard),
            ["pair", card, upcard] => cell(pips(card).map(Row::Pair), upcard),
            _ => None,
        };
        found.ok_or_else(|| UnknownCell(excerpt(typed)))
    }
}

impl TryFrom<String> for CellId {
    type Error = UnknownCell;

    fn try_from(text: String) -> Result<CellId, UnknownCell> {
        text.parse()
    }
}

impl From<CellId> for String {
    fn from(cell: CellId) -> String {
        cell.to_string()
    }
}
