//! Those whose place is the tournament, entered or not, and the time that stands still while all are away.

use std::collections::BTreeMap;
use std::time::Duration;

use blackjack_protocol::{Code, Error};

use crate::model::{Address, Barred, Identity, PlayerId, Time, stored};

/// Each is sent their own view after every round.
const MOST: usize = 1500;

#[derive(Default)]
pub(super) struct Visitors {
    all: BTreeMap<PlayerId, Visitor>,
    barred: Barred,
    /// Since when nobody has been connected.
    deserted_since: Option<Time>,
    /// How long play has stood still before that.
    paused: Duration,
}

pub(super) struct Visitor {
    who: Identity,
    /// The table that they are looking at. None in the waiting room.
    heat: Option<usize>,
    away_since: Option<Time>,
}

impl Visitor {
    pub(super) fn who(&self) -> &Identity {
        &self.who
    }

    pub(super) fn heat(&self) -> Option<usize> {
        self.heat
    }

    pub(super) fn away_since(&self) -> Option<Time> {
        self.away_since
    }

    pub(super) fn is_here(&self) -> bool {
        self.away_since.is_none()
    }
}

impl Visitors {
    /// With everyone away.
    pub(super) fn restore(saved: &stored::Tournament, now: Time) -> Visitors {
        let restore = |stored::Visitor { id, name, address, marks, heat }| {
            let mut who = Identity { marks, ..Identity::absent(id, name) };
            who.origin.address = address.unwrap_or(Address::UNKNOWN);
            (id, Visitor { who, heat, away_since: Some(now) })
        };
        let all = saved.visitors.iter().cloned().map(restore).collect();
        Visitors { all, barred: saved.barred.clone(), ..Visitors::default() }
    }

    pub(super) fn save(&self) -> Vec<stored::Visitor> {
        let save = |(id, Visitor { who, heat, .. }): (_, &Visitor)| stored::Visitor {
            id,
            name: who.name.clone(),
            address: Some(who.origin.address),
            marks: who.marks,
            heat: *heat,
        };
        self.all().map(save).collect()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (PlayerId, &Visitor)> {
        self.all.iter().map(|(&id, visitor)| (id, visitor))
    }

    pub(super) fn ids(&self, chosen: impl Fn(&Visitor) -> bool) -> Vec<PlayerId> {
        self.all().filter(|(_, visitor)| chosen(visitor)).map(|(id, _)| id).collect()
    }

    pub(super) fn get(&self, id: PlayerId) -> Result<&Visitor, Error> {
        self.all.get(&id).ok_or_else(|| Error::new(Code::NotSeated, "You are not at that tournament."))
    }

    /// Entrants always have room.
    pub(super) fn admit(&self, who: &Identity, enters: bool) -> Result<(), Error> {
        if !enters && self.all.len() >= MOST && !self.all.contains_key(&who.id) {
            return Err(Error::new(Code::TableFull, "That tournament has all the watchers that it can take."));
        }
        self.barred.admit(who, "tournament")
    }

    pub(super) fn add(&mut self, who: &Identity, heat: Option<usize>) {
        self.all.insert(who.id, Visitor { who: who.clone(), heat, away_since: None });
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Visitor> {
        self.all.remove(&id)
    }

    pub(super) fn barred(&self) -> &Barred {
        &self.barred
    }

    pub(super) fn barred_mut(&mut self) -> &mut Barred {
        &mut self.barred
    }

    /// Their address changes only when they come back.
    pub(super) fn identify(&mut self, was: PlayerId, who: &Identity) {
        if let Some(visitor) = self.all.remove(&was) {
            let who = Identity { origin: visitor.who.origin, ..who.clone() };
            self.all.insert(who.id, Visitor { who, ..visitor });
        }
    }

    pub(super) fn look_at(&mut self, id: PlayerId, heat: usize) {
        self.all.entry(id).and_modify(|visitor| visitor.heat = Some(heat));
    }

    pub(super) fn drop_out(&mut self, id: PlayerId, now: Time) {
        self.all.entry(id).and_modify(|visitor| visitor.away_since = Some(now));
    }

    pub(super) fn come_back(&mut self, id: PlayerId, address: Address) {
        self.all.entry(id).and_modify(|visitor| (visitor.who.origin.address, visitor.away_since) = (address, None));
    }

    /// Set while there are visitors, and all are away.
    pub(super) fn deserted_since(&self) -> Option<Time> {
        self.deserted_since
    }

    /// The time at the tables.
    pub(super) fn play_time(&self, now: Time) -> Time {
        Time(self.deserted_since.unwrap_or(now).0 - self.paused)
    }

    /// When a time at the tables will come, unless play stands still.
    pub(super) fn real_time(&self, play_time: Time) -> Option<Time> {
        self.deserted_since.is_none().then(|| play_time + self.paused)
    }

    /// Stops or starts the time at the tables, to fit who is here. Says whether it did.
    pub(super) fn adjust(&mut self, now: Time) -> bool {
        let is_deserted = !self.all.is_empty() && !self.all.values().any(Visitor::is_here);
        match self.deserted_since {
            None if is_deserted => self.deserted_since = Some(now),
            Some(since) if !is_deserted => (self.deserted_since, self.paused) = (None, self.paused + now.since(since)),
            _ => return false,
        }
        true
    }
}
