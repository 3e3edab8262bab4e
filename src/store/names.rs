//! Who goes by which name. Names that look alike count as one, and a guest keeps theirs only while they are connected.

use blackjack_protocol::Name;

use super::params::params;
use super::sql::{Db, Outcome};
use crate::model::{PlayerId, TableId};

/// The guests who have lost a name, each with a table that still knows them by it.
pub(crate) type Displaced = Vec<(PlayerId, TableId)>;

/// A condition on a row of `players`: they have a name that they chose, and nobody has taken it from them.
pub(super) const HAS_NAME: &str = "EXISTS (SELECT 1 FROM likenesses WHERE likenesses.player = players.id)";

/// `is_connected` is a condition on a row of `players`.
pub(super) fn is_taken(db: &dyn Db, name: &Name, asker: PlayerId, is_connected: &str) -> Outcome<bool> {
    let [first, second] = name.likenesses();
    let query = format!(
        "SELECT 1 FROM likenesses JOIN players ON id = player
         WHERE likeness IN (?1, ?2) AND player != ?3 AND (password_hash IS NOT NULL OR {is_connected})"
    );
    db.exists(&query, params![first, second, asker.0])
}

/// Gives a player a name, taking it from any guest who is away. `None` if it is taken.
pub(super) fn take(db: &dyn Db, id: PlayerId, name: &Name, is_connected: &str) -> Outcome<Option<Displaced>> {
    if is_taken(db, name, id, is_connected)? {
        return Ok(None);
    }
    let [first, second] = name.likenesses();
    let rivals = "(SELECT player FROM likenesses WHERE likeness IN (?1, ?2) AND player != ?3)";
    let query = format!("SELECT player, table_id FROM holdings WHERE kind = 'place' AND player IN {rivals}");
    let displaced = db.rows(&query, params![first, second, id.0])?;
    db.run(&format!("DELETE FROM likenesses WHERE player IN {rivals}"), params![first, second, id.0])?;
    set(db, id, name)?;
    add_likenesses(db, id, name)?;
    displaced.iter().map(|row| Ok((PlayerId(row.get(0)?), TableId(row.get(1)?)))).collect::<Outcome<_>>().map(Some)
}

/// Also gives up the name that they had.
pub(super) fn set(db: &dyn Db, id: PlayerId, name: &Name) -> Outcome<()> {
    let update = "UPDATE players SET name = ?1, name_key = CASE WHEN password_hash IS NULL THEN NULL ELSE ?2 END
                  WHERE id = ?3 AND NOT deleted";
    db.run(update, params![name.as_str(), name.key(), id.0])?;
    db.run("DELETE FROM likenesses WHERE player = ?1", params![id.0])
}

pub(super) fn holder(db: &dyn Db, name: &Name) -> Outcome<Option<PlayerId>> {
    let [first, second] = name.likenesses();
    let row = db.row("SELECT player FROM likenesses WHERE likeness IN (?1, ?2)", params![first, second])?;
    row.map(|row| row.get(0).map(PlayerId)).transpose()
}

pub(super) fn is_held_by(db: &dyn Db, id: PlayerId) -> Outcome<bool> {
    db.exists("SELECT 1 FROM likenesses WHERE player = ?1", params![id.0])
}

/// For a migration, after a change in what counts as looking alike.
pub(super) fn add_all_likenesses(db: &dyn Db) -> Outcome<()> {
    let accounts = db.rows("SELECT id, name FROM players WHERE password_hash IS NOT NULL", &[])?;
    accounts.iter().try_for_each(|row| add_likenesses(db, PlayerId(row.get(0)?), &row.parse(1, str::parse)?))
}

fn add_likenesses(db: &dyn Db, id: PlayerId, name: &Name) -> Outcome<()> {
    let insert =
        "INSERT INTO likenesses SELECT ?1, id FROM players WHERE id = ?2 AND NOT deleted ON CONFLICT DO NOTHING";
    name.likenesses().iter().try_for_each(|likeness| db.run(insert, params![likeness, id.0]))
}
