//! Which server of a club has each player in memory, the names that guests go by, and what the absent have missed.

use blackjack_protocol::Name;

use super::params::params;
use super::players;
use super::sql::{Db, Outcome, to_json};
use crate::model::stored::{MOST_MISSED, Missed, Player};
use crate::model::{PlayerId, ServerId};

/// A condition on a row of `players`.
pub(super) fn not_held_elsewhere(server: Option<ServerId>) -> String {
    server.map_or("TRUE".into(), |ServerId(server)| {
        format!("NOT EXISTS (SELECT 1 FROM holds WHERE holds.player = players.id AND holds.server != {server})")
    })
}

/// Does nothing if a server has them already.
pub(super) fn hold(db: &dyn Db, id: PlayerId, server: ServerId) -> Outcome<()> {
    db.run("INSERT INTO holds (player, server) VALUES (?1, ?2) ON CONFLICT DO NOTHING", params![id.0, server.0])
}

/// Returns the player if this server now holds them, and otherwise asks their server to let go.
pub(super) fn take(db: &dyn Db, id: PlayerId, server: ServerId) -> Outcome<Option<Player>> {
    let upsert = "INSERT INTO holds (player, server) SELECT id, ?2 FROM players WHERE id = ?1 AND NOT deleted
                  ON CONFLICT (player) DO UPDATE SET wanted = (holds.server != ?2) RETURNING wanted";
    match db.row(upsert, params![id.0, server.0])? {
        Some(row) if !row.get::<bool>(0)? => players::with_id(db, id),
        _ => Ok(None),
    }
}

pub(super) fn is_wanted(db: &dyn Db, id: PlayerId) -> Outcome<bool> {
    db.exists("SELECT 1 FROM holds WHERE player = ?1 AND wanted", params![id.0])
}

pub(super) fn has_wanted(db: &dyn Db, server: ServerId) -> Outcome<bool> {
    db.exists("SELECT 1 FROM holds WHERE server = ?1 AND wanted LIMIT 1", params![server.0])
}

/// Those whom other servers have asked for since the last call.
pub(super) fn take_wanted(db: &dyn Db, server: ServerId) -> Outcome<Vec<PlayerId>> {
    let update = "UPDATE holds SET wanted = FALSE WHERE server = ?1 AND wanted RETURNING player";
    db.rows(update, params![server.0])?.iter().map(|row| row.get(0).map(PlayerId)).collect()
}

pub(super) fn release(db: &dyn Db, id: PlayerId, server: ServerId) -> Outcome<()> {
    db.run("DELETE FROM holds WHERE player = ?1 AND server = ?2", params![id.0, server.0])
}

/// `None` if someone who is connected has the name. Otherwise those who had it and are away, with their servers.
pub(super) fn claim_name(
    db: &dyn Db,
    (id, server): (PlayerId, ServerId),
    name: &Name,
) -> Outcome<Option<Vec<(PlayerId, ServerId)>>> {
    let [first, second] = name.likenesses();
    let others = "FROM names WHERE likeness IN (?1, ?2) AND player != ?3";
    let rivals = params![first, second, id.0];
    if db.exists(&format!("SELECT 1 {others} AND NOT away"), rivals)? {
        return Ok(None);
    }
    let displaced = db.rows(&format!("DELETE {others} AND away RETURNING player, server"), rivals)?;
    for likeness in [&first, &second] {
        let upsert = "INSERT INTO names VALUES (?1, ?2, ?3, FALSE)
                      ON CONFLICT (likeness) DO UPDATE SET server = ?3, away = FALSE WHERE names.player = ?2";
        db.run(upsert, params![likeness, id.0, server.0])?;
    }
    // Another server may have got in between.
    if db.exists(&format!("SELECT 1 {others}"), rivals)? {
        return Ok(None);
    }
    displaced.iter().map(|row| Ok((PlayerId(row.get(0)?), ServerId(row.get(1)?)))).collect::<Outcome<_>>().map(Some)
}

pub(super) fn holder_of(db: &dyn Db, name: &Name) -> Outcome<Option<PlayerId>> {
    let [first, second] = name.likenesses();
    let query = "SELECT player FROM names WHERE likeness IN (?1, ?2)
                 UNION ALL SELECT player FROM likenesses WHERE likeness IN (?1, ?2)";
    db.row(query, params![first, second])?.map(|row| row.get(0).map(PlayerId)).transpose()
}

/// Gives up all that a player has claimed but the name that they go by, and notes whether they are away.
pub(super) fn keep_name(db: &dyn Db, (id, server): (PlayerId, ServerId), kept: Option<&(Name, bool)>) -> Outcome<()> {
    let [first, second] = kept.map(|(name, _)| name.likenesses()).unwrap_or_default();
    let delete = "DELETE FROM names WHERE player = ?1 AND server = ?2 AND likeness NOT IN (?3, ?4)";
    db.run(delete, params![id.0, server.0, first, second])?;
    let update = "UPDATE names SET away = ?3 WHERE player = ?1 AND server = ?2 AND away != ?3";
    kept.map_or(Ok(()), |(_, is_away)| db.run(update, params![id.0, server.0, is_away]))
}

pub(super) fn add_missed(db: &dyn Db, id: PlayerId, missed: &Missed) -> Outcome<()> {
    let latest = "(SELECT coalesce(max(number), 0) FROM missed WHERE player = ?1)";
    let insert = format!("INSERT INTO missed SELECT id, {latest} + 1, ?2 FROM players WHERE id = ?1 AND NOT deleted");
    db.run(&insert, params![id.0, to_json(missed)?])?;
    db.run(&format!("DELETE FROM missed WHERE player = ?1 AND number <= {latest} - ?2"), params![id.0, MOST_MISSED])
}

/// Oldest first.
pub(super) fn missed(db: &dyn Db, id: PlayerId) -> Outcome<Vec<Missed>> {
    let rows = db.rows("SELECT record FROM missed WHERE player = ?1 ORDER BY number", params![id.0])?;
    Ok(rows.iter().filter_map(|row| row.json(0).ok()).collect())
}

pub(super) fn take_missed(db: &dyn Db, id: PlayerId) -> Outcome<Vec<Missed>> {
    let taken = missed(db, id)?;
    db.run("DELETE FROM missed WHERE player = ?1", params![id.0]).map(|()| taken)
}
