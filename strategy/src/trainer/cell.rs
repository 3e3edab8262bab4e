//! Names for the cells of the chart, which are the same under all rules.

use std::fmt;
use std::str::FromStr;

use blackjack_engine::wording::excerpt;
use blackjack_engine::{Actions, HandStake, Preset, Rank, Rules, Unseen};
use serde::{Deserialize, Serialize};

use super::words::{self, UPCARDS};
use crate::Row;
use crate::chart::{Case, Page};
use crate::odds::{ACE, HandId, Holding, Pool, Terms, VALUES};
use crate::position::Position;

const CELLS: u16 = 340;
/// The numbers of each chart's cells start this far apart.
const STRIDE: u16 = 350;

/// What rides on a cell's hands. Each kind has a chart of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Staked {
    Bet,
    Token,
    Doubled,
}

impl Staked {
    const ALL: [Staked; 3] = [Staked::Bet, Staked::Token, Staked::Doubled];

    pub(super) fn of(holding: &Holding) -> Staked {
        match holding.doubles {
            0 if holding.terms.is_token => Staked::Token,
            0 => Staked::Bet,
            _ => Staked::Doubled,
        }
    }

    pub(super) fn stake(self) -> HandStake {
        match self {
            Staked::Bet => HandStake::BET,
            Staked::Token => HandStake::TOKEN,
            Staked::Doubled => HandStake::BET.doubled(false),
        }
    }

    pub(super) fn prefix(self) -> &'static str {
        ["", "free-", "doubled-"][self as usize]
    }

    pub(super) fn page(self) -> Page {
        Page {
            is_free: self == Staked::Token,
            case: if self == Staked::Doubled { Case::Doubled(1) } else { Case::Usual },
        }
    }

    fn comes_up(self, rules: &Rules) -> bool {
        [true, rules.free_splits(), rules.has_turn_after_double()][self as usize]
    }
}

/// A cell, spelled `hard-16-T`, `soft-18-A` or `pair-8-6`; or `insurance`. Those of a hand with a token start
/// with `free-`, and those of one that has doubled with `doubled-`. They sort in the order of printing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CellId(u16);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The chart has no cell '{0}'. Cells are named like hard-16-T, soft-18-A and pair-8-6.")]
pub struct UnknownCell(String);

impl CellId {
    pub const INSURANCE: CellId = CellId(CELLS);

    /// The cells of the usual chart, which insurance is not.
    pub fn all() -> impl Iterator<Item = CellId> {
        (0..CELLS).map(CellId)
    }

    /// The same, and those of any other charts that these rules have.
    pub fn under(rules: &Rules) -> impl Iterator<Item = CellId> {
        let charts = Staked::ALL.into_iter().filter(|staked| staked.comes_up(rules));
        charts.flat_map(|staked| CellId::all().filter_map(move |cell| cell.with(staked)))
    }

    /// These rules if they have the cell, and otherwise the game that does.
    pub fn game(self, rules: Rules) -> Rules {
        match self.staked() {
            staked if staked.comes_up(&rules) => rules,
            Staked::Token => Preset::FreeBet.rules(),
            _ => Preset::Spanish21.rules(),
        }
    }

    /// `None` for insurance.
    pub fn row(self) -> Option<Row> {
        Row::all().nth(usize::from(self.0 % STRIDE / 10))
    }

    pub fn upcard(self) -> Rank {
        Rank::ALL[self.upcard_value()]
    }

    /// `hard 16 against a 10`.
    pub fn name(self) -> String {
        let against = |row| format!("{} against {}", words::a_hand(row), words::a_card(self.upcard_value()));
        let kind = ["", " on a free hand", " after a double"][self.staked() as usize];
        self.row().map_or("insurance".into(), against) + kind
    }

    pub(super) fn staked(self) -> Staked {
        Staked::ALL[usize::from(self.0 / STRIDE)]
    }

    /// The same cell in another chart, if a hand can be there.
    fn with(self, staked: Staked) -> Option<CellId> {
        match (staked, self.row()) {
            (Staked::Bet, _) => Some(self),
            (_, None) | (Staked::Token, Some(Row::Pair(10))) | (Staked::Doubled, Some(Row::Pair(_) | Row::Hard(5))) => {
                None
            }
            _ => Some(CellId(self.0 + STRIDE * staked as u16)),
        }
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
        CellId::holding(&position.holding(), position.upcard())
    }

    pub(super) fn holding(holding: &Holding, upcard: usize) -> Option<CellId> {
        CellId::new(Row::of(holding.hand), upcard)?.with(Staked::of(holding))
    }

    pub(super) fn upcard_value(self) -> usize {
        if self == CellId::INSURANCE { ACE } else { UPCARDS[usize::from(self.0 % 10)] }
    }

    /// The cell's hands of this many cards, each dealt from the top of a full shoe.
    pub(super) fn positions(self, rules: &Rules, cards: u8) -> impl Iterator<Item = Position> {
        let (row, upcard) = (self.row(), self.upcard_value());
        let (full, stake) = (Unseen::of(rules).counts(), self.staked().stake());
        let terms = if self.staked() == Staked::Token { Terms::token(rules) } else { Terms::unsplit(rules) };
        let can_be_dealt = move |id: &HandId| {
            VALUES.into_iter().all(|value| u16::from(id.get().cards[value]) + u16::from(value == upcard) <= full[value])
        };
        let fits = move |id: &HandId| {
            let has_the_cards = cards > 2 || !stake.is_doubled();
            has_the_cards
                && can_be_dealt(id)
                && !id.get().is_finished(rules)
                && row.is_none_or(|row| row == Row::of(*id))
        };
        let hands = HandId::all().skip_while(move |id| id.get().size < cards);
        hands.take_while(move |id| id.get().size == cards).filter(fits).map(move |hand| {
            let holding = Holding { doubles: stake.doubles(), ..Holding::new(hand, terms) };
            let actions = if row.is_some() { holding.actions(rules) } else { Actions::INSURANCE };
            Position::new(rules, hand, upcard, actions, holding.splits(rules), Pool::default())
                .with_stake(stake)
                .off_the_top()
        })
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row().map(Row::place) {
            Some((section, hand)) => {
                f.pad(&format!("{}{section}-{hand}-{}", self.staked().prefix(), words::letter(self.upcard_value())))
            }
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
        let (staked, parts) = match parts.split_first() {
            Some((&"free", rest)) => (Staked::Token, rest),
            Some((&"doubled", rest)) => (Staked::Doubled, rest),
            _ => (Staked::Bet, &parts[..]),
        };
        let found = match *parts {
            ["insurance"] => Some(CellId::INSURANCE),
            ["hard", total, upcard] => cell(total.parse().ok().map(Row::Hard), upcard),
            ["soft", total, upcard] => cell(total.parse().ok().map(Row::Soft), upcard),
            ["pair", card, upcard] => cell(pips(card).map(Row::Pair), upcard),
            _ => None,
        };
        found.and_then(|cell| cell.with(staked)).ok_or_else(|| UnknownCell(excerpt(typed)))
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
