//! What the trainer keeps of each player's learning.

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use crate::model::PlayerId;
use crate::model::stored::Study;

/// Does nothing for a player who is no longer stored.
pub(super) fn save(db: &dyn Db, id: PlayerId, study: &Study) -> Outcome<()> {
    let upsert = "INSERT INTO studies SELECT id, ?2 FROM players WHERE id = ?1 AND NOT deleted
                  ON CONFLICT (player) DO UPDATE SET record = excluded.record";
    db.run(upsert, params![id.0, to_json(study)?])
}

pub(super) fn find(db: &dyn Db, id: PlayerId) -> Outcome<Option<Study>> {
    db.row("SELECT record FROM studies WHERE player = ?1", params![id.0])?.map(|row| row.json(0)).transpose()
}
