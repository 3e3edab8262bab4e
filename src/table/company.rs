//! Talking, and who is welcome.

use blackjack_engine::{Phase, Refusal};
use blackjack_protocol::message::Departure;
use blackjack_protocol::{Code, Error, Message, Name};

use super::Room;
use crate::players::{Identity, SessionId};

/// Past this many, the earliest removal is forgotten.
const MOST_BARRED: usize = 1000;

impl Room {
    pub(crate) fn say(&mut self, who: &Identity, text: String) -> Result<(), Error> {
        if self.gallery.identity(who.session).is_none() {
            self.seated(who.session)?;
        }
        self.tell_all(Message::Chat { name: who.name.clone(), text });
        Ok(())
    }

    pub(super) fn admit(&self, who: &Identity) -> Result<(), Error> {
        if self.is_winding_down() {
            return Err(crate::server::stopping());
        }
        if self.is_barred(who) {
            return Err(Error::new(Code::NotAllowed, "That table's maker has removed you. Type play for another."));
        }
        Ok(())
    }

    /// If this person is the maker, keeps up with their name and account. Says whether the name is new.
    pub(super) fn follow_maker(&mut self, index: usize) -> bool {
        let who = &self.people[index].who;
        let maker = self.maker.as_mut().filter(|maker| maker.is(who));
        maker.is_some_and(|maker| std::mem::replace(maker, who.clone()).name != who.name)
    }

    /// The table's maker, while they are seated at it.
    fn seated_maker(&self) -> Option<&Identity> {
        self.maker.as_ref().filter(|maker| self.seated(maker.session).is_ok())
    }

    pub(super) fn is_barred(&self, who: &Identity) -> bool {
        let key = who.name.key();
        self.barred.iter().any(|(barred, barred_key)| barred.is(who) || *barred_key == key)
    }

    /// Sends a bot away, or removes a person or a watcher for good.
    pub(crate) fn kick(&mut self, me: SessionId, name: &Name) -> Result<Message, Error> {
        self.seated(me)?;
        let key = name.key();
        let mut present = self.seated_people().map(|person| &person.who).chain(self.gallery.identities());
        let person = present.find(|who| who.name.key() == key).cloned();
        drop(present);
        let is_maker = self.seated_maker().map(|maker| maker.session == me);
        let not_allowed = |message| Err(Error::new(Code::NotAllowed, message));

        let (name, has_seat) = match (person, self.bot_called(&key)) {
            (None, None) => return Err(Error::new(Code::NoSuchPlayer, format!("Nobody here is called {name}."))),
            (Some(who), _) if who.session == me => return not_allowed("To go yourself, type leave."),
            (Some(_), _) if is_maker != Some(true) => return not_allowed("Only a table's maker can remove someone."),
            (None, _) if is_maker == Some(false) => return not_allowed("Only this table's maker can send a bot away."),
            (None, Some(index)) => {
                self.bots[index].unwelcome = true;
                (self.bots[index].name.clone(), true)
            }
            (Some(who), _) => {
                self.barred.truncate(MOST_BARRED - 1);
                self.barred.push_front((who.clone(), key));
                self.show_the_door(who.session);
                (who.name, self.seated(who.session).is_ok())
            }
        };
        let waits = has_seat && self.game.phase() != Phase::Betting;
        Ok(Message::done(format!("{name} {}.", if waits { "goes when this round is over" } else { "is gone" })))
    }

    /// A watcher goes at once, and a player between rounds.
    pub(super) fn show_the_door(&mut self, session: SessionId) {
        match self.seated(session) {
            Ok(index) => self.people[index].unwelcome = true,
            Err(_) => self.send_off_watcher(session, Some(Departure::Removed)),
        }
    }

    /// Carries out the removals that have been waiting for the round to end.
    pub(super) fn remove_unwelcome(&mut self) -> Result<(), Refusal> {
        if self.game.phase() != Phase::Betting {
            return Ok(());
        }
        while let Some(index) = self.people.iter().position(|person| person.unwelcome && person.is_seated()) {
            self.depart(index, Some(Departure::Removed));
        }
        while let Some(index) = self.bots.iter().position(|bot| bot.unwelcome) {
            self.dismiss_bot(index)?;
        }
        Ok(())
    }
}
