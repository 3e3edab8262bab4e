//! What a session remembers of its stay at a table.

use crate::model::TableId;
use crate::table::TableHandle;

/// Only the table knows whether the player sits there, and with what.
pub(super) struct Visit {
    table: TableHandle,
    has_moved: bool,
    /// They came back after so long that they may not expect to be here.
    is_overdue: bool,
    /// Events have come since the table last heard from them.
    has_events: bool,
    /// As of the latest events.
    is_watcher: bool,
}

impl Visit {
    pub(super) fn new(table: TableHandle) -> Visit {
        Visit { table, has_moved: false, is_overdue: false, has_events: false, is_watcher: false }
    }

    pub(super) fn table(&self) -> &TableHandle {
        &self.table
    }

    pub(super) fn is_overdue(&self) -> bool {
        self.is_overdue
    }

    pub(super) fn set_overdue(&mut self, is_overdue: bool) {
        self.is_overdue = is_overdue;
    }

    pub(super) fn is_watcher(&self) -> bool {
        self.is_watcher
    }

    /// Whether events have come since the last call.
    pub(super) fn take_events(&mut self) -> bool {
        std::mem::take(&mut self.has_events)
    }

    pub(super) fn is_lost(&self) -> bool {
        self.has_moved || self.table.route().is_some_and(|route| route.is_closed())
    }

    pub(super) fn note_move(&mut self, table: TableId) {
        self.has_moved |= self.table.id() == table;
    }

    pub(super) fn note_events(&mut self, is_watcher: bool) {
        (self.has_events, self.is_watcher) = (true, is_watcher);
    }
}
