//! Basic strategy, laid out to be read.

use std::fmt;

use blackjack_engine::{Action, Rules};

use super::CellId;
use super::cell::Staked;
use super::rule_of_thumb::RuleOfThumb;
use super::words::{self, UPCARDS};
use crate::{Chart, Playbook};

const WIDTH: usize = 79;
const KEY: &str =
    "H hit, S stand, D double, P split, R surrender. A small letter is the play when the first is not allowed.";

/// The chart for one set of rules. It displays in 80 columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// In the order of [`CellId::under`], less the doubled hands that always stand.
    pub cells: Vec<SheetCell>,
    /// The rules that bear on the chart, each in plain words.
    pub rules: Vec<String>,
    /// Sentences for what the cells cannot say.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetCell {
    pub id: CellId,
    /// `hard`, `soft` or `pair`, after `free-` for a hand with a token, or `doubled-` for one that has doubled.
    pub section: String,
    /// `16`, `A,7` or `8,8`.
    pub hand: String,
    /// `2` to `9`, `T` or `A`.
    pub upcard: &'static str,
    /// The first choice, then what to do when the one before is not allowed.
    pub choices: Vec<Action>,
    /// `H`, or a play with its fallback: `Dh`, or with the number of cards from which to hit: `S4`.
    /// A double that is free is `Df`, and such a split `Pf`.
    pub code: String,
    /// The rule of thumb that covers the cell.
    pub reason: String,
}

impl Sheet {
    pub fn of(book: &Playbook) -> Sheet {
        Sheet::new(book.analysis().chart(), book.rules())
    }

    /// For any chart that is meant for these rules.
    pub fn new(chart: &Chart, rules: &Rules) -> Sheet {
        let cells = CellId::under(rules).filter_map(|id| {
            let (row, hand) = (id.row()?, id.positions(rules, 2).chain(id.positions(rules, 3)).next()?);
            let (page, upcard) = (id.staked().page(), id.upcard_value());
            let (choices, code) =
                (Vec::from_iter(chart.cell_on(page, row, 2, upcard).choices()), chart.code_on(page, row, upcard));
            let is_free = choices.first().is_some_and(|&first| hand.free().contains(first));
            Some(SheetCell {
                id,
                section: format!("{}{}", id.staked().prefix(), row.place().0),
                hand: row.to_string(),
                upcard: words::letter(upcard),
                code: if is_free { format!("{}f", &code[..1]) } else { code },
                choices,
                reason: RuleOfThumb::of(&hand, chart).sentence(),
            })
        });
        let cells: Vec<_> = cells.collect();
        let is_printed =
            |row: &&[SheetCell]| row[0].id.staked() != Staked::Doubled || row.iter().any(|cell| cell.code != "S");
        let cells = cells.chunk_by(|a, b| (&a.section, &a.hand) == (&b.section, &b.hand)).filter(is_printed).flatten();
        let mut notes: Vec<_> = Sheet::keys(rules).map(String::from).collect();
        notes.extend(chart.notes_under(rules).chain(rules.insurance().then(|| "Never insure.".into())));
        Sheet { cells: cells.cloned().collect(), rules: in_words(rules), notes }
    }

    /// How to read what only some games' charts have.
    pub fn keys(rules: &Rules) -> impl Iterator<Item = &'static str> + use<> {
        let keys = [
            (rules.free_doubles() || rules.free_splits(), "A small f marks a double or a split that is free."),
            (rules.free_splits(), "A free hand is one that a free split has made: it has a token and no chips on it."),
            (rules.bonus_21s(), "A number means: hit with that many cards or more."),
            (rules.rescue(), "After a double, R is a rescue: surrender half the stake."),
            (rules.has_turn_after_double(), "A doubled hand that is not listed stands."),
        ];
        keys.into_iter().filter_map(|(applies, key)| applies.then_some(key))
    }

    /// Each section's rows.
    pub fn sections(&self) -> impl Iterator<Item = impl Iterator<Item = &[SheetCell]> + Clone> {
        self.cells.chunk_by(|a, b| a.section == b.section).map(|cells| cells.chunks(UPCARDS.len()))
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
        let section = |staked: Staked, name: &str| -> Vec<String> {
            let rows = self.cells.chunks_exact(10).filter(|row| row[0].section == format!("{}{name}", staked.prefix()));
            let mut rows =
                rows.map(|row| line(&row[0].hand, std::array::from_fn(|column| row[column].code.as_str()))).peekable();
            rows.peek().map(|_| line(name, UPCARDS.map(words::letter))).into_iter().chain(rows).collect()
        };
        let heading = wrapped(&format!("Basic strategy, by the dealer's card, for: {}.", self.rules.join(", ")));
        for (staked, heading) in
            [(Staked::Bet, &*heading), (Staked::Token, "\nOn a free hand:"), (Staked::Doubled, "\nAfter a double:")]
        {
            let hard = section(staked, "hard");
            let beside = [section(staked, "soft"), section(staked, "pair")].join(&String::new());
            if !hard.is_empty() {
                writeln!(f, "{heading}\n")?;
                for number in 0..hard.len().max(beside.len()) {
                    let [left, right] = [&hard, &beside].map(|lines| lines.get(number).map_or("", String::as_str));
                    writeln!(f, "{}", format!("{left:<40}{right}").trim_end())?;
                }
            }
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
