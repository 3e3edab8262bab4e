//! Those who watch a table without a seat.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use blackjack_protocol::Name;
use blackjack_protocol::message::Departure;

use super::outbox::{Outbox, Parting};
use crate::model::{Identity, Listening, PlayerId, Time};

#[derive(Default)]
pub(super) struct Watchers {
    all: BTreeMap<PlayerId, Identity>,
    /// Those of them who have dropped, and when. Kept apart so that a crowd costs nothing on each command.
    away: BTreeMap<PlayerId, Time>,
    /// The same, earliest first.
    drops: BTreeSet<(Time, PlayerId)>,
}

impl Watchers {
    pub(super) fn restore(saved: &[(PlayerId, Name)], now: Time) -> Watchers {
        let drops = saved.iter().map(|&(id, _)| (now, id)).collect();
        Watchers {
            all: saved.iter().map(|(id, name)| (*id, Identity::absent(*id, name.clone()))).collect(),
            away: saved.iter().map(|&(id, _)| (id, now)).collect(),
            drops,
        }
    }

    pub(super) fn all(&self) -> impl ExactSizeIterator<Item = &Identity> {
        self.all.values()
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Identity> {
        self.all.get(&id)
    }

    pub(super) fn is_away(&self, id: PlayerId) -> bool {
        self.away.contains_key(&id)
    }

    pub(super) fn is_anyone_here(&self) -> bool {
        self.all.len() > self.away.len()
    }

    pub(super) fn add(&mut self, who: Identity, out: &mut Outbox) {
        out.moved(who.id);
        self.all.insert(who.id, who);
    }

    /// Forgets someone without a word to them.
    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Identity> {
        self.come_back(id);
        self.all.remove(&id)
    }

    pub(super) fn identify(&mut self, was: PlayerId, who: &Identity) {
        if self.all.remove(&was).is_some() {
            self.all.insert(who.id, who.clone());
        }
    }

    pub(super) fn dismiss(&mut self, id: PlayerId, reason: Option<Departure>, out: &mut Outbox) {
        if self.remove(id).is_some() {
            out.part(Parting { player: id, slot: None, seats: Vec::new(), reason });
        }
    }

    pub(super) fn dismiss_all(&mut self, out: &mut Outbox) {
        while let Some(&id) = self.all.keys().next() {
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
        self.all.contains_key(&id)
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
