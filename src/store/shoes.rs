//! Retired shoes, for players who left before the seed was shown.

use blackjack_protocol::Hex32;
use blackjack_protocol::message::RetiredShoe;
use rusqlite::{Connection, OptionalExtension, params};

use super::{Outcome, json_column, to_json};

const SHOES_KEPT: i64 = 100_000;

pub(crate) fn add_shoes(db: &Connection, shoes: &[RetiredShoe]) -> Outcome<()> {
    for shoe in shoes {
        db.prepare_cached("INSERT OR IGNORE INTO shoes (hash, record) VALUES (?, ?)")?
            .execute(params![shoe.shoe.0, to_json(shoe)?])?;
        db.prepare_cached("DELETE FROM shoes WHERE id <= ?")?.execute([db.last_insert_rowid() - SHOES_KEPT])?;
    }
    Ok(())
}

pub(crate) fn find_shoe(db: &Connection, hash: Hex32) -> Outcome<Option<RetiredShoe>> {
    db.prepare_cached("SELECT record FROM shoes WHERE hash = ?")?
        .query_row([hash.0], |row| json_column(row, 0))
        .optional()
}
