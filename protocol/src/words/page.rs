//! Lays text out for a terminal, or for a log. Whatever comes through here is made printable.

use std::fmt::Display;

use textwrap::core::display_width;
use textwrap::{Options, WordSplitter};
use time::UtcDateTime;

use crate::message::Chat;
use crate::{Name, printable};

const COLUMNS: usize = 80;

#[derive(Debug, Default)]
pub(super) struct Page {
    text: String,
    /// Its reader has a screen of their own, so it is one line, and never says what to type.
    is_log: bool,
}

impl Page {
    pub(super) fn log() -> Page {
        Page { text: String::new(), is_log: true }
    }

    pub(super) fn is_log(&self) -> bool {
        self.is_log
    }

    pub(super) fn into_text(self) -> String {
        if self.is_log { self.text.trim_end().to_owned() } else { self.text }
    }

    /// A paragraph that ends with what to type.
    pub(super) fn instruct(&mut self, text: impl AsRef<str>, instruction: &str) {
        if self.is_log { self.say(text) } else { self.say(format!("{} {instruction}", text.as_ref()).trim()) }
    }

    /// A paragraph. Only its first line starts at the margin, so a word that it quotes never does.
    pub(super) fn say(&mut self, text: impl AsRef<str>) {
        self.wrap("", "  ", text.as_ref());
    }

    pub(super) fn gap(&mut self) {
        if !self.is_log {
            self.text.push('\n');
        }
    }

    /// Lines that are already laid out.
    pub(super) fn text(&mut self, text: &str) {
        text.lines().for_each(|line| self.say(line));
    }

    /// The project's own words, exactly as given.
    pub(super) fn verbatim(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Every line starts with `<name>`, as no line of the server's does.
    pub(super) fn chat(&mut self, line: &Chat) {
        let (label, earlier) = (chat_label(line), if line.earlier { "(earlier) " } else { "" });
        // Terminals disagree on how wide an emoji selector makes things, and a line that spills has no label.
        self.wrap(&label, &label, &format!("{earlier}{}", line.text).replace('\u{FE0F}', ""));
    }

    /// An indented table. The last column wraps.
    pub(super) fn columns<const N: usize>(&mut self, rows: impl IntoIterator<Item = [String; N]>) {
        let rows: Vec<[String; N]> = rows.into_iter().map(|row| row.map(|cell| printable(&cell))).collect();
        if self.is_log {
            for (label, cells) in rows.iter().filter_map(|row| row.split_first()) {
                let cells: Vec<&str> = cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
                self.say(format!("{label}: {}.", cells.join(", ").trim_end_matches('!')));
            }
            return;
        }
        let widths: [usize; N] =
            std::array::from_fn(|column| rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0));
        for (last, cells) in rows.iter().filter_map(|row| row.split_last()) {
            let padded = cells.iter().zip(widths).map(|(cell, width)| {
                let padding = " ".repeat(width - display_width(cell));
                format!("{cell}{padding}  ")
            });
            let start = format!("  {}", padded.collect::<String>());
            match display_width(&start) {
                width if width <= COLUMNS * 2 / 3 => self.wrap(&start, &" ".repeat(width), last),
                _ => self.wrap("", "    ", &(start + last)),
            }
        }
    }

    fn wrap(&mut self, first: &str, rest: &str, text: &str) {
        if self.is_log {
            let text = printable(text);
            return self.text.extend([text.trim(), if text.trim().is_empty() { "" } else { " " }]);
        }
        // Nearly every line is plain and fits, and wrapping would be most of the cost of a reply.
        let is_plain = text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
        if is_plain && first.len() + text.len() <= COLUMNS && !text.trim_end().is_empty() {
            return self.text.extend([first, text.trim_end(), "\n"]);
        }
        let options = Options::new(COLUMNS)
            .initial_indent(first)
            .subsequent_indent(rest)
            .word_splitter(WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&printable(text), options) {
            self.text.push_str(line.trim_end());
            self.text.push('\n');
        }
    }
}

/// `ann`, or `ann (admin)`. No name has a space, so nobody can pass for one.
pub fn marked(name: &Name, is_admin: bool) -> String {
    if is_admin { format!("{name} (admin)") } else { name.to_string() }
}

/// `<ann> `, or `<ann to friday> `.
pub fn chat_label(line: &Chat) -> String {
    let club = line.club.as_ref().map(|club| format!(" to {club}")).unwrap_or_default();
    format!("<{}{club}> ", marked(&line.name, line.admin))
}

fn utc(seconds: u64) -> UtcDateTime {
    seconds
        .try_into()
        .ok()
        .and_then(|seconds| UtcDateTime::from_unix_timestamp(seconds).ok())
        .unwrap_or(UtcDateTime::MAX)
}

/// `2027-01-08`.
pub fn date(seconds: u64) -> String {
    utc(seconds).date().to_string()
}

/// `2027-01-08 20:05 UTC`.
pub(super) fn date_and_time(seconds: u64) -> String {
    format!("{} {:02}:{:02} UTC", date(seconds), utc(seconds).hour(), utc(seconds).minute())
}

/// `1 deck`, `6 decks`.
pub(super) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `ann, bob and cy`.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Time on a clock, rounded up.
pub(super) fn seconds(left: f64) -> String {
    counted(left.ceil(), "second")
}

/// A longer wait, rounded up to its largest unit: `40 seconds`, `5 minutes`, `3 hours`.
pub fn span(left: f64) -> String {
    let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
    let unit = units.into_iter().find(|(length, _)| left >= 2.0 * length);
    unit.map_or_else(|| seconds(left), |(length, name)| counted((left / length).ceil(), name))
}

/// `1st`, `12th`, `23rd`.
pub fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
