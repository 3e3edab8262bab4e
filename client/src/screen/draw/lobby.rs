//! The lobby: the tables, and more about the one selected.

use blackjack_engine::{Card, Rank, Suit};
use blackjack_protocol::Name;
use blackjack_protocol::message::{TableInfo, TournamentInfo, TournamentState};
use blackjack_protocol::words::{EDGE_NOTE, game_name, marked, rules_in_full, tournament_start};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Padding, Paragraph, Row, StatefulWidget, Table, TableState, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use super::cards::{self, Face, Spread};
use super::{centred, panel, row, shortened, theme};
use crate::screen::lobby::{Listing, Lobby};

pub(super) fn draw(buffer: &mut Buffer, area: Rect, lobby: &Lobby) {
    let (size, margin) = if area.height >= 26 { (cards::LARGE, 2) } else { (cards::SMALL, 0) };
    let [top, list, details] = area.layout(&Layout::vertical([
        Length(size.height + margin),
        Fill(1),
        Length(if area.height >= 18 { 4 } else { 2 }),
    ]));
    buffer.set_style(top, theme::FELT);
    let halves = Layout::horizontal([Length(2 * size.width + 1), Length(42)]).flex(Flex::Center).spacing(3);
    let [emblem, title] = top.centered_vertically(Length(size.height)).layout(&halves);
    let natural = [Card::new(Rank::Ace, Suit::Spades), Card::new(Rank::Jack, Suit::Hearts)].map(Face::Up);
    Spread::new(&natural, size, emblem.as_size()).draw(buffer, emblem);
    let motto = Line::styled("Get closer to 21 than the dealer.", theme::PRINT);
    let mut study = Line::default();
    for (key, label) in [("e", " learn  "), ("d", " drill  "), ("f", " chart  "), ("v", " progress")] {
        study.extend([Span::styled(key, theme::GOLD), label.into()]);
    }
    Text::from(vec![Line::styled("B L A C K J A C K", theme::GOLD), motto, study])
        .render(title.centered_vertically(Length(3)), buffer);

    let (list, details) = (list.centered_horizontally(Max(120)), details.centered_horizontally(Max(120)));
    let (shown, total) = lobby.table_counts();
    let title = if total > shown { format!("Tables, {total} in all") } else { "Tables".into() };
    let note = if shown == 0 { String::new() } else { format!(" {EDGE_NOTE} ") };
    let frame = panel(&title).padding(Padding::right(1)).title_bottom(Line::styled(note, theme::QUIET).right_aligned());
    let inside = frame.inner(list);
    frame.render(list, buffer);
    let Some(selected) = lobby.selection() else {
        let middle = inside.centered_vertically(Length(2));
        centred(buffer, row(middle, 0), "No public table is open yet.", theme::QUIET);
        return centred(buffer, row(middle, 1), "Press Enter to sit down at a new one.", theme::STRONG);
    };
    tables(buffer, inside, lobby);
    let lines = match selected {
        Listing::Club(info) => [
            format!("{}: your club, with {} of {} online.", info.name, info.online, info.members),
            "Press Enter for its members, its chat and its season.".into(),
        ],
        Listing::Table(info) => [company(info), format!("{}: {}.", info.table, rules_in_full(&info.rules))],
        Listing::Tournament(info) => [
            format!("{}: a tournament of {} rounds, with {} chips each.", info.name, info.rounds, info.chips),
            format!("Rules: {}.", info.game_name()),
        ],
    };
    let [first, second] = lines;
    let lines = Text::from_iter([shortened(&first, details.width.saturating_sub(4)), second]).style(theme::QUIET);
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(details.inner(Margin::new(2, 0)), buffer);
}

fn tables(buffer: &mut Buffer, area: Rect, lobby: &Lobby) {
    let longest =
        lobby.listings().map(|listing| listing.name().as_str().width()).max().unwrap_or(0).clamp(8, 20) as u16;
    let cells = |info: &TableInfo| {
        let settings = &info.settings;
        [
            shortened(info.table.as_str(), longest),
            format!("{}/{}", info.players.len(), settings.seats),
            if info.rules.betting() { format!("{}-{}", settings.min_bet, settings.max_bet) } else { "none".into() },
            info.house_edge.map_or("…".into(), |edge| format!("{edge:.2}%")),
            if info.ranked { "yes" } else { "" }.into(),
            for_club(&info.club) + &game_name(&info.rules),
        ]
    };
    let row = |listing| match listing {
        Listing::Table(info) => cells(info),
        Listing::Club(info) => {
            let (name, none) = (shortened(info.name.as_str(), longest), String::new);
            [name, format!("{}/{}", info.online, info.members), none(), none(), none(), "Your club".into()]
        }
        Listing::Tournament(info) => {
            let (name, none) = (shortened(info.name.as_str(), longest), String::new);
            [name, info.entrants.to_string(), none(), none(), none(), tournament(info)]
        }
    };
    let rows: Vec<[String; 6]> = lobby.listings().map(row).collect();
    let bets = rows.iter().map(|row| row[2].len()).max().unwrap_or(0).max(4) as u16;
    let table = Table::new(
        rows.into_iter().map(Row::new),
        [Length(longest), Length(7), Length(bets), Length(10), Length(6), Fill(1)],
    )
    .header(Row::new(["Table", "Players", "Bets", "House edge", "Ranked", "Game"]).style(theme::QUIET))
    .column_spacing(2)
    .row_highlight_style(theme::CHOSEN)
    .highlight_symbol("►");
    StatefulWidget::render(table, area, buffer, &mut TableState::new().with_selected(lobby.selected_row()));
}

fn for_club(club: &Option<Name>) -> String {
    club.as_ref().map(|club| format!("{club}: ")).unwrap_or_default()
}

fn tournament(info: &TournamentInfo) -> String {
    let is_open = info.state == TournamentState::Entering && info.starts_in.is_none();
    format!("{}Tournament, {}", for_club(&info.club), if is_open { "open".into() } else { tournament_start(info) })
}

fn company(info: &TableInfo) -> String {
    let bots = (info.bots > 0).then(|| format!("{} {}", info.bots, if info.bots == 1 { "bot" } else { "bots" }));
    let names: Vec<String> =
        info.players.iter().map(|name| marked(name, info.admins.contains(name))).chain(bots).collect();
    if names.is_empty() { "Nobody is seated.".into() } else { format!("Seated: {}", names.join(", ")) }
}
