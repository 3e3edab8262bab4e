//! Basic strategy, laid out to be read.

use std::fmt;

use blackjack_engine::{Action, EarlySurrender, Rules};

use super::CellId;
use super::cell::place;
use super::rule_of_thumb::{RuleOfThumb, rows_alike, upcards};
use super::words::{self, UPCARDS};
use crate::odds::VALUES;
use crate::{Cell, Chart, Playbook, Row};

const WIDTH: usize = 79;
const KEY: &str =
    "H hit, S stand, D double, P split, R surrender. A small letter is the play when the first is not allowed.";

/// The chart for one set of rules. It displays in 80 columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// In the order of [`CellId::all`].
    pub cells: Vec<SheetCell>,
    /// The rules that bear on the chart, each in plain words.
    pub rules: Vec<String>,
    /// Sentences for what the cells cannot say.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetCell {
    pub id: CellId,
    /// `hard`, `soft` or `pair`.
    pub section: &'static str,
    /// `16`, `A,7` or `8,8`.
    pub hand: String,
    /// `2` to `9`, `T` or `A`.
    pub upcard: &'static str,
    /// The first choice, then what to do when the one before is not allowed.
    pub choices: Vec<Action>,
    /// `H`, or a play with its fallback: `Dh`.
    pub code: String,
    /// The rule of thumb that covers the cell.
    pub reason: String,
}

impl Sheet {
    pub fn of(book: &Playbook) -> Sheet {
        let (rules, chart) = (book.rules(), book.analysis().chart());
        let cells = CellId::all().filter_map(|id| {
            let (row, hand) = (id.row()?, id.positions(rules, 2).chain(id.positions(rules, 3)).next()?);
            let cell = chart.cell(row, id.upcard());
            Some(SheetCell {
                id,
                section: place(row).0,
                hand: row.to_string(),
                upcard: words::letter(id.upcard_value()),
                choices: cell.choices().collect(),
                code: cell.code(),
                reason: RuleOfThumb::of(&hand, chart).sentence(),
            })
        });
        let mut notes: Vec<_> = chart.notes_under(rules).collect();
        notes.extend(rules.insurance().then(|| "Never insure.".into()));
        Sheet { cells: cells.collect(), rules: in_words(rules), notes }
    }
}

impl Cell {
    /// `H`, `S`, `P`, or a double or surrender with its fallback: `Dh`, `Rs`.
    pub fn code(self) -> String {
        let letter = |action: Action| char::from(b"hsdpr??"[action as usize]);
        let shown = if self.choices().next() == Some(Action::Split) { 1 } else { 2 };
        words::capital(&self.choices().take(shown).map(letter).collect::<String>())
    }
}

impl Chart {
    /// A sentence for each soft cell that is played otherwise with three cards or more, and for each number of cards
    /// at which the chance of a Charlie changes the play.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let soft = CellId::all().filter_map(|id| {
            let row = id.row().filter(|row| matches!(row, Row::Soft(_)))?;
            let longer = self.cell_at(row, id.upcard_value()).choices().last()?;
            let differs = self.cell(row, id.upcard()).choices().last() != Some(longer);
            differs.then(|| format!("With three cards or more, {} {}.", words::verb(longer), id.name()))
        });
        soft.chain(self.sizes_near_charlie().filter_map(|cards| self.charlie_note(cards)))
    }

    /// The same, and when to surrender if that comes before the peek.
    pub fn notes_under(&self, rules: &Rules) -> impl Iterator<Item = String> {
        let is_early = rules.peek() && rules.early_surrender() != EarlySurrender::None;
        let upcards = if rules.early_surrender() == EarlySurrender::Ten { "a 10" } else { "a 10 or an ace" };
        self.notes().chain(is_early.then(|| format!("Against {upcards}, surrender before the dealer peeks.")))
    }

    fn charlie_note(&self, cards: u8) -> Option<String> {
        let mut changes = Vec::new();
        for action in [Action::Double, Action::Hit, Action::Stand] {
            let is_changed =
                |row| VALUES.into_iter().any(|upcard| self.charlie_play(row, cards, upcard) == Some(action));
            let columns = |row| UPCARDS.map(|upcard| self.play_after_a_hit(row, cards, upcard) == action);
            changes.extend(Row::totals().filter(|&row| is_changed(row)).map(|row| {
                let hands = rows_alike(row, |other| is_changed(other) && columns(other) == columns(row));
                format!("{} {hands} against {}", words::verb(action), upcards(columns(row)))
            }));
        }
        changes.dedup();
        (!changes.is_empty()).then(|| format!("With {cards} cards, {}.", changes.join("; ")))
    }
}

fn in_words(rules: &Rules) -> Vec<String> {
    let bears = |key: &str| !["penetration", "betting"].contains(&key) && !key.starts_with("side_");
    rules.phrases().into_iter().filter(|(rule, _)| bears(rule.key())).map(|(_, phrase)| phrase).collect()
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |name: &str, cells: [&str; 10]| {
            format!("{name:>5}  {}", cells.map(|cell| format!("{cell:<3}")).concat().trim_end())
        };
        let section = |name: &str| -> Vec<String> {
            let rows = self.cells.chunks_exact(10).filter(|row| row[0].section == name);
            let rows = rows.map(|row| line(&row[0].hand, std::array::from_fn(|column| row[column].code.as_str())));
            std::iter::once(line(name, UPCARDS.map(words::letter))).chain(rows).collect()
        };
        let (hard, beside) = (section("hard"), [section("soft"), vec![String::new()], section("pair")].concat());
        writeln!(
            f,
            "{}\n",
            wrapped(&format!("Basic strategy, by the dealer's card, for: {}.", self.rules.join(", ")))
        )?;
        for (number, right) in beside.iter().enumerate() {
            writeln!(f, "{}", format!("{:<40}{right}", hard.get(number).map_or("", String::as_str)).trim_end())?;
        }
        write!(f, "\n{}", wrapped(&format!("{KEY} {}", self.notes.join(" "))))
    }
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= WIDTH => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
