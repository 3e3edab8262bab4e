//! The end of a tournament: its places, its records and its rematch.

use std::collections::BTreeSet;

use blackjack_protocol::Message;
use blackjack_protocol::message::{Departure, TournamentOver};
use blackjack_protocol::words::ordinal;

use super::hall::Hall;
use crate::model::stored::{Finish, Missed, Podium, TableSpec};
use crate::model::{Format, Kind, PlayerId, Rematch, Spec};

/// Of the places, for each person who may have missed them.
const MOST_KEPT: usize = 20;

/// Announces the places, and returns what goes on record.
pub(super) fn end(hall: &mut Hall<'_>, series: [u8; 4]) -> Vec<(PlayerId, Finish)> {
    hall.entrants.close_gaps();
    let (name, places) = (&hall.spec.name, hall.entrants.places());
    let finishes = if hall.format.is_practice { Vec::new() } else { hall.entrants.finishes(name) };
    let won = places.first().map(|winner| format!("{} has won {name}.", winner.name)).unwrap_or_default();
    let (entrants, over) = (places.len(), TournamentOver { name: name.clone(), places });
    keep_for_everyone(hall, &over, rematch(hall, series));
    hall.out.tell_all(Some(0), Message::TournamentOver(over));
    for id in hall.visitors.ids(|_| true) {
        let finish = hall.entrants.get(id).and_then(|entrant| entrant.finish);
        let own =
            finish.map(|(place, _)| format!(" You finished {} of {entrants}.", ordinal(place))).unwrap_or_default();
        hall.see_off(id, Some((Departure::Closed, format!("{won}{own}"))));
        // A bot that is written for tables stops at `lobby`, and must first have the reply to its last play.
        hall.out.defer_latest();
    }
    finishes
}

fn keep_for_everyone(hall: &mut Hall<'_>, over: &TournamentOver, rematch: TableSpec) {
    let entered = hall.entrants.people().map(|person| person.id);
    for id in entered.chain(hall.visitors.ids(|_| true)).collect::<BTreeSet<_>>() {
        let (own, (first, rest)) = (hall.entrants.get(id), over.places.split_at(MOST_KEPT.min(over.places.len())));
        let places = first.iter().chain(rest.iter().filter(|it| own.is_some_and(|own| own.name == it.name)));
        let over = TournamentOver { name: over.name.clone(), places: places.cloned().collect() };
        hall.out.missed(id, Missed::Podium(Box::new(Podium { over, rematch: rematch.clone() })));
    }
}

/// The same tournament with fresh cards, which waits for its maker to start it.
fn rematch(hall: &Hall<'_>, series: [u8; 4]) -> TableSpec {
    let rematch = Rematch {
        series: hall.spec.series().unwrap_or(series),
        maker: hall.maker().map(|(id, _)| id),
        bots: hall.entrants.all().iter().filter_map(|entrant| entrant.bot.clone()).collect(),
    };
    let format = Format { is_practice: false, schedule: None, rematch: Some(rematch), ..hall.format.clone() };
    // The host's tournament opens again under its own name.
    let renamed = hall.format.schedule.and_then(|_| format!("{}-again", hall.spec.name).parse().ok());
    let name = renamed.unwrap_or_else(|| hall.spec.name.clone());
    TableSpec::from(&Spec { name, kind: Kind::Tournament(format), ..hall.spec.clone() })
}
