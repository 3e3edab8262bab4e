//! An exam: the table with no totals, a discard tray, and the open question.

use blackjack_protocol::message::{ExamHand, Question};
use blackjack_protocol::printable;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::widgets::Widget;

use super::drill::{labelled, paragraph, tray};
use super::theme;
use crate::flash::Showing;

pub(super) fn draw(buffer: &mut Buffer, felt: Rect, question: &Question, showing: Option<Showing>) {
    let hands = match showing {
        Some(Showing::Ready) => question.table_after(0),
        Some(Showing::Group(step)) => question.table_after(step + 1),
        // A finished round is swept away.
        _ if question.actions.is_none() => Vec::new(),
        _ => question.table.clone(),
    };
    let area = felt.inner(Margin::new(1, 0)).centered(Max(130), Max(26));
    let [top, seats, words] = area.layout(&Layout::vertical([Fill(1), Fill(1), Length(2)]));
    let [discards, dealer] = top.layout(&Layout::horizontal([Max(52), Max(36)]).flex(Flex::SpaceAround));
    question.tray.into_iter().for_each(|it| tray(buffer, discards, it));

    let (dealers, players): (Vec<_>, Vec<_>) = hands.iter().partition(|hand| hand.seat == 0);
    let is_asked = showing.is_none_or(|showing| showing == Showing::Done);
    let places = Layout::horizontal(vec![Max(30); players.len()]).flex(Flex::Center).spacing(1).split(seats);
    for (hand, &area) in dealers.iter().zip([&dealer]).chain(players.iter().zip(places.iter())) {
        let ExamHand { cards, asked, .. } = hand;
        labelled(buffer, area, cards, &if *asked && is_asked { "Your turn".into() } else { hand.owner() });
    }
    let text = if is_asked { Some(&question.text) } else { question.lesson.as_ref() };
    paragraph(&printable(text.map_or("", String::as_str)), area.width, theme::STRONG).render(words, buffer);
}
