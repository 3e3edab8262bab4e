//! What the trainer keeps: each player's learning, and the rounds that they played with lent chips.

use rusqlite::{Connection, OptionalExtension, params};

use super::sql::{Outcome, json_column, to_json};
use crate::model::PlayerId;
use crate::model::stored::{Round, Study};

pub(super) const LENT_ROUNDS: usize = 1000;

/// Does nothing for a player who is no longer stored.
pub(super) fn save(db: &Connection, id: PlayerId, study: &Study) -> Outcome<()> {
    let upsert = "INSERT OR REPLACE INTO studies SELECT id, ?2 FROM players WHERE id = ?1 AND NOT deleted";
    db.prepare_cached(upsert)?.execute(params![id.0, to_json(study)?]).map(drop)
}

pub(super) fn find(db: &Connection, id: PlayerId) -> Outcome<Option<Study>> {
    db.prepare_cached("SELECT record FROM studies WHERE player = ?")?
        .query_row([id.0], |row| json_column(row, 0))
        .optional()
}

/// The latest of those that the player's totals count, oldest first.
pub(super) fn add_lent_rounds<'a>(
    db: &Connection,
    id: PlayerId,
    rounds: impl DoubleEndedIterator<Item = &'a Round>,
) -> Outcome<()> {
    let insert = "INSERT INTO lent_rounds SELECT id, lent_rounds - ?2, ?3 FROM players WHERE id = ?1 AND NOT deleted";
    let mut insert = db.prepare_cached(insert)?;
    for (back, round) in rounds.rev().enumerate() {
        insert.execute(params![id.0, back, to_json(round)?])?;
    }
    let cut =
        "DELETE FROM lent_rounds WHERE player = ?1 AND number <= (SELECT lent_rounds FROM players WHERE id = ?1) - ?2";
    db.prepare_cached(cut)?.execute(params![id.0, LENT_ROUNDS]).map(drop)
}
