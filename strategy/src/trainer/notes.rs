//! What a printed chart's cells say, and sentences for what they cannot.

use blackjack_engine::{Action, Actions, EarlySurrender, Rules, Suiting};

use super::CellId;
use super::cell::Staked;
use super::rule_of_thumb::{rows_alike, run_hand, setting, upcards, verb_on};
use super::words::{self, UPCARDS, capital};
use crate::chart::{Case, Exemption, Page};
use crate::odds::VALUES;
use crate::{Cell, Chart, Row};

impl Cell {
    /// `H`, `S`, `P`, or a double or surrender with its fallback: `Dh`, `Rs`.
    pub fn code(self) -> String {
        let letter = |action: Action| char::from(b"hsdpr??"[action as usize]);
        let shown = if self.choices().next() == Some(Action::Split) { 1 } else { 2 };
        capital(&self.choices().take(shown).map(letter).collect::<String>())
    }
}

impl Chart {
    /// A cell's [code](Cell::code) or, where a bonus makes a longer hand hit, its play and the number of cards from
    /// which to hit: `S4`.
    pub(super) fn code_on(&self, page: Page, row: Row, upcard: usize) -> String {
        let code = self.cell_on(page, row, 2, upcard).code();
        match self.hits_from(page, row, upcard) {
            Some(cards) if !code.starts_with('R') => format!("{}{cards}", &code[..1]),
            _ => code,
        }
    }

    fn hits_from(&self, page: Page, row: Row, upcard: usize) -> Option<u8> {
        let is_marked = self.layout().has_bonus() && page.case == Case::Usual && !matches!(row, Row::Pair(_));
        let first = self.cell_on(page, row, 2, upcard).choices().next();
        let hits = |page| self.play_after_a_hit(page, row, upcard) == Action::Hit;
        let sizes: Vec<_> =
            self.sizes(page.is_free).filter(|_| is_marked && !hits(page) && first != Some(Action::Surrender)).collect();
        sizes.into_iter().rev().take_while(|&(_, page)| hits(page)).last().map(|(cards, _)| cards)
    }

    /// A sentence for each soft cell that is played otherwise with three cards or more, and for each page that
    /// is not printed.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let usual = self.pages().filter(|page| page.case == Case::Usual);
        let soft = usual.flat_map(move |page| CellId::all().filter_map(move |id| self.soft_note(page, id)));
        soft.chain(self.pages().filter_map(|page| match page.case {
            Case::Usual | Case::Doubled(1) | Case::Run(Suiting::Suited | Suiting::Spades) => None,
            Case::Run(Suiting::Mixed) => self.run_note(page),
            Case::Cards(_) | Case::Doubled(_) => self.page_note(page),
        }))
    }

    /// The same, and when to surrender if that comes before the peek.
    pub fn notes_under(&self, rules: &Rules) -> impl Iterator<Item = String> {
        let is_early = rules.peek() && rules.early_surrender() != EarlySurrender::None;
        let upcards = if rules.early_surrender() == EarlySurrender::Ten { "a 10" } else { "a 10 or an ace" };
        self.notes().chain(is_early.then(|| format!("Against {upcards}, surrender before the dealer peeks.")))
    }

    /// The hands that an index leaves alone, in a game that has some.
    pub fn index_notes(&self) -> impl Iterator<Item = &'static str> {
        let mut notes: Vec<_> = self.pages().filter_map(|page| self.index_note(page)).collect();
        notes.sort_unstable();
        notes.dedup();
        notes.into_iter()
    }

    pub(super) fn index_note(&self, page: Page) -> Option<&'static str> {
        self.layout().exemption(page).map(|exemption| match exemption {
            Exemption::Free => "No index is for a free hand.",
            Exemption::Doubled => "No index is for a hand that has doubled.",
            Exemption::NearBonus => {
                "A hand near a bonus never stops hitting for an index: four cards or more, or two of a 6-7-8."
            }
        })
    }

    fn soft_note(&self, page: Page, id: CellId) -> Option<String> {
        let row = id.row().filter(|row| matches!(row, Row::Soft(_)))?;
        let [two, longer] = [2, 3].map(|cards| self.cell_on(page, row, cards, id.upcard_value()).choices().last());
        let verb = words::verb(longer.filter(|_| two != longer)?);
        Some(capital(&format!("{}with three cards or more, {verb} {}.", setting(page, self), id.name())))
    }

    /// Where a page departs from what is printed.
    fn page_note(&self, page: Page) -> Option<String> {
        let usual = page.with(Case::Usual);
        let plays = |row, upcard| match page.case {
            Case::Cards(cards) => {
                let hits = self.hits_from(usual, row, upcard).is_some_and(|from| cards >= from);
                let printed = if hits { Action::Hit } else { self.play_after_a_hit(usual, row, upcard) };
                [self.play_after_a_hit(page, row, upcard), printed]
            }
            _ => {
                let legal = Actions::from_iter([Action::Stand, Action::Surrender])
                    .with_if(Action::Double, page.case != Case::Doubled(3));
                [page, Staked::Doubled.page()].map(|page| self.cell_on(page, row, 3, upcard).action(legal))
            }
        };
        let mut changes = Vec::new();
        for action in [Action::Double, Action::Hit, Action::Stand, Action::Surrender] {
            let is_change = |[own, printed]: [Action; 2]| own == action && printed != action;
            let is_changed =
                |row| VALUES.into_iter().any(|upcard| is_change(plays(row, upcard))) && has_hands(page, row);
            let columns = |row| UPCARDS.map(|upcard| plays(row, upcard)[0] == action);
            changes.extend(Row::totals().filter(|&row| is_changed(row)).map(|row| {
                let hands = rows_alike(row, |other| is_changed(other) && columns(other) == columns(row));
                format!("{} {hands} against {}", verb_on(page, action), upcards(columns(row)))
            }));
        }
        changes.dedup();
        (!changes.is_empty()).then(|| capital(&format!("{}{}.", setting(page, self), changes.join("; "))))
    }

    /// Where two cards of a 6-7-8 or a 7-7-7 depart from their row. Each suiting adds to the one before.
    fn run_note(&self, page: Page) -> Option<String> {
        let mut changes = Vec::new();
        for row in [Row::Hard(13), Row::Hard(14), Row::Hard(15), Row::Pair(7)] {
            let plays = |case| UPCARDS.map(|upcard| self.cell_on(page.with(case), row, 2, upcard).choices().next());
            let mut before = plays(Case::Usual);
            for suiting in Suiting::ALL {
                let own = plays(Case::Run(suiting));
                for action in Action::ALL {
                    let changed: [_; 10] = std::array::from_fn(|up| own[up] == Some(action) && own[up] != before[up]);
                    let hand = run_hand(row, suiting).replace("mixed", "any");
                    changes.extend(
                        changed
                            .contains(&true)
                            .then(|| format!("{} {hand} against {}", words::verb(action), upcards(changed))),
                    );
                }
                before = own;
            }
        }
        let lead = format!("{}for the chance of a 6-7-8 or a 7-7-7", setting(page, self));
        (!changes.is_empty()).then(|| capital(&format!("{lead}, {}.", changes.join("; "))))
    }
}

/// Whether a total can be made of as many cards as a page is for. A hard one below 12 has no ace.
fn has_hands(page: Page, row: Row) -> bool {
    let cards = match page.case {
        Case::Cards(cards) => cards,
        Case::Doubled(doubles) => 2 + doubles,
        _ => 2,
    };
    match row {
        Row::Hard(total) => total >= 12 || total >= 2 * cards,
        Row::Soft(total) => total >= 10 + cards,
        Row::Pair(_) => cards == 2,
    }
}
