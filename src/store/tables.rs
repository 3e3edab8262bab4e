//! Tables' and tournaments' checkpoints, and the seeds of their retired shoes.

use blackjack_protocol::Hex32;

use super::params::params;
use super::sql::{Db, Outcome, Row, to_json};
use crate::model::TableId;
use crate::model::stored::{Checkpoint, Shoe};

/// With no `table`, forgets it.
pub(super) fn save(db: &dyn Db, id: TableId, table: Option<&Checkpoint>) -> Outcome<()> {
    match table {
        Some(table) => {
            let upsert = "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = excluded.record";
            db.run(upsert, params![id.0, to_json(table)?])
        }
        None => db.run("DELETE FROM tables WHERE id = ?1", params![id.0]),
    }
}

pub(super) fn has_stop_mark(db: &dyn Db, mark: Option<i64>) -> Outcome<bool> {
    db.exists("SELECT 1 FROM club WHERE stop_mark = ?1", params![mark])
}

/// Without the mark of the stop that stored them, their shoes may have been dealt from since, so they come back as
/// after a crash.
pub(super) fn all(db: &dyn Db, stop_mark: Option<i64>) -> Outcome<Vec<(TableId, Checkpoint)>> {
    let is_clean = has_stop_mark(db, stop_mark)?;
    Ok(db.rows("SELECT id, record FROM tables", &[])?.into_iter().filter_map(|row| read(&row, is_clean)).collect())
}

pub(super) fn find(db: &dyn Db, id: TableId, is_clean: bool) -> Outcome<Option<Checkpoint>> {
    let row = db.row("SELECT id, record FROM tables WHERE id = ?1", params![id.0])?;
    Ok(row.and_then(|row| read(&row, is_clean)).map(|(_, table)| table))
}

/// One that cannot be read is passed over, so that it cannot keep the server from starting.
fn read(row: &Row, is_clean: bool) -> Option<(TableId, Checkpoint)> {
    let id = row.get(0).ok()?;
    let table = row.json(1).inspect_err(|error| tracing::error!(%error, id, "a stored table cannot be read"));
    let mut table: Checkpoint = table.ok()?;
    table.tables_mut().into_iter().for_each(|table| drop(table.in_play.take_if(|_| !is_clean)));
    Some((TableId(id), table))
}

pub(super) fn set_stop_mark(db: &dyn Db, mark: i64) -> Outcome<()> {
    db.run("UPDATE club SET stop_mark = ?1", params![mark])
}

/// A shoe that is stored already keeps its record: a later one is only what a crash made of it.
pub(super) fn add_shoe(db: &dyn Db, hash: Hex32, shoe: &Shoe, expires: u64) -> Outcome<()> {
    let insert = "INSERT INTO shoes (hash, record, expires) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    db.run(insert, params![hash.0, to_json(shoe)?, expires])
}

pub(super) fn find_shoe(db: &dyn Db, hash: Hex32) -> Outcome<Option<Shoe>> {
    db.row("SELECT record FROM shoes WHERE hash = ?1", params![hash.0])?.map(|row| row.early_json(0)).transpose()
}
