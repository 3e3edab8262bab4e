//! The list of clubs, tournaments and tables, kept fresh while it is in view.

use std::time::Duration;

use blackjack_protocol::message::{ClubInfo, TableInfo, TournamentInfo};
use blackjack_protocol::request::{AskClub, ClubAction};
use blackjack_protocol::{Message, Name, Request};
use tokio::time::Instant;

/// No event tells the lobby of a new table.
const REFRESH: Duration = Duration::from_secs(5);
const AWAITING_ODDS: Duration = Duration::from_secs(1);

const PAGE: u32 = 50;

/// A row of the list.
#[derive(Clone, Copy)]
pub(super) enum Listing<'a> {
    Club(&'a ClubInfo),
    Tournament(&'a TournamentInfo),
    Table(&'a TableInfo),
}

impl<'a> Listing<'a> {
    pub(super) fn name(self) -> &'a Name {
        match self {
            Listing::Club(info) => &info.name,
            Listing::Tournament(info) => &info.name,
            Listing::Table(info) => &info.table,
        }
    }
}

pub(super) fn show_club(name: &Name) -> Request {
    Request::Club(AskClub { name: Some(name.clone()), action: Some(ClubAction::Show), ..AskClub::default() })
}

#[derive(Default)]
pub(super) struct Lobby {
    clubs: Box<[ClubInfo]>,
    tournaments: Vec<TournamentInfo>,
    tables: Vec<TableInfo>,
    total: usize,
    selected: usize,
    /// The name that this page starts after, and the same for the next page.
    after: Option<Name>,
    next: Option<Name>,
    /// `None` is at once.
    refresh_at: Option<Instant>,
}

impl Lobby {
    pub(super) fn listings(&self) -> impl Iterator<Item = Listing<'_>> {
        let (clubs, tournaments) =
            (self.clubs.iter().map(Listing::Club), self.tournaments.iter().map(Listing::Tournament));
        clubs.chain(tournaments).chain(self.tables.iter().map(Listing::Table))
    }

    /// The tables on this page, and on all of them.
    pub(super) fn table_counts(&self) -> (usize, usize) {
        (self.tables.len(), self.total)
    }

    pub(super) fn has_other_pages(&self) -> bool {
        self.next.is_some() || self.after.is_some()
    }

    pub(super) fn selected_row(&self) -> usize {
        self.selected
    }

    pub(super) fn selection(&self) -> Option<Listing<'_>> {
        self.listings().nth(self.selected)
    }

    pub(super) fn select(&mut self, step: isize) {
        self.selected = self.selected.saturating_add_signed(step).min(self.listings().count().saturating_sub(1));
    }

    /// After the last page comes the first.
    pub(super) fn turn_page(&mut self) {
        (self.after, self.refresh_at) = (self.next.take(), None);
    }

    pub(super) fn mark_stale(&mut self) {
        self.refresh_at = None;
    }

    pub(super) fn refresh_due(&self, now: Instant) -> Instant {
        self.refresh_at.unwrap_or(now)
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

    /// Returns whether anything has changed. The selection stays with its name.
    pub(super) fn update(&mut self, reply: Message, now: Instant) -> bool {
        let Message::Tables { tables, total, next, tournaments, clubs } = reply else { return false };
        if tables.iter().any(|info| info.house_edge.is_none()) {
            self.refresh_at = Some(now + AWAITING_ODDS);
        }
        let has_changed =
            tables != self.tables || total != self.total || tournaments != self.tournaments || clubs != self.clubs;
        // A club and its table may have the same name.
        let key = |listing: Listing<'_>| (listing.name().clone(), matches!(listing, Listing::Club(_)));
        let selected = self.selection().map(key);
        self.clubs = clubs;
        (self.tournaments, self.tables, self.total, self.next) = (tournaments, tables, total, next);
        let selected = self.listings().position(|listing| Some(key(listing)) == selected);
        self.selected = selected.unwrap_or(0);
        has_changed
    }
}
