//! A cluster's lobby: each table's name, the server that owns it, and its line.

use blackjack_protocol::Name;
use blackjack_protocol::message::TournamentState;

use super::params::{Params, params};
use super::sql::{Db, Outcome, Row, to_json};
use crate::model::stored::Listing;
use crate::model::{ClubId, ServerId, TableId};

pub(super) const ORPHANS: &str = "SELECT 1 FROM listings WHERE server IS NULL";
const ADOPTED_AT_ONCE: u32 = 50;

/// A table on any server.
pub(crate) struct Listed {
    pub(crate) id: TableId,
    /// `None` while it is between servers.
    pub(crate) owner: Option<ServerId>,
    pub(crate) listing: Listing,
}

/// Takes a name for a new table. False if it is taken.
pub(super) fn add(db: &dyn Db, id: TableId, owner: Option<ServerId>, listing: &Listing) -> Outcome<bool> {
    let insert = "INSERT INTO listings (id, key, server, record, club) VALUES (?1, ?2, ?3, ?4, ?5)
                  ON CONFLICT DO NOTHING RETURNING 1";
    let club = listing.spec.club().map(|club| club.id.0);
    db.exists(insert, params![id.0, listing.spec.name().key(), owner.map(|it| it.0), to_json(listing)?, club])
}

pub(super) fn update(db: &dyn Db, id: TableId, listing: &Listing) -> Outcome<()> {
    let tournament = listing.tournament.as_ref().filter(|_| listing.is_public);
    let tournament = tournament.map(|(info, _)| i64::from(info.state != TournamentState::Entering));
    let is_listed = listing.is_public && listing.tournament.is_none();
    let quick = listing.is_quick.then_some(listing.players.len());
    let update = "UPDATE listings SET listed = ?2, quick = ?3, tournament = ?4, record = ?5 WHERE id = ?1";
    db.run(update, params![id.0, is_listed, quick, tournament, to_json(listing)?])
}

pub(super) fn remove(db: &dyn Db, id: TableId) -> Outcome<()> {
    db.run("DELETE FROM listings WHERE id = ?1", params![id.0])
}

/// Vouches that nothing has been dealt since the table's checkpoint. A restored database does not believe it.
pub(super) fn hand_over(db: &dyn Db, id: TableId, incarnation: &str) -> Outcome<()> {
    db.run("UPDATE listings SET handed_over = ?2 WHERE id = ?1", params![id.0, incarnation])
}

pub(super) fn orphans(db: &dyn Db) -> Outcome<Vec<TableId>> {
    let rows =
        db.rows("SELECT id FROM listings WHERE server IS NULL ORDER BY id LIMIT ?1", params![ADOPTED_AT_ONCE])?;
    rows.iter().map(|row| row.get(0).map(TableId)).collect()
}

/// Makes an orphan this server's, and says whether it was handed over in mid-hand. `None` if another has taken it.
pub(super) fn take(db: &dyn Db, id: TableId, server: ServerId, incarnation: &str) -> Outcome<Option<bool>> {
    let take = "UPDATE listings SET server = ?2 WHERE id = ?1 AND server IS NULL RETURNING handed_over";
    let Some(taken) = db.row(take, params![id.0, server.0])? else { return Ok(None) };
    db.run("UPDATE listings SET handed_over = NULL WHERE id = ?1", params![id.0])?;
    Ok(Some(taken.get::<Option<String>>(0)?.as_deref() == Some(incarnation)))
}

fn select(db: &dyn Db, rest: &str, params: Params<'_>) -> Outcome<Vec<Listed>> {
    let listed = |row: &Row| {
        Ok(Listed { id: TableId(row.get(0)?), owner: row.get::<Option<_>>(1)?.map(ServerId), listing: row.json(2)? })
    };
    db.rows(&format!("SELECT id, server, record FROM listings WHERE {rest}"), params)?.iter().map(listed).collect()
}

pub(super) fn with_id(db: &dyn Db, id: TableId) -> Outcome<Option<Listed>> {
    Ok(select(db, "id = ?1", params![id.0])?.pop())
}

pub(super) fn named(db: &dyn Db, name: &Name) -> Outcome<Option<Listed>> {
    Ok(select(db, "key = ?1", params![name.key()])?.pop())
}

/// The first from this key on, private ones included.
pub(super) fn from_key(db: &dyn Db, key: &str, count: usize) -> Outcome<Vec<Listed>> {
    select(db, "key >= ?1 ORDER BY key LIMIT ?2", params![key, count])
}

/// With how many are listed in all.
pub(super) fn page(db: &dyn Db, after: &str, count: usize) -> Outcome<(Vec<Listed>, usize)> {
    let total = db.row("SELECT count(*) FROM listings WHERE listed", &[])?.map_or(Ok(0), |row| row.get(0))?;
    Ok((select(db, "listed AND key > ?1 ORDER BY key LIMIT ?2", params![after, count])?, total))
}

/// Those that can be entered come first.
pub(super) fn tournaments(db: &dyn Db, count: usize) -> Outcome<Vec<Listed>> {
    select(db, "tournament IS NOT NULL ORDER BY tournament, key LIMIT ?1", params![count])
}

/// The liveliest tables of other servers to which quick seating may send someone.
pub(super) fn quick(db: &dyn Db, asker: ServerId, count: usize) -> Outcome<Vec<Listed>> {
    select(db, "quick IS NOT NULL AND server != ?1 ORDER BY quick DESC, key LIMIT ?2", params![asker.0, count])
}

pub(super) fn of_club(db: &dyn Db, club: ClubId, count: usize) -> Outcome<Vec<Listed>> {
    select(db, "club = ?1 ORDER BY key LIMIT ?2", params![club.0, count])
}
