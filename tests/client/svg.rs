//! A terminal's screen as a picture.

use std::fmt::Write;

use vt100::{Cell, Color, Screen};

const WIDTH: u32 = 10;
const HEIGHT: u32 = 20;
const PAPER: &str = "#121212";

pub(crate) fn picture(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (mut paper, mut ink) = (String::new(), String::new());
    for row in 0..rows {
        let cells: Vec<(u32, &Cell)> = (0..columns).map(|at| (at.into(), screen.cell(row, at).unwrap())).collect();
        let y = u32::from(row) * HEIGHT;
        // The second half of a wide character has no colours of its own.
        for run in cells.chunk_by(|a, b| b.1.is_wide_continuation() || colours(a.1).1 == colours(b.1).1) {
            let (x, width, fill) = (run[0].0 * WIDTH, run.len() as u32 * WIDTH, colours(run[0].1).1);
            if fill != PAPER {
                writeln!(paper, r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{fill}"/>"#).unwrap();
            }
        }
        for run in cells.chunk_by(|a, b| (colours(a.1).0, a.1.bold()) == (colours(b.1).0, b.1.bold())) {
            ink += &glyphs(run, y);
        }
    }
    let (width, height) = (u32::from(columns) * WIDTH, u32::from(rows) * HEIGHT);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" fill="{PAPER}"/>
<g shape-rendering="crispEdges">
{paper}</g>
<g font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16" fill="none">
{ink}</g>
</svg>
"#
    )
}

/// Lines and blocks are drawn, as terminals draw them, so that they join in any font.
fn glyphs(run: &[(u32, &Cell)], y: u32) -> String {
    let (colour, weight) = (colours(run[0].1).0, if run[0].1.bold() { r#" font-weight="bold""# } else { "" });
    let (mut svg, mut lines, mut text, mut places) = (String::new(), String::new(), String::new(), Vec::new());
    for &(column, cell) in run {
        let x = column * WIDTH;
        let mut line = |path: &str| write!(lines, "M{x} {y}{path}").unwrap();
        let mut block = |opacity: f32| {
            let size = format!(r#"width="{WIDTH}" height="{HEIGHT}""#);
            writeln!(svg, r#"<rect x="{x}" y="{y}" {size} fill="{colour}" opacity="{opacity}"/>"#).unwrap();
        };
        match cell.contents() {
            "" | " " => {}
            "─" => line("m0 10h10"),
            "│" => line("m5 0v20"),
            "╭" => line("m5 20v-5q0-5 5-5"),
            "╮" => line("m5 20v-5q0-5-5-5"),
            "╰" => line("m5 0v5q0 5 5 5"),
            "╯" => line("m5 0v5q0 5-5 5"),
            "█" => block(1.0),
            "▒" => block(0.5),
            "░" => block(0.25),
            glyph => {
                text += &glyph.replace('&', "&amp;").replace('<', "&lt;");
                places.push(x.to_string());
            }
        }
    }
    if !lines.is_empty() {
        writeln!(svg, r#"<path d="{lines}" stroke="{colour}"/>"#).unwrap();
    }
    if !text.is_empty() {
        writeln!(svg, r#"<text x="{}" y="{}" fill="{colour}"{weight}>{text}</text>"#, places.join(" "), y + 15)
            .unwrap();
    }
    svg
}

/// The ink and the paper.
fn colours(cell: &Cell) -> (String, String) {
    let (ink, paper) = (hex(cell.fgcolor(), "#d0d0d0"), hex(cell.bgcolor(), PAPER));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}

/// The client uses only the colour cube and the greys of xterm's 256 colours.
fn hex(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
