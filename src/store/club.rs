//! The operations that only a store shared by several servers has.

use blackjack_protocol::Name;

use super::club_backlog::ClubBacklog;
use super::lease::{self, Lease};
use super::listings::Listed;
use super::servers::Member;
use super::{Answer, Store, holds, listings, servers};
use crate::model::stored::{Checkpoint, Listing, Missed, Player};
use crate::model::{PlayerId, ServerId, TableId};

#[derive(Clone)]
pub(crate) struct ClubStore {
    store: Store,
    lease: std::sync::Arc<Lease>,
}

/// What a server looks at several times a second.
pub(crate) struct Survey {
    pub(crate) members: Vec<Member>,
    pub(crate) has_orphans: bool,
    /// Another server has asked for one of this one's players.
    pub(crate) has_wanted: bool,
}

impl ClubStore {
    pub(super) fn new(store: Store, lease: std::sync::Arc<Lease>) -> ClubStore {
        ClubStore { store, lease }
    }

    pub(crate) fn server(&self) -> ServerId {
        self.lease.server()
    }

    /// Whether this server may deal just now.
    pub(crate) fn has_lease(&self) -> bool {
        self.lease.is_held()
    }

    /// Whether other servers have taken its place. It can never write again.
    pub(crate) fn has_lost_lease(&self) -> bool {
        self.lease.is_lost()
    }

    /// Never returns if the lease is lost.
    pub(crate) async fn wait_for_lease(&self) {
        self.lease.held().await;
    }

    /// Waits for as long as the database is down.
    pub(crate) async fn renew_lease(&self, has_bus: bool) -> Answer<()> {
        let (server, needs_ids) = (self.server(), self.lease.needs_ids());
        let renewal = self.store.write_patiently(Vec::new(), move |db| {
            servers::set_has_bus(db, server, has_bus)?;
            if needs_ids { lease::reserve_ids(db) } else { Ok(None) }
        });
        renewal.await?.into_iter().for_each(|ids| self.lease.add_ids(ids));
        Ok(())
    }

    pub(crate) async fn survey(&self) -> Answer<Survey> {
        let server = self.server();
        self.store
            .read(move |db| {
                let (has_orphans, has_wanted) = (listings::has_orphans(db)?, holds::has_wanted(db, server)?);
                Ok(Survey { members: servers::all(db)?, has_orphans, has_wanted })
            })
            .await
    }

    /// Frees the locks of a server that has stalled inside a transaction.
    pub(crate) async fn interrupt(&self, server: ServerId) -> Answer<()> {
        self.store.read(move |db| db.interrupt(server.0)).await
    }

    /// Ends another server's lease, unless it has renewed it since it was `seen`.
    pub(crate) async fn expel(&self, seen: Member) -> Answer<()> {
        self.store.write(move |db| servers::expel(db, &seen)).await
    }

    /// The last write of a server, which frees all that it has.
    pub(crate) async fn leave(&self) -> Answer<()> {
        let server = self.server();
        self.store.write_patiently(Vec::new(), move |db| servers::leave(db, server)).await
    }

    fn defer(&self, change: impl FnOnce(&mut ClubBacklog)) {
        self.store.0.defer(|backlog| change(backlog.club()));
    }

    /// Takes a name for a new table of this server's. False if it is taken. Forgetting the table frees it.
    pub(crate) async fn add_table(&self, id: TableId, listing: Listing) -> Answer<bool> {
        let server = self.server();
        let add = move |db: &dyn super::Db| {
            let is_added = listings::add(db, id, Some(server), &listing)?;
            listings::update(db, id, &listing).map(|()| is_added)
        };
        self.store.write(add).await
    }

    pub(crate) fn list_table(&self, id: TableId, listing: Listing) {
        self.defer(|backlog| backlog.list(id, listing));
    }

    /// For a table that has been saved in mid-hand, and deals no more here.
    pub(crate) fn hand_over(&self, id: TableId) {
        self.defer(|backlog| backlog.hand_over(id));
    }

    /// Takes some of the tables that have no server. `None` if no more are left.
    pub(crate) async fn adopt_tables(&self) -> Answer<Option<Vec<(TableId, Checkpoint)>>> {
        let server = self.server();
        self.store.write(move |db| listings::adopt(db, server)).await
    }

    pub(crate) async fn table_with_id(&self, id: TableId) -> Answer<Option<Listed>> {
        self.store.read(move |db| listings::with_id(db, id)).await
    }

    pub(crate) async fn table_named(&self, name: Name) -> Answer<Option<Listed>> {
        self.store.read(move |db| listings::named(db, &name)).await
    }

    /// The first from this key on, private ones included.
    pub(crate) async fn tables_from(&self, key: String, count: usize) -> Answer<Vec<Listed>> {
        self.store.read(move |db| listings::from_key(db, &key, count)).await
    }

    /// With how many are listed in all.
    pub(crate) async fn listed_tables(&self, after: String, count: usize) -> Answer<(Vec<Listed>, usize)> {
        self.store.read(move |db| listings::page(db, &after, count)).await
    }

    pub(crate) async fn listed_tournaments(&self, count: usize) -> Answer<Vec<Listed>> {
        self.store.read(move |db| listings::tournaments(db, count)).await
    }

    pub(crate) async fn quick_tables(&self, count: usize) -> Answer<Vec<Listed>> {
        let server = self.server();
        self.store.read(move |db| listings::quick(db, server, count)).await
    }

    /// Returns the player if this server now holds them, and otherwise asks their server to let go.
    pub(crate) async fn hold_player(&self, id: PlayerId) -> Answer<Option<Player>> {
        let server = self.server();
        if self.store.read(move |db| holds::is_wanted(db, id)).await? {
            return Ok(None);
        }
        self.store.write_for(vec![id], move |db| holds::take(db, id, server)).await
    }

    /// Those whom other servers have asked for since the last call.
    pub(crate) async fn take_wanted_players(&self) -> Answer<Vec<PlayerId>> {
        let server = self.server();
        self.store.write(move |db| holds::take_wanted(db, server)).await
    }

    /// For a player who is no longer in memory. It commits with or after all that was saved of them.
    pub(crate) fn release_player(&self, id: PlayerId) {
        self.defer(|backlog| backlog.release(id));
    }

    /// `None` if someone who is connected has the name. Otherwise those who had it and are away, with their servers.
    pub(crate) async fn claim_name(&self, id: PlayerId, name: Name) -> Answer<Option<Vec<(PlayerId, ServerId)>>> {
        let server = self.server();
        self.store.write(move |db| holds::claim_name(db, (id, server), &name)).await
    }

    /// The account, or the guest on any server, who goes by this name.
    pub(crate) async fn holder_of(&self, name: Name) -> Answer<Option<PlayerId>> {
        self.store.read(move |db| holds::holder_of(db, &name)).await
    }

    /// Gives up all that a player has claimed but the name that they go by, with whether they are away.
    pub(crate) fn keep_name(&self, id: PlayerId, kept: Option<(Name, bool)>) {
        self.defer(|backlog| backlog.keep_name(id, kept));
    }

    /// For a player whom their table cannot reach.
    pub(crate) fn add_missed(&self, id: PlayerId, missed: Missed) {
        self.defer(|backlog| backlog.add_missed(id, missed));
    }

    pub(crate) async fn take_missed(&self, id: PlayerId) -> Answer<Vec<Missed>> {
        if self.store.read(move |db| holds::missed(db, id)).await?.is_empty() {
            return Ok(Vec::new());
        }
        self.store.write_for(vec![id], move |db| holds::take_missed(db, id)).await
    }
}
