//! Tables and tournaments: their checkpoints, how far each has got since, and the seeds of their retired shoes.
//!
//! Each table of a tournament has a row of its own, whose id is a little past the tournament's.

use blackjack_protocol::Hex32;

use super::params::params;
use super::sql::{Db, Outcome, Row, to_json};
use super::{holdings, listings, missed, podiums, rounds, seasons, tournaments};
use crate::model::TableId;
use crate::model::stored::{Bankrolled, Checkpoint, Doubts, Heat, Missed, Occasion, Part, Progress, Shoe, TableChange};

fn heat_id(TableId(tournament): TableId, heat: usize) -> i64 {
    tournament.wrapping_add(1 + heat as i64)
}

pub(super) fn save(db: &dyn Db, change: &TableChange, is_listed: bool) -> Outcome<()> {
    let id = change.id;
    for (player, round) in &change.rounds {
        match change.chips {
            Bankrolled::Own => rounds::add(db, *player, round, change.is_ranked)?,
            Bankrolled::Lent => rounds::add_lent(db, *player, round)?,
        }
    }
    change.finishes.iter().try_for_each(|(player, finish)| tournaments::add(db, *player, finish))?;
    if let Some(club) = change.club.filter(|_| !change.places.is_empty()) {
        seasons::add(db, club, (&change.name, change.time), &change.places)?;
    }
    for (player, missed) in &change.missed {
        missed::add(db, *player, missed)?;
        if let Missed::Podium(podium) = missed {
            podiums::add(db, *player, podium, (id, change.time))?;
        }
    }
    change.retired.iter().try_for_each(|shoe| add_shoe(db, shoe, change.seeds_expire))?;
    match change.occasion {
        Occasion::Closed => return forget(db, id, is_listed),
        Occasion::Restored => holdings::clear(db, id)?,
        Occasion::Suspended if is_listed => listings::hand_over(db, id, &db.incarnation()?)?,
        Occasion::Suspended | Occasion::Play => {}
    }
    change.parts.iter().try_for_each(|part| save_part(db, id, part))?;
    change.holdings.iter().try_for_each(|&(player, it)| holdings::set(db, change, player, it))?;
    change.listing.iter().try_for_each(|listing| listings::update(db, id, listing))?;
    for doubts in &change.doubts {
        let insert = "INSERT INTO doubts SELECT ?1, coalesce(max(number), 0) + 1, ?2 FROM doubts WHERE table_id = ?1";
        db.run(insert, params![id.0, to_json(doubts)?])?;
    }
    let priced = "DELETE FROM doubts WHERE table_id = ?1 AND number <= ?2";
    change.priced_until.map_or(Ok(()), |until| db.run(priced, params![id.0, until]))
}

fn save_part(db: &dyn Db, id: TableId, part: &Part) -> Outcome<()> {
    let checkpoint = "INSERT INTO tables VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET record = excluded.record";
    let progress = "INSERT INTO progress VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = excluded.record";
    match part {
        Part::Checkpoint(saved) => db.run(checkpoint, params![id.0, to_json(saved)?, None::<i64>]),
        Part::Heat(number, heat) => db.run(checkpoint, params![heat_id(id, *number), to_json(heat)?, id.0]),
        Part::Progress(heat, it) => db.run(progress, params![heat.map_or(id.0, |it| heat_id(id, it)), to_json(it)?]),
        Part::NewStage => forget_heats(db, id),
    }
}

fn forget_heats(db: &dyn Db, id: TableId) -> Outcome<()> {
    db.run("DELETE FROM progress WHERE id IN (SELECT id FROM tables WHERE tournament = ?1)", params![id.0])?;
    db.run("DELETE FROM tables WHERE tournament = ?1", params![id.0])
}

pub(super) fn forget(db: &dyn Db, id: TableId, is_listed: bool) -> Outcome<()> {
    forget_heats(db, id)?;
    holdings::clear(db, id)?;
    db.run("DELETE FROM doubts WHERE table_id = ?1", params![id.0])?;
    db.run("DELETE FROM progress WHERE id = ?1", params![id.0])?;
    db.run("DELETE FROM tables WHERE id = ?1", params![id.0])?;
    if is_listed { listings::remove(db, id) } else { Ok(()) }
}

pub(super) fn has_stop_mark(db: &dyn Db, mark: Option<i64>) -> Outcome<bool> {
    db.exists("SELECT 1 FROM site WHERE stop_mark = ?1", params![mark])
}

pub(super) fn set_stop_mark(db: &dyn Db, mark: i64) -> Outcome<()> {
    db.run("UPDATE site SET stop_mark = ?1", params![mark])
}

/// Unless the stop that stored them `is_clean`, their shoes may have been dealt from since, so they come back as after
/// a crash.
pub(super) fn all(db: &dyn Db, is_clean: bool) -> Outcome<Vec<(TableId, Checkpoint)>> {
    let found = |row: &Row| {
        let id = TableId(row.get(0)?);
        Ok(find(db, id, is_clean)?.map(|table| (id, table)))
    };
    db.rows("SELECT id FROM tables WHERE tournament IS NULL", &[])?
        .iter()
        .filter_map(|row| found(row).transpose())
        .collect()
}

/// One that cannot be read is passed over, so that it cannot keep the server from starting.
pub(super) fn find(db: &dyn Db, id: TableId, is_clean: bool) -> Outcome<Option<Checkpoint>> {
    let query = "SELECT id, tables.record, progress.record FROM tables LEFT JOIN progress USING (id)
                 WHERE id = ?1 OR tournament = ?1";
    let mut rows = db.rows(query, params![id.0])?;
    rows.sort_by_key(|row| row.get::<i64>(0).ok().map(|own| own.wrapping_sub(id.0)));
    let Some((own, heats)) = rows.split_first() else { return Ok(None) };
    let assembled =
        assemble(own, heats).inspect_err(|error| tracing::error!(%error, id = id.0, "a stored table cannot be read"));
    let Ok(mut table) = assembled else { return Ok(None) };
    table.tables_mut().into_iter().for_each(|table| drop(table.in_play.take_if(|_| !is_clean)));
    Ok(Some(table))
}

fn assemble(own: &Row, heats: &[Row]) -> Outcome<Checkpoint> {
    let progress = |row: &Row| row.json::<Progress>(2).ok();
    let mut checkpoint = own.json(1)?;
    match &mut checkpoint {
        Checkpoint::Table(table) => progress(own).iter().for_each(|progress| table.catch_up(progress)),
        Checkpoint::Tournament(tournament) => {
            for row in heats {
                tournament.add_heat(row.json::<Heat>(1)?, progress(row));
            }
        }
    }
    Ok(checkpoint)
}

/// Each with its number, oldest first.
pub(super) fn doubts(db: &dyn Db, id: TableId) -> Outcome<Vec<(i64, Doubts)>> {
    let rows = db.rows("SELECT number, record FROM doubts WHERE table_id = ?1 ORDER BY number", params![id.0])?;
    rows.iter().map(|row| Ok((row.get(0)?, row.json(1)?))).collect()
}

/// A shoe that is stored already keeps its record: a later one is only what a crash made of it.
fn add_shoe(db: &dyn Db, shoe: &Shoe, expires: u64) -> Outcome<()> {
    let insert = "INSERT INTO shoes (hash, record, expires) VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING";
    db.run(insert, params![shoe.hash().0, to_json(shoe)?, expires])
}

pub(super) fn find_shoe(db: &dyn Db, hash: Hex32) -> Outcome<Option<Shoe>> {
    db.row("SELECT record FROM shoes WHERE hash = ?1", params![hash.0])?.map(|row| row.early_json(0)).transpose()
}
