//! A chart in a CSV file, with the dealer's cards across the top and the hands down the side.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use blackjack_engine::Action::{Double, Hit, Split, Stand, Surrender};
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Rank, Rules};
use blackjack_strategy::{Chart, Row, trainer};

use super::UPCARDS;
use super::names::{Section, read_card, read_rows, read_section, row_name};
use super::play::read_play;
use crate::spreadsheet::{self, Record, Sheet};

pub(super) fn write(chart: &Chart, rules: &Rules) -> anyhow::Result<String> {
    let heading = std::iter::once("hand").chain(UPCARDS.map(Rank::value_label)).map(String::from).collect();
    spreadsheet::csv(&[vec![heading], lines(chart, rules)].concat())
}

/// Each row's name and codes.
fn lines(chart: &Chart, rules: &Rules) -> Vec<Vec<String>> {
    let sheet = trainer::Sheet::new(chart, rules);
    let lines = sheet.sections().flatten().filter_map(|cells| {
        let name = row_name(cells.first()?.id.row()?);
        let name = cells[0].section.split_once('-').map_or(name.clone(), |(chart, _)| format!("{chart} {name}"));
        Some(std::iter::once(name).chain(cells.iter().map(|cell| cell.code.clone())).collect())
    });
    lines.collect()
}

/// What the file cannot say is as in `basic`.
pub(crate) fn read(path: &Path, basic: &Chart, rules: &Rules) -> anyhow::Result<Chart> {
    let read = || {
        let sheet = Sheet::read(path, is_heading)?;
        let sheet = sheet.context("It has no heading row with the dealer's cards across it, from 2 to A.")?;
        let mut written = Written::new(basic, rules);
        sheet.title().inspect(|title| written.begin_section(&title.cells().join(" ")));
        written.add(sheet.heading())?;
        sheet.each(|record| written.add(record))?;
        written.over(basic)
    };
    read().with_context(|| format!("Cannot use {path:?}"))
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    /// With any fallback that is given.
    Play(Action, Option<Action>),
    /// A pair that is played as its total.
    Unsplit,
}

/// The file so far.
struct Written {
    doubles_after_split: bool,
    /// Basic strategy, as it is written.
    basic: Vec<Vec<String>>,
    /// Of the latest heading row.
    columns: Vec<(usize, Rank)>,
    /// What a bare number is. `None` in a table of surrenders, whose cells go on top of the others.
    section: Option<Section>,
    /// In the order of [`UPCARDS`].
    rows: Vec<(Row, [Entry; 10])>,
    surrenders: Vec<(Row, Rank)>,
}

fn upcards(record: &Record) -> Vec<(usize, Rank)> {
    (0..).zip(record.cells()).filter_map(|(column, cell)| Some((column, read_card(cell).ok()?))).collect()
}

fn is_heading(record: &Record) -> bool {
    let cards = upcards(record);
    UPCARDS.iter().filter(|&&upcard| cards.iter().any(|&(_, card)| card == upcard)).count() >= UPCARDS.len() - 2
}

impl Written {
    fn new(basic: &Chart, rules: &Rules) -> Written {
        let (columns, rows, surrenders) = Default::default();
        Written {
            doubles_after_split: rules.double_after_split(),
            basic: lines(basic, rules),
            columns,
            section: Some(Row::Hard),
            rows,
            surrenders,
        }
    }

    fn begin_section(&mut self, title: &str) {
        let is_surrender = ["surrender", "surrenders", "late surrender"].contains(&title.trim_matches([' ', ':']));
        self.section = if is_surrender { None } else { read_section(title).or(self.section) };
    }

    fn add(&mut self, record: &Record) -> anyhow::Result<()> {
        if is_heading(record) {
            return self.add_heading(record);
        }
        let (first, last) = (self.columns[0].0, self.columns[self.columns.len() - 1].0);
        // A label such as `A,7` takes two cells if it is not in quotes.
        let spilt = usize::from(read_card(record.get(first)).is_ok());
        let label = record.cells()[..record.cells().len().min(first + spilt)].join(" ");
        let cell = |column: usize| record.get(column + spilt);
        let usual = self.basic.iter().find(|line| line[0].eq_ignore_ascii_case(label.trim()));
        let is_usual = |&(column, upcard): &(usize, Rank)| {
            usual.is_some_and(|line| line[1 + column_of(upcard)].eq_ignore_ascii_case(cell(column)))
        };
        if usual.is_some() && ["free ", "doubled "].iter().any(|chart| label.starts_with(chart)) {
            ensure!(
                self.columns.iter().all(is_usual),
                "The plays for {label} cannot be changed: only those of a real bet's first chart can."
            );
            return Ok(());
        }
        let is_counted = |&&(column, _): &&(usize, Rank)| matches!(cell(column).as_bytes(), [b'd' | b's', b'3'..=b'7']);
        ensure!(
            self.columns.iter().filter(is_counted).all(is_usual),
            "In {label}, the number of cards from which to hit cannot be changed. Write the play alone, or as basic strategy has it."
        );
        let filled = self.columns.iter().filter(|&&(column, _)| !cell(column).is_empty()).count();
        let rows = match read_rows(&label, self.section.unwrap_or(Row::Hard)) {
            // A title, or a line of the key.
            Err(_) if filled < self.columns.len() / 2 => {
                if filled == 0 || label.trim().is_empty() {
                    self.begin_section(&record.cells().join(" "));
                }
                return Ok(());
            }
            rows => rows?,
        };
        ensure!(read_play(cell(last + 1)).is_err(), "{} has more plays than there are upcards.", row_name(rows[0]));
        for row in rows {
            let place = |upcard: Rank| format!("{} against {}", row_name(row), upcard.value_label());
            let cells = self.columns.iter().map(|&(column, upcard)| (upcard, cell(column)));
            if self.section.is_none() {
                for (upcard, text) in cells.filter(|(_, text)| !["", "-", "n", "no"].contains(text)) {
                    let play = if ["y", "yes"].contains(&text) { Ok((Surrender, None)) } else { read_play(text) };
                    if play.with_context(|| place(upcard))?.0 == Surrender {
                        self.surrenders.push((row, upcard));
                    }
                }
                continue;
            }
            let mut entries = [None; 10];
            for (upcard, text) in cells {
                let entry = self.entry(row, text).with_context(|| place(upcard))?;
                let earlier = entries[column_of(upcard)].replace(entry);
                let is_alike = earlier.is_none_or(|earlier| earlier == entry);
                ensure!(is_alike, "{}: its columns disagree, and one says '{}'.", place(upcard), excerpt(text));
            }
            self.add_row(row, entries.map(|entry| entry.unwrap_or(Entry::Unsplit)))?;
        }
        Ok(())
    }

    fn add_heading(&mut self, record: &Record) -> anyhow::Result<()> {
        let columns = upcards(record);
        if let Some(missing) = UPCARDS.into_iter().find(|&upcard| columns.iter().all(|&(_, card)| card != upcard)) {
            bail!("It has no column for {}.", missing.value_label());
        }
        let is_repeated = |upcard: &Rank| columns.iter().filter(|(_, card)| card == upcard).count() > 1;
        if let Some(repeated) = UPCARDS.into_iter().filter(|&upcard| upcard != Rank::Ten).find(is_repeated) {
            bail!("It has two columns for {}. Put tables one under another.", repeated.value_label());
        }
        self.begin_section(&record.cells()[..columns[0].0].join(" "));
        // With no corner cell, each heading stands one to the left of its column.
        let shift = usize::from(columns[0].0 == 0);
        self.columns = columns.into_iter().map(|(column, upcard)| (column + shift, upcard)).collect();
        Ok(())
    }

    fn entry(&self, row: Row, text: &str) -> anyhow::Result<Entry> {
        let (is_pair, split) = (matches!(row, Row::Pair(_)), Entry::Play(Split, None));
        let if_doubling = |otherwise| if self.doubles_after_split { split } else { otherwise };
        let entry = match text {
            "y" | "yes" if is_pair => split,
            "n" | "no" if is_pair => Entry::Unsplit,
            "y/n" if is_pair => if_doubling(Entry::Unsplit),
            _ => match read_play(text)? {
                (Split, _) | (_, Some(Split)) if !is_pair => bail!("Only a pair can be split."),
                // By custom, `Ph` splits only where the hands may then double.
                (Split, Some(otherwise)) => if_doubling(Entry::Play(otherwise, None)),
                (first, second) => Entry::Play(first, second),
            },
        };
        Ok(entry)
    }

    fn add_row(&mut self, row: Row, entries: [Entry; 10]) -> anyhow::Result<()> {
        match self.find(row) {
            Some(earlier) if earlier != entries => {
                let hint = if matches!(row, Row::Hard(12..)) { " If this one is soft, say so." } else { "" };
                bail!("There is already a row for {}, with other plays.{hint}", row_name(row))
            }
            Some(_) => {}
            None => self.rows.push((row, entries)),
        }
        Ok(())
    }

    fn find(&self, row: Row) -> Option<[Entry; 10]> {
        self.rows.iter().find(|(its, _)| *its == row).map(|&(_, entries)| entries)
    }

    fn has(&self, is_it: impl Fn(Entry) -> bool) -> bool {
        self.rows.iter().flat_map(|(_, entries)| *entries).any(is_it)
    }

    fn over(&self, basic: &Chart) -> anyhow::Result<Chart> {
        ensure!(
            self.has(|entry| matches!(entry, Entry::Play(Split, _)))
                || self.find(Row::Pair(1)) != Some([Entry::Play(Stand, None); 10]),
            "pair A against 2: 's' could be stand or split, since no cell splits. Write a split as P."
        );
        // Beside `Ds`, a plain `D` is `Dh`.
        let after_double = self.has(|entry| entry == Entry::Play(Double, Some(Stand))).then_some(Hit);
        let mut chart = basic.clone();
        for row in Row::all() {
            let entries = self.find(row).or(obvious(row).map(|entry| [entry; 10]));
            let entries = entries.with_context(|| format!("It has no row for {}.", row_name(row)))?;
            for (upcard, entry) in UPCARDS.into_iter().zip(entries) {
                let choices: Vec<_> = match (entry, row) {
                    (Entry::Play(Double, None), _) => [Double].into_iter().chain(after_double).collect(),
                    (Entry::Play(first, second), _) => [first].into_iter().chain(second).collect(),
                    (Entry::Unsplit, Row::Pair(value @ 3..)) => {
                        chart.cell(Row::Hard(2 * value), upcard).choices().collect()
                    }
                    (Entry::Unsplit, _) => vec![Hit],
                };
                fill(&mut chart, row, upcard, &choices);
            }
        }
        self.surrenders.iter().for_each(|&(row, upcard)| chart.set(row, upcard, Surrender, true));
        Ok(chart)
    }
}

fn column_of(upcard: Rank) -> usize {
    UPCARDS.iter().position(|&its| its == upcard).unwrap_or_default()
}

/// The play of a row that charts leave out.
fn obvious(row: Row) -> Option<Entry> {
    match row {
        Row::Hard(..=8) => Some(Entry::Play(Hit, None)),
        Row::Hard(17..) | Row::Soft(19..) => Some(Entry::Play(Stand, None)),
        Row::Pair(5 | 10) => Some(Entry::Unsplit),
        _ => None,
    }
}

/// What comes after the last of the `choices` is left as it is.
fn fill(chart: &mut Chart, row: Row, upcard: Rank, choices: &[Action]) {
    if chart.cell(row, upcard).choices().take(choices.len()).eq(choices.iter().copied()) {
        return;
    }
    let last = choices.iter().min().copied().unwrap_or(Hit);
    for action in [Stand, Double, Split, Surrender].into_iter().filter(|&action| action >= last) {
        chart.set(row, upcard, action, choices.contains(&action));
    }
}
