//! In a club, the tables that know a player. They are stored with the player, so that any server can take them up.

use std::collections::BTreeSet;

use super::TableHandle;
use crate::model::TableId;

#[derive(Default)]
pub(super) struct Ties {
    tables: Vec<TableHandle>,
    /// A table on another server, which may have taken the player before this one hears of it.
    heading_for: Option<TableId>,
    /// Set while the record is stale: it is just loaded, or has lost some news. These tables must be asked.
    to_ask: Option<BTreeSet<TableId>>,
    /// Counts whatever would spoil an attempt to bring the record up to date.
    disturbances: u64,
}

impl Ties {
    pub(super) fn stored(tables: Vec<TableId>) -> Ties {
        Ties { to_ask: Some(tables.into_iter().collect()), ..Ties::default() }
    }

    pub(super) fn ids(&self) -> BTreeSet<TableId> {
        let known = self.tables.iter().map(TableHandle::id).chain(self.heading_for);
        known.chain(self.to_ask.iter().flatten().copied()).collect()
    }

    pub(super) fn tables(&self) -> &[TableHandle] {
        &self.tables
    }

    /// False if they were tied already.
    pub(super) fn tie(&mut self, table: &TableHandle) -> bool {
        let is_new = !self.tables.contains(table);
        self.tables.extend(is_new.then(|| table.clone()));
        is_new
    }

    pub(super) fn untie(&mut self, table: TableId) {
        self.tables.retain(|tied| tied.id() != table);
    }

    pub(super) fn head_for(&mut self, table: Option<TableId>) {
        self.heading_for = table;
    }

    pub(super) fn is_stale(&self) -> bool {
        self.to_ask.is_some()
    }

    pub(super) fn disturb(&mut self) {
        self.disturbances += 1;
    }

    /// Returns a ticket for [`Ties::confirm`].
    pub(super) fn make_stale(&mut self) -> u64 {
        self.to_ask = Some(self.ids());
        self.tables.clear();
        self.disturb();
        self.disturbances
    }

    /// Every table has been asked. False if something has happened since the ticket was given.
    pub(super) fn confirm(&mut self, ticket: u64) -> bool {
        self.to_ask.take_if(|_| ticket == self.disturbances).is_some()
    }
}
