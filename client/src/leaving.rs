//! What it costs to walk away in the middle of a game.

use blackjack_engine::Phase;
use blackjack_protocol::message::{TournamentState, TournamentView};
use blackjack_protocol::{Name, Picture, Place, Request};

/// Whether this request takes the player from where they are.
pub(crate) fn leaves(request: &Request, picture: &Picture) -> bool {
    match request {
        Request::Join { table: Some(name), .. } if picture.tournament().is_some_and(|it| has_part(it, name)) => false,
        // At one's own table, this takes one more seat.
        Request::Join { table: Some(name), .. } | Request::Wait { table: Some(name) } => {
            picture.table().is_none_or(|here| here.table.key() != name.key())
        }
        Request::Join { .. } | Request::Create(_) | Request::Watch { .. } | Request::Twentyone { .. } => true,
        Request::Tournament(_) | Request::Drill(_) | Request::Exam(_) | Request::Leave {} | Request::Quit {} => true,
        Request::Login { .. } | Request::Resume { .. } | Request::Logout {} => {
            matches!(picture.place, Place::TwentyOne(_))
        }
        _ => false,
    }
}

fn has_part(tournament: &TournamentView, name: &Name) -> bool {
    tournament.tables.iter().chain([&tournament.name]).any(|part| part.key() == name.key())
}

/// A sentence, if leaving now would cost anything.
pub(crate) fn cost(picture: &Picture) -> Option<String> {
    match &picture.place {
        Place::Table(table) if let Some(tournament) = picture.tournament() => {
            let is_playing = tournament.state == TournamentState::Playing && !tournament.out && !table.you.is_empty();
            is_playing.then(|| "You will bet the minimum.".to_owned())
        }
        Place::Table(table) if table.phase != Phase::Betting => {
            let mut mine = table.you.iter().filter_map(|&seat| table.seat(seat));
            mine.any(|seat| !seat.hands.is_empty()).then(|| "Your hands will stand.".to_owned())
        }
        Place::TwentyOne(game) => game.score_if_abandoned().map(|score| format!("Your final score will be {score}.")),
        _ => None,
    }
}
