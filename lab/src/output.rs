//! Writing results: in colour on a terminal, plain elsewhere, and never with a panic.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use clap::builder::styling::Style;
use serde::Serialize;

pub(crate) const BOLD: Style = Style::new().bold();

/// Standard output, which drops styles unless it is a terminal that wants them.
pub(crate) fn stdout() -> impl Write {
    anstream::stdout()
}

pub(crate) fn json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

pub(crate) fn save(path: &Path, contents: &str) -> anyhow::Result<()> {
    std::fs::write(path, contents).with_context(|| format!("Cannot write {path:?}"))
}

/// Whether the reader of standard output has gone, as `head` does.
pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// Writes rows in columns, the first flush left and the rest flush right, under a bold heading row.
pub(crate) fn table(out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    for (index, row) in rows.iter().enumerate() {
        let cells = row.iter().enumerate().map(|(column, cell)| match (column, width(column).unwrap_or(0)) {
            (0, width) => format!("{cell:<width$}"),
            (_, width) => format!("  {cell:>width$}"),
        });
        let style = if index == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}
