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

/// The rows that are not blank, trimmed and in lower case.
pub(crate) struct Sheet {
    rows: Vec<Record>,
    heading: usize,
}

pub(crate) struct Record {
    line: usize,
    /// Without any empty ones at the end.
    cells: Vec<String>,
}

impl Sheet {
    /// `None` if no row is a heading.
    pub(crate) fn read(path: &Path, is_heading: impl Fn(&Record) -> bool) -> anyhow::Result<Option<Sheet>> {
        let text = read_text(path)?.to_lowercase().replace(['−', '–'], "-");
        // Spreadsheets part cells with semicolons wherever a comma is the decimal point.
        Ok(b",;\t".iter().find_map(|&delimiter| {
            let rows = parse(&text, delimiter);
            Some(Sheet { heading: rows.iter().position(&is_heading)?, rows })
        }))
    }

    pub(crate) fn heading(&self) -> &Record {
        &self.rows[self.heading]
    }

    /// The row just above the heading.
    pub(crate) fn title(&self) -> Option<&Record> {
        self.rows[..self.heading].last()
    }

    /// Reads the rows under the heading, but for repeats of it. Stops at the first error, and adds its line.
    pub(crate) fn each(&self, mut read: impl FnMut(&Record) -> anyhow::Result<()>) -> anyhow::Result<()> {
        let mut rows = self.rows[self.heading..].iter().filter(|row| row.cells != self.heading().cells);
        rows.try_for_each(|row| read(row).with_context(|| format!("Line {}", row.line)))
    }

    /// The one column whose heading is among these, spaces and marks aside.
    pub(crate) fn column(&self, headings: &[&str]) -> anyhow::Result<Option<usize>> {
        let mut columns = self.heading().find(headings);
        match (columns.next(), columns.next()) {
            (Some(first), Some(second)) => {
                let [first, second] = [first, second].map(|column| self.heading().get(column).escape_debug());
                anyhow::bail!("The columns '{first}' and '{second}' could both be the {}. Rename one.", headings[0])
            }
            (only, _) => Ok(only),
        }
    }

    pub(crate) fn needed_column(&self, headings: &[&str]) -> anyhow::Result<usize> {
        self.column(headings)?.with_context(|| format!("It needs a column called '{}'.", headings[0]))
    }

    /// A row's number, whose decimal point may be a comma.
    pub(crate) fn number(&self, row: &Record, column: usize) -> anyhow::Result<String> {
        let (whole, spilt) = (row.get(column), row.get(self.heading().cells.len()));
        ensure!(
            spilt.parse::<u8>().is_err(),
            "It has a cell too many. If that is a fraction, write it with a point: {}.{}.",
            whole.escape_debug(),
            row.get(column + 1).escape_debug()
        );
        Ok(whole.replace(',', "."))
    }
}

fn parse(text: &str, delimiter: u8) -> Vec<Record> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
    let (mut line, mut counted) = (1, 0);
    let rows = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok).filter_map(|record| {
        // The reader's own place is from before any blank lines that it skipped.
        let rest = text.get(record.position()?.byte() as usize..)?.trim_start_matches(['\r', '\n']);
        let start = text.len() - rest.len();
        line += text.get(std::mem::replace(&mut counted, start)..start)?.matches('\n').count();
        let mut cells: Vec<_> = record.iter().map(|cell| cell.trim().to_owned()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some(Record { line, cells })
    });
    rows.collect()
}

impl Record {
    pub(crate) fn cells(&self) -> &[String] {
        &self.cells
    }

    /// Empty past the end.
    pub(crate) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The columns that hold one of these names, spaces and marks aside.
    pub(crate) fn find(&self, names: &[&str]) -> impl Iterator<Item = usize> {
        let bare = |text: &str| text.replace(|c: char| !c.is_alphanumeric(), "");
        (0..self.cells.len()).filter(move |&column| names.iter().any(|name| bare(name) == bare(self.get(column))))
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
