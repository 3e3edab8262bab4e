//! Opening a database file only if it is sound, and saying what is wrong with one that is not.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::migrations::{APPLICATION_ID, VERSION};

/// The extension of SQLite's write-ahead log.
pub(super) const LOG: &str = "db-wal";
pub(super) const UNWRITABLE: &str = "cannot be written: it or its folder is write-protected, or the disk is read-only";
/// A larger file has only its players checked at start-up, so that history does not slow a start.
const CHECKED_WHOLE_BYTES: u64 = 4 << 20;

/// A sound database that this release can read, and its version. Writes nothing.
pub(super) fn open(path: &Path) -> Result<(Connection, usize)> {
    let shown = path.display();
    let size = File::open(path).and_then(|file| file.metadata()).with_context(|| format!("cannot read {shown}"))?.len();
    let empty = || format!("{shown} is empty. Restore a backup, or delete the file to start with no accounts");
    // Opening an empty file would delete the log beside it.
    ensure!(size > 0, empty());
    let db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
        .with_context(|| format!("cannot open {shown}"))?;
    db.busy_timeout(Duration::from_secs(2))?;
    // Closing would otherwise write the log into a file that is only read, or is about to be refused.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, path.with_extension(LOG).exists())?;

    let version = inspect(&db, size <= CHECKED_WHOLE_BYTES).map_err(|error| explain(path, error))?;
    ensure!(version > 0, empty());
    ensure!(
        version <= VERSION,
        "{shown} was written by a newer release (format version {version}; this one reads up to {}). \
         It has been left untouched; upgrade blackjack-server",
        VERSION
    );
    Ok((db, version))
}

/// Names the cause of a failure, so that nobody replaces a sound file with a backup.
pub(super) fn explain(path: &Path, error: anyhow::Error) -> anyhow::Error {
    let cause = match error.downcast_ref().map(rusqlite::Error::sqlite_error_code) {
        Some(Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked)) => {
            "is locked by another program. Close that, and try again"
        }
        Some(Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied)) => UNWRITABLE,
        Some(Some(ErrorCode::DiskFull)) => "is on a disk that is full",
        None | Some(Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)) => {
            "is damaged, or is not a blackjack database. It has been left untouched; restore a backup"
        }
        Some(_) => "cannot be used",
    };
    error.context(format!("{} {cause}", path.display()))
}

/// The file's version, if it is sound. Writes nothing.
fn inspect(db: &Connection, whole: bool) -> Result<usize> {
    let version: u32 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let application: i32 = db.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let is_empty = !db.prepare("SELECT 1 FROM sqlite_schema")?.exists([])?;
    let version = version as usize;
    if version > VERSION || (is_empty && version == 0) {
        return Ok(version);
    }
    ensure!(application == APPLICATION_ID && version > 0, "it belongs to another program");
    let part = if whole {
        "1"
    } else if version == 1 {
        "accounts"
    } else {
        "players"
    };
    check(db, &format!("PRAGMA quick_check({part})"))?;
    Ok(version)
}

fn check(db: &Connection, pragma: &str) -> Result<()> {
    let verdict: String = db.query_row(pragma, [], |row| row.get(0))?;
    ensure!(verdict == "ok", "{verdict}");
    Ok(())
}

/// Reads every page of a file.
pub(super) fn whole(path: &Path) -> Result<()> {
    check(&Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, "PRAGMA integrity_check(1)")
}
