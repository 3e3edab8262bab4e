//! Deleting what is no longer wanted, in steps so small that no round waits long behind one.

use super::clubs;
use super::moderation::{BAN_HAS_ENDED, end_bans};
use super::params::params;
use super::sql::{Db, Outcome};
use crate::model::{PlayerId, Timestamp};

const ROWS_A_STEP: usize = 1000;
const GUESTS_A_STEP: usize = 200;

/// Guests who were last seen before these times have expired.
#[derive(Clone, Copy)]
pub(crate) struct Cutoffs {
    pub(crate) guests: u64,
    pub(crate) brief_guests: u64,
}

/// Some of those who have expired, and whom no connection, table or ban has.
pub(super) fn guests(db: &dyn Db, cutoffs: Cutoffs, is_connected: &str) -> Outcome<Vec<PlayerId>> {
    let guests = format!(
        "SELECT id FROM players WHERE password_hash IS NULL AND NOT deleted AND NOT banned AND NOT {is_connected}
         AND NOT EXISTS (SELECT 1 FROM holdings WHERE player = players.id)"
    );
    let query =
        format!("{guests} AND brief = ?1 AND seen < ?2 UNION ALL {guests} AND brief = ?3 AND seen < ?4 LIMIT ?5");
    let rows = db.rows(&query, params![false, cutoffs.guests, true, cutoffs.brief_guests, GUESTS_A_STEP])?;
    rows.iter().map(|row| row.get(0).map(PlayerId)).collect()
}

/// Takes away all that a player could be found by. Their history goes in later steps.
pub(super) fn delete_player(db: &dyn Db, id: PlayerId) -> Outcome<()> {
    clubs::forget(db, id)?;
    let update =
        "UPDATE players SET deleted = TRUE, name = '', name_key = NULL, password_hash = NULL, unfinished = NULL,
                      rematch = NULL, ranked_net = NULL, recent_mean = NULL, ranked_beaten = 0,
             address = NULL, admin = FALSE, podium = NULL
                  WHERE id = ?1";
    db.run(update, params![id.0])?;
    let delete = |table| db.run(&format!("DELETE FROM {table} WHERE player = ?1"), params![id.0]);
    ["tokens", "likenesses", "lines"].into_iter().try_for_each(delete)
}

pub(super) fn has_leftovers(db: &dyn Db, now: Timestamp) -> Outcome<bool> {
    let query = format!(
        "SELECT 1 FROM players WHERE deleted UNION ALL SELECT 1 FROM players WHERE {BAN_HAS_ENDED}
         UNION ALL SELECT 1 FROM shoes WHERE expires < ?2 LIMIT 1"
    );
    db.exists(&query, params![now.0, now.seconds()])
}

/// One step of deleting expired seeds and bans, and what deleted players have left.
pub(super) fn sweep(db: &dyn Db, now: Timestamp) -> Outcome<()> {
    let shoes = "DELETE FROM shoes WHERE id IN (SELECT id FROM shoes WHERE expires < ?1 LIMIT ?2)";
    db.run(shoes, params![now.seconds(), ROWS_A_STEP])?;
    end_bans(db, now)?;
    let mut room = ROWS_A_STEP;
    for player in db.rows("SELECT id FROM players WHERE deleted ORDER BY id LIMIT ?1", params![GUESTS_A_STEP])? {
        let id: i64 = player.get(0)?;
        for table in ["rounds", "lent_rounds", "games"] {
            let delete = format!(
                "DELETE FROM {table}
                 WHERE player = ?1 AND number IN (SELECT number FROM {table} WHERE player = ?1 LIMIT ?2) RETURNING 1"
            );
            room -= db.rows(&delete, params![id, room])?.len();
        }
        if room == 0 {
            break;
        }
        db.run("DELETE FROM players WHERE id = ?1", params![id])?;
    }
    Ok(())
}
