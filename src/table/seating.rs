//! Coming to a table, and leaving it.
//!
//! Sitting down takes two commands, [`Room::reserve`] and [`Room::arrive`], so that a player who is
//! refused here has not given up their last place.

use blackjack_engine::{Chips, Phase, Purse, Refusal};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message};

use super::announce::betting;
use super::member::{Person, Presence};
use super::{Kind, Room};
use crate::lobby::Occupancy;
use crate::mail::{Audience, Mailbox};
use crate::players::{Identity, SessionId};

/// A player's chips at this table.
#[derive(Clone, Copy, Default)]
pub(crate) struct Funds {
    pub(crate) balance: Chips,
    pub(crate) has_stake: bool,
}

impl Room {
    pub(crate) fn reserve(&mut self, who: Identity, mailbox: Mailbox, wanted: Option<u8>) -> Result<(), Error> {
        self.admit(&who)?;
        self.make_room(wanted)?;
        let (player, _) = self.game.sit(Purse::new(Chips::ZERO), wanted).map_err(|(refusal, _)| refusal)?;
        self.people.push(Person::arriving(who, mailbox, player));
        self.seats_changed = true;
        Ok(())
    }

    /// Takes the reserved seat. A practice table is brought no purse, and lends one.
    pub(crate) fn arrive(&mut self, me: SessionId, purse: Option<Purse>) -> Result<u8, Error> {
        let index = self.place_of(me).ok_or(Refusal::NotSeated)?;
        let lent = self.spec().practice.as_ref().map_or(Chips::ZERO, |practice| practice.chips);
        let (player, name) = (self.people[index].player, self.people[index].who.name.clone());
        self.game.replace_purse(player, purse.unwrap_or(Purse::new(lent)))?;
        if self.follow_maker(index) {
            self.show_table_again();
        }
        self.people[index].presence = Presence::Seated;

        let seated = |seat| Message::Seated { seat, name: name.clone(), bot: false, you: false };
        self.tell_of_seats(player, Audience::Except(me), seated);
        let clock_events = self.adjust_clocks();
        self.tell(me, self.look(me));
        if self.game.phase() == Phase::Betting {
            self.tell(me, betting(self.spec(), self.game.round()));
        }
        clock_events.into_iter().for_each(|event| self.tell_all(event));
        Ok(self.game.seats_of(player).next().ok_or(Refusal::NotSeated)?.get())
    }

    pub(crate) fn take_another_seat(&mut self, me: SessionId, wanted: Option<u8>) -> Result<u8, Error> {
        let person = &self.people[self.seated(me)?];
        let (player, name, passed) = (person.player, person.who.name.clone(), person.passed);
        let seat = self.game.take_seat(player, wanted)?.get();
        self.events.push((Audience::Except(me), Message::Seated { seat, name: name.clone(), bot: false, you: false }));
        self.tell(me, Message::Seated { seat, name, bot: false, you: true });
        self.tell(me, self.look(me));
        if passed {
            self.tell_all(Message::Passed { seat });
        }
        self.seats_changed = true;
        Ok(seat)
    }

    /// Sends a bot away if the table is full.
    fn make_room(&mut self, wanted: Option<u8>) -> Result<(), Refusal> {
        match (self.game.free_seat(wanted), self.bot_to_displace(wanted)) {
            (Err(Refusal::TableFull), Some(bot)) => self.dismiss_bot(bot),
            (Err(Refusal::TableFull), None) if !self.bots.is_empty() => Err(Refusal::SeatTaken),
            (free, _) => free.map(drop),
        }
    }

    /// Whether [`Room::watch`] would work once the sender has left their place.
    pub(crate) fn may_watch(&self, who: &Identity) -> Result<(), Error> {
        self.admit(who)?;
        let is_alone = self.people.iter().all(|person| person.who.session == who.session);
        if is_alone && !matches!(self.spec().kind, Kind::Standing) {
            return Err(Error::new(Code::NotAllowed, "You are the only person here. Type pass to sit a round out."));
        }
        Ok(())
    }

    pub(crate) fn watch(&mut self, who: Identity, mailbox: Mailbox) -> Result<(), Error> {
        self.admit(&who)?;
        let me = who.session;
        self.gallery.add(who, mailbox);
        self.tell(me, self.look(me));
        Ok(())
    }

    pub(crate) fn leave(&mut self, me: SessionId, reason: Option<Departure>) {
        match self.seated(me) {
            Ok(index) => self.depart(index, reason),
            Err(_) => self.send_off_watcher(me, reason),
        }
    }

    /// Takes a person out of the game. Their seats are freed once they have no cards.
    pub(super) fn depart(&mut self, index: usize, reason: Option<Departure>) {
        let (player, name) = (self.people[index].player, self.people[index].who.name.clone());
        // Refused once the cards are out: then the stake plays on.
        let _ = self.command(|game, sink| game.withdraw_bets(player, sink));
        self.people[index].presence = Presence::Departing(reason);
        self.tell_of_seats(player, Audience::All, |seat| Message::Left { seat, name: name.clone() });
        self.seats_changed = true;
    }

    /// Tells the others that a player has lost their connection, or is back.
    pub(crate) fn set_away(&mut self, me: SessionId, away: bool) {
        if let Ok(index) = self.seated(me)
            && std::mem::replace(&mut self.people[index].away, away) != away
        {
            let (player, name) = (self.people[index].player, self.people[index].who.name.clone());
            self.tell_of_seats(player, Audience::Except(me), |seat| Message::Away { seat, name: name.clone(), away });
        }
    }

    pub(crate) fn funds(&self, me: SessionId) -> Option<Funds> {
        let player = self.people[self.place_of(me)?].player;
        Some(Funds { balance: self.game.balance(player), has_stake: self.game.has_bet(player) })
    }

    /// Swaps the purse of a seated player with no stake.
    pub(crate) fn replace_purse(&mut self, me: SessionId, purse: Purse) -> Result<(), Error> {
        self.game.replace_purse(self.people[self.seated(me)?].player, purse)?;
        Ok(())
    }

    /// Someone here has a new name or account.
    pub(crate) fn rename(&mut self, who: Identity) {
        if self.is_barred(&who) {
            self.show_the_door(who.session);
        }
        if let Some(watcher) = self.gallery.identity(who.session) {
            *watcher = who;
        } else if let Some(index) = self.place_of(who.session) {
            self.people[index].who = who;
            self.follow_maker(index);
            self.seats_changed = true;
            self.show_table_again();
        }
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        let held: usize = self.people.iter().map(|person| self.game.seats_of(person.player).count()).sum();
        let present = self.people.iter().filter(|person| !person.has_left());
        Occupancy {
            players: present.map(|person| person.who.name.clone()).collect(),
            bots: self.bots.len() as u8,
            free_seats: self.spec().settings.seats - held as u8,
        }
    }
}
