//! The chart as a picture: hard totals on the left, soft totals and pairs on the right.

use blackjack_engine::{Action, Rank, Rules};
use blackjack_protocol::words::rules_in_full;
use blackjack_strategy::trainer::Sheet;
use blackjack_strategy::{Chart, Deviation};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{KEY, UPCARDS, first_choice, headings, letter, notes};
use crate::plot::{self, Canvas, FONT};

const CELL: (i32, i32) = (36, 24);
/// The top left corner of each section of the first chart.
const CORNERS: [(&str, (i32, i32)); 3] = [("hard", (14, 76)), ("soft", (440, 76)), ("pair", (440, 304))];
/// How far below it a game's second chart is.
const CHART_HEIGHT: usize = 530;
const NOTE_WIDTH: usize = 120;
const LINE: usize = 20;
const LIST_COLUMNS: usize = 3;

/// Short items under a heading, to go below the chart.
pub(crate) struct List {
    heading: String,
    items: Vec<String>,
    /// Whole lines in small type, below the items.
    notes: Vec<String>,
}

impl List {
    pub(crate) fn new(heading: String, items: Vec<String>) -> List {
        List { heading, items, notes: Vec::new() }
    }

    pub(crate) fn with_notes(self, notes: impl IntoIterator<Item = String>) -> List {
        List { notes: notes.into_iter().collect(), ..self }
    }

    fn rows(&self) -> usize {
        self.items.len().div_ceil(LIST_COLUMNS)
    }

    fn height(&self) -> usize {
        LINE * (self.rows() + self.notes.len() + 2)
    }

    fn draw(&self, canvas: &Canvas, top: usize) -> anyhow::Result<()> {
        let bold = (FONT, 17).into_font().style(FontStyle::Bold);
        canvas.draw_text(&self.heading, &bold.into(), (18, (top + 12) as i32))?;
        for (place, item) in self.items.iter().enumerate() {
            let (column, row) = (place / self.rows(), place % self.rows());
            canvas.draw_text(item, &(FONT, 17).into(), (18 + 278 * column as i32, (top + 36 + LINE * row) as i32))?;
        }
        for (note, row) in self.notes.iter().zip(self.rows()..) {
            canvas.draw_text(note, &(FONT, 15).into(), (18, (top + 36 + LINE * row) as i32))?;
        }
        Ok(())
    }
}

/// The cells that have `deviations` get a frame.
pub(crate) fn draw(
    chart: &Chart,
    name: &str,
    rules: &Rules,
    deviations: &[Deviation],
    lists: &[List],
) -> anyhow::Result<String> {
    let declines_insurance = rules.insurance() && deviations.iter().all(|it| it.action != Action::Insure);
    let (sheet, notes) = (Sheet::new(chart, rules), notes(chart, rules, declines_insurance));
    let lines: Vec<_> = notes.iter().flat_map(|note| textwrap::wrap(note, NOTE_WIDTH)).collect();
    let lowered = if sheet.cells.iter().any(|cell| headings(cell).0.is_some()) { CHART_HEIGHT } else { 0 };
    let (in_full, mut bottom) = (rules_in_full(rules), 580 + lowered + LINE * lines.len());
    // The rules have room for two lines, in type that shrinks as they grow.
    let width = (in_full.len() / 2 + 12).max(125);
    plot::svg((856, (bottom + lists.iter().map(List::height).sum::<usize>()) as u32), |canvas| {
        canvas.draw_text(&format!("{name}, by the dealer's upcard"), &(FONT, 26).into(), (18, 16))?;
        for (line, top) in textwrap::wrap(&in_full, width).iter().zip((44..).step_by(15)) {
            canvas.draw_text(line, &(FONT, (1900 / width) as u32).into(), (18, top))?;
        }
        for rows in sheet.sections() {
            let Some((purpose, section)) = rows.clone().flatten().next().map(headings) else { continue };
            let (left, mut top) = CORNERS.iter().find(|(name, _)| *name == section).map_or((0, 0), |it| it.1);
            top += purpose.map_or(0, |_| CHART_HEIGHT as i32);
            if let Some(purpose) = purpose.filter(|_| section == "hard") {
                canvas.draw_text(purpose, &(FONT, 22).into(), (18, top - 26))?;
            }
            let corner = |column: usize, line: usize| (left + CELL.0 * column as i32, top + CELL.1 * line as i32);
            for (column, heading) in std::iter::once(section).chain(UPCARDS.map(Rank::value_label)).enumerate() {
                tile(canvas, corner(column, 0), heading, WHITE)?;
            }
            for (cells, line) in rows.zip(1..) {
                tile(canvas, corner(0, line), &cells[0].hand, WHITE)?;
                for (cell, column) in cells.iter().zip(1..) {
                    let (left, top) = corner(column, line);
                    tile(canvas, (left, top), &cell.code, fill(first_choice(cell)))?;
                    if purpose.is_none()
                        && deviations.iter().any(|it| (it.row, it.upcard) == (cell.id.row(), cell.id.upcard()))
                    {
                        let frame = [(left + 1, top + 1), (left + CELL.0 - 2, top + CELL.1 - 2)];
                        canvas.draw(&Rectangle::new(frame, BLACK))?;
                    }
                }
            }
        }
        for (action, index) in KEY.into_iter().zip(0..) {
            let (left, top) = (50 + 120 * (index % 3), 508 + 30 * (index / 3));
            tile(canvas, (left, top), &letter(action).to_string(), fill(action))?;
            canvas.draw_text(action.name(), &(FONT, 17).into(), (left + CELL.0 + 6, top + 6))?;
        }
        for (line, top) in lines.iter().zip((578 + lowered as i32..).step_by(LINE)) {
            canvas.draw_text(line, &(FONT, 15).into(), (18, top))?;
        }
        for list in lists {
            list.draw(canvas, bottom)?;
            bottom += list.height();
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
