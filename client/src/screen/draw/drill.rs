//! A drill: the last grade, and under it the open question.

use blackjack_engine::Card;
use blackjack_protocol::message::{Graded, Question, Tray};
use blackjack_protocol::words::ranks;
use blackjack_protocol::{Drill, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;

use super::cards::{self, Face, Spread};
use super::{centred, row, theme};
use crate::flash::Showing;
use crate::screen::quiz::Quiz;

/// Each text has this many rows at least, so that the cards hold still from one question to the next.
const TEXT_ROWS: usize = 4;

pub(super) fn draw(buffer: &mut Buffer, felt: Rect, drill: &Drill, quiz: &Quiz) {
    let area = felt.inner(Margin::new(1, 0)).centered(Max(90), Max(26));
    let grade = drill.last().map(|(asked, graded)| grade(asked, graded, area.width)).unwrap_or_default();
    let words = drill.question().map(|asked| paragraph(&caption(asked), area.width, theme::STRONG)).unwrap_or_default();
    let [above, below] = [&grade, &words].map(|text| Length(text.height().clamp(TEXT_ROWS, 7) as u16));
    let [top, title, middle, bottom] = area.layout(&Layout::vertical([above, Length(1), Fill(1), below]));
    grade.render(top, buffer);
    words.render(bottom, buffer);
    let Some(question) = drill.question() else { return };
    centred(buffer, title, &heading(question), theme::GOLD);
    let middle = middle.centered_vertically(Max(cards::HUGE.height + 1));
    match (question.upcard, question.tray, quiz.showing()) {
        (Some(upcard), ..) => {
            let [mine, dealers] = middle.layout(&Layout::horizontal([Max(38), Max(16)]).flex(Flex::Center));
            labelled(buffer, mine, &question.cards, "You");
            labelled(buffer, dealers, &[upcard], "Dealer");
        }
        (_, Some(discards), _) => tray(buffer, middle, discards),
        (.., Some(Showing::Group(index))) => {
            // Two like cards in a row would look like one, if they lay in the same place.
            let shifted = Rect { x: middle.x + 2 * u16::from(index % 2 == 1), width: middle.width - 2, ..middle };
            let group = question.flashes().nth(index).unwrap_or_default();
            labelled(buffer, shifted, group, &format!("{} of {}", index + 1, question.groups.len()));
        }
        (.., Some(showing)) => {
            let call = if showing == Showing::Ready { "Get ready…" } else { "What is the count?" };
            centred(buffer, row(middle, middle.height / 2), call, theme::STRONG);
        }
        (.., None) => {}
    }
}

fn heading(question: &Question) -> String {
    if let Some(title) = &question.title {
        return printable(title);
    }
    let parts = [
        Some(format!("Question {}", question.number)),
        (question.number > 1).then(|| format!("{} right", question.right)),
        (question.streak > 1).then(|| format!("{} in a row", question.streak)),
        question.true_count.map(|count| format!("TRUE COUNT {count:+}")),
        question.running_count.filter(|_| question.tray.is_none()).map(|count| format!("RUNNING COUNT {count:+}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// The server's words draw the tray too, for a client that cannot.
fn caption(question: &Question) -> String {
    match question.running_count.zip(question.tray) {
        Some((count, tray)) => {
            let lesson = question.lesson.as_deref().unwrap_or_default();
            format!("The running count is {count:+}, in a {}-deck shoe. What is the true count? {lesson}", tray.decks)
        }
        None => question.text.clone(),
    }
}

fn grade(asked: &Question, graded: &Graded, width: u16) -> Text<'static> {
    let count = asked.true_count.or(asked.running_count).map(|count| format!(" at {count:+}")).unwrap_or_default();
    let hand = match (asked.upcard, &asked.title) {
        (Some(upcard), None) => format!("{} against {}{count}: ", ranks(&asked.cards), ranks(&[upcard])),
        _ => String::new(),
    };
    let verdict = if graded.correct || asked.title.is_some() { "" } else { "Wrong. " };
    paragraph(&format!("{hand}{verdict}{}", graded.text), width, if graded.correct { theme::PRINT } else { theme::BAD })
}

pub(super) fn paragraph(text: &str, width: u16, style: Style) -> Text<'static> {
    let text = printable(text);
    textwrap::wrap(&text, usize::from(width))
        .into_iter()
        .map(|line| Line::styled(line.into_owned(), style).centered())
        .collect()
}

pub(super) fn labelled(buffer: &mut Buffer, area: Rect, cards: &[Card], label: &str) {
    let faces: Vec<Face> = cards.iter().copied().map(Face::Up).collect();
    let room = Size::new(area.width, area.height.saturating_sub(1));
    let drawn = Spread::new(&faces, cards::HUGE, room).draw(buffer, area);
    centred(buffer, row(area, drawn.height), label, theme::PRINT);
}

/// It lies on its side, where a terminal can show a quarter of a deck. As in a casino, it has no scale.
pub(super) fn tray(buffer: &mut Buffer, area: Rect, tray: Tray) {
    let quarters = 4 * usize::from(tray.decks.max(1));
    let length = quarters * (usize::from(area.width.saturating_sub(2)) / quarters).clamp(1, 8);
    let cards = usize::from(tray.deck_size) * usize::from(tray.decks);
    let filled = (length * usize::from(tray.discards) / cards.max(1)).min(length);
    let (rim, inside) = ("─".repeat(length), "█".repeat(filled) + &" ".repeat(length - filled));
    let lines = [format!("╭{rim}╮"), format!("│{inside}│"), format!("│{inside}│"), format!("╰{rim}╯")];
    let label = Line::styled("Discards: a full tray is the whole shoe", theme::PRINT);
    let text = Text::from_iter(lines.into_iter().map(Line::from).chain([label])).centered();
    text.render(area.centered_vertically(Length(5)), buffer);
}
