//! A report as a picture: the ramp, and the edge at each count.

use blackjack_protocol::words::game_name;
use plotters::prelude::*;

use super::Report;
use crate::output::signed;
use crate::plot::{COLOURS, FONT, GRID, SIZE, svg, titled_chart, whole_count};

pub(super) fn draw(report: &Report) -> anyhow::Result<String> {
    let rows = report.outcome.played().map(|(count, _, stake)| {
        let edge = report.outcome.edge(count..=count);
        (f64::from(count), stake.units, edge.value, 2.0 * edge.error)
    });
    let rows: Vec<_> = rows.collect();
    let counts = rows.first().map_or(0.0, |row| row.0) - 0.6..rows.last().map_or(0.0, |row| row.0) + 0.6;
    let (low, high) =
        rows.iter().fold((-0.5, 0.5), |(low, high), row| ((row.2 - row.3).min(low), (row.2 + row.3).max(high)));
    let top = report.outcome.ramp.highest() * 1.1;
    let title =
        format!("{}: a SCORE of {:.1}", report.style.system().title(), report.outcome.measured.figures().score());
    let subtitle =
        format!("{}; the ends include all beyond, and error bars are two standard errors", game_name(&report.rules));
    let (bars, line) = (RGBColor(170, 206, 232), COLOURS[1].stroke_width(2));
    svg(SIZE, |canvas| {
        let mut frame = titled_chart(canvas, &title, &subtitle)?;
        let chart = frame.margin_right(12).right_y_label_area_size(76).build_cartesian_2d(counts.clone(), 0.0..top)?;
        let mut chart = chart.set_secondary_coord(counts.clone(), low..high);
        let whole = |units: &f64| if units.fract() == 0.0 { format!("{units:.0}") } else { String::new() };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 16)).x_labels(16).disable_x_mesh();
        mesh.x_desc(report.count_name())
            .y_desc("bet, in units")
            .x_label_formatter(&whole_count)
            .y_label_formatter(&whole);
        mesh.draw()?;
        let percent = |&edge: &f64| format!("{}%", signed(edge, 1));
        chart.configure_secondary_axes().label_style((FONT, 16)).y_desc("edge").y_label_formatter(&percent).draw()?;

        let bar =
            |row: &(f64, f64, f64, f64)| Rectangle::new([(row.0 - 0.4, 0.0), (row.0 + 0.4, row.1)], bars.filled());
        let drawn = chart.draw_series(rows.iter().map(bar))?.label("bet");
        drawn.legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 20, y + 6)], bars.filled()));
        chart.draw_secondary_series(LineSeries::new([(counts.start, 0.0), (counts.end, 0.0)], COLOURS[1]))?;
        let error = |&(x, _, y, bar): &(f64, f64, f64, f64)| {
            ErrorBar::new_vertical(x, y - bar, y, y + bar, COLOURS[1].filled(), 6)
        };
        chart.draw_secondary_series(rows.iter().map(error))?;
        let drawn = chart.draw_secondary_series(LineSeries::new(rows.iter().map(|row| (row.0, row.2)), line))?;
        drawn.label("edge").legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], line));
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 16)).draw()?)
    })
}
