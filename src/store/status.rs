//! How things stand, for the host. It is all read from the database, and changes nothing.

use std::path::Path;

use anyhow::{Result, ensure};
use blackjack_protocol::Name;

use super::migrations::VERSION;
use super::params::params;
use super::sql::{Db, Outcome, Row};
use super::{file, tables};
use crate::model::{ServerId, Spec};

pub(crate) struct Status {
    /// Where the store is, its format and its size.
    pub(crate) store: String,
    pub(crate) servers: u64,
    /// What is stored, each with how many.
    pub(crate) counts: Vec<(&'static str, u64)>,
    pub(crate) online: Vec<Online>,
    /// Each with how many people sit or watch there.
    pub(crate) tables: Vec<(Spec, u64)>,
}

pub(crate) struct Online {
    pub(crate) name: Name,
    pub(crate) is_account: bool,
    pub(crate) is_admin: bool,
    pub(crate) address: Option<String>,
    pub(crate) table: Option<Name>,
}

/// For a server that runs alone. A crash leaves its id in the rows of those who were connected.
pub(super) fn note_start(db: &dyn Db, server: ServerId) -> Outcome<()> {
    db.run("UPDATE site SET server = ?1", params![server.0])
}

pub(super) fn ensure_current(version: usize, current: usize) -> Result<()> {
    ensure!(version == current, "the database is an older release's. Start this release's server on it first");
    Ok(())
}

/// For a command that neither upgrades a database nor reads an older release's.
pub(super) fn open_current(folder: &Path) -> Result<rusqlite::Connection> {
    let (db, version) = file::open_to_read(folder)?;
    ensure_current(version, VERSION).map(|()| db)
}

impl Status {
    pub(crate) fn of_folder(folder: &Path) -> Result<Status> {
        let (db, path) = (open_current(folder)?, folder.join(file::FILE_NAME));
        let bytes: u64 = file::parts(&path).iter().filter_map(|part| part.metadata().ok()).map(|it| it.len()).sum();
        let store = format!("SQLite at {}, format {VERSION}, {:.1} MB", path.display(), bytes as f64 / 1e6);
        let running = if file::is_in_use(folder)? { "TRUE" } else { "FALSE" };
        Ok(Status::read(&db, store, &format!("SELECT server FROM site WHERE {running}"))?)
    }

    /// `servers` selects the ids of those that are running.
    pub(super) fn read(db: &dyn Db, store: String, servers: &str) -> Outcome<Status> {
        let count = |of: &str| db.row(&format!("SELECT count(*) FROM {of}"), &[])?.map_or(Ok(0), |row| row.get(0));
        let counts = [
            ("accounts", "players WHERE password_hash IS NOT NULL"),
            ("guests", "players WHERE password_hash IS NULL AND NOT deleted"),
            ("banned", "players WHERE banned"),
            ("clubs", "clubs"),
            ("reports", "reports WHERE by_player"),
        ];
        let query = format!(
            "SELECT name, password_hash IS NOT NULL, admin, address,
                 (SELECT min(holdings.name) FROM holdings WHERE player = id AND kind = 'place')
             FROM players WHERE server IN ({servers}) AND NOT deleted ORDER BY name"
        );
        let online = |row: &Row| {
            let (name, address, table) = (row.parse(0, str::parse)?, row.get(3)?, row.name(4)?);
            Ok(Online { name, is_account: row.get(1)?, is_admin: row.get(2)?, address, table })
        };
        let mut open = Vec::new();
        for (id, spec) in tables::all(db, false)?.into_iter().filter_map(|(id, table)| Some((id, table.spec()?))) {
            let people =
                db.row("SELECT count(*) FROM holdings WHERE table_id = ?1 AND kind = 'place'", params![id.0])?;
            open.push((spec, people.map_or(Ok(0), |row| row.get(0))?));
        }
        Ok(Status {
            store,
            servers: count(&format!("({servers}) AS running"))?,
            counts: counts.into_iter().map(|(what, of)| Ok((what, count(of)?))).collect::<Outcome<_>>()?,
            online: db.rows(&query, &[])?.iter().map(online).collect::<Outcome<_>>()?,
            tables: open,
        })
    }
}
