//! A chart in a CSV file.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use blackjack_engine::Action::{Double, Hit, Split, Stand, Surrender};
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Rank};
use blackjack_strategy::{Chart, Row};

use super::UPCARDS;
use super::names::{card_name, read_card, read_row, row_name};
use crate::spreadsheet::{self, Sheet};

pub(super) fn write(chart: &Chart) -> anyhow::Result<String> {
    let line = |name: String, cells: [String; 10]| std::iter::once(name).chain(cells).collect();
    let mut rows = vec![line("hand".into(), UPCARDS.map(|upcard| card_name(upcard).into()))];
    rows.extend(Row::all().map(|row| line(row_name(row), UPCARDS.map(|upcard| chart.cell(row, upcard).code()))));
    spreadsheet::csv(&rows)
}

/// Wherever the file agrees with `basic`, what a code cannot say is as in `basic`.
pub(crate) fn read(path: &Path, basic: &Chart) -> anyhow::Result<Chart> {
    let read = || {
        let sheet = Sheet::read(path)?;
        let columns = UPCARDS.iter().map(|&upcard| Ok((upcard, column(&sheet, upcard)?)));
        let columns = columns.collect::<anyhow::Result<Vec<_>>>()?;
        let (mut chart, mut given) = (basic.clone(), Vec::new());
        sheet.each(|record| {
            let row = read_row(record.get("hand"))?;
            ensure!(!given.contains(&row), "There is already a row for {}.", row_name(row));
            ensure!(choices(record.overflow()).is_err(), "{} has more plays than there are upcards.", row_name(row));
            given.push(row);
            columns.iter().try_for_each(|&(upcard, heading)| {
                let filled = fill(&mut chart, row, upcard, record.get(heading));
                filled.with_context(|| format!("{} against {}", row_name(row), card_name(upcard)))
            })
        })?;
        match Row::all().find(|row| !given.contains(row)) {
            Some(missing) => bail!("It has no row for {}.", row_name(missing)),
            None => Ok(chart),
        }
    };
    read().with_context(|| format!("Cannot use {path:?}"))
}

fn column(sheet: &Sheet, upcard: Rank) -> anyhow::Result<&str> {
    let mut headings = sheet.headings().filter(|heading| read_card(heading).is_ok_and(|rank| rank == upcard));
    let heading = headings.next().with_context(|| format!("It has no column for {}.", card_name(upcard)))?;
    ensure!(headings.next().is_none(), "It has two columns for {}.", card_name(upcard));
    Ok(heading)
}

fn choices(code: &str) -> anyhow::Result<&'static [Action]> {
    Ok(match code {
        "h" => &[Hit],
        "s" => &[Stand],
        "d" | "dh" => &[Double, Hit],
        "ds" => &[Double, Stand],
        "p" => &[Split],
        "r" | "rh" => &[Surrender, Hit],
        "rs" => &[Surrender, Stand],
        "rd" => &[Surrender, Double],
        "rp" => &[Surrender, Split],
        "" => bail!("The cell is empty."),
        _ => bail!("'{}' is not a play: H, S, P, Dh, Ds, Rh, Rs or Rp.", excerpt(code)),
    })
}

fn fill(chart: &mut Chart, row: Row, upcard: Rank, code: &str) -> anyhow::Result<()> {
    if chart.cell(row, upcard).code().eq_ignore_ascii_case(code) {
        return Ok(());
    }
    let choices = choices(code)?;
    ensure!(matches!(row, Row::Pair(_)) || !choices.contains(&Split), "Only a pair can be split.");
    // What comes after the code's last letter is left as it is.
    let last = choices.iter().min().copied().unwrap_or(Hit);
    for action in [Stand, Double, Split, Surrender].into_iter().filter(|&action| action >= last) {
        chart.set(row, upcard, action, choices.contains(&action));
    }
    Ok(())
}
