//! What tables had to tell players who may not have heard.

use serde::Deserialize;

use super::params::params;
use super::sql::{Db, Outcome, to_json};
use crate::model::PlayerId;
use crate::model::stored::{MOST_MISSED, Missed};

pub(super) fn add(db: &dyn Db, id: PlayerId, missed: &Missed) -> Outcome<()> {
    let latest = "(SELECT coalesce(max(number), 0) FROM missed WHERE player = ?1)";
    let insert = format!("INSERT INTO missed SELECT id, {latest} + 1, ?2 FROM players WHERE id = ?1 AND NOT deleted");
    db.run(&insert, params![id.0, to_json(missed)?])?;
    db.run(&format!("DELETE FROM missed WHERE player = ?1 AND number <= {latest} - ?2"), params![id.0, MOST_MISSED])
}

/// Oldest first.
pub(super) fn all(db: &dyn Db, id: PlayerId) -> Outcome<Vec<Missed>> {
    let rows = db.rows("SELECT record FROM missed WHERE player = ?1 ORDER BY number", params![id.0])?;
    Ok(rows.iter().filter_map(|row| row.json(0).ok()).collect())
}

pub(super) fn clear(db: &dyn Db, id: PlayerId) -> Outcome<()> {
    db.run("DELETE FROM missed WHERE player = ?1", params![id.0])
}

/// For a migration: earlier formats kept some in each player's own row.
pub(super) fn move_from_players(db: &dyn Db) -> Outcome<()> {
    #[derive(Default, Deserialize)]
    struct Unfinished {
        missed: Vec<Missed>,
    }
    for row in db.rows("SELECT id, unfinished FROM players WHERE unfinished LIKE ?1", params![r#"%"missed":[{%"#])? {
        let (id, Unfinished { missed }) = (PlayerId(row.get(0)?), row.json(1).unwrap_or_default());
        missed.iter().try_for_each(|missed| add(db, id, missed))?;
    }
    Ok(())
}
