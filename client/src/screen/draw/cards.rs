//! Cards, as large as their room allows.

use blackjack_engine::{Card, Rank, Suit};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::{centred, row, theme};

pub(super) const HUGE: Size = Size::new(11, 9);
pub(super) const LARGE: Size = Size::new(9, 7);
pub(super) const MEDIUM: Size = Size::new(7, 5);
pub(super) const SMALL: Size = Size::new(4, 4);

/// A second row of cards leaves the first one's ranks and suits in view.
const ROW_STEP: u16 = 3;

#[derive(Clone, Copy)]
pub(super) enum Face {
    Up(Card),
    Down,
    Turning,
}

impl From<Option<Card>> for Face {
    fn from(card: Option<Card>) -> Face {
        card.map_or(Face::Down, Face::Up)
    }
}

#[derive(Clone, Copy)]
enum Form {
    Drawn(Size),
    /// `10♥`
    Named,
    /// `10`
    Rank,
    /// `T`
    Letter,
}

/// A hand laid out for some room.
pub(super) struct Spread {
    form: Form,
    /// Each card, with its place from the top left.
    places: Vec<(Face, Rect)>,
    pub(super) size: Size,
}

impl Spread {
    /// The best that fits: whole cards side by side, then overlapping, then in two rows, then smaller, then as text.
    pub(super) fn new(faces: &[Face], largest: Size, room: Size) -> Spread {
        let sizes = [HUGE, LARGE, MEDIUM, SMALL].into_iter().filter(|size| size.height <= largest.height);
        let drawn = sizes.flat_map(|size| {
            let steps = [(size.width + 1, 1), (size.width / 2 + 1, 1), (4, 1), (3, 1), (2, 1), (3, 2), (2, 2)];
            steps.map(|(step, rows)| (Form::Drawn(size), step.min(size.width + 1), size.height + (rows - 1) * ROW_STEP))
        });
        let text = [(Form::Named, 1), (Form::Named, 0), (Form::Rank, 1), (Form::Letter, 0)];
        let mut tries = drawn.chain(text.map(|(form, gap)| (form, gap, room.height)));
        let fits = tries.find_map(|(form, step, height)| {
            let spread = Spread::lay(faces, form, step, room.width);
            (spread.size.width <= room.width && spread.size.height <= height.min(room.height)).then_some(spread)
        });
        fits.unwrap_or_else(|| Spread::lay(faces, Form::Letter, 0, room.width))
    }

    /// `step` is from one drawn card to the next, or the gap between names.
    fn lay(faces: &[Face], form: Form, step: u16, width: u16) -> Spread {
        let (mut x, mut y, mut places) = (0, 0, Vec::new());
        for &face in faces.iter().take(32) {
            let (size, across, down) = match form {
                Form::Drawn(size) => (size, step.max(1 + name(face, Form::Rank).len() as u16), ROW_STEP),
                _ => {
                    let columns = name(face, form).chars().count() as u16;
                    (Size::new(columns, 1), columns + step, 1)
                }
            };
            if x > 0 && x + size.width > width {
                (x, y) = (0, y + down);
            }
            places.push((face, Rect::new(x, y, size.width, size.height)));
            x += across;
        }
        let size = places.iter().fold(Rect::ZERO, |all, &(_, place)| all.union(place)).as_size();
        Spread { form, places, size }
    }

    /// Draws it centred at the top of `area`, and returns where.
    pub(super) fn draw(&self, buffer: &mut Buffer, area: Rect) -> Rect {
        let left = area.x + area.width.saturating_sub(self.size.width) / 2;
        for &(face, place) in &self.places {
            let place = Rect { x: left + place.x, y: area.y + place.y, ..place }.intersection(area);
            match self.form {
                Form::Drawn(_) => draw_card(buffer, place, face),
                form => Span::styled(name(face, form), ink(face)).render(place, buffer),
            }
        }
        Rect::new(left, area.y, self.size.width, self.size.height).intersection(area)
    }
}

fn name(face: Face, form: Form) -> String {
    match (face, form) {
        (Face::Up(card), Form::Named) => format!("{}{}", card.rank().label(), pip(card)),
        (Face::Up(card), Form::Letter) if card.rank() == Rank::Ten => "T".into(),
        (Face::Up(card), _) => card.rank().label().into(),
        _ => "?".into(),
    }
}

fn pip(card: Card) -> &'static str {
    match card.suit() {
        Suit::Spades => "♠",
        Suit::Hearts => "♥",
        Suit::Diamonds => "♦",
        Suit::Clubs => "♣",
    }
}

fn ink(face: Face) -> Style {
    match face {
        Face::Up(card) if matches!(card.suit(), Suit::Hearts | Suit::Diamonds) => theme::RED_SUIT,
        Face::Up(_) => theme::BLACK_SUIT,
        _ => theme::CARD_BACK,
    }
}

fn draw_card(buffer: &mut Buffer, area: Rect, face: Face) {
    let (area, paper) = match face {
        Face::Up(_) => (area, theme::CARD),
        Face::Down => (area, theme::CARD_BACK),
        Face::Turning => (area.inner(Margin::new(area.width.saturating_sub(2) / 2, 0)), theme::CARD),
    };
    Clear.render(area, buffer);
    Block::bordered().border_type(BorderType::Rounded).style(paper).render(area, buffer);
    let inside = area.inner(Margin::new(1, 1));
    match face {
        Face::Up(card) => draw_face(buffer, inside, card),
        Face::Down => {
            for at in inside.positions() {
                buffer[at].set_char('▒');
            }
        }
        Face::Turning => {}
    }
}

fn draw_face(buffer: &mut Buffer, inside: Rect, card: Card) {
    let (rank, suit) =
        (Span::styled(card.rank().label(), ink(Face::Up(card))), Span::styled(pip(card), ink(Face::Up(card))));
    (&rank).render(row(inside, 0), buffer);
    (&suit).render(row(inside, 1), buffer);
    if inside.height >= 3 {
        rank.into_right_aligned_line().render(row(inside, inside.height - 1), buffer);
    }
    if inside.height >= 5 {
        centred(buffer, row(inside, inside.height / 2), pip(card), suit.style);
        suit.into_right_aligned_line().render(row(inside, inside.height - 2), buffer);
    }
}
