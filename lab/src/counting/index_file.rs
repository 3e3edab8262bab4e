//! A list of indices in a CSV file.

use std::path::Path;

use anyhow::{Context, anyhow, bail, ensure};
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Rank};
use blackjack_strategy::{Listed, Row};

use crate::chart::{read_card, read_play, read_rows, read_section, row_name};
use crate::options::{COUNTS, number};
use crate::spreadsheet::{self, Record, Sheet};

/// Each column's own name, then others that it goes by.
const HAND: &[&str] =
    &["hand", "player", "player hand", "player's hand", "your hand", "player total", "total", "situation"];
const UP: &[&str] = &[
    "up",
    "upcard",
    "dealer",
    "dealer card",
    "dealer's card",
    "dealer up",
    "dealer upcard",
    "dealer's upcard",
    "dealer shows",
    "dealer hand",
    "vs",
    "against",
];
const PLAY: &[&str] = &["play", "move", "action", "deviation", "decision"];
const WHEN: &[&str] = &["when", "condition", "direction", "comparison", "operator"];
const INDEX: &[&str] = &["index", "true count", "tc", "count", "running count", "tc index", "threshold"];
const KIND: &[&str] = &["type", "hand type", "kind", "section"];

/// How a list says on which side of its index a play is made. The longer come first.
const SIDES: [(&[&str], Side); 4] = [
    (&[">=", "≥", "from", "at or above", "at least", "or more", "or higher", "or above", "and up", "+"], Side::From),
    (&["<=", "≤", "at or below", "at most", "or less", "or lower", "or below"], Side::UpTo),
    (&["<", "below", "under"], Side::Below),
    (&[">", "above", "over"], Side::Above),
];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    From,
    UpTo,
    Below,
    Above,
}

pub(crate) fn write(indices: impl Iterator<Item = Listed>) -> anyhow::Result<String> {
    let mut rows = vec![[HAND, UP, PLAY, WHEN, INDEX].map(|names| names[0].into()).to_vec()];
    rows.extend(indices.map(|Listed { row, upcard, play, index, above }| {
        let (hand, when) = (row.map_or("any".into(), row_name), above.map(|it| if it { "from" } else { "below" }));
        vec![hand, upcard.value_label().into(), play.to_string(), when.unwrap_or_default().into(), index.to_string()]
    }));
    spreadsheet::csv(&rows)
}

/// Gives `take` each index in turn. The next count above an index is `step` higher.
pub(crate) fn read(path: &Path, step: f64, mut take: impl FnMut(Listed) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let is_heading = |row: &Record| [HAND, UP, PLAY, INDEX].iter().filter(|it| row.find(it).count() > 0).count() > 1;
    let sheet = Sheet::read(path, is_heading)?;
    let sheet = sheet.context("It has no heading row, such as: hand,up,play,when,index.")?;
    let (hand, play, index) = (sheet.needed_column(HAND)?, sheet.needed_column(PLAY)?, sheet.needed_column(INDEX)?);
    let (up, when, kind) = (sheet.column(UP)?, sheet.column(WHEN)?, sheet.column(KIND)?);
    sheet.each(|record| {
        let cell = |column: Option<usize>| column.map_or("", |column| record.get(column));
        let (hand, play) = (record.get(hand), record.get(play));
        let (index, above) = read_index(&sheet.number(record, index)?, cell(when), step)?;
        if hand.starts_with("insur") || play.contains("insur") {
            let is_taken = ["", "y", "yes", "take", "buy", "insure", "insurance", "take insurance"].contains(&play);
            let is_ace = ["", "-"].contains(&cell(up)) || read_card(cell(up)).is_ok_and(|up| up == Rank::Ace);
            let is_usual = is_taken && is_ace && above != Some(false);
            ensure!(is_usual && read_rows(hand, Row::Hard).is_err(), "Insurance is written as: any,A,insure,from,3.");
            return take(Listed { row: None, upcard: Rank::Ace, play: Action::Insure, index, above: Some(true) });
        }
        let (hand, up) = match up {
            Some(up) => (hand, record.get(up)),
            None => hand.split_once(" v").map(|(hand, up)| (hand, up.trim_start_matches('s'))).with_context(|| {
                format!("'{}' has no dealer's card. Write 16 v T, or add a column called 'up'.", excerpt(hand))
            })?,
        };
        let (upcard, (play, _)) = (read_card(up)?, read_play(play)?);
        let section = read_section(cell(kind)).unwrap_or(Row::Hard);
        read_rows(hand, section)?.into_iter().try_for_each(|row| {
            ensure!(Row::all().any(|known| known == row), "{} has no choice to make.", row_name(row));
            ensure!(play != Action::Split || matches!(row, Row::Pair(_)), "Only a pair can be split.");
            take(Listed { row: Some(row), upcard, play, index, above })
        })
    })
}

/// The side may be in a cell of its own, or beside the number: `>= 3` or `4+`.
fn read_index(text: &str, when: &str, step: f64) -> anyhow::Result<(f64, Option<bool>)> {
    let names = || SIDES.iter().flat_map(|&(names, side)| names.iter().map(move |&name| (name, side)));
    let text = text.strip_prefix("tc").unwrap_or(text).trim();
    let beside = names().find_map(|(name, side)| {
        Some((text.strip_suffix(name).or(text.strip_prefix(name).filter(|_| name != "+"))?, side))
    });
    let apart = names().find(|&(name, _)| name == when).map(|(_, side)| side);
    ensure!(apart.is_some() || when.is_empty(), "'{}' is neither from nor below.", excerpt(when));
    let (figure, side) = match (beside, apart) {
        (Some((_, side)), Some(other)) if side != other => bail!("'{}' and '{when}' disagree.", excerpt(text)),
        (Some((figure, side)), _) => (figure, Some(side)),
        (None, side) => (text, side),
    };
    let index = number(COUNTS)(figure).map_err(|reason| anyhow!("'{}' is not an index: {reason}.", excerpt(text)))?;
    let next = if step > 0.0 { (index / step).floor() * step + step } else { index };
    Ok(match side {
        None => (index, None),
        Some(Side::From) => (index, Some(true)),
        Some(Side::Below) => (index, Some(false)),
        Some(Side::Above) => (next, Some(true)),
        Some(Side::UpTo) => (next, Some(false)),
    })
}
