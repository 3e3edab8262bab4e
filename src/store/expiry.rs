//! Deleting what is no longer wanted, in steps so small that no round waits long behind one.

use rusqlite::{Connection, OptionalExtension, params};

use super::sql::Outcome;
use crate::model::PlayerId;

const ROWS_A_STEP: usize = 1000;
const GUESTS_A_STEP: usize = 200;

/// Guests who were last seen before these times have expired.
#[derive(Clone, Copy)]
pub(crate) struct Cutoffs {
    pub(crate) guests: u64,
    pub(crate) brief_guests: u64,
}

pub(super) fn expired_guests(db: &Connection, cutoffs: Cutoffs) -> Outcome<Vec<PlayerId>> {
    let query = "SELECT id FROM players WHERE password_hash IS NULL AND NOT deleted AND brief = 0 AND seen < ?1
                 UNION ALL
                 SELECT id FROM players WHERE password_hash IS NULL AND NOT deleted AND brief = 1 AND seen < ?2
                 LIMIT ?3";
    let mut statement = db.prepare_cached(query)?;
    statement
        .query_map(params![cutoffs.guests, cutoffs.brief_guests, GUESTS_A_STEP], |row| row.get(0).map(PlayerId))?
        .collect()
}

/// Takes away all that a player could be found by. Their history goes in later steps.
pub(super) fn delete_player(db: &Connection, id: PlayerId) -> Outcome<()> {
    let update = "UPDATE players SET deleted = 1, name = '', name_key = NULL, password_hash = NULL, unfinished = NULL,
                      ranked_net = NULL, recent_mean = NULL, ranked_beaten = 0
                  WHERE id = ?";
    [update, "DELETE FROM tokens WHERE player = ?", "DELETE FROM likenesses WHERE player = ?"]
        .iter()
        .try_for_each(|statement| db.prepare_cached(statement)?.execute([id.0]).map(drop))
}

pub(super) fn has_leftovers(db: &Connection, now: u64) -> Outcome<bool> {
    let query = "SELECT 1 FROM players WHERE deleted UNION ALL SELECT 1 FROM shoes WHERE expires < ?";
    db.prepare_cached(query)?.exists([now])
}

/// One step of deleting expired seeds, and what deleted players have left.
pub(super) fn sweep(db: &Connection, now: u64) -> Outcome<()> {
    let shoes = "DELETE FROM shoes WHERE id IN (SELECT id FROM shoes WHERE expires < ? LIMIT ?)";
    db.execute(shoes, params![now, ROWS_A_STEP])?;
    let mut room = ROWS_A_STEP;
    let mut next = db.prepare_cached("SELECT id FROM players WHERE deleted LIMIT 1")?;
    while let Some(id) = next.query_row([], |row| row.get::<_, i64>(0)).optional()? {
        for table in ["rounds", "lent_rounds", "games"] {
            let delete = format!(
                "DELETE FROM {table} WHERE player = ?1 AND number IN (SELECT number FROM {table} WHERE player = ?1 LIMIT ?2)"
            );
            room -= db.prepare_cached(&delete)?.execute(params![id, room])?;
        }
        if room == 0 {
            break;
        }
        room -= db.prepare_cached("DELETE FROM players WHERE id = ?")?.execute([id])?;
    }
    Ok(())
}
