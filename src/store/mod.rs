//! The database, as operations on stored records. No SQL, and no type of a database's, leaves this module.
//!
//! A write that returns a [`Pending`] is on disk once that is ready. The others reach the disk within a second, and
//! before any later write.

mod accounts;
mod backup;
mod check;
mod club_chat;
mod clubs;
mod cluster;
mod disk;
mod expiry;
mod file;
mod holdings;
mod host;
mod job;
mod leaders;
mod lease;
mod listings;
#[cfg(all(test, feature = "cluster"))]
mod memory_cluster;
mod migrations;
mod missed;
mod moderation;
mod names;
mod operations;
mod params;
mod players;
mod podiums;
#[cfg(feature = "cluster")]
mod postgres;
mod queue;
mod restore;
mod rounds;
mod seasons;
mod secrets;
mod servers;
mod sql;
mod sqlite;
mod ssh;
mod status;
mod study;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;

use std::sync::Arc;

use blackjack_protocol::{Code, Error};

pub(crate) use accounts::Eviction;
pub(crate) use clubs::ClubKey;
pub(crate) use cluster::{ClusterStore, Survey};
pub(crate) use disk::Disk;
#[cfg(test)]
pub(crate) use disk::MemoryDisk;
pub(crate) use expiry::Cutoffs;
pub(crate) use host::{AccountSummary, HostStore};
pub(crate) use job::Pending;
use job::{Locks, Urgency, job};
pub(crate) use lease::EXPIRY;
pub(crate) use listings::Listed;
#[cfg(all(test, feature = "cluster"))]
pub(crate) use memory_cluster::{MemoryCluster, Reach};
pub(crate) use names::Displaced;
#[cfg(feature = "cluster")]
pub(crate) use postgres::Postgres;
#[cfg(fuzzing)]
pub(crate) use postgres::parse_url;
use queue::Queue;
pub(crate) use restore::{back_up, restore};
pub(crate) use servers::Member;
use sql::{Db, Outcome};
pub(crate) use status::Status;

use crate::model::{PlayerId, ServerId};

#[derive(Clone)]
pub(crate) struct Store(Arc<Queue>);

/// Shows that the stored tables are exactly as a clean stop left them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StopMark(i64);

/// The store could not be read or written. The cause is in the log.
#[derive(Debug)]
pub(crate) struct Unavailable;

impl From<Unavailable> for Error {
    fn from(_: Unavailable) -> Error {
        Error::new(Code::Unavailable, "The server cannot reach its records just now. Try again in a moment.")
    }
}

impl Store {
    fn on(queue: Arc<Queue>) -> Store {
        Store(queue)
    }

    /// `None` unless servers can share this store.
    pub(crate) fn cluster(&self) -> Option<ClusterStore> {
        self.0.lease().map(|lease| ClusterStore::new(self.clone(), lease.clone()))
    }

    pub(crate) fn is_cluster(&self) -> bool {
        self.0.lease().is_some()
    }

    pub(crate) fn server(&self) -> ServerId {
        self.0.server()
    }

    pub(crate) fn new_player_id(&self) -> PlayerId {
        self.0.new_player_id()
    }

    /// False from a commit that fails until one that does not, and while a lease may have run out.
    pub(crate) fn is_up(&self) -> bool {
        self.0.is_up()
    }

    pub(crate) async fn wait_until_up(&self) {
        self.0.wait_until_up().await;
    }

    /// Whether even a write that nobody needs must be waited for, so that they do not pile up.
    pub(crate) fn is_behind(&self) -> bool {
        self.0.is_behind()
    }

    /// Ready once all that was written without waiting is on disk.
    pub(crate) fn flush(&self) -> Pending<()> {
        match self.0.has_unawaited() {
            true => self.write(Urgency::NowOrNever, Locks::default(), |_| Ok(())),
            false => Pending::ready(()),
        }
    }

    fn read<T: Send + 'static>(&self, query: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static) -> Pending<T> {
        let (job, result) = job(Urgency::NowOrNever, Locks::default(), query);
        self.0.push_read(job);
        result
    }

    fn write<T: Send + 'static>(
        &self,
        urgency: Urgency,
        locks: Locks,
        change: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static,
    ) -> Pending<T> {
        let (job, result) = job(urgency, locks, change);
        self.0.push_write(job);
        result
    }

    /// A condition on a row of `players`. A server that has crashed has no connections, whatever its rows say.
    fn is_connected(&self) -> String {
        let servers = if self.is_cluster() { "SELECT id FROM servers".into() } else { self.server().0.to_string() };
        format!("coalesce(server IN ({servers}), FALSE)")
    }

    /// The same, for a player whom no other server has.
    fn is_not_elsewhere(&self) -> String {
        format!("(NOT {} OR server = {})", self.is_connected(), self.server().0)
    }
}
