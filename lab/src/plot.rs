//! Results as SVG pictures.

use std::ops::RangeInclusive;

use blackjack_engine::Rules;
use blackjack_protocol::words::game_name;
use plotters::coord::Shift;
use plotters::prelude::*;

use crate::output::{grouped, signed};
use crate::ranked::Ranked;
use crate::sim::{PlayerKind, Tally};

pub(crate) const FONT: &str = "sans-serif";
pub(crate) const SIZE: (u32, u32) = (860, 480);
pub(crate) const GRID: RGBColor = RGBColor(226, 229, 233);
/// Told apart by those who are colour-blind too.
pub(crate) const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
];

pub(crate) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// What `draw` puts on a white canvas.
pub(crate) fn svg(size: (u32, u32), draw: impl FnOnce(&Canvas) -> anyhow::Result<()>) -> anyhow::Result<String> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, size).into_drawing_area();
        canvas.fill(&WHITE)?;
        draw(&canvas)?;
        canvas.present()?;
    }
    Ok(text)
}

/// A subtitle's style, small enough for the text to fit the width.
fn subtitle_style(text: &str, width: usize) -> TextStyle<'static> {
    (FONT, (2 * width / text.len().max(1)).min(17) as u32).into_font().color(&RGBColor(80, 86, 94))
}

pub(crate) fn whole_count(count: &f64) -> String {
    if count.fract() == 0.0 { signed(*count, 0) } else { String::new() }
}

pub(crate) fn titled_chart<'a, 'b>(
    canvas: &'a Canvas<'b>,
    title: &str,
    subtitle: &str,
) -> anyhow::Result<ChartBuilder<'a, 'a, SVGBackend<'b>>> {
    canvas.draw_text(title, &(FONT, 26).into(), (18, 16))?;
    canvas.draw_text(subtitle, &subtitle_style(subtitle, SIZE.0 as usize - 36), (18, 46))?;
    let mut builder = ChartBuilder::on(canvas);
    builder.margin(12).margin_top(76).margin_right(36).x_label_area_size(46).y_label_area_size(76);
    Ok(builder)
}

/// Bankrolls over time, as bands between percentiles. The last words say what they are in, and what they are of.
pub(crate) fn fan(
    moments: &[(u64, Ranked)],
    title: &str,
    subtitle: &str,
    (amounts, runs): (&str, &str),
) -> anyhow::Result<String> {
    let line = |percent| moments.iter().map(move |(round, ranked)| (*round as f64, ranked.percentile(percent)));
    let (end, top) = line(99).fold((1.0, 1.0), |(x, y), point| (point.0.max(x), point.1.max(y)));
    svg(SIZE, |canvas| {
        let mut chart = titled_chart(canvas, title, subtitle)?.build_cartesian_2d(0.0..end, 0.0..top * 1.05)?;
        let whole = |number: &f64| if number.fract() == 0.0 { grouped(*number as u64) } else { String::new() };
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 16)).x_labels(6);
        mesh.x_desc("rounds").y_desc(amounts).x_label_formatter(&whole).y_label_formatter(&whole);
        mesh.draw()?;
        let bands = [(1, RGBColor(214, 231, 244)), (5, RGBColor(170, 206, 232)), (25, RGBColor(112, 170, 213))];
        for (low, colour) in bands {
            let outline: Vec<_> = line(low).chain(line(100 - low).rev()).collect();
            let band = chart.draw_series([Polygon::new(outline, colour)])?;
            band.label(format!("middle {}% of {runs}", 100 - 2 * low));
            band.legend(move |(x, y)| Rectangle::new([(x, y - 6), (x + 20, y + 6)], colour.filled()));
        }
        let start = line(50).next().map_or(0.0, |point| point.1);
        let lines = [
            ("median", line(50).collect(), RGBColor(8, 60, 110)),
            ("starting bankroll", vec![(0.0, start), (end, start)], COLOURS[1]),
        ];
        for (name, points, colour) in lines {
            let drawn = chart.draw_series(LineSeries::new(points, colour.stroke_width(2)))?;
            drawn.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(2)));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 16)).draw()?)
    })
}

/// Each player's return at each count, with bars of two standard errors.
pub(crate) fn returns(
    runs: &[(&PlayerKind, &Tally)],
    rules: &Rules,
    count_name: &str,
    counts: &RangeInclusive<i32>,
) -> anyhow::Result<String> {
    let (left, right) = (f64::from(*counts.start()) - 0.5, f64::from(*counts.end()) + 0.5);
    let points = |(_, tally): &(_, &Tally)| -> Vec<(f64, f64, f64)> {
        let played = tally.rounded(counts).into_iter().filter(|(_, sums)| sums.played() > 0);
        played.map(|(count, sums)| (count.into(), sums.return_percent(), 2.0 * sums.standard_error_percent())).collect()
    };
    let all = runs.iter().flat_map(points);
    let (low, high) = all.fold((-1.0, 1.0), |(low, high), (_, y, bar)| ((y - bar).min(low), (y + bar).max(high)));
    let rounds = runs.iter().map(|(_, tally)| tally.total().rounds).min().unwrap_or(0);
    let subtitle = format!("{} rounds of {}; bars are two standard errors", grouped(rounds), game_name(rules));
    svg(SIZE, |canvas| {
        let mut chart = titled_chart(canvas, &format!("Return by {count_name}"), &subtitle)?
            .build_cartesian_2d(left..right, low..high)?;
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).bold_line_style(GRID).label_style((FONT, 16)).x_labels(11);
        mesh.x_desc(format!("nearest {count_name} before the deal (the ends include all beyond)"))
            .y_desc("return per opening bet");
        mesh.x_label_formatter(&whole_count).y_label_formatter(&|&y| format!("{}%", signed(y, 1))).draw()?;
        chart.draw_series(LineSeries::new([(left, 0.0), (right, 0.0)], BLACK))?;
        for (run @ (kind, _), &colour) in runs.iter().zip(COLOURS.iter().cycle()) {
            let (points, stroke) = (points(run), colour.stroke_width(2));
            let bar =
                |&(x, y, bar): &(f64, f64, f64)| ErrorBar::new_vertical(x, y - bar, y, y + bar, colour.filled(), 6);
            chart.draw_series(points.iter().map(bar))?;
            let drawn = chart.draw_series(LineSeries::new(points.iter().map(|&(x, y, _)| (x, y)), stroke))?;
            drawn.label(kind.to_string()).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], stroke));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 16)).draw()?)
    })
}
