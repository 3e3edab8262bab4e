//! The form for a new table, tournament or drill.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, Paragraph, Widget, Wrap};

use super::{panel, row, theme};
use crate::screen::form::{Field, Form};

pub(super) fn draw(buffer: &mut Buffer, area: Rect, form: &Form) {
    let area = area.centered(Max(84), Max(28));
    let frame = panel(form.title()).padding(Padding::new(1, 1, u16::from(area.height > 19), 0));
    let inside = frame.inner(area);
    frame.render(area, buffer);
    let (settings, rules) = form.fields.split_at(form.first_rule());
    let rows = (rules.len().max(settings.len()) as u16).min(inside.height.saturating_sub(3));
    let [columns, note] =
        inside.layout(&Layout::vertical([Length(rows), Fill(1)]).spacing(u16::from(area.height > 19)));
    let [left, right] = columns.layout(&Layout::horizontal([Fill(9), Fill(10)]));
    column(buffer, left, form, settings, Some(form.selected));
    column(buffer, right, form, rules, form.selected.checked_sub(settings.len()));
    let lines = match &form.refusal {
        Some(refusal) => vec![Line::styled(format!("! {refusal}"), theme::BAD)],
        None => vec![
            Line::from(form.fields[form.selected].help),
            Line::styled(format!("As a command: {}", form.command()), theme::QUIET),
        ],
    };
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(note, buffer);
}

/// Scrolls as far as it takes to show the selected field.
fn column(buffer: &mut Buffer, area: Rect, form: &Form, fields: &[Field], selected: Option<usize>) {
    let label_width = fields.iter().map(|field| field.label.len()).max().unwrap_or(0);
    let shown = || fields.iter().enumerate().filter(|(_, field)| form.applies(field));
    let place = shown().position(|(index, _)| selected == Some(index));
    // One row more, so that it is plain that others follow.
    let hidden = place.map_or(0, |it| (it + 2).min(shown().count()).saturating_sub(area.height.into()));
    for (place, (index, field)) in (0..).zip(shown().skip(hidden)) {
        let has_more = place + 1 == area.height && hidden + usize::from(area.height) < shown().count();
        let more = Line::styled(" ↓ more", theme::QUIET);
        if has_more { more } else { line(field, selected == Some(index), label_width) }
            .render(row(area, place), buffer);
    }
}

fn line(field: &Field, is_selected: bool, label_width: usize) -> Line<'static> {
    let value = field.shown();
    let value = match (is_selected, field.is_typed()) {
        (true, true) => Span::styled(format!("  {value}_ "), theme::CHOSEN),
        (true, false) => Span::styled(format!("‹ {value} ›"), theme::CHOSEN),
        (false, _) if value.is_empty() => Span::styled("  none", theme::QUIET),
        (false, _) => Span::styled(format!("  {value}"), theme::STRONG),
    };
    Line::from(vec![format!("{}{:label_width$}", if is_selected { '►' } else { ' ' }, field.label).into(), value])
}
