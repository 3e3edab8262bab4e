//! Sending someone away: by the maker's or an admin's wish, for idleness, or because a tournament has put them out.

use blackjack_engine::SeatNo;
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message, Name};

use super::bots::Bots;
use super::game::Game;
use super::maker::Maker;
use super::outbox::Outbox;
use super::people::People;
use super::person::Person;
use super::watchers::Watchers;
use crate::model::{Kick, PlayerId};

/// The parts that a removal touches, for the length of one command.
pub(super) struct Removal<'a> {
    pub(super) game: &'a mut Game,
    pub(super) people: &'a mut People,
    pub(super) bots: &'a mut Bots,
    pub(super) watchers: &'a mut Watchers,
    pub(super) maker: &'a mut Maker,
    pub(super) out: &'a mut Outbox,
}

impl Removal<'_> {
    /// At once. A hand that has been dealt plays on.
    pub(super) fn dismiss(&mut self, id: PlayerId, reason: Option<Departure>) {
        self.people.dismiss(|person| person.id() == id, reason, self.game, self.out);
        self.watchers.dismiss(id, reason, self.out);
    }

    /// Frees a seat between rounds, whoever has it.
    pub(super) fn unseat(&mut self, seat: SeatNo) {
        match self.people.in_seat(seat, self.game) {
            Some(person) => self.dismiss(person.id(), None),
            None => drop(self.bots.make_way(Some(seat.get()), self.game, self.out)),
        }
    }

    /// Sends a bot away, or removes a person or a watcher until `unkick`.
    pub(super) fn kick(&mut self, by: PlayerId, kick: &Kick) -> Result<Message, Error> {
        if !kick.by_admin {
            self.people.get(by)?;
        }
        let (name, key) = (&kick.name, kick.name.key());
        let present = self.people.seated().map(Person::who).chain(self.watchers.all());
        let person = present.into_iter().find(|who| who.name.key() == key).cloned();
        let is_maker = self.maker.id().filter(|&maker| self.people.get(maker).is_ok()).map(|maker| maker == by);
        let is_maker = kick.by_admin.then_some(true).or(is_maker);
        let not_allowed = |message| Err(Error::new(Code::NotAllowed, message));
        let (name, has_seat) = match (person, self.bots.called(&key)) {
            (None, None) => {
                return Err(Error::new(Code::NoSuchPlayer, format!("Nobody here is called {name}.")).name(name));
            }
            (Some(who), _) if who.id == by => {
                return Err(Error::new(Code::NotAllowed, "You cannot remove yourself.").advise("leave", "go"));
            }
            (Some(_), _) if is_maker != Some(true) => return not_allowed("Only a table's maker can remove someone."),
            (None, _) if is_maker == Some(false) => return not_allowed("Only this table's maker can send a bot away."),
            (None, Some(bot)) => (bot.make_unwelcome().clone(), true),
            (Some(who), _) => {
                self.maker.barred_mut().add(&who, kick)?;
                self.remove(who.id);
                (who.name, self.people.get(who.id).is_ok())
            }
        };
        self.out.changed();
        let waits = has_seat && !self.game.is_betting();
        Ok(Message::done(format!("{name} {}.", if waits { "goes when this round is over" } else { "is gone" })))
    }

    pub(super) fn unkick(&mut self, by: PlayerId, name: &Name, by_admin: bool) -> Result<Message, Error> {
        if self.maker.id() != Some(by) && !by_admin {
            return Err(Error::new(Code::NotAllowed, "Only a table's maker can let someone back."));
        }
        let id = self.maker.barred_mut().remove(name, by_admin)?;
        let stays = self.people.get_mut(id).map(Person::make_welcome).is_ok();
        self.out.changed();
        Ok(Message::done(format!("{name} {}.", if stays { "stays" } else { "may come back" })))
    }

    /// A watcher goes at once, and a player between rounds.
    pub(super) fn remove(&mut self, id: PlayerId) {
        self.watchers.dismiss(id, Some(Departure::Removed), self.out);
        let _ = self.people.get_mut(id).map(Person::make_unwelcome);
    }

    pub(super) fn sweep(&mut self) {
        if self.game.is_betting() {
            self.people.dismiss(Person::has_sat_out_too_long, Some(Departure::Idle), self.game, self.out);
            self.people.dismiss(Person::is_unwelcome, Some(Departure::Removed), self.game, self.out);
            self.bots.dismiss_unwelcome(self.game, self.out);
        }
    }
}
