//! Tables in CSV files, as spreadsheets read and save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

const MOST_BYTES: u64 = 256 * 1024;

/// A small file's text, in the Unicode encoding that its byte order mark names, or else UTF-8.
pub(crate) fn read_text(path: &Path) -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "It is longer than {MOST_BYTES} bytes.");
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The rows under a heading row, trimmed and in lower case.
pub(crate) struct Sheet {
    headings: Vec<String>,
    rows: Vec<(usize, Vec<String>)>,
}

/// A row that is not blank.
pub(crate) struct Record<'a> {
    headings: &'a [String],
    cells: &'a [String],
}

impl Sheet {
    /// The heading row is the first with a cell that says `hand` and others beside it.
    pub(crate) fn read(path: &Path) -> anyhow::Result<Sheet> {
        let text = read_text(path)?.to_lowercase();
        // Spreadsheets part cells with semicolons wherever a comma is the decimal point.
        let sheet = b",;\t".iter().find_map(|&delimiter| Sheet::parse(&text, delimiter));
        sheet.context("It has no heading row with a column called 'hand'. Is it saved as CSV?")
    }

    fn parse(text: &str, delimiter: u8) -> Option<Sheet> {
        let mut reader = csv::ReaderBuilder::new();
        reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut rows = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(|record| {
            // The reader's own place is from before any blank lines that it skipped.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let rest = text.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n']);
            let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
            (line, record.iter().map(String::from).collect::<Vec<_>>())
        });
        let (_, headings) = rows.find(|(_, cells)| cells.len() > 1 && cells.iter().any(|cell| cell == "hand"))?;
        let rows = rows.filter(|(_, cells)| *cells != headings && cells.iter().any(|cell| !cell.is_empty()));
        Some(Sheet { rows: rows.collect(), headings })
    }

    pub(crate) fn headings(&self) -> impl Iterator<Item = &str> {
        self.headings.iter().map(String::as_str)
    }

    /// Stops at the first error, and adds its line.
    pub(crate) fn each(&self, mut read: impl FnMut(Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
        self.rows.iter().try_for_each(|(line, cells)| {
            read(Record { headings: &self.headings, cells }).with_context(|| format!("Line {line}"))
        })
    }
}

impl Record<'_> {
    /// Empty if there is no such column.
    pub(crate) fn get(&self, heading: &str) -> &str {
        self.headings.iter().zip(self.cells).find(|(its, _)| *its == heading).map_or("", |(_, cell)| cell)
    }

    /// The cell just past the last heading, which is where a row with a cell too many spills.
    pub(crate) fn overflow(&self) -> &str {
        let columns = self.headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        self.cells.get(columns).map_or("", String::as_str)
    }
}

pub(crate) fn csv(rows: &[Vec<String>]) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

/// A cell that a spreadsheet will not take for a formula.
pub(crate) fn text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.into() }
}
