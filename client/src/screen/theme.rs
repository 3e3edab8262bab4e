//! The one theme, and what becomes of it without colour or without Unicode.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

const fn on(ink: u8, paper: u8) -> Style {
    Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(paper))
}

const fn ink(colour: u8) -> Style {
    Style::new().fg(Color::Indexed(colour))
}

pub(super) const ROOM: Style = on(252, 233);
pub(super) const BAR: Style = on(252, 236);
pub(super) const FELT: Style = on(255, 22);
pub(super) const RAIL: Style = on(136, 22);
pub(super) const PRINT: Style = ink(114);
pub(super) const QUIET: Style = ink(246);
pub(super) const STRONG: Style = ink(231).add_modifier(Modifier::BOLD);
pub(super) const GOLD: Style = ink(221).add_modifier(Modifier::BOLD);
pub(super) const GOOD: Style = ink(120).add_modifier(Modifier::BOLD);
pub(super) const BAD: Style = ink(217).add_modifier(Modifier::BOLD);
pub(super) const TALK: Style = ink(117);
/// Reversed, so that it stands out without colour too.
pub(super) const CHOSEN: Style = on(221, 16).add_modifier(Modifier::REVERSED.union(Modifier::BOLD));
pub(super) const ALARM: Style = on(160, 231).add_modifier(Modifier::REVERSED.union(Modifier::BOLD));
pub(super) const PLATE: Style = on(252, 234);
pub(super) const CHART_STAND: Style = on(231, 94);
pub(super) const CHART_DOUBLE: Style = on(231, 28);
pub(super) const CHART_SPLIT: Style = on(231, 25);
pub(super) const CHART_SURRENDER: Style = on(231, 88);
pub(super) const CARD: Style = on(247, 231);
pub(super) const BLACK_SUIT: Style = on(16, 231).add_modifier(Modifier::BOLD);
pub(super) const RED_SUIT: Style = on(160, 231).add_modifier(Modifier::BOLD);
pub(super) const CARD_BACK: Style = on(217, 88);

#[derive(Clone, Copy)]
pub(crate) struct Theme {
    colour: bool,
    ascii: bool,
}

impl Theme {
    pub(crate) fn new(ascii: bool) -> Theme {
        Theme::with(std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()), ascii)
    }

    pub(crate) fn with(colour: bool, ascii: bool) -> Theme {
        Theme { colour, ascii }
    }

    /// Works on the finished frame, so that no widget can forget it.
    pub(super) fn adapt(self, frame: &mut Buffer) {
        for cell in &mut frame.content {
            if !self.colour {
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if self.ascii && !cell.symbol().is_ascii() {
                cell.set_char(cell.symbol().chars().next().map_or('?', in_ascii));
            }
        }
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '♠' => 's',
        '♥' => 'h',
        '♦' => 'd',
        '♣' => 'c',
        '╭' | '╮' => '.',
        '╰' | '╯' => '\'',
        '─' | '·' => '-',
        '│' => '|',
        '▒' | '█' => '#',
        '░' => '.',
        '►' | '›' | '→' => '>',
        '‹' | '←' => '<',
        '↑' => '^',
        '↓' => 'v',
        '●' => '$',
        '…' => '~',
        other if other.is_ascii() => other,
        _ => '?',
    }
}
