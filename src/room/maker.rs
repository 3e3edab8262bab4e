//! Who made a table, and whom they have removed from it.

use std::collections::VecDeque;

use blackjack_protocol::{Code, Error, Message, Name};

use super::outbox::Outbox;
use super::people::People;
use crate::model::{Identity, PlayerId, stored};

/// Past this many, the earliest removal is forgotten.
const MOST_BARRED: usize = 1000;

#[derive(Default)]
pub(super) struct Maker {
    who: Option<(PlayerId, Name)>,
    /// Each with their name's key.
    barred: VecDeque<(PlayerId, String)>,
}

impl Maker {
    pub(super) fn restore(saved: &stored::Table) -> Maker {
        Maker { who: saved.maker.clone(), barred: saved.barred.clone().into() }
    }

    pub(super) fn id(&self) -> Option<PlayerId> {
        self.who.as_ref().map(|&(id, _)| id)
    }

    pub(super) fn name(&self) -> Option<&Name> {
        self.who.as_ref().map(|(_, name)| name)
    }

    pub(super) fn barred(&self) -> Vec<(PlayerId, String)> {
        self.barred.iter().cloned().collect()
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

    pub(super) fn bar(&mut self, id: PlayerId, name: &Name) {
        self.barred.truncate(MOST_BARRED - 1);
        self.barred.push_front((id, name.key()));
    }

    /// Returns whom that was.
    pub(super) fn unbar(&mut self, name: &Name) -> Option<PlayerId> {
        let key = name.key();
        let &(id, _) = self.barred.iter().find(|(_, barred)| *barred == key)?;
        self.barred.retain(|(other, barred)| *other != id && *barred != key);
        Some(id)
    }

    /// The latest first.
    pub(super) fn removed(&self) -> impl Iterator<Item = Name> {
        self.barred.iter().filter_map(|(_, key)| key.parse().ok())
    }

    pub(super) fn admit(&self, who: &Identity) -> Result<(), Error> {
        let key = who.name.key();
        if self.barred.iter().any(|(id, barred)| *id == who.id || *barred == key) {
            return Err(
                Error::new(Code::NotAllowed, "That table's maker has removed you.").advise("play", "find another")
            );
        }
        Ok(())
    }
}
