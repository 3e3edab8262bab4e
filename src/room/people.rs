//! The people with seats at a table: how they come, drop, return and go.

use std::time::Duration;

use blackjack_engine::{Chips, Purse, Refusal, SeatNo};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::game::Game;
use super::outbox::{Outbox, Parting};
use super::person::Person;
use crate::model::{Absence, Address, Audience, Identity, Listening, PlayerId, Spec, Time, stored};

#[derive(Default)]
pub(super) struct People(Vec<Person>);

fn not_seated() -> Error {
    Error::new(Code::NotSeated, "You have no seat here. Join the table to take one.")
}

/// Sends one event for each of a person's seats.
pub(super) fn tell_of_seats(
    person: &Person,
    game: &Game,
    out: &mut Outbox,
    audience: Audience,
    event: impl Fn(u8) -> Message,
) {
    game.seats_of(person.slot()).for_each(|seat| out.send(audience, event(seat)));
}

/// Changes a person, and tells the table if that starts or ends their sitting out.
pub(super) fn note_attention(person: &mut Person, game: &Game, out: &mut Outbox, change: fn(&mut Person)) {
    let was_sitting_out = person.is_sitting_out();
    change(person);
    if person.is_sitting_out() != was_sitting_out {
        tell_of_seats(person, game, out, Audience::All, |seat| person.sitting_out(seat));
    }
}

fn tell_of_absence(person: &Person, game: &Game, out: &mut Outbox) {
    let event = |seat| Message::Away { seat, name: person.name().clone(), away: person.is_away() };
    tell_of_seats(person, game, out, Audience::Except(person.id()), event);
    out.seats_changed();
}

/// Takes a person out of the game. A stake that has been dealt to plays on.
fn depart(person: &mut Person, reason: Option<Departure>, game: &mut Game, out: &mut Outbox) {
    let _ = game.run(out, |table, sink| table.withdraw_bets(person.slot(), sink));
    person.leave();
    tell_of_seats(person, game, out, Audience::All, |seat| Message::Left { seat, name: person.name().clone() });
    out.part(Parting {
        player: person.id(),
        slot: Some(person.slot()),
        seats: game.seats_of(person.slot()).collect(),
        reason,
    });
    out.seats_changed();
}

impl People {
    /// Finds each person at their seats, or, after a crash, sits them there.
    pub(super) fn restore(saved: &[stored::Person], game: &mut Game, has_crashed: bool, now: Time) -> People {
        let restore = |saved: &stored::Person| {
            let (&first, others) = saved.seats.split_first()?;
            let table = game.table_mut();
            if has_crashed && !saved.has_left {
                let (slot, _) = table.sit(Purse::new(saved.chips), Some(first)).ok()?;
                others.iter().for_each(|&seat| _ = table.take_seat(slot, Some(seat)));
            }
            let mut person = Person::restore(saved, table.player_in(SeatNo::new(first)?)?, now);
            if has_crashed {
                person.end_round();
            }
            Some(person)
        };
        People(saved.iter().filter_map(restore).collect())
    }

    /// Those who have left with a stake included.
    pub(super) fn all(&self) -> impl Iterator<Item = &Person> + Clone {
        self.0.iter()
    }

    pub(super) fn all_mut(&mut self) -> impl Iterator<Item = &mut Person> {
        self.0.iter_mut()
    }

    pub(super) fn seated(&self) -> impl Iterator<Item = &Person> + Clone {
        self.0.iter().filter(|person| !person.has_left())
    }

    pub(super) fn get(&self, id: PlayerId) -> Result<&Person, Error> {
        self.seated().find(|person| person.id() == id).ok_or_else(not_seated)
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Result<&mut Person, Error> {
        self.all_mut().find(|person| person.id() == id && !person.has_left()).ok_or_else(not_seated)
    }

    pub(super) fn in_seat(&self, seat: SeatNo, game: &Game) -> Option<&Person> {
        self.all().find(|person| Some(person.slot()) == game.table().player_in(seat))
    }

    /// A bot's seat counts, since it makes way for a person.
    pub(super) fn free_seats(&self, spec: &Spec, game: &Game) -> u8 {
        let held: usize = self.all().map(|person| game.seats_of(person.slot()).count()).sum();
        spec.settings.seats.saturating_sub(held as u8)
    }

    pub(super) fn is_anyone_here(&self) -> bool {
        self.all().any(Person::is_here)
    }

    pub(super) fn has_leaver_with_stake(&self, game: &Game) -> bool {
        self.all().any(|person| person.has_left() && game.table().is_dealt_in(person.slot()))
    }

    /// Whether someone still has seats here, from a round that they left.
    pub(super) fn holds_seats(&self, id: PlayerId) -> bool {
        self.all().any(|person| person.id() == id)
    }

    /// Seats a newcomer, or gives a leaver their seats and hands back. Returns their first seat.
    pub(super) fn sit(
        &mut self,
        who: Identity,
        (chips, wanted): (Chips, Option<u8>),
        game: &mut Game,
        out: &mut Outbox,
    ) -> Result<u8, Refusal> {
        let id = who.id;
        let index = match self.0.iter().position(|person| person.id() == id) {
            Some(index) => {
                self.0[index].come_back(who.origin.address, Time::default(), Duration::MAX);
                self.0[index].identify_as(who);
                index
            }
            None => {
                let (slot, _) = game.table_mut().sit(Purse::new(chips), wanted).map_err(|(refusal, _)| refusal)?;
                self.0.push(Person::new(who, slot));
                self.0.len() - 1
            }
        };
        let chips = game.stack(self.0[index].slot());
        let seated = |seat| self.0[index].seated(seat, chips, false);
        tell_of_seats(&self.0[index], game, out, Audience::Except(id), seated);
        out.moved(id);
        out.seats_changed();
        game.seats_of(self.0[index].slot()).next().ok_or(Refusal::NotSeated)
    }

    pub(super) fn take_seat(
        &self,
        id: PlayerId,
        wanted: Option<u8>,
        game: &mut Game,
        out: &mut Outbox,
    ) -> Result<u8, Error> {
        let person = self.get(id)?;
        let seat = game.table_mut().take_seat(person.slot(), wanted)?.get();
        let seated = |you| person.seated(seat, game.stack(person.slot()), you);
        out.send(Audience::Except(id), seated(false));
        out.tell(id, seated(true));
        if person.has_passed() {
            out.tell_all(Message::Passed { seat });
        }
        out.seats_changed();
        Ok(seat)
    }

    pub(super) fn give_up_seat(&self, id: PlayerId, seat: u8, game: &mut Game, out: &mut Outbox) -> Result<(), Error> {
        let (person, number) = (self.get(id)?, SeatNo::new(seat).ok_or(Refusal::NotSeated)?);
        game.run(out, |table, sink| table.give_up_seat(person.slot(), number, sink))?;
        out.tell_all(Message::Left { seat, name: person.name().clone() });
        out.seats_changed();
        Ok(())
    }

    pub(super) fn drop_out(
        &mut self,
        id: PlayerId,
        (absence, now): (Absence, Time),
        game: &mut Game,
        out: &mut Outbox,
    ) -> Result<(), Error> {
        let person = self.get_mut(id)?;
        let was_here = person.is_here();
        person.drop_out(now, absence);
        if was_here {
            tell_of_absence(person, game, out);
        }
        out.listening(id, Listening::Stops(Vec::new()));
        Ok(())
    }

    /// Says whether they were overdue.
    pub(super) fn come_back(
        &mut self,
        (id, address): (PlayerId, Address),
        (now, return_time): (Time, Duration),
        game: &Game,
        out: &mut Outbox,
    ) -> Result<bool, Error> {
        let person = self.get_mut(id)?;
        let (was_away, is_overdue) = (person.is_away(), person.come_back(address, now, return_time));
        if was_away {
            tell_of_absence(person, game, out);
        }
        Ok(is_overdue)
    }

    /// Sends away everyone seated who is `chosen`.
    pub(super) fn dismiss(
        &mut self,
        chosen: impl Fn(&Person) -> bool,
        reason: Option<Departure>,
        game: &mut Game,
        out: &mut Outbox,
    ) {
        let going = self.all_mut().filter(|person| !person.has_left() && chosen(person));
        going.for_each(|person| depart(person, reason, game, out));
    }

    /// Frees the seats of leavers who hold no cards.
    pub(super) fn release(&mut self, game: &mut Game, out: &mut Outbox) {
        let is_freed = |person: &mut Person| person.has_left() && game.table_mut().leave(person.slot()).is_ok();
        for person in self.0.extract_if(.., is_freed) {
            out.moved(person.id());
            out.seats_changed();
        }
    }
}
