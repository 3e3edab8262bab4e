//! Draws the `App`. Nothing here changes it.

mod bars;
mod cards;
mod chart;
mod drill;
mod exam;
mod form;
mod lobby;
mod log;
mod seat;
mod table;
mod tournament;
mod twentyone;

use blackjack_protocol::Place;
use blackjack_protocol::message::DrillKind;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Paragraph, Widget, Wrap};
use tokio::time::Instant;
use unicode_width::UnicodeWidthStr;

use super::app::{App, Focus};
use super::theme;

const SMALLEST: (u16, u16) = (60, 20);

/// From this width, the log and the chat stand beside the table.
const WIDE: u16 = 130;

/// Returns whether the game itself is in view, and where the cursor goes.
pub(super) fn all(buffer: &mut Buffer, app: &App, now: Instant) -> (bool, Option<Position>) {
    let area = buffer.area;
    buffer.set_style(area, theme::ROOM);
    if area.width < SMALLEST.0 || area.height < SMALLEST.1 {
        let plea = format!("Make the window at least {} by {}, or use --plain. Ctrl-C quits.", SMALLEST.0, SMALLEST.1);
        Paragraph::new(plea).wrap(Wrap { trim: true }).render(area, buffer);
        return (false, None);
    }
    let under_way = app.picture.tournament().filter(|_| app.picture.table().is_some());
    let rows = [Length(1), Length(under_way.is_some().into()), Fill(1), Length(1), Length(1)];
    let [header, strip, body, moves, tools] = area.layout(&Layout::vertical(rows));
    bars::header(buffer, header, app);
    if let Some(view) = under_way {
        tournament::strip(buffer, strip, view);
    }
    match &app.focus {
        Focus::Page(page) if page.has_chat => {
            let [above, below] = body.layout(&Layout::vertical([Fill(1), Length(4)]));
            log::page(buffer, above, page, &app.journal);
            log::below(buffer, below.inner(Margin::new(1, 0)), &app.journal);
        }
        Focus::Page(page) => log::page(buffer, body, page, &app.journal),
        Focus::Form(form) => form::draw(buffer, body, form),
        Focus::Chart(open) => chart::draw(buffer, body, open),
        _ => game(buffer, body, app, strip.height, now),
    }
    bars::moves(buffer, moves, app, now);
    (matches!(app.focus, Focus::Game | Focus::Line | Focus::Confirm(_)), bars::tools(buffer, tools, app))
}

/// The log gives up the rows that have been `borrowed` from the body, so that the table keeps its own.
fn game(buffer: &mut Buffer, body: Rect, app: &App, borrowed: u16, now: Instant) {
    let main = if body.width >= WIDE && !app.picture.is_in_lobby() {
        let [main, side] = body.layout(&Layout::horizontal([Fill(1), Length((body.width / 4).min(50))]));
        log::beside(buffer, side, &app.journal, app.picture.table().is_some() || app.picture.tournament().is_some());
        main
    } else {
        let rows = if app.picture.drill().is_some() { 2 } else { 4 - borrowed } + body.height.saturating_sub(21) / 4;
        let [main, below] = body.layout(&Layout::vertical([Fill(1), Length(rows)]));
        log::below(buffer, below.inner(Margin::new(1, 0)), &app.journal);
        main
    };
    match &app.picture.place {
        Place::Lobby if let Some(view) = app.picture.tournament() => {
            let felt = felt(buffer, main);
            tournament::waiting_room(buffer, felt, view);
        }
        Place::Lobby if let Some(open) = app.picture.drill() => {
            let felt = felt(buffer, main);
            match open.question().filter(|_| open.view().kind == DrillKind::Exam) {
                Some(question) => exam::draw(buffer, felt, question, app.quiz.showing()),
                None => drill::draw(buffer, felt, open, &app.quiz),
            }
        }
        Place::Lobby if let Some(over) = &app.podium => {
            let felt = felt(buffer, main);
            tournament::podium(buffer, felt, over, &app.picture);
        }
        Place::Lobby => lobby::draw(buffer, main, &app.lobby),
        Place::Table(view) => {
            let felt = felt(buffer, main);
            table::draw(buffer, felt, app, view, now);
        }
        Place::TwentyOne(game) => {
            let felt = felt(buffer, main);
            twentyone::draw(buffer, felt, game);
        }
    }
}

/// Lays the felt, with a rail where there is room for one, and returns the playing area.
fn felt(buffer: &mut Buffer, area: Rect) -> Rect {
    buffer.set_style(area, theme::FELT);
    if area.height < 22 || area.width < 84 {
        return area;
    }
    Block::bordered().border_type(BorderType::Rounded).border_style(theme::RAIL).render(area, buffer);
    area.inner(Margin::new(2, 1))
}

fn panel(title: &str) -> Block<'static> {
    let title = Line::styled(format!(" {title} "), theme::GOLD);
    Block::bordered().border_type(BorderType::Rounded).border_style(theme::QUIET).title(title)
}

/// One row of an area; empty if it has no such row.
fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y.saturating_add(index), height: 1, ..area }.intersection(area)
}

fn centred(buffer: &mut Buffer, area: Rect, text: &str, style: Style) {
    Line::from(ratatui::text::Span::styled(shortened(text, area.width), style)).centered().render(area, buffer);
}

fn shortened(text: &str, width: u16) -> String {
    let mut text = text.to_owned();
    if text.width() > usize::from(width) {
        while text.pop().is_some() && text.width() >= usize::from(width) {}
        text.push('…');
    }
    text
}

/// The first wording that fits, or else the last.
fn fitting<const N: usize>(width: u16, wordings: [String; N]) -> String {
    let index = wordings.iter().position(|wording| wording.width() <= usize::from(width)).unwrap_or(N - 1);
    wordings.into_iter().nth(index).unwrap_or_default()
}
