//! Closing a room that has panicked, trusting as little of it as can be.

use blackjack_protocol::Message;
use blackjack_protocol::message::Departure;

use super::person::Person;
use super::view::View;
use crate::model::{Delivery, Effects, Listening, News, stored};

const CLOSED: &str = "Something went wrong at this table, so it has closed.";
const VOID: &str = "Something went wrong at the table, so the round does not count.";

/// Adds to what the last command had caused so far. The open round is void.
pub(super) fn abort(view: &View<'_>, mut effects: Effects) -> Effects {
    let (table, round) = (view.game.table(), view.game.table().round());
    effects.retired.extend(table.shuffler().seeds().into_iter().flat_map(|seeds| seeds.opened.clone()));
    let mut words = vec![Message::RoundVoid { round, reason: VOID.into() }];
    words.extend(effects.retired.iter().map(stored::Shoe::revealed));
    words.push(Message::Lobby { reason: Departure::Closed, message: CLOSED.into() });
    for person in view.people.all().filter(|person| table.has_stake(person.slot())) {
        effects.news.push((person.id(), News::Void { round, reason: VOID.into(), has_left: person.has_left() }));
    }
    let mut delivery = Delivery::default();
    for id in view.people.all().map(Person::id).chain(view.watchers.all().map(|(id, _)| id)) {
        effects.news.extend([(id, News::Left(Some(CLOSED.into()))), (id, News::Staked(None))]);
        delivery.listening.push((id, Listening::Stops(words.clone())));
    }
    Effects { deliveries: vec![delivery], is_closed: true, reply: None, ..effects }
}
