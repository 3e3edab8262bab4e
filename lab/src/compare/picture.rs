//! A comparison as a picture: a bar for each SCORE.

use plotters::prelude::*;

use super::Entry;
use crate::plot::{FONT, GRID, SIZE, svg, titled_chart};
use crate::study::{Estimate, Figures};

const ROW: u32 = 52;

pub(super) fn draw(entries: &[Entry], rounds: &str) -> anyhow::Result<String> {
    let scores: Vec<_> = entries.iter().map(|entry| entry.outcome.measured.estimate(Figures::score)).collect();
    let right = scores.iter().map(|score| score.value + 2.0 * score.error).fold(1.0, f64::max) * 1.05;
    let subtitle = format!("{rounds} rounds each, on the same shoes; error bars are two standard errors");
    svg((SIZE.0, 140 + ROW * entries.len() as u32), |canvas| {
        let mut frame = titled_chart(canvas, "SCORE", &subtitle)?;
        let mut chart = frame.y_label_area_size(6).build_cartesian_2d(0.0..right, 0.0..entries.len() as f64)?;
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 16)).disable_y_mesh().disable_y_axis();
        mesh.x_desc("win in 100 rounds, on a bankroll of 10,000 at full Kelly").draw()?;
        for ((entry, &Estimate { value, error }), row) in entries.iter().zip(&scores).zip((0..entries.len()).rev()) {
            let (y, colour) = (row as f64, RGBColor(112, 170, 213));
            chart.draw_series([Rectangle::new([(0.0, y + 0.12), (value, y + 0.55)], colour.filled())])?;
            let (low, high) = ((value - 2.0 * error).max(0.0), value + 2.0 * error);
            chart.draw_series([ErrorBar::new_horizontal(y + 0.335, low, value, high, BLACK.filled(), 6)])?;
            chart.draw_series([Text::new(format!("{}: {value:.1}", entry.name), (0.0, y + 0.87), (FONT, 17))])?;
        }
        Ok(())
    })
}
