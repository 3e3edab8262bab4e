//! Tables' and tournaments' checkpoints, and the seeds of their retired shoes.

use blackjack_protocol::Hex32;
use rusqlite::{Connection, OptionalExtension, params};

use super::sql::{Outcome, early_json_column, json_column, to_json};
use crate::model::TableId;
use crate::model::stored::{Checkpoint, Shoe};

/// With no `table`, forgets it.
pub(super) fn save(db: &Connection, id: TableId, table: Option<&Checkpoint>) -> Outcome<()> {
    match table {
        Some(table) => {
            let upsert = "INSERT INTO tables VALUES (?1, ?2) ON CONFLICT DO UPDATE SET record = ?2";
            db.prepare_cached(upsert)?.execute(params![id.0, to_json(table)?])
        }
        None => db.prepare_cached("DELETE FROM tables WHERE id = ?")?.execute([id.0]),
    }
    .map(drop)
}

/// Without the mark of the stop that stored them, their shoes may have been dealt from since, so they come back as
/// after a crash. One that cannot be read is passed over, so that it cannot keep the server from starting.
pub(super) fn all(db: &Connection, stop_mark: Option<i64>) -> Outcome<Vec<(TableId, Checkpoint)>> {
    let is_clean = db.prepare("SELECT 1 FROM club WHERE stop_mark = ?")?.exists([stop_mark])?;
    let (mut statement, mut tables) = (db.prepare("SELECT id, record FROM tables")?, Vec::new());
    let mut rows = statement.query([])?;
    while let Some(row) = rows.next()? {
        let id = TableId(row.get(0)?);
        match json_column::<Checkpoint>(row, 1) {
            Ok(mut table) => {
                table.tables_mut().into_iter().for_each(|table| drop(table.in_play.take_if(|_| !is_clean)));
                tables.push((id, table));
            }
            Err(error) => tracing::error!(%error, id = id.0, "a stored table cannot be read"),
        }
    }
    Ok(tables)
}

pub(super) fn set_stop_mark(db: &Connection, mark: i64) -> Outcome<()> {
    db.execute("UPDATE club SET stop_mark = ?", [mark]).map(drop)
}

/// A shoe that is stored already keeps its record: a later one is only what a crash made of it.
pub(super) fn add_shoe(db: &Connection, hash: Hex32, shoe: &Shoe, expires: u64) -> Outcome<()> {
    let insert = "INSERT OR IGNORE INTO shoes (hash, record, expires) VALUES (?, ?, ?)";
    db.prepare_cached(insert)?.execute(params![hash.0, to_json(shoe)?, expires]).map(drop)
}

pub(super) fn find_shoe(db: &Connection, hash: Hex32) -> Outcome<Option<Shoe>> {
    db.prepare_cached("SELECT record FROM shoes WHERE hash = ?")?
        .query_row([hash.0], |row| early_json_column(row, 0))
        .optional()
}
