//! The data folder and the database file in it: locking, checking, migrating and copying.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

const FILE_NAME: &str = "blackjack.db";
/// "BJ21", in the file's header.
const APPLICATION_ID: i32 = 0x424A_3231;
/// Each takes the schema from its index to the next version. A released one never changes.
const MIGRATIONS: &[&str] = &[include_str!("schema.sql")];
/// A larger file has only its accounts checked at start-up, so that history does not slow a start.
const CHECKED_WHOLE_BYTES: u64 = 4 << 20;

/// Keeps other servers out of a data folder while it is held.
pub(crate) struct FolderLock {
    _file: File,
}

/// Takes a data folder for a server, making it and its database if need be.
pub(crate) fn open_for_server(folder: &Path) -> Result<(Connection, FolderLock)> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let shown = folder.display();
    builder.recursive(true).create(folder).with_context(|| format!("cannot make the data folder {shown}"))?;

    let lock = File::options().create(true).append(true).open(folder.join("server.lock"));
    let lock = lock.with_context(|| format!("cannot write to the data folder {shown}"))?;
    match lock.try_lock() {
        Ok(()) => Ok((open(&folder.join(FILE_NAME), OpenFlags::default())?, FolderLock { _file: lock })),
        Err(TryLockError::WouldBlock) => {
            bail!("the data folder {shown} is in use by another server. Stop it, or choose a folder with --data")
        }
        Err(TryLockError::Error(error)) => Err(error).with_context(|| format!("cannot lock the data folder {shown}")),
    }
}

/// A second connection to the database that [`open_for_server`] has checked.
pub(crate) fn open_reader(folder: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

/// Opens a folder's existing database, whether or not a server is using it.
pub(crate) fn open_for_host(folder: &Path) -> Result<Connection> {
    let path = folder.join(FILE_NAME);
    ensure!(path.exists(), "there is no database at {}. Name the server's folder with --data", path.display());
    open(&path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
}

fn open(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let shown = path.display();
    let mut db = Connection::open_with_flags(path, flags).with_context(|| format!("cannot open {shown}"))?;
    db.busy_timeout(Duration::from_secs(2))?;
    // Closing would otherwise write the log into a file that is about to be refused.
    let has_log = path.with_extension("db-wal").exists();
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log)?;

    let is_small = path.metadata().map_or(0, |file| file.len()) <= CHECKED_WHOLE_BYTES;
    let version = inspect(&db, is_small).with_context(|| {
        format!("{shown} is damaged, or is not a blackjack database. It has been left untouched; restore a backup")
    })?;
    ensure!(
        version <= MIGRATIONS.len(),
        "{shown} was written by a newer release (format version {version}; this one reads up to {}). \
         It has been left untouched; upgrade blackjack-server",
        MIGRATIONS.len()
    );
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    prepare(&mut db, version).with_context(|| format!("cannot set up {shown}"))?;
    Ok(db)
}

/// The file's version, if it is sound. Writes nothing.
fn inspect(db: &Connection, whole: bool) -> Result<usize> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let application: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let is_empty = !db.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    let version = version as usize;
    if version > MIGRATIONS.len() || (is_empty && version == 0) {
        return Ok(version);
    }
    ensure!(application == APPLICATION_ID && version > 0, "it belongs to another program");
    check(db, if whole { "PRAGMA quick_check(1)" } else { "PRAGMA quick_check(accounts)" })?;
    Ok(version)
}

fn check(db: &Connection, pragma: &str) -> Result<()> {
    let verdict: String = db.query_row(pragma, [], |row| row.get(0))?;
    ensure!(verdict == "ok", "{verdict}");
    Ok(())
}

/// Sets a connection up for durable writes, and brings its schema from `version` up to date.
pub(crate) fn prepare(db: &mut Connection, version: usize) -> rusqlite::Result<()> {
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")?;
    // A longer log lets a page change many times between checkpoints.
    db.execute_batch("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = MEMORY;")?;
    db.set_prepared_statement_cache_capacity(32);
    for (index, migration) in MIGRATIONS.iter().enumerate().skip(version) {
        let transaction = db.transaction()?;
        transaction.execute_batch(migration)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", index as u32 + 1)?;
        transaction.commit()?;
    }
    Ok(())
}

/// Writes a consistent copy to a new file, and checks the whole of it.
pub(crate) fn back_up(db: &Connection, to: &Path) -> Result<()> {
    let shown = to.display();
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(to).with_context(|| format!("cannot make a new file {shown}"))?;
    let copy = || {
        // An absolute path cannot be mistaken for one of SQLite's URIs.
        let target = std::path::absolute(to)?;
        db.execute("VACUUM INTO ?", [target.to_str().context("the path is not UTF-8")?])?;
        check(&Connection::open_with_flags(target, OpenFlags::SQLITE_OPEN_READ_ONLY)?, "PRAGMA integrity_check(1)")
    };
    copy().inspect_err(|_| drop(std::fs::remove_file(to))).with_context(|| format!("cannot back up to {shown}"))
}
