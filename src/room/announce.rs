//! Turns a command's drafts into events, and into last words for those who go.

use blackjack_protocol::Message;
use blackjack_protocol::message::{Departure, TurnView};

use super::outbox::{Draft, Parting};
use super::person::Person;
use super::view::View;
use crate::model::stored::Missed;
use crate::model::{Audience, Effects, Listening};

/// Fills in the events of `effects`, and all that it says about those who go. `stacks` is given if they have changed.
pub(super) fn announce(
    view: &View<'_>,
    drafts: Vec<Draft>,
    partings: Vec<Parting>,
    mut stacks: Option<Message>,
    effects: &mut Effects,
) {
    let mut events = Vec::with_capacity(drafts.len());
    for draft in drafts {
        match draft {
            Draft::Event(audience, message) => events.push((audience, message)),
            Draft::Turn(turn) => {
                events.push((Audience::All, Message::Turn(TurnView { seconds: view.clocks.turn_seconds(), ..turn })))
            }
            Draft::Balance(slot, balance) => {
                // Someone who left earlier reads their chips from the store.
                let owner = view.people.seated().find(|person| person.slot() == slot).map(Person::id);
                let leaver =
                    || partings.iter().find(|parting| parting.slot == Some(slot)).map(|parting| parting.player);
                let message = Message::Balance { balance, practice: view.spec.lends_chips() };
                events.extend(owner.or_else(leaver).map(|owner| (Audience::Only(owner), message)));
            }
            // A tournament opens each round itself.
            Draft::Betting if effects.is_closed || view.bet_turns.is_some() => {}
            Draft::Betting => {
                events.extend(stacks.take().map(|stacks| (Audience::All, stacks)));
                let short = |person| Some((Audience::Only(Person::id(person)), view.shortage(person)?));
                events.extend(view.people.seated().filter_map(short));
                events.extend(view.opening().map(|event| (Audience::All, event)));
            }
        }
    }
    events.extend(stacks.map(|stacks| (Audience::All, stacks)));
    for parting in partings {
        // Someone who gives up a seat to watch is still here, and must miss no card.
        if view.watchers.get(parting.player).is_some() {
            effects.deliveries[0].listening.push((parting.player, Listening::AsWatcher));
            continue;
        }
        let farewell = farewell(view, &parting);
        let mut words = last_words(&events, &parting);
        words.extend(parting.reason.zip(farewell.clone()).map(|(reason, message)| Message::Lobby { reason, message }));
        let unheard = farewell.filter(|_| parting.reason != Some(Departure::Left));
        effects.missed.extend(unheard.map(|words| (parting.player, Missed::Notice(words))));
        effects.deliveries[0].listening.push((parting.player, Listening::Stops(words)));
    }
    effects.deliveries[0].events = events;
}

/// A leaver hears how their last round stands, but is not invited to the next.
fn last_words(events: &[(Audience, Message)], parting: &Parting) -> Vec<Message> {
    // Every shuffle that they hear of must have its commitment first, or their check of the shoe fails.
    let last_shuffle = events.iter().rposition(|(_, message)| matches!(message, Message::Shuffle { .. }));
    let heard = events.iter().enumerate().filter(|&(index, (audience, message))| {
        let is_invitation = match message {
            Message::Commitment { .. } => Some(index) > last_shuffle,
            Message::Betting { .. } | Message::SideBets(_) | Message::Turn(_) | Message::Stacks { .. } => true,
            _ => false,
        };
        audience.includes(parting.player, parting.slot.is_none()) && !is_invitation
    });
    let mut words: Vec<_> = heard.map(|(_, (_, message))| message.clone()).collect();
    // Their seats stay theirs until they have heard how their own hands went.
    words.sort_by_key(|message| matches!(message, Message::Left { seat, .. } if parting.seats.contains(seat)));
    words
}

fn farewell(view: &View<'_>, parting: &Parting) -> Option<String> {
    let table = &view.spec.name;
    Some(match parting.reason? {
        Departure::Closed => format!("Table {table} has closed."),
        Departure::Removed => format!("You have been removed from {table}."),
        Departure::Idle => format!("You were away for too long, and lost your seat at {table}."),
        _ if view.people.holds_seats(parting.player) => {
            format!("You have left {table}. Your hand stands, and is settled with the rest.")
        }
        _ => format!("You have left {table}."),
    })
}
