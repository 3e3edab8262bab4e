//! The chart: all of it where there is room, and otherwise the part with the cursor.

use blackjack_engine::Action;
use blackjack_protocol::message::{ChartCell, ChartRow};
use blackjack_protocol::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::theme;
use crate::screen::bindings::letter;
use crate::screen::chart::OpenChart;

const UPCARDS: &str = "2  3  4  5  6  7  8  9  10 A";
const SECTION_WIDTH: u16 = 37;
/// More would not fit beside the chart on a small screen.
const LONGEST_NOTES: usize = 30;
const KEY: &str = "H hit, S stand, D double, P split, R surrender. A * marks your misses.";

pub(super) fn draw(buffer: &mut Buffer, area: Rect, open: &OpenChart) {
    let (chart, Some((at, selected))) = (open.chart(), open.selection()) else { return };
    // A game's charts are shown one at a time.
    let sections = || chart.rows.chunk_by(|a, b| a.section == b.section).filter(|rows| name(&rows[0]).0 == name(at).0);
    let lines = |rows: &[ChartRow]| section(rows, selected);
    let notes = Some(chart.notes.join(" ")).filter(|notes| notes.len() <= LONGEST_NOTES);
    let which = match name(at).0 {
        _ if chart.rows.iter().all(|row| name(row).0.is_empty()) => "",
        "" => "Tab goes on to this game's other chart. ",
        "free" => "This chart is for a free hand. ",
        _ => "This chart is for a hand that has doubled. ",
    };
    let notes = printable(&format!("{which}{} {KEY}", notes.as_deref().unwrap_or("Press n for this game's notes.")));
    let notes = Paragraph::new(notes).style(theme::QUIET).wrap(Wrap { trim: true });
    let area = area.centered(Max(2 * SECTION_WIDTH + 4), Max(26));
    let [left, right] = area.layout(&Layout::horizontal([Length(SECTION_WIDTH), Fill(1)]).spacing(2));
    let others: Vec<Line> = sections().skip(1).flat_map(lines).collect();
    if right.width >= SECTION_WIDTH && usize::from(area.height) >= others.len() {
        let first: Vec<Line> = sections().take(1).flat_map(lines).collect();
        let [top, below] = left.layout(&Layout::vertical([Length(first.len() as u16), Fill(1)]));
        Text::from(first).render(top, buffer);
        notes.render(below, buffer);
        Text::from(others).render(right, buffer);
    } else {
        Text::from_iter(sections().filter(|rows| rows[0].section == at.section).flat_map(lines)).render(left, buffer);
        notes.render(right, buffer);
    }
}

/// Its chart, which is empty for the usual one, and its part of that.
fn name(row: &ChartRow) -> (&str, &str) {
    row.section.split_once('-').unwrap_or(("", &row.section))
}

fn section(rows: &[ChartRow], selected: &ChartCell) -> Vec<Line<'static>> {
    let heading = Line::styled(format!("{:>5}  {UPCARDS}", printable(name(&rows[0]).1)), theme::GOLD);
    let line = |row: &ChartRow| {
        let hand = Span::styled(format!("{:>5}  ", printable(&row.hand)), theme::STRONG);
        Line::from_iter([hand].into_iter().chain(row.cells.iter().map(|it| cell(it, it.cell == selected.cell))))
    };
    [heading].into_iter().chain(rows.iter().map(line)).collect()
}

fn cell(cell: &ChartCell, is_selected: bool) -> Span<'static> {
    let style = match cell.code.chars().next() {
        _ if is_selected => theme::CHOSEN,
        Some('S') => theme::CHART_STAND,
        Some('D') => theme::CHART_DOUBLE,
        Some('P') => theme::CHART_SPLIT,
        Some('R') => theme::CHART_SURRENDER,
        _ => theme::PLATE,
    };
    Span::styled(format!("{:3}", printable(&cell.code) + if cell.mistakes > 0 { "*" } else { "" }), style)
}

/// The selected cell in words, and the player's record in it.
pub(super) fn status(open: &OpenChart) -> String {
    let Some((_, cell)) = open.selection() else { return String::new() };
    let name = printable(&cell.cell);
    let name =
        name.rsplit_once('-').map_or(name.clone(), |(hand, up)| format!("{} against {up}", hand.replace('-', " ")));
    let play = |code: char| Action::ALL.into_iter().find(|&action| letter(action) == code.to_ascii_lowercase());
    let plays = cell.code.chars().filter_map(play).map(Action::name).collect::<Vec<_>>().join(", or else ");
    let plays = match cell.code.chars().last() {
        Some('f') => format!("{plays} for free"),
        Some(cards @ '3'..='9') => format!("{plays}, but hit with {cards} cards or more"),
        _ => plays,
    };
    match cell.decisions {
        0 => format!("{name}: {plays}."),
        met => format!("{name}: {plays}. You got {} of {met} right.", met.saturating_sub(cell.mistakes)),
    }
}
