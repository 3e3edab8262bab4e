//! What the trainer keeps: each player's learning, and the rounds that they played with lent chips.

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Round, Study};

pub(super) const LENT_ROUNDS: usize = 1000;

/// Does nothing for a player who is no longer stored.
pub(super) fn save(db: &dyn Db, id: PlayerId, study: &Study) -> Outcome<()> {
    let upsert = "INSERT INTO studies SELECT id, ?2 FROM players WHERE id = ?1 AND NOT deleted
                  ON CONFLICT (player) DO UPDATE SET record = excluded.record";
    db.run(upsert, params![id.0, to_json(study)?])
}

pub(super) fn find(db: &dyn Db, id: PlayerId) -> Outcome<Option<Study>> {
    db.row("SELECT record FROM studies WHERE player = ?1", params![id.0])?.map(|row| row.json(0)).transpose()
}

/// The latest of those that the player's totals count, oldest first.
pub(super) fn add_lent_rounds<'a>(
    db: &dyn Db,
    id: PlayerId,
    rounds: impl DoubleEndedIterator<Item = &'a Round>,
) -> Outcome<()> {
    let insert = "INSERT INTO lent_rounds SELECT id, lent_rounds - ?2, ?3 FROM players WHERE id = ?1 AND NOT deleted";
    for (back, round) in rounds.rev().enumerate() {
        db.run(insert, params![id.0, back, to_json(round)?])?;
    }
    let cut =
        "DELETE FROM lent_rounds WHERE player = ?1 AND number <= (SELECT lent_rounds FROM players WHERE id = ?1) - ?2";
    db.run(cut, params![id.0, LENT_ROUNDS])
}
