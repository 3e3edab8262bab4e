//! A server's right to run its tables and claim its players. Each of its commits checks the lease, and renews it.
//!
//! The lease is the server's row in `servers`, which counts its commits. The others delete a row whose count stands
//! still. Each server times that by its own clock, so no two clocks need to agree.

use std::ops::Range;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Mutex, RwLock};
use tokio::time::Instant;

use super::params::params;
use super::sql::{Db, Outcome};
use crate::model::{PlayerId, ServerId};

/// A server deals for this long after it began its last commit.
const TERM: Duration = Duration::from_secs(4);
/// The others wait this long before they take its place.
pub(crate) const EXPIRY: Duration = Duration::from_secs(6);
/// How many players' ids a server reserves at a time.
const IDS: i64 = 4096;

pub(super) struct Lease {
    server: ServerId,
    commits: AtomicI64,
    /// `None` once it is lost, which is for good.
    until: RwLock<Option<Instant>>,
    ids: Mutex<Ids>,
}

struct Ids {
    reserved: Vec<Range<i64>>,
    /// For newcomers who use up the reserve. It counts on from the server's own id, which is large and random.
    spare: i64,
}

/// What a transaction finds when it starts.
#[derive(PartialEq)]
pub(super) enum LeaseCheck {
    Held,
    /// The last attempt was committed, though its answer never came.
    AlreadyCommitted,
    Lost,
}

impl Lease {
    /// For a server whose row has just been added.
    pub(super) fn new(server: ServerId) -> Lease {
        let ids = Mutex::new(Ids { reserved: Vec::new(), spare: server.0 });
        Lease { server, commits: AtomicI64::new(0), until: RwLock::new(Some(Instant::now())), ids }
    }

    /// Locks the row until the transaction ends, so that it cannot be deleted under a commit.
    pub(super) fn check(&self, db: &dyn Db) -> Outcome<LeaseCheck> {
        let count = "UPDATE servers SET commits = commits + 1 WHERE id = ?1 RETURNING commits";
        let counted = db.row(count, params![self.server.0])?.map(|row| row.get::<i64>(0)).transpose()?;
        Ok(match counted.map(|counted| counted - self.commits.load(Relaxed)) {
            Some(1) => LeaseCheck::Held,
            Some(2) => LeaseCheck::AlreadyCommitted,
            // A lower count is a database that has gone back in time.
            _ => LeaseCheck::Lost,
        })
    }

    pub(super) fn note(&self, check: &LeaseCheck, began: Instant) {
        self.commits.fetch_add((*check != LeaseCheck::Lost).into(), Relaxed);
        let mut until = self.until.write();
        *until = match check {
            LeaseCheck::Held => until.map(|_| began + TERM),
            LeaseCheck::AlreadyCommitted => *until,
            LeaseCheck::Lost => None,
        };
    }

    pub(super) fn is_held(&self) -> bool {
        self.until.read().is_some_and(|until| Instant::now() < until)
    }

    pub(super) fn is_lost(&self) -> bool {
        self.until.read().is_none()
    }

    pub(super) fn new_player_id(&self) -> PlayerId {
        let Ids { reserved, spare } = &mut *self.ids.lock();
        PlayerId(reserved.iter_mut().find_map(Range::next).unwrap_or_else(|| std::mem::replace(spare, *spare + 1)))
    }

    pub(super) fn needs_ids(&self) -> bool {
        self.ids.lock().reserved.iter().map(|ids| ids.end - ids.start).sum::<i64>() < IDS / 2
    }

    pub(super) fn add_ids(&self, ids: Range<i64>) {
        let reserved = &mut self.ids.lock().reserved;
        reserved.retain(|ids| !ids.is_empty());
        reserved.push(ids);
    }
}

pub(super) fn reserve_ids(db: &dyn Db) -> Outcome<Option<Range<i64>>> {
    let row = db.row("UPDATE site SET next_player = next_player + ?1 RETURNING next_player", params![IDS])?;
    row.map(|row| row.get(0).map(|end: i64| end - IDS..end)).transpose()
}
