//! Sending out what a command has caused, and seeing off those who leave.

use blackjack_engine::Phase;
use blackjack_protocol::Message;
use blackjack_protocol::message::Departure;

use super::member::{Person, Presence};
use super::{Kind, Room};
use crate::mail::{Audience, Batch, Mail};
use crate::players::SessionId;

impl Room {
    pub(super) fn deliver(&mut self) {
        if !self.events.is_empty() {
            let batch = Batch::new(std::mem::take(&mut self.events));
            for person in self.seated_people() {
                person.mailbox.send(Mail::Events(batch.clone()));
            }
            for person in self.people.iter().filter(|person| person.has_left()) {
                person.mailbox.send(Mail::Events(self.parting_words(person, &batch)));
            }
            self.gallery.publish(&batch, self.now);
        }
        self.release_leavers();
    }

    /// A leaver hears how their last round stands, but is not invited to the next.
    fn parting_words(&self, person: &Person, batch: &Batch) -> std::sync::Arc<Batch> {
        let concerns_them = |(audience, message): &&(Audience, Message)| match person.presence {
            Presence::Departing(_) => {
                !matches!(message, Message::Betting { .. } | Message::Commitment { .. } | Message::Turn(_))
            }
            _ if matches!(message, Message::Balance { practice: true, .. }) => false,
            _ => *audience == Audience::Only(person.who.session),
        };
        let mut events: Vec<_> = batch.events().iter().filter(concerns_them).cloned().collect();
        // Their seats stay theirs until they have heard how their own hands went.
        events.sort_by_key(|(_, message)| matches!(message, Message::Left { name, .. } if *name == person.who.name));
        if let Presence::Departing(reason) = person.presence {
            events.extend(self.farewell(reason, self.game.is_dealt_in(person.player)));
        }
        Batch::new(events)
    }

    /// `None` when the server is stopping: then a goodbye says it.
    fn farewell(&self, reason: Option<Departure>, has_stake: bool) -> Option<(Audience, Message)> {
        let (reason, table) = (reason?, &self.spec().name);
        let message = match reason {
            Departure::Closed if self.is_winding_down() => return None,
            Departure::Closed => format!("Table {table} has closed."),
            Departure::Removed => format!("The maker of {table} has removed you from it."),
            Departure::Idle => format!("You missed too many rounds, and have lost your seat at {table}."),
            _ if has_stake => format!("You have left {table}. Your hand stands, and is settled with the rest."),
            _ => format!("You have left {table}."),
        };
        Some((Audience::All, Message::Lobby { reason, message }))
    }

    fn release_leavers(&mut self) {
        let is_practice = self.spec().practice.is_some();
        self.people.retain_mut(|person| {
            if !person.has_left() {
                return true;
            }
            let Ok(purse) = self.game.leave(person.player) else {
                if std::mem::replace(&mut person.presence, Presence::Gone) != Presence::Gone {
                    person.mailbox.send(Mail::Unseated);
                }
                return true;
            };
            person.mailbox.send(Mail::Released((!is_practice).then_some(purse)));
            self.seats_changed = true;
            false
        });
    }

    pub(super) fn send_off_watcher(&mut self, session: SessionId, reason: Option<Departure>) {
        if let Some(watcher) = self.gallery.remove(session) {
            watcher.mailbox.send(Mail::Events(Batch::new(self.farewell(reason, false).into_iter().collect())));
            watcher.mailbox.send(Mail::Released(None));
        }
    }

    /// Treats anyone whose session has ended without a word as having left.
    pub(super) fn drop_the_vanished(&mut self) {
        while let Some(index) = self.people.iter().position(|person| !person.has_left() && person.mailbox.is_closed()) {
            self.depart(index, None);
        }
    }

    pub(super) fn should_close(&self) -> bool {
        let is_deserted = self.people.iter().all(Person::has_left) && !matches!(self.spec().kind, Kind::Standing);
        self.game.phase() == Phase::Betting && (is_deserted || self.is_winding_down())
    }

    /// Sends everyone away with their purse. Stakes still on the table go back.
    pub(super) fn close(mut self) {
        self.events.retain(|(_, message)| !matches!(message, Message::Betting { .. }));
        let batch = Batch::new(std::mem::take(&mut self.events));
        self.gallery.publish(&batch, self.now);
        for session in self.gallery.identities().map(|who| who.session).collect::<Vec<_>>() {
            self.send_off_watcher(session, Some(Departure::Closed));
        }
        let mut people = std::mem::take(&mut self.people);
        people.retain(|person| person.presence != Presence::Arriving);
        for person in &mut people {
            if person.is_seated() {
                person.presence = Presence::Departing(Some(Departure::Closed));
            }
            person.mailbox.send(Mail::Events(self.parting_words(person, &batch)));
        }

        let is_practice = self.spec().practice.is_some();
        let balances: Vec<_> = people.iter().map(|person| self.game.balance(person.player)).collect();
        for (player, purse) in self.game.close() {
            let Some(index) = people.iter().position(|person| person.player == player) else { continue };
            if purse.balance() != balances[index] {
                let refund = Message::Balance { balance: purse.balance(), practice: is_practice };
                people[index].mailbox.send(Mail::Events(Batch::new(vec![(Audience::All, refund)])));
            }
            people[index].mailbox.send(Mail::Released((!is_practice).then_some(purse)));
        }
    }
}
