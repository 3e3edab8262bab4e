//! The open tables and tournaments: finding one by name, listing the public ones, and quick seating.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use blackjack_engine::Preset;
use blackjack_protocol::message::{TableInfo, TournamentInfo, TournamentState};
use blackjack_protocol::{Code, Error, Name};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::handle::TableHandle;
use crate::model::{ClubId, Occupancy, PlayerId, Spec, TableId, Time};
use crate::odds::Odds;

pub(super) const MOST_TOURNAMENTS_LISTED: usize = 100;
pub(super) const MOST_LISTED_FOR_CLUB: usize = 20;

#[derive(Default)]
pub(crate) struct Lobby {
    tables: Mutex<Index>,
    seating: tokio::sync::Mutex<()>,
    closing: CancellationToken,
}

/// Tables go by their names' keys.
#[derive(Default)]
struct Index {
    all: BTreeMap<Arc<str>, Entry>,
    by_id: BTreeMap<TableId, TableHandle>,
    listed: BTreeSet<Arc<str>>,
    /// The listed tables with all the defaults and a seat to give, liveliest first.
    quick: BTreeSet<(Reverse<usize>, Arc<str>)>,
    /// The listed tournaments, those that can be entered first.
    tournaments: BTreeSet<(bool, Arc<str>)>,
    /// Clubs' tables and tournaments.
    of_clubs: BTreeSet<(ClubId, Arc<str>)>,
    /// How many tables have begun to wait for someone who dropped.
    waits_begun: u64,
}

struct Entry {
    handle: TableHandle,
    occupancy: Occupancy,
    /// People on their way, so that a crowd does not all make for one table.
    promised: Vec<PlayerId>,
    /// While it waits for someone who dropped, how many began to wait before it.
    wait_number: Option<u64>,
}

impl Entry {
    fn is_public(&self) -> bool {
        self.handle.spec().is_public() && !self.occupancy.is_waiting
    }

    fn is_listed(&self) -> bool {
        self.is_public() && !self.handle.spec().is_tournament()
    }

    fn tournament_rank(&self) -> Option<(bool, Arc<str>)> {
        let (info, _) = self.occupancy.tournament.as_ref().filter(|_| self.is_public())?;
        Some((info.state != TournamentState::Entering, self.handle.key().clone()))
    }

    fn quick_rank(&self) -> Option<(Reverse<usize>, Arc<str>)> {
        let has_room = usize::from(self.occupancy.free_seats) > self.promised.len();
        (self.is_listed() && has_room && self.handle.spec().has_all_defaults())
            .then(|| (Reverse(self.occupancy.players.len() + self.promised.len()), self.handle.key().clone()))
    }

    fn club_rank(&self) -> Option<(ClubId, Arc<str>)> {
        Some((self.handle.spec().club.as_ref()?.id, self.handle.key().clone()))
    }

    fn listed(&self) -> ListedTable {
        let Occupancy { players, admins, bots, free_seats, .. } = &self.occupancy;
        let names = [players.iter().map(|(_, name)| name.clone()).collect(), admins.clone()];
        ListedTable::new(self.handle.spec(), self.handle.odds().clone(), names, (*bots, *free_seats))
    }
}

impl Index {
    fn insert(&mut self, mut entry: Entry) {
        entry.wait_number = entry.occupancy.is_waiting.then(|| entry.wait_number.unwrap_or(self.waits_begun));
        self.waits_begun += u64::from(entry.wait_number == Some(self.waits_begun));
        let key = entry.handle.key().clone();
        self.listed.extend(entry.is_listed().then(|| key.clone()));
        self.quick.extend(entry.quick_rank());
        self.tournaments.extend(entry.tournament_rank());
        self.of_clubs.extend(entry.club_rank());
        self.all.insert(key, entry);
    }

    fn remove(&mut self, handle: &TableHandle) -> Option<Entry> {
        self.all.get(handle.key()).filter(|entry| entry.handle == *handle)?;
        let entry = self.all.remove(handle.key())?;
        self.listed.remove(handle.key());
        entry.quick_rank().map(|rank| self.quick.remove(&rank));
        entry.tournament_rank().map(|rank| self.tournaments.remove(&rank));
        entry.club_rank().map(|rank| self.of_clubs.remove(&rank));
        Some(entry)
    }

    fn change(&mut self, handle: &TableHandle, change: impl FnOnce(&mut Entry)) {
        if let Some(mut entry) = self.remove(handle) {
            change(&mut entry);
            self.insert(entry);
        }
    }
}

/// Its house edge may still be being worked out.
pub(crate) struct ListedTable {
    pub(crate) info: TableInfo,
    pub(crate) odds: Arc<Odds>,
}

impl ListedTable {
    pub(super) fn new(
        spec: &Spec,
        odds: Arc<Odds>,
        [players, admins]: [Vec<Name>; 2],
        (bots, free_seats): (u8, u8),
    ) -> ListedTable {
        let (table, rules, settings, game) = (spec.name.clone(), spec.rules, spec.settings, odds.game().to_owned());
        let info = TableInfo {
            table,
            club: spec.club_name(),
            rules,
            game,
            settings,
            ranked: spec.is_ranked(),
            players,
            admins,
            bots,
            free_seats,
            house_edge: None,
        };
        ListedTable { info, odds }
    }
}

/// One page of the listed tables.
pub(crate) struct Page {
    pub(crate) tables: Vec<ListedTable>,
    pub(crate) total: usize,
    pub(crate) next: Option<Name>,
}

/// What a club has open.
#[derive(Default)]
pub(crate) struct ClubTables {
    pub(crate) tables: Vec<ListedTable>,
    pub(crate) tournaments: Vec<TournamentInfo>,
}

impl Lobby {
    pub(super) fn of_club(&self, club: ClubId) -> ClubTables {
        let (tables, mut found) = (self.tables.lock(), ClubTables::default());
        let keys = tables.of_clubs.range((club, Arc::from(""))..).take_while(|(its, _)| *its == club);
        for entry in keys.take(MOST_LISTED_FOR_CLUB).map(|(_, key)| &tables.all[key]) {
            match &entry.occupancy.tournament {
                Some((info, _)) => found.tournaments.push(TournamentInfo::clone(info)),
                None => found.tables.push(entry.listed()),
            }
        }
        found
    }

    /// Enters a new table. `first` is called before anyone else can find it, and names whom it has sent there.
    pub(crate) fn add(
        &self,
        handle: &TableHandle,
        occupancy: Occupancy,
        first: impl FnOnce() -> Option<PlayerId>,
    ) -> Result<(), Error> {
        let name = &handle.spec().name;
        if handle.key().parse::<Preset>().is_ok() {
            return Err(
                Error::new(Code::NameTaken, format!("{name} is a preset, so no table can have that name.")).table(name)
            );
        }
        let mut tables = self.tables.lock();
        if self.is_closed() {
            return Err(stopping());
        }
        if tables.all.contains_key(handle.key()) {
            return Err(table_name_taken(name));
        }
        tables.by_id.insert(handle.id(), handle.clone());
        let promised = first().into_iter().collect();
        tables.insert(Entry { handle: handle.clone(), occupancy, promised, wait_number: None });
        Ok(())
    }

    pub(crate) fn update(&self, handle: &TableHandle, occupancy: Occupancy) {
        self.tables.lock().change(handle, |entry| {
            entry.promised.retain(|promised| occupancy.players.iter().all(|(seated, _)| seated != promised));
            entry.occupancy = occupancy;
        });
    }

    pub(crate) fn remove(&self, handle: &TableHandle) {
        let mut tables = self.tables.lock();
        tables.by_id.remove(&handle.id());
        tables.remove(handle);
    }

    pub(crate) fn with_id(&self, id: TableId) -> Option<TableHandle> {
        self.tables.lock().by_id.get(&id).cloned()
    }

    pub(crate) fn all(&self) -> Vec<TableHandle> {
        self.tables.lock().by_id.values().cloned().collect()
    }

    pub(crate) fn find(&self, name: &Name) -> Result<TableHandle, Error> {
        let found = self.tables.lock().all.get(name.key().as_str()).map(|entry| entry.handle.clone());
        found.ok_or_else(|| {
            Error::new(Code::NoSuchTable, format!("There is no table {name}."))
                .table(name)
                .advise("tables", "see the open ones")
        })
    }

    /// The same, or else the tournament that has a table of this name.
    pub(crate) fn find_to_watch(&self, name: &Name) -> Result<TableHandle, Error> {
        self.find(name).or_else(|missing| {
            let (key, tables) = (name.key(), self.tables.lock());
            let Some((stem, _)) = key.rsplit_once('-') else { return Err(missing) };
            let alike = tables.all.range::<str, _>((Bound::Included(stem), Bound::Unbounded));
            let mut alike = alike.take(MOST_TOURNAMENTS_LISTED).take_while(|(key, _)| key.starts_with(stem));
            alike.find(|(_, it)| it.handle.spec().has_table(name)).map(|(_, it)| it.handle.clone()).ok_or(missing)
        })
    }

    pub(crate) fn tournaments(&self, now: Time) -> Vec<TournamentInfo> {
        let tables = self.tables.lock();
        let listed = tables.tournaments.iter().filter_map(|(_, key)| tables.all[key].occupancy.tournament.clone());
        let lines = listed.take(MOST_TOURNAMENTS_LISTED).map(|(mut info, starts_at)| {
            info.starts_in = starts_at.map(|start| start.since(now).as_secs() as f64);
            *info
        });
        lines.collect()
    }

    pub(super) fn tournament(&self, id: TableId) -> Option<TournamentInfo> {
        let tables = self.tables.lock();
        tables.all.get(tables.by_id.get(&id)?.key())?.occupancy.tournament.clone().map(|(info, _)| *info)
    }

    /// Held from finding no quick seat to opening a table, so that two who come together sit together.
    pub(crate) async fn lock_seating(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.seating.lock().await
    }

    /// Sets a seat aside at the liveliest listed table with room and all the defaults, other than those to `avoid`.
    pub(crate) fn promise_seat(&self, player: PlayerId, avoid: &[TableHandle]) -> Option<TableHandle> {
        let mut tables = self.tables.lock();
        let mut candidates = tables.quick.iter().map(|(_, key)| &tables.all[key].handle);
        let table = candidates.find(|table| !avoid.contains(table))?.clone();
        tables.change(&table, |entry| entry.promised.push(player));
        Some(table)
    }

    /// Frees a seat that was set aside and not taken.
    pub(crate) fn withdraw_promise(&self, player: PlayerId, handle: &TableHandle) {
        self.tables.lock().change(handle, |entry| entry.promised.retain(|&promised| promised != player));
    }

    pub(crate) fn page(&self, after: Option<&Name>, count: usize) -> Page {
        let after = after.map(Name::key);
        let tables = self.tables.lock();
        let start = after.as_deref().map_or(Bound::Unbounded, Bound::Excluded);
        let mut entries = tables.listed.range::<str, _>((start, Bound::Unbounded)).map(|key| &tables.all[key]);
        let page: Vec<_> = entries.by_ref().take(count).map(Entry::listed).collect();
        let next = entries.next().and(page.last()).map(|last| last.info.table.clone());
        Page { tables: page, total: tables.listed.len(), next }
    }

    /// The tables that wait for someone who dropped, less the `kept` that began last.
    pub(crate) fn longest_waiting(&self, kept: usize) -> Vec<TableHandle> {
        let tables = self.tables.lock();
        if tables.all.len() <= kept {
            return Vec::new();
        }
        let mut waiting: Vec<_> = tables.all.values().filter(|entry| entry.wait_number.is_some()).collect();
        waiting.sort_unstable_by_key(|entry| Reverse(entry.wait_number));
        waiting.into_iter().skip(kept).map(|entry| entry.handle.clone()).collect()
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closing.is_cancelled()
    }

    /// `None` if the lobby closes first.
    pub(super) async fn while_open<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.closing.run_until_cancelled(work).await
    }

    /// Takes no more tables, and returns those that are open.
    pub(crate) fn close(&self) -> Vec<TableHandle> {
        let tables = self.tables.lock();
        self.closing.cancel();
        tables.all.values().map(|entry| entry.handle.clone()).collect()
    }
}

pub(super) fn table_name_taken(name: &Name) -> Error {
    Error::new(Code::NameTaken, format!("A table is already called {name}. Join it, or rename.")).table(name)
}

pub(super) fn stopping() -> Error {
    Error::new(Code::Unavailable, "The server is stopping. Come back in a moment.")
}
