//! The open tables: finding one by name, listing the public ones, and quick seating.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::Bound;
use std::sync::Arc;

use blackjack_engine::Preset;
use blackjack_protocol::message::TableInfo;
use blackjack_protocol::{Code, Error, Name};
use parking_lot::Mutex;

use crate::books::Book;
use crate::server::Server;
use crate::table::TableHandle;

#[derive(Default)]
pub(crate) struct Lobby {
    tables: Mutex<Tables>,
    /// Held from finding no quick seat to opening a table, so that two who come together sit together.
    pub(crate) seating: Mutex<()>,
}

/// Tables go by [`Name::key`].
#[derive(Default)]
struct Tables {
    all: HashMap<Arc<str>, TableHandle>,
    public: BTreeMap<Arc<str>, Listing>,
    /// The public tables with all the defaults and a seat to give, liveliest first.
    quick: BTreeSet<(Reverse<u8>, Arc<str>)>,
    closing: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Occupancy {
    pub(crate) players: Vec<Name>,
    pub(crate) bots: u8,
    pub(crate) free_seats: u8,
}

struct Listing {
    handle: TableHandle,
    book: Arc<Book>,
    occupancy: Occupancy,
    /// Seats promised to people on their way, so that a crowd does not all make for one table.
    promised: u8,
}

impl Listing {
    fn quick_rank(&self, key: &Arc<str>) -> Option<(Reverse<u8>, Arc<str>)> {
        let is_usual = self.handle.spec().has_all_defaults();
        let people = self.occupancy.players.len() as u8 + self.promised;
        (is_usual && self.occupancy.free_seats > self.promised).then(|| (Reverse(people), key.clone()))
    }

    fn info(&self) -> TableInfo {
        let spec = self.handle.spec();
        TableInfo {
            table: spec.name.clone(),
            rules: spec.rules,
            game: self.book.game().to_owned(),
            settings: spec.settings,
            players: self.occupancy.players.clone(),
            bots: self.occupancy.bots,
            free_seats: self.occupancy.free_seats,
            house_edge: None,
        }
    }
}

impl Tables {
    fn change(&mut self, handle: &TableHandle, change: impl FnOnce(&mut Listing)) {
        let key = handle.key();
        let Some(listing) = self.public.get_mut(key).filter(|listing| listing.handle == *handle) else { return };
        if let Some(rank) = listing.quick_rank(key) {
            self.quick.remove(&rank);
        }
        change(listing);
        self.quick.extend(listing.quick_rank(key));
    }
}

/// A seat set aside by quick seating. Dropping it frees the seat.
pub(crate) struct Promise {
    server: Arc<Server>,
    table: TableHandle,
    kept_as: Option<Occupancy>,
}

impl Promise {
    /// A seat at the liveliest public table with room and all the defaults, other than those to `avoid`.
    pub(crate) fn new(server: &Arc<Server>, avoid: &[TableHandle]) -> Option<Promise> {
        let mut tables = server.lobby.tables.lock();
        let candidates = tables.quick.iter().filter_map(|(_, key)| tables.all.get(key));
        let table = candidates.into_iter().find(|table| !avoid.contains(table))?.clone();
        tables.change(&table, |listing| listing.promised += 1);
        Some(Promise { server: server.clone(), table, kept_as: None })
    }

    pub(crate) fn table(&self) -> &TableHandle {
        &self.table
    }

    /// The seat is taken. The lobby learns both facts at once, so it never counts the newcomer twice.
    pub(crate) fn keep(mut self, occupancy: Occupancy) {
        self.kept_as = Some(occupancy);
    }
}

impl Drop for Promise {
    fn drop(&mut self) {
        self.server.lobby.tables.lock().change(&self.table, |listing| {
            listing.promised -= 1;
            if let Some(occupancy) = self.kept_as.take() {
                listing.occupancy = occupancy;
            }
        });
    }
}

/// One page of the public tables.
pub(crate) struct Page {
    pub(crate) tables: Vec<(TableInfo, Arc<Book>)>,
    pub(crate) total: usize,
    pub(crate) next: Option<Name>,
}

impl Lobby {
    /// Enters a new table. With a `book`, it is listed.
    pub(crate) fn add(&self, handle: &TableHandle, occupancy: Occupancy, book: Option<Arc<Book>>) -> Result<(), Error> {
        let name = &handle.spec().name;
        if handle.key().parse::<Preset>().is_ok() {
            return Err(Error::new(Code::NameTaken, format!("{name} is a preset, so no table can have that name.")));
        }
        let mut tables = self.tables.lock();
        if tables.closing {
            return Err(crate::server::stopping());
        }
        if tables.all.contains_key(handle.key()) {
            return Err(Error::new(Code::NameTaken, format!("A table is already called {name}. Join it, or rename.")));
        }
        tables.all.insert(handle.key().clone(), handle.clone());
        if let Some(book) = book {
            let listing = Listing { handle: handle.clone(), book, occupancy, promised: 0 };
            tables.quick.extend(listing.quick_rank(handle.key()));
            tables.public.insert(handle.key().clone(), listing);
        }
        Ok(())
    }

    pub(crate) fn update(&self, handle: &TableHandle, occupancy: Occupancy) {
        self.tables.lock().change(handle, |listing| listing.occupancy = occupancy);
    }

    pub(crate) fn remove(&self, handle: &TableHandle) {
        let mut tables = self.tables.lock();
        tables.change(handle, |listing| listing.occupancy = Occupancy::default());
        tables.public.remove(handle.key());
        tables.all.remove(handle.key());
    }

    pub(crate) fn find(&self, name: &Name) -> Result<TableHandle, Error> {
        let key = name.key();
        self.tables.lock().all.get(key.as_str()).cloned().ok_or_else(|| {
            Error::new(Code::NoSuchTable, format!("There is no table {name}. Type tables to see the open ones."))
        })
    }

    pub(crate) fn page(&self, after: Option<&Name>, count: usize) -> Page {
        let after = after.map(Name::key);
        let tables = self.tables.lock();
        let start = after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let mut listings = tables.public.range::<str, _>((start, Bound::Unbounded)).map(|(_, listing)| listing);
        let page: Vec<_> =
            listings.by_ref().take(count).map(|listing| (listing.info(), listing.book.clone())).collect();
        let next = listings.next().and(page.last()).map(|(last, _)| last.table.clone());
        Page { tables: page, total: tables.public.len(), next }
    }

    /// Takes no more tables, and returns those that are open, by name.
    pub(crate) fn close(&self) -> Vec<TableHandle> {
        let mut tables = self.tables.lock();
        tables.closing = true;
        let mut open: Vec<_> = tables.all.values().cloned().collect();
        open.sort_by(|a, b| a.key().cmp(b.key()));
        open
    }
}
