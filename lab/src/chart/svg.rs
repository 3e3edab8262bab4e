//! The chart as a picture: hard totals on the left, soft totals and pairs on the right.

use blackjack_engine::{Action, Rules};
use blackjack_protocol::words::rules_in_full;
use blackjack_strategy::Chart;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{KEY, SECTIONS, UPCARDS, card_name, first_choice, footnote, letter, rows_of};
use crate::plot::{self, Canvas, FONT};

const CELL: (i32, i32) = (36, 24);
/// The top left corner of each section.
const CORNERS: [(i32, i32); 3] = [(14, 76), (440, 76), (440, 304)];

pub(super) fn draw(chart: &Chart, name: &str, rules: &Rules) -> anyhow::Result<String> {
    let lines: Vec<_> = std::iter::once(footnote(rules)).chain(chart.notes_under(rules)).collect();
    let in_full = rules_in_full(rules);
    plot::svg((856, 580 + 20 * lines.len() as u32), |canvas| {
        canvas.draw_text(&format!("{name}, by the dealer's upcard"), &(FONT, 26).into(), (18, 16))?;
        canvas.draw_text(&in_full, &plot::subtitle_style(&in_full, 820), (18, 46))?;
        for (section, (left, top)) in SECTIONS.into_iter().zip(CORNERS) {
            let corner = |column: usize, line: usize| (left + CELL.0 * column as i32, top + CELL.1 * line as i32);
            for (column, heading) in std::iter::once(section).chain(UPCARDS.map(card_name)).enumerate() {
                tile(canvas, corner(column, 0), heading, WHITE)?;
            }
            for (row, line) in rows_of(section).zip(1..) {
                tile(canvas, corner(0, line), &row.to_string(), WHITE)?;
                for (cell, column) in UPCARDS.map(|upcard| chart.cell(row, upcard)).into_iter().zip(1..) {
                    tile(canvas, corner(column, line), &cell.code(), fill(first_choice(cell)))?;
                }
            }
        }
        for (action, index) in KEY.into_iter().zip(0..) {
            let (left, top) = (50 + 120 * (index % 3), 508 + 30 * (index / 3));
            tile(canvas, (left, top), &letter(action).to_string(), fill(action))?;
            canvas.draw_text(action.name(), &(FONT, 17).into(), (left + CELL.0 + 6, top + 6))?;
        }
        for (line, top) in lines.iter().zip((578..).step_by(20)) {
            canvas.draw_text(line, &(FONT, 15).into(), (18, top))?;
        }
        Ok(())
    })
}

fn tile(canvas: &Canvas, (left, top): (i32, i32), text: &str, colour: RGBColor) -> anyhow::Result<()> {
    canvas.draw(&Rectangle::new([(left, top), (left + CELL.0 - 1, top + CELL.1 - 1)], colour.filled()))?;
    let centred = TextStyle::from((FONT, 17)).pos(Pos::new(HPos::Center, VPos::Center));
    Ok(canvas.draw_text(text, &centred, (left + CELL.0 / 2, top + CELL.1 / 2))?)
}

fn fill(action: Action) -> RGBColor {
    match action {
        Action::Hit => RGBColor(236, 238, 241),
        Action::Double => RGBColor(134, 208, 152),
        Action::Split => RGBColor(140, 196, 240),
        Action::Surrender => RGBColor(240, 146, 138),
        _ => RGBColor(250, 221, 120),
    }
}
