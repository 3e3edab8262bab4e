//! Running text: the log, the chat, and pages.

use blackjack_protocol::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Borders, Padding, Widget};
use textwrap::Options;
use unicode_width::UnicodeWidthStr;

use super::{panel, theme};
use crate::screen::journal::{Entry, Journal, Kind};
use crate::screen::page::{Body, Page};

/// Log and chat together. A round's play would push a friend's words out of sight at once, so recent chat has all
/// the rows but those of the log's last entry.
pub(super) fn below(buffer: &mut Buffer, area: Rect, journal: &Journal) {
    let log = || journal.entries().filter(|entry| !journal.is_recent_chat(entry));
    let last = log().next_back().map_or(0, |entry| rows(entry, area.width).len() as u16);
    let room = Rect { height: area.height.saturating_sub(last).max(1), ..area };
    let chat = last_lines(journal.entries().filter(|entry| journal.is_recent_chat(entry)), room);
    let log = last_lines(log(), Rect { height: area.height.saturating_sub(chat.len() as u16), ..area });
    Text::from([log, chat].concat()).render(area, buffer);
}

pub(super) fn beside(buffer: &mut Buffer, area: Rect, journal: &Journal, has_chat: bool) {
    let [log, chat] = area.layout(&Layout::vertical([Fill(3), if has_chat { Fill(2) } else { Max(0) }]));
    for (title, area, is_chat) in [("Log", log, false), ("Chat", chat, true)] {
        let frame = panel(title).padding(Padding::horizontal(1));
        let inside = frame.inner(area);
        frame.render(area, buffer);
        let entries = journal.entries().filter(|entry| (entry.kind == Kind::Chat) == is_chat);
        Text::from(last_lines(entries, inside)).render(inside, buffer);
    }
}

pub(super) fn page(buffer: &mut Buffer, area: Rect, page: &Page, journal: &Journal) {
    let columns = match &page.body {
        Body::Log => 76,
        Body::Text(text) => match text.lines().map(UnicodeWidthStr::width).max().unwrap_or(0) {
            // It has not been laid out, and may as well leave room for the frame.
            81.. => 76,
            widest => widest.max(30) as u16,
        },
    };
    // The frame gives way to the text, which may be laid out for all of 80 columns.
    let frame = match area.width.saturating_sub(columns) {
        4.. => panel(page.title).padding(Padding::horizontal(1)),
        2.. => panel(page.title),
        _ => panel(page.title).borders(Borders::TOP | Borders::BOTTOM),
    };
    let area = area.centered_horizontally(Max(columns + 4));
    let width = frame.inner(area).width;
    let lines: Vec<Line> = match &page.body {
        Body::Log => journal.entries().flat_map(|entry| rows(entry, width)).collect(),
        Body::Text(text) => {
            text.lines().flat_map(|line| wrapped(&printable(line), "", "  ", width)).map(Line::from).collect()
        }
    };
    let area = area.centered_vertically(Max(lines.len().clamp(3, 1000) as u16 + 2));
    let inside = frame.inner(area);
    let hidden = lines.len().saturating_sub(usize::from(inside.height));
    page.scroll.update(|row| row.min(hidden));
    let more = if page.scroll.get() < hidden { " ↓ more " } else { "" };
    frame.title_bottom(Line::styled(more, theme::GOLD).right_aligned()).render(area, buffer);
    Text::from_iter(lines.into_iter().skip(page.scroll.get())).render(inside, buffer);
}

fn last_lines<'a>(entries: impl DoubleEndedIterator<Item = &'a Entry>, area: Rect) -> Vec<Line<'static>> {
    let newest_first = entries.rev().flat_map(|entry| rows(entry, area.width).into_iter().rev());
    let mut lines: Vec<Line> = newest_first.take(usize::from(area.height)).collect();
    lines.reverse();
    lines
}

fn rows(entry: &Entry, width: u16) -> Vec<Line<'static>> {
    let (style, indent) = match entry.kind {
        Kind::Play => (theme::QUIET, "  "),
        Kind::Answer => (theme::ROOM, "  "),
        Kind::Trouble => (theme::BAD, "  "),
        Kind::Coach => (theme::GOLD, "  "),
        Kind::Chat => (theme::TALK, entry.label.as_str()),
    };
    wrapped(&entry.text, &entry.label, indent, width).into_iter().map(|row| Line::styled(row, style)).collect()
}

fn wrapped(text: &str, first: &str, rest: &str, width: u16) -> Vec<String> {
    let options = Options::new(usize::from(width)).initial_indent(first).subsequent_indent(rest);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}
