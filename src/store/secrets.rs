//! Keeping the cards to come out of copies of the database, whose original may still be dealing them.
//!
//! Records are edited as JSON, so that a backup of an older release's data stays in that release's format.

use blackjack_engine::twentyone::{self, Choice, Event, Game};
use blackjack_engine::{HashShuffler, WantedCard};
use blackjack_protocol::Hex32;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::params::params;
use super::sql::{Db, Fault, Outcome};
use crate::model::stored::Solo;

/// Whether a server last ran on this very database, which `place` tells from any copy.
pub(super) fn is_original(db: &dyn Db, place: &str) -> Outcome<bool> {
    db.exists("SELECT 1 FROM site WHERE origin = ?1", params![place])
}

/// Readies a database for a server. A copy forgets its secrets, unless it `is_heir` to an original that has stopped.
pub(super) fn claim(db: &dyn Db, place: &str, is_heir: bool) -> Outcome<()> {
    if is_original(db, place)? {
        return Ok(());
    }
    if !is_heir {
        forget(db)?;
    }
    db.run("UPDATE site SET origin = ?1", params![place])
}

/// Makes this database a copy, since its shoes go on in another.
#[cfg(feature = "cluster")]
pub(super) fn disown(db: &dyn Db) -> Outcome<()> {
    db.run("UPDATE site SET origin = NULL", &[])
}

pub(super) fn forget(db: &dyn Db) -> Outcome<()> {
    for (table, column, holding) in [("tables", "record", "seeds"), ("players", "unfinished", r#"is_practice":false"#)]
    {
        let select = format!("SELECT id, {column} FROM {table} WHERE {column} LIKE ?1");
        for row in db.rows(&select, params![format!("%{holding}%")])? {
            // No server can read it either.
            let Ok(mut record) = row.parse(1, |text| serde_json::from_str::<Value>(text)) else { continue };
            if blank(&mut record) {
                let update = format!("UPDATE {table} SET {column} = ?2 WHERE id = ?1");
                db.run(&update, params![row.get::<i64>(0)?, serde_json::to_string(&record).map_err(Fault::refused)?])?;
            }
        }
    }
    Ok(())
}

/// Says whether it found a table or a game.
fn blank(record: &mut Value) -> bool {
    let parts: Vec<_> = match record {
        Value::Object(table) if table.contains_key("seeds") => {
            blank_table(table);
            return true;
        }
        Value::Object(game) if game.contains_key("hits") => return reshuffle_game(game),
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    parts.into_iter().map(blank).filter(|&found| found).count() > 0
}

fn blank_table(table: &mut Map<String, Value>) {
    table.insert("in_play".into(), Value::Null);
    for value in table.get_mut("seeds").and_then(Value::as_object_mut).into_iter().flat_map(Map::values_mut) {
        match value {
            Value::Array(list) => list.clear(),
            Value::String(_) => *value = json!(Hex32([0; 32])),
            _ => {}
        }
    }
}

/// A ranked game of Twenty-One keeps the cards that its player has seen, and gets new ones after them.
fn reshuffle_game(record: &mut Map<String, Value>) -> bool {
    let Some(solo) = Solo::deserialize(&*record).ok().filter(|solo| !solo.is_practice) else { return false };
    let mut choices = solo.hits.iter().map(|&is_hit| if is_hit { Choice::Hit } else { Choice::Stand });
    let (mut seen, mut round_begins) = (Vec::new(), 0);
    let note = |event: Event<'_>| match event {
        Event::Round { .. } => round_begins = seen.len(),
        Event::Hand(hand) => drop(seen.splice(round_begins.., hand.cards().iter().copied().map(WantedCard::from))),
        Event::Over { .. } => {}
    };
    if twentyone::play(&mut Game::new(solo.shuffler, solo.wanted), |_| choices.next(), note).is_some() {
        return false;
    }
    record.insert("wanted".into(), json!(seen));
    record.insert("shuffler".into(), json!(HashShuffler::new(&rand::random(), &[""; 0])));
    true
}
