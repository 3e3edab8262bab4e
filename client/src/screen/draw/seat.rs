//! One seat: its hands above its name plate.

use blackjack_engine::{Chips, Outcome, Phase};
use blackjack_protocol::Picture;
use blackjack_protocol::message::{HandView, SeatView, TableView};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::style::Style;

use super::cards::{Face, Spread};
use super::{centred, fitting, row, theme};

/// Split hands stand side by side where each can have this many columns.
const NARROWEST_HAND: u16 = 12;
const WIDEST_HAND: u16 = 26;
const WIDEST_PLATE: u16 = 24;

pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    picture: &Picture,
    table: &TableView,
    seat: &SeatView,
    size: Size,
    clock: Option<u64>,
) {
    let has_stacks = table.rules.betting();
    let [above, below] = area.layout(&Layout::vertical([Fill(1), Length(2 + u16::from(has_stacks))]));
    let to_play = table.turns.iter().find(|turn| turn.seat == seat.seat).map(|turn| usize::from(turn.hand));
    hands(buffer, above, &seat.hands, to_play, size);
    let is_asked = to_play.is_some() || picture.bet_turn().is_some_and(|turn| turn.seat == seat.seat);
    plate(buffer, below.centered_horizontally(Length(WIDEST_PLATE)), picture, table, seat, is_asked.then_some(clock));
}

fn hands(buffer: &mut Buffer, area: Rect, hands: &[HandView], to_play: Option<usize>, size: Size) {
    let count = hands.len().clamp(1, 8) as u16;
    let down = count.div_ceil((area.width / NARROWEST_HAND).clamp(1, count));
    let across = count.div_ceil(down);
    let width = if across == 1 { area.width } else { (area.width / across).min(WIDEST_HAND) };
    let numbered: Vec<_> = hands.iter().enumerate().collect();
    let room = Size::new(width - if across > 1 { width / 6 } else { 0 }, (area.height / down).saturating_sub(1));
    let mut bottom = area.bottom();
    for level in numbered.chunks(usize::from(across)).rev() {
        let spreads = level
            .iter()
            .map(|(_, hand)| Spread::new(&hand.cards.iter().copied().map(Face::from).collect::<Vec<_>>(), size, room));
        let spreads: Vec<Spread> = spreads.collect();
        let left = area.x + (area.width - width * level.len() as u16) / 2;
        for (place, (&(index, hand), spread)) in (0..).zip(level.iter().zip(&spreads)) {
            let rows = spread.size.height.min(room.height);
            let cell =
                Rect::new(left + place * width, bottom.saturating_sub(rows + 1), width, rows + 1).intersection(area);
            spread.draw(buffer, Rect { height: rows, ..cell }.intersection(cell));
            let (text, style) = caption(hand, to_play == Some(index), width);
            centred(buffer, row(cell, rows), &text, style);
        }
        let tallest = spreads.iter().map(|spread| spread.size.height.min(room.height)).max().unwrap_or(0);
        bottom = bottom.saturating_sub(tallest + 1);
    }
}

pub(super) fn total(hand: &HandView) -> String {
    format!("{}{}", if hand.soft && hand.total < 21 { "soft " } else { "" }, hand.total)
}

/// The total with the stake, or with the result once there is one.
fn caption(hand: &HandView, is_to_play: bool, width: u16) -> (String, Style) {
    let (points, has_stake) = (hand.total, hand.stake > Chips::ZERO);
    let Some((outcome, net)) = hand.result else {
        let stake = if has_stake { format!(" ●{}", hand.stake) } else { String::new() };
        let tokens = |mark| if hand.tokens > Chips::ZERO { format!(" {mark}{}", hand.tokens) } else { String::new() };
        let (state, style) = match points {
            0 => (String::new(), theme::STRONG),
            22.. => (format!("{points} bust"), theme::BAD),
            _ if is_to_play => (format!("►{}", total(hand)), theme::GOLD),
            _ => (total(hand), theme::STRONG),
        };
        return (
            fitting(
                width,
                [format!("{state}{stake}{}", tokens("free ")), format!("{state}{stake}{}", tokens("○")), state],
            ),
            style,
        );
    };
    let (word, short, style) = match outcome {
        Outcome::Blackjack => ("blackjack", "BJ", theme::GOLD),
        Outcome::Win => ("win", "win", theme::GOOD),
        Outcome::Push => ("push", "push", theme::STRONG),
        Outcome::Lose | Outcome::Insurance => ("lose", "lose", theme::BAD),
        Outcome::Bust => ("bust", "bust", theme::BAD),
        Outcome::Surrender => ("surrender", "surr", theme::BAD),
    };
    let net = if net == Chips::ZERO { String::new() } else { format!(" {net:+}") };
    let brief =
        if net.is_empty() || outcome == Outcome::Bust { format!("{points} {short}") } else { format!("{points}{net}") };
    let wordings =
        [format!("{points} {word}{net}"), format!("{points} {short}{net}"), brief, format!("{points} {short}")];
    (fitting(width, wordings), style)
}

/// `turn` is there on the seat's turn, with the clock if one is running.
fn plate(
    buffer: &mut Buffer,
    area: Rect,
    picture: &Picture,
    table: &TableView,
    seat: &SeatView,
    turn: Option<Option<u64>>,
) {
    let is_out = seat.sitting_out;
    let is_mine = table.you.contains(&seat.seat);
    let who = match () {
        () if is_mine => "you",
        () if seat.left => "gone",
        () if seat.away => "away",
        () if seat.bot => "bot",
        () if seat.admin => "admin",
        () => "",
    };
    let state = match (turn, seat.insurance, seat.bet) {
        (Some(Some(seconds)), ..) => format!("►{seconds}s"),
        (Some(None), ..) => "►".into(),
        (_, Some(insurance), _) => format!("ins ●{insurance}"),
        (.., None) if is_out => fitting(area.width.saturating_sub(5), ["sitting out".into(), "out".into()]),
        _ if seat.passed => "pass".into(),
        (.., Some(Chips::ZERO)) => if table.phase == Phase::Betting { "ready" } else { "" }.into(),
        (.., Some(bet)) => format!("●{bet}"),
        (.., None) => String::new(),
    };
    let (base, ink) = match turn {
        Some(_) => (theme::CHOSEN, theme::CHOSEN),
        None => (theme::PLATE, if is_mine { theme::GOLD } else { theme::PLATE }),
    };
    buffer.set_style(area, base);
    centred(buffer, row(area, 0), &format!("{} {}", seat.seat, seat.name), ink);
    let both =
        |between: &str| [who, &state].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(between);
    centred(buffer, row(area, 1), &fitting(area.width, [both(" "), state.clone()]), ink);
    if table.rules.betting() {
        let chips = table.chips_in_hand(seat);
        let has_button = picture.tournament().is_some_and(|it| it.button == Some(seat.seat));
        // The word goes from every plate at once, and not only from those with long numbers.
        let unit = if area.width >= 13 { " chips" } else { "" };
        let [word, mark, letter] = if has_button { [", button", " (B)", "B"] } else { [""; 3] };
        let wordings = [format!("{chips}{unit}{word}"), format!("{chips}{mark}"), format!("{chips}{letter}")];
        centred(buffer, row(area, 2), &fitting(area.width, wordings), ink);
    }
}
