//! The operations that only a store shared by several servers has.

use std::sync::Arc;

use blackjack_protocol::Name;

use super::job::{Locks, Urgency};
use super::lease::{self, Lease};
use super::listings::Listed;
use super::servers::Member;
use super::sql::{Db, Outcome};
use super::{Pending, Store, accounts, holdings, listings, servers, tables};
use crate::model::stored::{Checkpoint, Listing};
use crate::model::{ClubId, ServerId, TableId};

#[derive(Clone)]
pub(crate) struct ClusterStore {
    store: Store,
    lease: Arc<Lease>,
}

/// What a server needs to know of its cluster.
pub(crate) struct Survey {
    pub(crate) members: Vec<Member>,
    pub(crate) has_orphans: bool,
    pub(crate) has_evictions: bool,
}

fn survey(db: &dyn Db, is_mine: &str) -> Outcome<Survey> {
    let query = format!("SELECT EXISTS ({}), EXISTS ({})", listings::ORPHANS, accounts::evictions_query(is_mine));
    let found = db.row(&query, &[])?;
    let has = |column| found.as_ref().map_or(Ok(false), |row| row.get(column));
    Ok(Survey { members: servers::all(db)?, has_orphans: has(0)?, has_evictions: has(1)? })
}

fn adopt(db: &dyn Db, server: ServerId) -> Outcome<Option<Vec<(TableId, Checkpoint)>>> {
    let (orphans, incarnation, mut adopted) = (listings::orphans(db)?, db.incarnation()?, Vec::new());
    for &id in &orphans {
        let Some(is_clean) = listings::take(db, id, server, &incarnation)? else { continue };
        match tables::find(db, id, is_clean)? {
            Some(table) if table.spec().is_some() => adopted.push((id, table)),
            found => {
                found.inspect(|_| {
                    tracing::error!(id = id.0, "a stored table has rules that this release does not know")
                });
                // Its record stays, for a release that can read it.
                holdings::clear(db, id).and_then(|()| listings::remove(db, id))?;
            }
        }
    }
    Ok((!orphans.is_empty()).then_some(adopted))
}

impl ClusterStore {
    pub(super) fn new(store: Store, lease: Arc<Lease>) -> ClusterStore {
        ClusterStore { store, lease }
    }

    pub(crate) fn server(&self) -> ServerId {
        self.store.server()
    }

    /// Whether this server may deal just now.
    pub(crate) fn has_lease(&self) -> bool {
        self.lease.is_held()
    }

    /// Whether other servers have taken its place. It can never write again.
    pub(crate) fn has_lost_lease(&self) -> bool {
        self.lease.is_lost()
    }

    /// Waits for as long as the database is down.
    pub(crate) fn renew_lease(&self, has_bus: bool) -> Pending<Survey> {
        let (server, is_mine) = (self.server(), self.store.is_not_elsewhere());
        self.store.write(Urgency::Now, Locks::default(), move |db| {
            servers::set_has_bus(db, server, has_bus)?;
            survey(db, &is_mine)
        })
    }

    /// The same, without the renewal.
    pub(crate) fn survey(&self) -> Pending<Survey> {
        let is_mine = self.store.is_not_elsewhere();
        self.store.read(move |db| survey(db, &is_mine))
    }

    /// Sets more ids aside for new players, if few are left.
    pub(crate) async fn reserve_ids(&self) {
        if self.lease.needs_ids()
            && let Ok(Some(ids)) = self.store.write(Urgency::NowOrNever, Locks::NAMES, lease::reserve_ids).await
        {
            self.lease.add_ids(ids);
        }
    }

    /// The secret that seals the bus. The first server to ask `offers` it.
    pub(crate) fn bus_key(&self, offer: [u8; 32]) -> Pending<[u8; 32]> {
        self.store.write(Urgency::Now, Locks::NAMES, move |db| servers::bus_key(db, offer))
    }

    /// Frees the locks of a server that has stalled inside a transaction.
    pub(crate) fn interrupt(&self, server: ServerId) -> Pending<()> {
        self.store.read(move |db| db.interrupt(server.0))
    }

    /// Ends another server's lease, unless it has renewed it since it was `seen`.
    pub(crate) fn expel(&self, seen: Member) -> Pending<()> {
        self.store.write(Urgency::NowOrNever, Locks::NAMES, move |db| servers::expel(db, &seen))
    }

    /// The last write of a server, which frees all that it has.
    pub(crate) fn leave(&self) -> Pending<()> {
        let server = self.server();
        self.store.write(Urgency::Now, Locks::NAMES, move |db| servers::leave(db, server))
    }

    /// Takes a name for a new table of this server's. False if it is taken. Forgetting the table frees it.
    pub(crate) fn add_table(&self, id: TableId, listing: Listing) -> Pending<bool> {
        let server = self.server();
        self.store.write(Urgency::NowOrNever, Locks::NAMES, move |db| {
            let is_added = listings::add(db, id, Some(server), &listing)?;
            listings::update(db, id, &listing).map(|()| is_added)
        })
    }

    /// Takes some of the tables that have no server. `None` if no more are left.
    pub(crate) fn adopt_tables(&self) -> Pending<Option<Vec<(TableId, Checkpoint)>>> {
        let server = self.server();
        self.store.write(Urgency::NowOrNever, Locks::NAMES, move |db| adopt(db, server))
    }

    pub(crate) fn table_with_id(&self, id: TableId) -> Pending<Option<Listed>> {
        self.store.read(move |db| listings::with_id(db, id))
    }

    pub(crate) fn table_named(&self, name: Name) -> Pending<Option<Listed>> {
        self.store.read(move |db| listings::named(db, &name))
    }

    /// The first from this key on, private ones included.
    pub(crate) fn tables_from(&self, key: String, count: usize) -> Pending<Vec<Listed>> {
        self.store.read(move |db| listings::from_key(db, &key, count))
    }

    /// With how many are listed in all.
    pub(crate) fn listed_tables(&self, after: String, count: usize) -> Pending<(Vec<Listed>, usize)> {
        self.store.read(move |db| listings::page(db, &after, count))
    }

    pub(crate) fn listed_tournaments(&self, count: usize) -> Pending<Vec<Listed>> {
        self.store.read(move |db| listings::tournaments(db, count))
    }

    pub(crate) fn tables_of_club(&self, club: ClubId, count: usize) -> Pending<Vec<Listed>> {
        self.store.read(move |db| listings::of_club(db, club, count))
    }

    pub(crate) fn quick_tables(&self, count: usize) -> Pending<Vec<Listed>> {
        let server = self.server();
        self.store.read(move |db| listings::quick(db, server, count))
    }
}
