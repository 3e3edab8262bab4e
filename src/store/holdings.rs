//! Which tables have a place, a stake or an entry of each player's. Only the tables write it.

use blackjack_engine::Chips;

use super::params::params;
use super::sql::{Db, Outcome, Row};
use crate::model::stored::{Held, Holding, Holdings, TableChange};
use crate::model::{Claim, PlayerId, TableId};

const PLACE: &str = "place";
const STAKE: &str = "stake";
const ENTRY: &str = "entry";

pub(super) fn set(db: &dyn Db, table: &TableChange, player: PlayerId, holding: Option<Holding>) -> Outcome<()> {
    let (kind, stake) = match holding {
        Some(Holding::Place) => (PLACE, Chips::ZERO),
        Some(Holding::Stake(stake)) => (STAKE, stake),
        Some(Holding::Entry) => (ENTRY, Chips::ZERO),
        None => {
            return db.run("DELETE FROM holdings WHERE player = ?1 AND table_id = ?2", params![player.0, table.id.0]);
        }
    };
    let upsert = "INSERT INTO holdings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
                  ON CONFLICT (player, table_id) DO UPDATE SET kind = ?4, stake = ?5";
    let (name, club) = (table.name.as_str(), table.club.map(|club| club.0));
    db.run(upsert, params![player.0, table.id.0, name, kind, stake.tenths(), table.is_public, club])
}

pub(super) fn clear(db: &dyn Db, table: TableId) -> Outcome<()> {
    db.run("DELETE FROM holdings WHERE table_id = ?1", params![table.0])
}

/// One statement reads the balance and the stakes, so that no round settles between the two.
pub(super) fn of(db: &dyn Db, player: PlayerId) -> Outcome<Option<Holdings>> {
    let query = "SELECT claim, balance, table_id, holdings.name, kind, stake
                 FROM players LEFT JOIN holdings ON player = id WHERE id = ?1 AND NOT deleted ORDER BY table_id";
    let rows = db.rows(query, params![player.0])?;
    let Some(first) = rows.first() else { return Ok(None) };
    let held = |row: &Row| {
        let Some(table) = row.get::<Option<i64>>(2)? else { return Ok(None) };
        let holding = match row.get::<String>(4)?.as_str() {
            PLACE => Holding::Place,
            STAKE => Holding::Stake(Chips::from_tenths(row.get(5)?)),
            _ => Holding::Entry,
        };
        Ok(Some(Held { table: TableId(table), name: row.parse(3, str::parse)?, holding }))
    };
    let held = rows.iter().filter_map(|row| held(row).transpose()).collect::<Outcome<_>>()?;
    Ok(Some(Holdings::new(Claim { player, number: first.get(0)? }, Chips::from_tenths(first.get(1)?), held)))
}
