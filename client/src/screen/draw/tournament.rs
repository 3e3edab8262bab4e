//! A tournament: its waiting room, the row that says how it stands, and its podium.

use blackjack_protocol::Picture;
use blackjack_protocol::message::{Placing, TournamentOver, TournamentState, TournamentView};
use blackjack_protocol::words::{game_name, marked, ordinal, tournament_format};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::{centred, fitting, row, shortened, theme};

/// Rows of each of the three steps, in the order of the places.
const STEPS: [u16; 3] = [3, 2, 1];

pub(super) fn waiting_room(buffer: &mut Buffer, felt: Rect, view: &TournamentView) {
    let area = felt.centered(Max(76.min(felt.width - 2)), Max(15));
    let named = view.players.iter().map(|name| marked(name, view.admins.contains(name))).collect::<Vec<_>>().join(", ");
    let practice = if view.practice { " · practice, not ranked" } else { "" };
    let lines = vec![
        Line::styled("T O U R N A M E N T", theme::GOLD),
        Line::styled(format!("{}{practice}", game_name(&view.rules)), theme::PRINT),
        Line::default(),
        Line::styled(tournament_format(view), theme::PRINT),
        Line::default(),
        Line::styled(format!("Friends enter with: join {}", view.name), theme::STRONG),
        Line::default(),
        Line::styled(format!("{} entered", view.entrants), theme::GOLD),
        Line::from(named),
    ];
    Paragraph::new(lines).centered().wrap(Wrap { trim: true }).render(area, buffer);
}

/// The round, the rounds left, the leader and the player's place.
pub(super) fn strip(buffer: &mut Buffer, area: Rect, view: &TournamentView) {
    let (round, rounds, left) = (view.round, view.rounds, view.rounds_left);
    let is_cut = view.eliminate.contains(&round) && !view.playoff;
    let (long, short) = match view.state {
        _ if view.paused => (format!("PAUSED, in round {round} of {rounds}"), "PAUSED".into()),
        TournamentState::Waiting => ("This table has finished".into(), "Finished".into()),
        _ if view.playoff => (format!("PLAYOFF, round {round}"), "PLAYOFF".into()),
        _ if left == 0 => (format!("LAST ROUND, {round} of {rounds}"), "LAST ROUND".into()),
        _ if is_cut => {
            (format!("Round {round} of {rounds}, {left} left, LOWEST GOES OUT"), format!("{round}/{rounds} LOWEST OUT"))
        }
        _ => (format!("Round {round} of {rounds}, {left} left"), format!("{round}/{rounds}, {left} left")),
    };
    let place = view.place.map(|place| format!("You {} {}", if view.out { "finished" } else { "are" }, ordinal(place)));
    let with = |round: &String, longest_name: u16| {
        let leader = view.leader.as_ref();
        let leader = leader.map(|it| format!("{} leads, {}", shortened(it.name.as_str(), longest_name), it.chips));
        [Some(round.clone()), leader, place.clone()].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    let is_urgent = view.state == TournamentState::Playing && (left == 0 || is_cut || view.paused);
    buffer.set_style(area, if is_urgent { theme::CHOSEN } else { theme::PLATE });
    let text = fitting(area.width, [with(&long, 40), with(&short, 40), with(&short, 8)]);
    centred(buffer, area, &text, if is_urgent { theme::CHOSEN } else { theme::STRONG });
}

pub(super) fn podium(buffer: &mut Buffer, felt: Rect, over: &TournamentOver, picture: &Picture) {
    let others = over.places.get(STEPS.len()..).unwrap_or_default();
    let rows = Layout::vertical([Length(2), Length(STEPS[0] + 3), Max(others.len().min(12) as u16)]);
    let [title, steps, list] = felt.layout(&rows.flex(Flex::Center));
    let mine = over.places.iter().find(|placing| picture.is_me(&placing.name));
    let ending = match mine.map(|mine| mine.place) {
        Some(1) => ". You win!".to_owned(),
        Some(place) => format!(". You finish {} of {}.", ordinal(place), over.places.len()),
        None => String::new(),
    };
    centred(buffer, row(title, 0), &format!("{} is over{ending}", over.name), theme::GOLD);
    let [second, first, third] = steps.centered_horizontally(Max(78)).layout(&Layout::horizontal([Fill(1); 3]));
    for ((placing, area), height) in over.places.iter().zip([first, second, third]).zip(STEPS) {
        step(buffer, area, placing, height);
    }
    for (index, Placing { place, name, admin, chips, note, .. }) in (0..list.height).zip(others) {
        let style = if picture.is_me(name) { theme::GOLD } else { theme::FELT };
        let (place, chips, note) = (ordinal(*place), chips.to_string(), note.as_deref().unwrap_or_default());
        let name = marked(name, *admin);
        centred(buffer, row(list, index), &format!("{place:>5}  {name:20} {chips:>8}  {note:26}"), style);
    }
}

fn step(buffer: &mut Buffer, area: Rect, placing: &Placing, height: u16) {
    let top = STEPS[0] - height;
    centred(buffer, row(area, top), &marked(&placing.name, placing.admin), theme::STRONG);
    // Chips from an earlier round or stage cannot be compared with the winner's.
    let result = placing.note.clone().unwrap_or_else(|| format!("{} chips", placing.chips));
    centred(buffer, row(area, top + 1), &result, theme::PRINT);
    let block = Rect { y: area.y + top + 2, height, ..area }.intersection(area);
    buffer.set_style(block, theme::CHOSEN);
    centred(buffer, row(block, 0), &ordinal(placing.place), theme::CHOSEN);
}
