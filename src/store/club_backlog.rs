//! The part of the backlog that only a server in a club has.

use std::collections::{BTreeMap, BTreeSet};

use blackjack_protocol::Name;

use super::backlog::Write;
use super::sql::Outcome;
use super::{holds, listings};
use crate::model::stored::{Listing, Missed};
use crate::model::{PlayerId, ServerId, TableId};

const MOST_MISSED: usize = 100_000;

/// But for `missed`, each has at most one entry for each table or player that has been in memory.
#[derive(Default)]
pub(super) struct ClubBacklog {
    listings: BTreeMap<TableId, Listing>,
    handed_over: BTreeSet<TableId>,
    released: BTreeSet<PlayerId>,
    names: BTreeMap<PlayerId, Option<(Name, bool)>>,
    missed: Vec<(PlayerId, Missed)>,
}

impl ClubBacklog {
    pub(super) fn is_empty(&self) -> bool {
        let ClubBacklog { listings, handed_over, released, names, missed } = self;
        listings.len() + handed_over.len() + released.len() + names.len() + missed.len() == 0
    }

    pub(super) fn list(&mut self, id: TableId, listing: Listing) {
        self.listings.insert(id, listing);
    }

    pub(super) fn hand_over(&mut self, id: TableId) {
        self.handed_over.insert(id);
    }

    pub(super) fn release(&mut self, id: PlayerId) {
        self.released.insert(id);
    }

    pub(super) fn keep_name(&mut self, id: PlayerId, kept: Option<(Name, bool)>) {
        self.names.insert(id, kept);
    }

    pub(super) fn add_missed(&mut self, id: PlayerId, missed: Missed) {
        if self.missed.len() < MOST_MISSED {
            self.missed.push((id, missed));
        }
    }

    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.missed.iter().map(|&(id, _)| id).chain(self.released.iter().copied())
    }

    pub(super) fn write(&self, server: ServerId, mut run: impl FnMut(Write<'_>) -> Outcome<()>) -> Outcome<()> {
        self.listings.iter().try_for_each(|(&id, listing)| run(&mut |db| listings::update(db, id, listing)))?;
        if !self.handed_over.is_empty() {
            run(&mut |db| {
                let incarnation = db.incarnation()?;
                self.handed_over.iter().try_for_each(|&id| listings::hand_over(db, id, &incarnation))
            })?;
        }
        self.missed.iter().try_for_each(|(id, missed)| run(&mut |db| holds::add_missed(db, *id, missed)))?;
        self.names
            .iter()
            .try_for_each(|(&id, kept)| run(&mut |db| holds::keep_name(db, (id, server), kept.as_ref())))?;
        self.released.iter().try_for_each(|&id| run(&mut |db| holds::release(db, id, server)))
    }
}
