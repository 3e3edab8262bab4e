//! The top row, which says where and who you are, and the two bottom rows, which say what you can do.

use blackjack_engine::{Action, Actions, Phase};
use blackjack_protocol::message::{TableView, TournamentState, TournamentView};
use blackjack_protocol::words::{drill_name, game_name, is_even_money, marked};
use blackjack_protocol::{Drill, Place, Request, printable};
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use tokio::time::Instant;

use super::{App, Focus, chart, shortened, theme};
use crate::leaving;
use crate::screen::bindings::Binding;
use crate::screen::intent::Intent;
use crate::screen::table_state::{BET_CLOCK, START_CLOCK};

/// Wide enough for "Your turn" with three digits on its clock.
const STATUS_WIDTH: usize = 16;

/// Each keeps its place in the row, on offer or not.
const PLAYS: [Action; 5] = [Action::Hit, Action::Stand, Action::Double, Action::Split, Action::Surrender];

pub(super) fn header(buffer: &mut Buffer, area: Rect, app: &App) {
    buffer.set_style(area, theme::BAR);
    let (picture, table) = (&app.picture, app.picture.table());
    let name = picture.name.as_ref().map(|name| marked(name, picture.admin)).unwrap_or_default();
    let chips = match table.and_then(|table| Some((table.balance?, table.practice))) {
        Some((lent, _)) if picture.tournament().is_some() => format!("{lent} tournament chips"),
        Some((lent, true)) => format!("{lent} practice chips"),
        Some((own, false)) => format!("{own} chips"),
        None => picture.balance.map(|own| format!("{own} chips")).unwrap_or_default(),
    };
    let you = Line::from(vec![format!("{name}  ").into(), Span::styled(format!("{chips} "), theme::GOLD)]);
    let (place, detail) = match &picture.place {
        _ if let Focus::Chart(open) = &app.focus => ("Chart", game_name(&open.chart().rules)),
        _ if let Some(view) = picture.tournament() => (table.map_or(&view.name, |it| &it.table).as_str(), stage(view)),
        _ if let Some(view) = picture.drill().map(Drill::view) => {
            ("Trainer", printable(&format!("{} · {}", drill_name(view), game_name(&view.rules))))
        }
        Place::Lobby => ("Lobby", String::new()),
        Place::TwentyOne(_) => ("Twenty-One", String::new()),
        Place::Table(table) => {
            let private = (table.settings.private && !table.practice).then(|| "private · ".to_owned());
            let whose = table.club.as_ref().map(|club| format!("{club} · ")).or(private).unwrap_or_default();
            let ranked = if table.ranked { "ranked · " } else { "not ranked · " };
            (table.table.as_str(), whose + ranked + &game_name(&table.rules))
        }
    };
    let room = area.width.saturating_sub(you.width() as u16 + 2);
    let place = Span::styled(shortened(&format!(" {place}  "), room), theme::STRONG);
    let detail = Span::styled(shortened(&detail, room.saturating_sub(place.width() as u16)), theme::QUIET);
    Line::from(vec![place, detail]).render(area, buffer);
    you.right_aligned().render(area, buffer);
}

fn stage(view: &TournamentView) -> String {
    let stage = match view.stage {
        0 => "waiting room".to_owned(),
        1 if view.is_final => "tournament".to_owned(),
        _ if view.is_final => "final table".to_owned(),
        stage => format!("stage {stage}, best {} go on", view.advance),
    };
    format!("{stage} · {}{}", if view.practice { "practice · " } else { "" }, game_name(&view.rules))
}

pub(super) fn moves(buffer: &mut Buffer, area: Rect, app: &App, now: Instant) {
    buffer.set_style(area, if app.is_connected && !app.is_slow { theme::BAR } else { theme::ALARM });
    let (status, is_urgent) = match &app.picture.place {
        _ if !app.is_connected => return Line::from(" The connection is lost. Reconnecting…").render(area, buffer),
        _ if app.is_slow => return Line::from(" The server has not answered. Waiting…").render(area, buffer),
        Place::Lobby if let Some(view) = app.picture.tournament() => (before_start(app, view, now), false),
        Place::Lobby if let Some(question) = app.picture.drill().and_then(Drill::question) => match question.actions {
            Some(_) => ("Your play".into(), true),
            None => (format!("Your answer: {}_", app.quiz.typed()), true),
        },
        Place::Lobby => (String::new(), false),
        Place::Table(table) => status(app, table, now),
        Place::TwentyOne(game) if game.rank.is_some() => ("Play again?".into(), true),
        Place::TwentyOne(_) => (if app.prompt.is_open() { "Your move" } else { "" }.into(), true),
    };
    let mut line = Line::default();
    if !status.is_empty() {
        line.push_span(Span::styled(format!(" {status} "), if is_urgent { theme::CHOSEN } else { theme::BAR }));
    }
    match &app.focus {
        Focus::Game => push_moves(&mut line, app, area.width),
        Focus::Confirm(request) => {
            let cost = || leaving::cost(&app.picture).unwrap_or_default();
            let (verb, cost) = match request {
                Request::Quit {} => ("Quit", cost()),
                Request::Withdraw {} => ("Withdraw", "You cannot come back.".into()),
                _ => ("Leave", cost()),
            };
            line = Line::from(Span::styled(format!(" {verb} now? {cost} "), theme::CHOSEN));
            push_key(&mut line, "y", "yes");
            push_key(&mut line, "n", "no");
        }
        Focus::Chart(open) => line.push_span(format!(" {}", chart::status(open))),
        _ if is_urgent && !status.is_empty() => push_key(&mut line, "Esc", "back to the game"),
        _ => {}
    }
    line.render(area, buffer);
}

fn push_moves(line: &mut Line, app: &App, width: u16) {
    let moves = app.moves();
    let label = |binding: &Binding| {
        format!("{}{}", binding.label, if app.hint.is_some_and(|best| binding.takes(best)) { "*" } else { "" })
    };
    let mut column = STATUS_WIDTH;
    // An offer has two answers, which belong together.
    let plays = if moves.iter().any(|binding| binding.takes(Action::Decline)) { &[][..] } else { &PLAYS };
    for &action in plays {
        if let Some(binding) = moves.iter().find(|binding| binding.takes(action)) {
            line.push_span(" ".repeat(column.saturating_sub(line.width())));
            line.push_span(Span::styled(key_name(binding), theme::GOLD));
            line.push_span(format!(" {}", label(binding)));
        }
        column += action.name().len() + if width < 70 { 3 } else { 5 };
    }
    for binding in moves.iter().filter(|binding| !plays.iter().any(|&action| binding.takes(action))) {
        // The lobby has more keys than a narrow row holds, and its help lists them all.
        let (key, label) = (key_name(binding), label(binding));
        if !app.picture.is_in_lobby() || fits(line, &key, &label, width) {
            push_key(line, &key, &label);
        }
    }
    if moves.iter().any(|binding| matches!(binding.intent, Intent::Stake(Request::Bet { .. } | Request::Bets { .. }))) {
        push_key(line, "0-9 + -", "amount");
        if app.picture.table().is_some_and(|table| table.you.len() > 1) {
            push_key(line, "Tab", "seat");
        }
    }
}

fn before_start(app: &App, view: &TournamentView, now: Instant) -> String {
    match (app.table_state.clock(START_CLOCK, now), &view.maker) {
        (Some(left @ 3600..), _) => format!("Starts in {}:{:02}:{:02}", left / 3600, left / 60 % 60, left % 60),
        (Some(left), _) => format!("Starts in {}:{:02}", left / 60, left % 60),
        (None, Some(maker)) if !app.picture.can_start() => format!("Waiting for {maker} to start"),
        _ => String::new(),
    }
}

/// What the table is waiting for, and whether that is the player.
fn status(app: &App, table: &TableView, now: Instant) -> (String, bool) {
    let clock = |seat: u8| app.table_state.clock(seat, now).map(|left| format!(" {left}s")).unwrap_or_default();
    // Of several seats, one that is in the round speaks for them all.
    let mine = table.you.iter().filter_map(|&seat| table.seat(seat)).min_by_key(|seat| seat.bet.is_none());
    if let Some(turn) = table.my_turn() {
        let question = match turn.actions {
            Actions::EARLY_SURRENDER => "Surrender early?",
            Actions::INSURANCE if is_even_money(table, turn) => "Even money?",
            Actions::INSURANCE => "Insurance?",
            _ => "Your turn",
        };
        return (format!("{question}{}", clock(turn.seat)), true);
    }
    match (app.picture.tournament(), app.picture.bet_turn().and_then(|turn| table.seat(turn.seat))) {
        (Some(view), Some(_)) if view.paused => return ("Paused".into(), false),
        (_, Some(seat)) if table.you.contains(&seat.seat) => return (format!("Your bet{}", clock(seat.seat)), true),
        (_, Some(seat)) => return (format!("Waiting for {} to bet{}", seat.name, clock(seat.seat)), false),
        (Some(view), _) if view.state == TournamentState::Waiting => {
            return ("Waiting for the other tables".into(), false);
        }
        (Some(_), _) if table.phase == Phase::Betting && mine.is_some() => return (String::new(), false),
        _ => {}
    }
    if app.picture.am_sitting_out() {
        return ("You are sitting out".into(), true);
    }
    let other = table.turns.first().and_then(|turn| table.seat(turn.seat));
    match (mine, other) {
        (_, Some(other)) => (format!("Waiting for {}{}", other.name, clock(other.seat)), false),
        (None, _) => ("You are watching".into(), false),
        (Some(seat), _) if table.phase != Phase::Betting => {
            (if seat.hands.is_empty() { "You play from the next round" } else { "Dealing…" }.into(), false)
        }
        (Some(seat), _) if seat.bet.is_some() => (format!("Waiting for the others{}", clock(BET_CLOCK)), false),
        (Some(seat), _) if seat.passed => (format!("You pass this round{}", clock(BET_CLOCK)), false),
        _ if app.picture.shortage().is_some() => ("Too few chips to bet here".into(), true),
        _ => (format!("{}{}", if table.rules.betting() { "Your bet" } else { "Ready?" }, clock(BET_CLOCK)), true),
    }
}

/// Returns where the cursor is, while a line is being typed.
pub(super) fn tools(buffer: &mut Buffer, area: Rect, app: &App) -> Option<Position> {
    let fixed =
        |keys: &[(&str, &str)]| keys.iter().map(|&(key, label)| (key.to_owned(), label.to_owned())).collect::<Vec<_>>();
    let keys: Vec<(String, String)> = match &app.focus {
        Focus::Line => return Some(command_line(buffer, area, app)),
        Focus::Confirm(_) => Vec::new(),
        Focus::Page(page) if page.other.is_some() => fixed(&[("Esc", "close"), ("Tab", "the next leaderboard")]),
        Focus::Page(page) => {
            let own = page.keys.iter().map(|(key, label, _)| (key.to_string(), label.to_string()));
            [fixed(&[("Esc", "close")]), own.collect(), fixed(&[("↑ ↓", "scroll"), ("/", "command")])].concat()
        }
        Focus::Chart(_) => {
            fixed(&[("Esc", "close"), ("← ↑ ↓ →", "move"), ("Tab", "next part"), ("Enter", "why"), ("n", "notes")])
        }
        Focus::Form(form) => fixed(&[("Enter", form.verb()), ("↑ ↓", "field"), ("← →", "change"), ("Esc", "cancel")]),
        Focus::Game => app.tools().into_iter().map(|binding| (key_name(&binding), binding.label)).collect(),
    };
    let mut line = Line::default().style(theme::QUIET);
    for (key, label) in keys {
        if fits(&line, &key, &label, area.width) {
            push_key(&mut line, &key, &label);
        }
    }
    line.render(area, buffer);
    None
}

fn command_line(buffer: &mut Buffer, area: Rect, app: &App) -> Position {
    let follow_up = app.commands.follow_up();
    let prompt = Span::styled(format!(" {}", follow_up.map_or("/", |asking| asking.question())), theme::GOLD);
    let start = prompt.width() as u16;
    let is_secret = follow_up.is_some_and(|asking| asking.is_secret());
    let (typed, cursor) = app.editor.view(area.width.saturating_sub(start).into(), is_secret);
    Line::from(vec![prompt, Span::styled(typed, theme::STRONG)]).render(area, buffer);
    Position::new(area.x + start + cursor as u16, area.y)
}

fn key_name(binding: &Binding) -> String {
    match binding.key {
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Esc => "Esc".into(),
        _ => "Enter".into(),
    }
}

fn fits(line: &Line, key: &str, label: &str, width: u16) -> bool {
    line.width() + key.chars().count() + label.len() + 2 <= usize::from(width)
}

fn push_key(line: &mut Line, key: &str, label: &str) {
    line.push_span(Span::styled(format!(" {key}"), theme::GOLD));
    line.push_span(format!(" {label} "));
}
