//! The indices that a counter knows.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, ensure};
use blackjack_protocol::printable;
use blackjack_strategy::{Chart, Deviation, Indices, Known, Method, Playbook, Rounding, Strategy};

use super::index_file;
use crate::output::count;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum KnownIndices {
    All,
    /// The most valuable, or none.
    Top(usize),
    Own(PathBuf),
}

impl KnownIndices {
    /// For someone who plays by `strategy`, and whose bets reach `spread`.
    pub(super) fn pick(&self, strategy: &Strategy, spread: u32, book: &Playbook) -> anyhow::Result<Known> {
        let (chart, method, derived) = (strategy.chart(), strategy.method(), || book.indices(&strategy.plan().system));
        Ok(Known::Listed(match self {
            KnownIndices::All => return Ok(Known::All),
            KnownIndices::Top(0) => Vec::new(),
            KnownIndices::Top(count) => {
                let ranked = derived().ranked(method, chart, spread, strategy.plan().entry.map(|entry| entry.leave));
                ranked.into_iter().take(*count).map(|(deviation, _)| deviation).collect()
            }
            KnownIndices::Own(path) => {
                own(path, chart, method, &derived()).with_context(|| format!("Cannot use {path:?}"))?
            }
        }))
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

fn own(path: &Path, chart: &Chart, method: &Method, derived: &Indices) -> anyhow::Result<Vec<Deviation>> {
    let (mut deviations, step) =
        (Vec::<Deviation>::new(), if method.rounding() == Rounding::Exact { 0.0 } else { 1.0 });
    index_file::read(path, step, |listed| {
        for new in listed.deviations(chart, method, derived)? {
            match deviations.iter().find(|old| (old.row, old.upcard, old.action) == (new.row, new.upcard, new.action)) {
                Some(old) => ensure!(*old == new, "That play already has an index, of {}.", count(old.index)),
                None => deviations.push(new),
            }
        }
        Ok(())
    })?;
    Ok(deviations)
}
