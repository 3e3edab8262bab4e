//! Who is here, and what they ask of the listener.

use super::page::{Page, counted, listed};
use crate::message::Person;
use crate::{Message, Name, Picture};

pub(super) fn tell(page: &mut Page, message: &Message) {
    match message {
        Message::Invited(it) => page.instruct(&it.message, &format!("Type join {} to come.", it.table)),
        Message::Admin { admin: true } => {
            page.instruct("You are now an admin.", "Type help admin for what you can do.")
        }
        Message::Admin { admin: false } => page.say("You are no longer an admin."),
        _ => {}
    }
}

pub(super) fn list(page: &mut Page, people: &[Person], watchers: u32, removed: &[Name], picture: &Picture) {
    page.columns(people.iter().map(|person| {
        let place = match person.seats.as_slice() {
            [] if picture.tournament().is_some_and(|it| it.players.contains(&person.name)) => "entered".to_owned(),
            [] => "watching".to_owned(),
            [seat] => format!("seat {seat}"),
            seats => format!("seats {}", listed(seats)),
        };
        [person.name.to_string(), place, notes(person, picture)]
    }));
    let listed_watchers = people.iter().filter(|person| person.seats.is_empty()).count();
    if let unlisted @ 1.. = (watchers as usize).saturating_sub(listed_watchers) {
        page.say(format!("  and {}", counted(unlisted, "more watcher")));
    }
    if !removed.is_empty() {
        page.instruct(format!("Removed: {}.", listed(removed)), "To let one back, type unkick NAME.");
    }
}

fn notes(person: &Person, picture: &Picture) -> String {
    let has_my_seat = picture.table().is_some_and(|table| table.you.iter().any(|seat| person.seats.contains(seat)));
    let notes = [
        (has_my_seat || picture.name.as_ref() == Some(&person.name), "you"),
        (person.bot, "bot"),
        (person.admin, "admin"),
        (person.maker, if picture.tournament().is_some() { "made the tournament" } else { "made the table" }),
        (person.away, "away"),
        (person.sitting_out, "sitting out"),
        (person.muted, "muted"),
    ];
    notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect::<Vec<_>>().join(", ")
}
