//! The list of tables, kept fresh while it is in view.

use std::time::Duration;

use blackjack_protocol::message::TableInfo;
use blackjack_protocol::{Message, Name, Request};
use tokio::time::Instant;

/// No event tells the lobby of a new table.
const REFRESH: Duration = Duration::from_secs(5);
const AWAITING_ODDS: Duration = Duration::from_secs(1);

const PAGE: u32 = 50;

#[derive(Default)]
pub(super) struct Lobby {
    pub(super) tables: Vec<TableInfo>,
    pub(super) total: usize,
    pub(super) selected: usize,
    /// The name that this page starts after, and the same for the next page.
    pub(super) after: Option<Name>,
    pub(super) next: Option<Name>,
    /// `None` is at once.
    pub(super) refresh_at: Option<Instant>,
}

impl Lobby {
    pub(super) fn selection(&self) -> Option<&TableInfo> {
        self.tables.get(self.selected)
    }

    pub(super) fn select(&mut self, step: isize) {
        self.selected = self.selected.saturating_add_signed(step).min(self.tables.len().saturating_sub(1));
    }

    /// After the last page comes the first.
    pub(super) fn turn_page(&mut self) {
        (self.after, self.refresh_at) = (self.next.take(), None);
    }

    pub(super) fn refresh(&mut self, now: Instant) -> Option<Request> {
        self.refresh_at.is_none_or(|due| due <= now).then(|| {
            self.refresh_at = Some(now + REFRESH);
            self.request()
        })
    }

    pub(super) fn request(&self) -> Request {
        Request::Tables { after: self.after.clone(), count: Some(PAGE) }
    }

    /// Returns whether anything has changed. The selection stays with its table.
    pub(super) fn update(&mut self, reply: Message, now: Instant) -> bool {
        let Message::Tables { tables, total, next } = reply else { return false };
        if tables.iter().any(|info| info.house_edge.is_none()) {
            self.refresh_at = Some(now + AWAITING_ODDS);
        }
        let has_changed = tables != self.tables || total != self.total;
        let selected = self.selection().and_then(|old| tables.iter().position(|info| info.table == old.table));
        (self.tables, self.total, self.next, self.selected) = (tables, total, next, selected.unwrap_or(0));
        has_changed
    }
}
