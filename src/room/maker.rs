//! Who made a table, and who has been removed from it.

use blackjack_protocol::{Error, Message, Name};

use super::outbox::Outbox;
use super::people::People;
use crate::model::{Barred, Identity, PlayerId, stored};

#[derive(Default)]
pub(super) struct Maker {
    who: Option<(PlayerId, Name)>,
    barred: Barred,
}

impl Maker {
    pub(super) fn restore(saved: &stored::Table) -> Maker {
        Maker { who: saved.maker.clone(), barred: saved.barred.clone() }
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.who.as_ref().map(|&(id, _)| id)
    }

    pub(super) fn name(&self) -> Option<&Name> {
        self.who.as_ref().map(|(_, name)| name)
    }

    pub(super) fn barred(&self) -> &Barred {
        &self.barred
    }

    pub(super) fn barred_mut(&mut self) -> &mut Barred {
        &mut self.barred
    }

    pub(super) fn claim_if_vacant(&mut self, who: &Identity) {
        self.who.get_or_insert_with(|| (who.id, who.name.clone()));
    }

    /// If the maker `was` this player, they now go by `who`. Says whether their name is new.
    pub(super) fn follow(&mut self, was: PlayerId, who: &Identity) -> bool {
        let maker = self.who.as_mut().filter(|(id, _)| *id == was);
        maker.is_some_and(|maker| std::mem::replace(maker, (who.id, who.name.clone())).1 != who.name)
    }

    /// Once the maker has gone, whoever has been seated longest takes over.
    pub(super) fn hand_on_if_gone(
        &mut self,
        people: &People,
        is_watching: impl Fn(PlayerId) -> bool,
        out: &mut Outbox,
    ) {
        let has_gone = self.id().is_some_and(|id| people.get(id).is_err() && !is_watching(id));
        if let Some(heir) = people.seated().find(|person| has_gone && !person.is_unwelcome()) {
            self.who = Some((heir.id(), heir.name().clone()));
            out.tell_all(Message::Maker { name: heir.name().clone() });
            out.changed();
        }
    }

    pub(super) fn admit(&self, who: &Identity) -> Result<(), Error> {
        self.barred.admit(who, "table")
    }
}
