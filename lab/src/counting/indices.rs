//! The indices that a counter knows, and a CSV file of them.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use blackjack_engine::wording::excerpt;
use blackjack_engine::{Action, Rank};
use blackjack_strategy::{Deviation, Row};

use crate::chart::{card_name, read_card, read_row, row_name};
use crate::options::{COUNTS, number};
use crate::output::printable;
use crate::spreadsheet::{self, Record, Sheet};

const HEADINGS: [&str; 5] = ["hand", "up", "play", "when", "index"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KnownIndices {
    All,
    /// The most valuable, or none.
    Top(usize),
    Own(PathBuf),
}

impl KnownIndices {
    /// Picks from the derived indices, which are `ranked`, or reads the user's.
    pub(crate) fn pick(&self, ranked: Vec<(Deviation, f64)>) -> anyhow::Result<Vec<Deviation>> {
        let ranked = ranked.into_iter().map(|(deviation, _)| deviation);
        match self {
            KnownIndices::All => Ok(ranked.collect()),
            KnownIndices::Top(count) => Ok(ranked.take(*count).collect()),
            KnownIndices::Own(path) => read(path).with_context(|| format!("Cannot use {path:?}")),
        }
    }
}

impl FromStr for KnownIndices {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<KnownIndices, Self::Err> {
        let path = Path::new(typed);
        match typed.trim().to_lowercase().as_str() {
            "all" => Ok(KnownIndices::All),
            "none" => Ok(KnownIndices::Top(0)),
            word if let Ok(count) = word.parse() => Ok(KnownIndices::Top(count)),
            word if path.exists() || word.ends_with(".csv") => Ok(KnownIndices::Own(path.into())),
            _ => Err("it must be all, none, how many of the most valuable to know, or a CSV file"),
        }
    }
}

impl fmt::Display for KnownIndices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            KnownIndices::All => f.pad("all"),
            KnownIndices::Top(0) => f.pad("none"),
            KnownIndices::Top(count) => count.fmt(f),
            KnownIndices::Own(path) => f.pad(&printable(&path.to_string_lossy())),
        }
    }
}

pub(crate) fn as_csv(deviations: impl Iterator<Item = Deviation>) -> anyhow::Result<String> {
    let mut rows = vec![HEADINGS.map(String::from).to_vec()];
    rows.extend(deviations.map(|Deviation { row, upcard, action, index, above, .. }| {
        let (hand, when) = (row.map_or("any".into(), row_name), if above { "from" } else { "below" });
        vec![hand, card_name(upcard).into(), action.to_string(), when.into(), index.to_string()]
    }));
    spreadsheet::csv(&rows)
}

fn read(path: &Path) -> anyhow::Result<Vec<Deviation>> {
    let (sheet, mut deviations) = (Sheet::read(path)?, Vec::<Deviation>::new());
    for heading in HEADINGS {
        let columns = sheet.headings().filter(|&its| its == heading).count();
        ensure!(columns == 1, "It needs one column called '{heading}'. The columns are {}.", HEADINGS.join(", "));
    }
    sheet.each(|record| {
        let new = deviation(&record)?;
        let is_same = |old: &Deviation| (old.row, old.upcard, old.action) == (new.row, new.upcard, new.action);
        ensure!(!deviations.iter().any(is_same), "That play already has an index.");
        deviations.push(new);
        Ok(())
    })?;
    Ok(deviations)
}

fn deviation(record: &Record) -> anyhow::Result<Deviation> {
    let [hand, up, play, when, index] = HEADINGS.map(|heading| record.get(heading));
    let fraction = record.overflow();
    ensure!(
        fraction.parse::<u8>().is_err(),
        "The index is in two cells. Write it with a point: {}.{fraction}.",
        excerpt(index)
    );
    let index = number(COUNTS)(index).map_err(|reason| anyhow!("'{}' is not an index: {reason}.", excerpt(index)))?;
    let above = match when {
        "from" => true,
        "below" => false,
        _ => bail!("'{}' is neither from nor below.", excerpt(when)),
    };
    let upcard = read_card(up)?;
    match Action::ALL.into_iter().find(|action| action.name() == play) {
        Some(Action::Insure) if hand == "any" && upcard == Rank::Ace && above => Ok(Deviation::insurance(index)),
        Some(Action::Insure) => bail!("Insurance is written as: any,A,insure,from,3."),
        Some(Action::Decline) | None => {
            bail!("'{}' is not a play: hit, stand, double, split, surrender or insure.", excerpt(play))
        }
        Some(action) => {
            let row = read_row(hand)?;
            ensure!(action != Action::Split || matches!(row, Row::Pair(_)), "Only a pair can be split.");
            Ok(Deviation::new(row, upcard, action, index, above))
        }
    }
}
