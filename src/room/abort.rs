//! Closing a room that has panicked, trusting as little of it as can be.

use blackjack_protocol::Message;
use blackjack_protocol::message::Departure;

use super::person::Person;
use super::view::View;
use crate::model::stored::{Missed, Shoe};
use crate::model::{Delivery, Effects, Listening, News};

const CLOSED: &str = "Something went wrong at this table, so it has closed.";
const VOID: &str = "Something went wrong at the table, so the round does not count.";
const CHIPS_KEPT: &str = "Your chips are as of the last round that you saw end.";

/// The open round is void. Of what the last command had caused, only its `retired` shoes and who had `moved` count.
pub(super) fn abort(view: &View<'_>, Effects { mut retired, mut moved, .. }: Effects) -> Effects {
    let (table, round) = (view.game.table(), view.game.table().round());
    retired.extend(table.shuffler().seeds().into_iter().flat_map(|seeds| seeds.opened.clone()));
    moved.extend(view.people.all().map(Person::id).chain(view.watchers.all().map(|who| who.id)));
    let mut words = vec![Message::RoundVoid { round, reason: VOID.into() }];
    words.extend(retired.iter().map(Shoe::revealed));
    words.push(Message::Lobby { reason: Departure::Closed, message: CLOSED.into() });

    let staked = view.people.all().filter(|person| table.has_stake(person.slot()));
    let voids = staked.map(|person| (person.id(), Missed::Void { round, reason: VOID.into() }));
    let owners = view.people.all().filter(|_| !view.spec.lends_chips());
    let listening = moved.iter().map(|&id| (id, Listening::Stops(words.clone()))).collect();
    Effects {
        missed: voids.chain(moved.iter().map(|&id| (id, Missed::Notice(CLOSED.into())))).collect(),
        news: owners.map(|person| (person.id(), News { notice: CHIPS_KEPT.into(), podium: None })).collect(),
        deliveries: vec![Delivery { listening, ..Delivery::default() }],
        is_closed: true,
        retired,
        moved,
        ..Effects::default()
    }
}
