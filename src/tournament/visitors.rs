//! Those whose place is the tournament, entered or not, and the time that stands still while all are away.

use std::collections::BTreeMap;
use std::time::Duration;

use blackjack_protocol::{Code, Error, Name};

use crate::model::{Address, Identity, PlayerId, Time, stored};

/// Each is sent their own view after every round.
const MOST: usize = 1500;
const MOST_BARRED: usize = 1000;

#[derive(Default)]
pub(super) struct Visitors {
    all: BTreeMap<PlayerId, Visitor>,
    /// The latest first.
    barred: Vec<(PlayerId, Name)>,
    /// Since when nobody has been connected.
    deserted_since: Option<Time>,
    /// How long play has stood still before that.
    paused: Duration,
}

pub(super) struct Visitor {
    name: Name,
    address: Option<Address>,
    /// The table that they are looking at. None in the waiting room.
    heat: Option<usize>,
    away_since: Option<Time>,
}

impl Visitor {
    pub(super) fn name(&self) -> &Name {
        &self.name
    }

    pub(super) fn address(&self) -> Option<Address> {
        self.address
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
        let restore =
            |stored::Visitor { id, name, address, heat }| (id, Visitor { name, address, heat, away_since: Some(now) });
        let named = |(index, &id): (_, &PlayerId)| {
            (id, saved.barred_names.get::<usize>(index).cloned().unwrap_or(id.guest_name()))
        };
        Visitors {
            all: saved.visitors.iter().cloned().map(restore).collect(),
            barred: saved.barred.iter().enumerate().map(named).collect(),
            ..Visitors::default()
        }
    }

    pub(super) fn save(&self) -> Vec<stored::Visitor> {
        let save =
            |(id, it): (_, &Visitor)| stored::Visitor { id, name: it.name.clone(), address: it.address, heat: it.heat };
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
    pub(super) fn admit(&self, id: PlayerId, enters: bool) -> Result<(), Error> {
        if self.barred.iter().any(|&(barred, _)| barred == id) {
            return Err(Error::new(Code::NotAllowed, "That tournament's maker has removed you."));
        } else if !enters && self.all.len() >= MOST && !self.all.contains_key(&id) {
            return Err(Error::new(Code::TableFull, "That tournament has all the watchers that it can take."));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, who: &Identity, heat: Option<usize>) {
        let address = self.all.get(&who.id).and_then(Visitor::address);
        self.all.insert(who.id, Visitor { name: who.name.clone(), address, heat, away_since: None });
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Visitor> {
        self.all.remove(&id)
    }

    pub(super) fn bar(&mut self, id: PlayerId, name: Name) {
        self.barred.truncate(MOST_BARRED - 1);
        self.barred.insert(0, (id, name));
    }

    /// Says whether anyone of this name was barred.
    pub(super) fn unbar(&mut self, name: &Name) -> bool {
        self.barred.extract_if(.., |(_, barred)| barred.key() == name.key()).count() > 0
    }

    pub(super) fn barred(&self) -> &[(PlayerId, Name)] {
        &self.barred
    }

    pub(super) fn identify(&mut self, was: PlayerId, who: &Identity) {
        let visitor = self.all.remove(&was);
        self.all.extend(visitor.map(|visitor| (who.id, Visitor { name: who.name.clone(), ..visitor })));
    }

    pub(super) fn look_at(&mut self, id: PlayerId, heat: usize) {
        self.all.entry(id).and_modify(|visitor| visitor.heat = Some(heat));
    }

    pub(super) fn drop_out(&mut self, id: PlayerId, now: Time) {
        self.all.entry(id).and_modify(|visitor| visitor.away_since = Some(now));
    }

    pub(super) fn come_back(&mut self, id: PlayerId, address: Address) {
        self.all.entry(id).and_modify(|visitor| (visitor.address, visitor.away_since) = (Some(address), None));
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
