//! Those who watch a table without a seat.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use blackjack_protocol::Name;
use blackjack_protocol::message::Departure;

use super::outbox::{Outbox, Parting};
use crate::model::{Identity, Listening, PlayerId, Time};

#[derive(Default)]
pub(super) struct Watchers {
    names: BTreeMap<PlayerId, Name>,
    /// Those of them who have dropped, and when. Kept apart so that a crowd costs nothing on each command.
    away: BTreeMap<PlayerId, Time>,
    /// The same, earliest first.
    drops: BTreeSet<(Time, PlayerId)>,
}

impl Watchers {
    pub(super) fn restore(saved: &[(PlayerId, Name)], now: Time) -> Watchers {
        let drops = saved.iter().map(|&(id, _)| (now, id)).collect();
        Watchers {
            names: saved.iter().cloned().collect(),
            away: saved.iter().map(|&(id, _)| (id, now)).collect(),
            drops,
        }
    }

    pub(super) fn all(&self) -> impl ExactSizeIterator<Item = (PlayerId, &Name)> {
        self.names.iter().map(|(&id, name)| (id, name))
    }

    pub(super) fn name_of(&self, id: PlayerId) -> Option<&Name> {
        self.names.get(&id)
    }

    pub(super) fn is_away(&self, id: PlayerId) -> bool {
        self.away.contains_key(&id)
    }

    pub(super) fn is_anyone_here(&self) -> bool {
        self.names.len() > self.away.len()
    }

    pub(super) fn add(&mut self, id: PlayerId, name: Name, out: &mut Outbox) {
        self.names.insert(id, name);
        out.moved(id);
    }

    /// Forgets someone without a word to them, and returns their name.
    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Name> {
        self.come_back(id);
        self.names.remove(&id)
    }

    pub(super) fn identify(&mut self, was: PlayerId, who: &Identity) {
        if self.names.remove(&was).is_some() {
            self.names.insert(who.id, who.name.clone());
        }
    }

    pub(super) fn dismiss(&mut self, id: PlayerId, reason: Option<Departure>, out: &mut Outbox) {
        if self.remove(id).is_some() {
            out.part(Parting { player: id, slot: None, seats: Vec::new(), reason });
        }
    }

    pub(super) fn dismiss_all(&mut self, out: &mut Outbox) {
        while let Some(&id) = self.names.keys().next() {
            self.dismiss(id, Some(Departure::Closed), out);
        }
    }

    pub(super) fn drop_out(&mut self, id: PlayerId, now: Time, out: &mut Outbox) {
        self.drops.insert((*self.away.entry(id).or_insert(now), id));
        out.listening(id, Listening::Stops(Vec::new()));
    }

    /// Says whether they are a watcher.
    pub(super) fn come_back(&mut self, id: PlayerId) -> bool {
        self.away.remove(&id).map(|since| self.drops.remove(&(since, id)));
        self.names.contains_key(&id)
    }

    pub(super) fn next_due_back(&self, return_time: Duration) -> Option<Time> {
        self.drops.first().map(|&(since, _)| since + return_time)
    }

    pub(super) fn dismiss_absent(&mut self, now: Time, return_time: Duration, out: &mut Outbox) {
        while let Some(&(_, id)) = self.drops.first().filter(|&&(since, _)| since + return_time <= now) {
            self.dismiss(id, None, out);
        }
    }
}
