//! The form for a new table.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Padding, Paragraph, Widget, Wrap};

use super::{look, panel, row};
use crate::screen::form::{Field, Form};

pub(super) fn draw(buffer: &mut Buffer, area: Rect, form: &Form) {
    let area = area.centered(Max(84), Max(21));
    let frame = panel("New table").padding(Padding::new(1, 1, u16::from(area.height > 19), 0));
    let inside = frame.inner(area);
    frame.render(area, buffer);
    let rules = (form.fields.len() - Form::FIRST_RULE) as u16;
    let [columns, note] =
        inside.layout(&Layout::vertical([Length(rules), Fill(1)]).spacing(u16::from(area.height > 19)));
    let [left, right] = columns.layout(&Layout::horizontal([Fill(1), Fill(1)]));
    for (index, field) in form.fields.iter().enumerate() {
        let (place, label_width) = match index.checked_sub(Form::FIRST_RULE) {
            Some(rule) => (row(right, rule as u16), 19),
            None => (row(left, index as u16), 15),
        };
        line(field, index == form.selected, label_width).render(place, buffer);
    }
    let note_text = match &form.refusal {
        Some(refusal) => Line::styled(format!("! {refusal}"), look::BAD),
        None => Line::styled(format!("As a command: {}", form.command()), look::QUIET),
    };
    Paragraph::new(note_text).wrap(Wrap { trim: true }).render(note, buffer);
}

fn line(field: &Field, is_selected: bool, label_width: usize) -> Line<'static> {
    let value = match field.value.as_str() {
        "true" if !field.choices.is_empty() => "yes",
        "false" if !field.choices.is_empty() => "no",
        value => value,
    };
    let value = match (is_selected, field.choices.is_empty()) {
        (true, true) => Span::styled(format!("  {value}_ "), look::CHOSEN),
        (true, false) => Span::styled(format!("‹ {value} ›"), look::CHOSEN),
        (false, _) if value.is_empty() => Span::styled("  none", look::QUIET),
        (false, _) => Span::styled(format!("  {value}"), look::STRONG),
    };
    Line::from(vec![format!("{}{:label_width$}", if is_selected { '►' } else { ' ' }, field.label).into(), value])
}
