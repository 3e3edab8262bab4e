//! The felt: the dealer, the shoe, and a column for each seat that is taken.

use blackjack_engine::{Chips, Phase};
use blackjack_protocol::message::TableView;
use blackjack_protocol::printable;
use blackjack_protocol::words::{felt_rules, rules_summary, side_edge_heading};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::{Line, Text};
use ratatui::widgets::Widget;
use tokio::time::Instant;

use super::cards::{self, Face, Spread};
use super::{App, centred, fitting, row, seat, theme};

const WIDEST_SEAT: u16 = 60;
const CORNER: u16 = 17;
const GAUGE: usize = 12;

pub(super) fn draw(buffer: &mut Buffer, felt: Rect, app: &App, table: &TableView, now: Instant) {
    let seats = table.seats.len().max(1) as u16;
    let column = (felt.width / seats).min(WIDEST_SEAT);
    // The size follows the room and the company, never the hands, so it holds still through a round.
    let sizes = [(cards::HUGE, 24, 36), (cards::LARGE, 17, 22), (cards::MEDIUM, 14, 17)];
    let size = sizes.into_iter().find(|&(_, width, height)| column >= width && felt.height >= height);
    let size = size.map_or(cards::SMALL, |(size, ..)| size);
    let has_side = u16::from(table.side_bets.is_some());
    let spare = felt.height.saturating_sub(2 * size.height + 13 + has_side);
    let gap = u16::from(spare > 0 || (size != cards::SMALL && column >= 24));
    let rows =
        [Length(gap), Length(size.height), Length(gap), Length(1 + has_side), Fill(1), Length(u16::from(spare > 3))];
    let [_, top, _, banner, players, _] =
        felt.inner(Margin::new(0, spare.saturating_sub(12) / 3)).layout(&Layout::vertical(rows));

    let [left, middle, right] = top.layout(&Layout::horizontal([Length(CORNER), Fill(1), Length(CORNER)]));
    sign(buffer, left.inner(Margin::new(1, 0)), table, app.picture.tournament().is_none());
    shoe(buffer, right.inner(Margin::new(1, 0)), app, table);
    dealer(buffer, middle, table, size, app.table_state.is_turning());
    announce(buffer, row(banner, 0), app, table);
    side_bets(buffer, row(banner, 1), table);

    let first = players.x + (players.width - column * seats).div_ceil(2);
    for (index, view) in (0..seats).zip(&table.seats) {
        // The seats curve round the dealer.
        let from_middle = (2 * index + 1).abs_diff(seats) / 2;
        let lift = if spare >= 6 { from_middle * (from_middle + 1) / 4 } else { 0 };
        let area = Rect::new(first + index * column, players.y, column, players.height.saturating_sub(lift));
        let area = Rect { width: column.saturating_sub(1), ..area };
        seat::draw(buffer, area, &app.picture, table, view, size, app.table_state.clock(view.seat, now));
    }
}

fn dealer(buffer: &mut Buffer, area: Rect, table: &TableView, size: Size, is_turning: bool) {
    let hand = &table.dealer;
    if hand.cards.is_empty() {
        return centred(buffer, row(area, area.height / 2), "B L A C K J A C K", theme::GOLD);
    }
    let face = |card: &Option<_>| if card.is_none() && is_turning { Face::Turning } else { Face::from(*card) };
    let faces: Vec<Face> = hand.cards.iter().map(face).collect();
    let room = area.inner(Margin::new(8, 0));
    let cards = Spread::new(&faces, size, room.as_size()).draw(buffer, room);
    let middle = row(area, area.height.saturating_sub(1) / 2);
    let before = Rect { width: cards.x.saturating_sub(area.x + 1), ..middle };
    Line::styled("Dealer", theme::PRINT).right_aligned().render(before, buffer);
    let total = match hand.total {
        22 if table.rules.push_22() => "22 pushes".into(),
        22.. => format!("{} bust", hand.total),
        _ if hand.cards.len() < 2 || hand.cards.contains(&None) => hand.total.to_string(),
        _ => seat::total(hand),
    };
    let after = Rect { x: cards.right() + 1, ..middle }.intersection(area);
    Line::styled(total, theme::STRONG).render(after, buffer);
}

fn sign(buffer: &mut Buffer, area: Rect, table: &TableView, is_open: bool) {
    let settings = &table.settings;
    let free = usize::from(settings.seats).saturating_sub(table.seats.len());
    let lines = [
        Some(format!("Round {}", table.round)),
        table.rules.betting().then(|| format!("Bets {}-{}", settings.min_bet, settings.max_bet)),
        (free > 0 && is_open).then(|| format!("{free} {} free", if free == 1 { "seat" } else { "seats" })),
    ];
    Text::from_iter(lines.into_iter().flatten()).style(theme::PRINT).render(area, buffer);
}

fn shoe(buffer: &mut Buffer, area: Rect, app: &App, table: &TableView) {
    let whole = usize::from(table.rules.shoe_size()).max(1);
    let filled = (usize::from(table.cards_left) * GAUGE).div_ceil(whole).min(GAUGE);
    let checked = Line::styled(if app.checks.failures().is_empty() { "" } else { "CHECK FAILED" }, theme::BAD);
    let gauge = "█".repeat(filled) + &"░".repeat(GAUGE - filled);
    let lines = vec![format!("Shoe {}", table.cards_left).into(), gauge.into(), checked];
    Text::from(lines).style(theme::PRINT).right_aligned().render(area, buffer);
}

/// The player's result while it is in view, and otherwise the rules, as a felt has them printed.
fn announce(buffer: &mut Buffer, area: Rect, app: &App, table: &TableView) {
    match app.table_state.net().filter(|_| table.rules.betting() && table.phase == Phase::Betting) {
        Some(net) if net > Chips::ZERO => centred(buffer, area, &format!("  You win {net}  "), theme::CHOSEN),
        Some(net) if net < Chips::ZERO => centred(buffer, area, &format!("You lose {}", -net), theme::BAD),
        Some(_) => centred(buffer, area, "You break even", theme::STRONG),
        None => {
            let (usual, unusual) = (rules_summary(&table.rules), felt_rules(&table.rules).join(", "));
            let prints =
                if unusual.is_empty() { [usual.clone(), usual] } else { [format!("{usual}, {unusual}"), unusual] };
            let prints = prints.map(|print| print.to_uppercase().replace(", ", " · "));
            centred(buffer, area, &fitting(area.width, prints), theme::PRINT);
        }
    }
}

/// Each side bet with the player's stake on it and, while bets are open, its edge.
fn side_bets(buffer: &mut Buffer, area: Rect, table: &TableView) {
    let Some(side) = &table.side_bets else { return };
    let is_open = table.phase == Phase::Betting;
    let each = side.offers.iter().filter_map(|offer| {
        let stakes =
            table.you.iter().flat_map(|&seat| table.side_stakes(seat)).filter(|stake| stake.name == offer.name);
        let stakes: String = stakes.map(|stake| format!(" ●{}", stake.amount)).collect();
        let edge = if is_open { format!(" {:.1}%", offer.house_edge) } else { String::new() };
        (is_open || !stakes.is_empty()).then(|| printable(&format!("{}{edge}{stakes}", offer.name)))
    });
    let each = each.collect::<Vec<_>>().join(" · ");
    let heading = if is_open { side_edge_heading(side) } else { "Your side bets" };
    if !each.is_empty() {
        centred(
            buffer,
            area,
            &fitting(area.width, [format!("{heading}: {each}"), format!("Edge: {each}"), each]),
            theme::PRINT,
        );
    }
}
