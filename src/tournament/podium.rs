//! The end of a tournament: its places, its records and its rematch.

use std::collections::BTreeSet;

use blackjack_protocol::Message;
use blackjack_protocol::message::{Departure, TournamentOver};
use blackjack_protocol::words::ordinal;

use super::context::Context;
use crate::model::stored::{Missed, Podium, TableSpec};
use crate::model::{Format, Kind, News, PlayerId, Rematch, Spec};

/// Of the places, for each person who may have missed them.
const MOST_KEPT: usize = 20;

/// Announces the places, and puts them on record.
pub(super) fn end(cx: &mut Context<'_>, series: [u8; 4]) {
    cx.entrants.close_gaps();
    let (name, places) = (&cx.spec.name, cx.entrants.places(cx.format.rounds));
    if !cx.format.is_practice {
        let for_season = cx.spec.club.iter().flat_map(|_| cx.entrants.season_places());
        cx.out.record(cx.entrants.finishes(name), for_season.collect());
    }
    let won = places.first().map(|winner| format!("{} has won {name}.", winner.name)).unwrap_or_default();
    let (entrants, over) = (places.len(), TournamentOver { name: name.clone(), places });
    let farewell = |cx: &Context<'_>, id| match cx.entrants.get(id).and_then(|entrant| entrant.finish) {
        Some((place, _)) => format!("{won} You finished {} of {entrants}.", ordinal(place)),
        None => won.clone(),
    };
    let (entered, rematch) = (cx.entrants.people().map(|person| person.id), rematch(cx, series));
    let welcome = entered.chain(cx.visitors.ids(|_| true)).filter(|&id| !cx.visitors.barred().contains(id));
    for id in welcome.collect::<BTreeSet<_>>() {
        let over = shortened_for(cx, &over, id);
        if cx.visitors.get(id).is_err() {
            cx.out.news(id, News { notice: farewell(cx, id), podium: Some(Box::new(over.clone())) });
        }
        cx.out.missed(id, Missed::Podium(Box::new(Podium { over, rematch: rematch.clone() })));
    }
    cx.out.tell_all(Some(0), Message::TournamentOver(over));
    for id in cx.visitors.ids(|_| true) {
        cx.see_off(id, Some((Departure::Closed, farewell(cx, id))));
        // A bot that is written for tables stops at `lobby`, and must first have the reply to its last play.
        cx.out.defer_latest();
    }
}

/// The first places, and their own.
fn shortened_for(cx: &Context<'_>, over: &TournamentOver, id: PlayerId) -> TournamentOver {
    let (own, (first, rest)) = (cx.entrants.get(id), over.places.split_at(MOST_KEPT.min(over.places.len())));
    let places = first.iter().chain(rest.iter().filter(|it| own.is_some_and(|own| own.name == it.name)));
    TournamentOver { name: over.name.clone(), places: places.cloned().collect() }
}

/// The same tournament with fresh cards, which waits for its maker to start it.
fn rematch(cx: &Context<'_>, series: [u8; 4]) -> TableSpec {
    let rematch = Rematch {
        series: cx.spec.series().unwrap_or(series),
        maker: cx.maker().map(|(id, _)| id),
        bots: cx.entrants.all().iter().filter_map(|entrant| entrant.bot.clone()).collect(),
    };
    let format = Format { is_practice: false, schedule: None, rematch: Some(rematch), ..cx.format.clone() };
    // The host's tournament opens again under its own name.
    let renamed = cx.format.schedule.and_then(|_| format!("{}-again", cx.spec.name).parse().ok());
    let name = renamed.unwrap_or_else(|| cx.spec.name.clone());
    TableSpec::from(&Spec { name, kind: Kind::Tournament(format), ..cx.spec.clone() })
}
