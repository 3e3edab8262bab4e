//! The servers of a cluster: joining it, and clearing away one that has gone.

use anyhow::bail;

use super::params::params;
use super::sql::{Db, Outcome, Row, transaction};
use crate::model::ServerId;

const RELEASE: &str = env!("CARGO_PKG_VERSION");

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) id: ServerId,
    pub(crate) commits: i64,
    pub(crate) has_bus: bool,
    /// Of what it sends on the bus. `None` for a server with no bus.
    protocol: Option<u32>,
    release: String,
}

impl Member {
    /// Whether a server with this `protocol` cannot be in the cluster beside it.
    pub(super) fn excludes(&self, protocol: Option<u32>) -> bool {
        protocol.is_none() || self.protocol != protocol
    }
}

pub(super) fn all(db: &dyn Db) -> Outcome<Vec<Member>> {
    let member = |row: &Row| {
        let (id, commits, has_bus) = (ServerId(row.get(0)?), row.get(1)?, row.get(2)?);
        Ok(Member { id, commits, has_bus, protocol: row.get(3)?, release: row.get(4)? })
    };
    db.rows("SELECT id, commits, has_bus, protocol, release FROM servers ORDER BY id", &[])?
        .iter()
        .map(member)
        .collect()
}

/// Makes other joins, an import, and any other change in who has which name or table wait for this transaction.
pub(super) fn lock_cluster(db: &dyn Db) -> Outcome<()> {
    db.run("UPDATE site SET next_player = next_player", &[])
}

pub(super) fn join(db: &dyn Db, id: ServerId, protocol: Option<u32>) -> anyhow::Result<()> {
    transaction(db, || {
        lock_cluster(db)?;
        match all(db)?.into_iter().find(|other| other.excludes(protocol)).map(|it| (it.protocol, protocol, it.release))
        {
            None => {}
            Some((Some(theirs), Some(ours), release)) => bail!(
                "the cluster's servers (release {release}) speak version {theirs} on the bus, and this one (release \
                 {RELEASE}) speaks {ours}. Stop them all before starting it; their tables are kept in mid-hand"
            ),
            Some(_) => bail!("another server is using this database. To run several, give each the same --bus"),
        }
        let insert = "INSERT INTO servers (id, protocol, release, has_bus) VALUES (?1, ?2, ?3, ?4)";
        Ok(db.run(insert, params![id.0, protocol, RELEASE, protocol.is_some()])?)
    })
}

/// The first server to ask `offers` it.
pub(super) fn bus_key(db: &dyn Db, offer: [u8; 32]) -> Outcome<[u8; 32]> {
    let keep = "UPDATE site SET bus_key = coalesce(bus_key, ?1) RETURNING bus_key";
    db.row(keep, params![offer])?.map_or(Ok(offer), |row| row.get(0))
}

pub(super) fn set_has_bus(db: &dyn Db, id: ServerId, has_bus: bool) -> Outcome<()> {
    db.run("UPDATE servers SET has_bus = ?2 WHERE id = ?1 AND has_bus != ?2", params![id.0, has_bus])
}

/// Frees its tables and players, unless it has committed since it was seen.
pub(super) fn expel(db: &dyn Db, seen: &Member) -> Outcome<()> {
    db.run("DELETE FROM servers WHERE id = ?1 AND commits = ?2", params![seen.id.0, seen.commits])
}

pub(super) fn leave(db: &dyn Db, id: ServerId) -> Outcome<()> {
    db.run("DELETE FROM servers WHERE id = ?1", params![id.0])
}
