//! The data folder and the database file in it: locking, checking, migrating and copying.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::migrations::{APPLICATION_ID, VERSION, migrate};

const FILE_NAME: &str = "blackjack.db";
/// The extension of SQLite's write-ahead log.
const LOG: &str = "db-wal";
const UNWRITABLE: &str = "cannot be written: it or its folder is write-protected, or the disk is read-only";
/// A larger file has only its players checked at start-up, so that history does not slow a start.
const CHECKED_WHOLE_BYTES: u64 = 4 << 20;

/// Keeps other servers out of a data folder while it is held.
pub(super) struct FolderLock {
    _file: File,
}

impl FolderLock {
    /// `None` if a server holds it.
    fn take(folder: &Path) -> Result<Option<FolderLock>> {
        let shown = folder.display();
        // Windows cannot lock a file that is open only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(folder.join("server.lock"));
        let file = file.with_context(|| format!("cannot write to the data folder {shown}"))?;
        match file.try_lock() {
            Ok(()) => Ok(Some(FolderLock { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock the data folder {shown}"))
            }
        }
    }
}

/// Takes a data folder for a server, making it and its database if need be.
pub(super) fn open_for_server(folder: &Path) -> Result<(Connection, FolderLock)> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let shown = folder.display();
    builder.recursive(true).create(folder).with_context(|| format!("cannot make the data folder {shown}"))?;
    let lock = FolderLock::take(folder)?.with_context(|| {
        format!("the data folder {shown} is in use by another server. Stop it, or choose a folder with --data")
    })?;

    let path = folder.join(FILE_NAME);
    if !path.try_exists()? {
        create(&path).with_context(|| format!("cannot make {}", path.display()))?;
    }
    ensure_writable(&path)?;
    let (mut db, version) = open(&path)?;
    prepare(&mut db, version).map_err(|error| explain(&path, error.into()))?;
    Ok((db, lock))
}

/// A second connection to the database that [`open_for_server`] has checked.
pub(super) fn open_reader(folder: &Path) -> Result<Connection> {
    Ok(Connection::open_with_flags(folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY)?)
}

/// Opens a folder's existing database, whether or not a server is using it.
pub(super) fn open_for_host(folder: &Path) -> Result<Connection> {
    let path = existing(folder)?;
    let (mut db, version) = open(&path)?;
    // An older server would go on using a schema that had changed under it.
    let _lock = match version < VERSION {
        true => Some(FolderLock::take(folder)?.context(
            "an older release of the server is using this database. Restart it with this release, and try again",
        )?),
        false => None,
    };
    prepare(&mut db, version).map_err(|error| explain(&path, error.into()))?;
    Ok(db)
}

/// Opens a folder's existing database, and keeps servers out of it.
pub(super) fn open_alone(folder: &Path) -> Result<(Connection, FolderLock)> {
    let db = open_for_host(folder)?;
    let in_use = || format!("a server is using the data folder {}. Stop it first", folder.display());
    Ok((db, FolderLock::take(folder)?.with_context(in_use)?))
}

fn existing(folder: &Path) -> Result<PathBuf> {
    let path = folder.join(FILE_NAME);
    let exists = path.try_exists().with_context(|| format!("cannot look in {}", folder.display()))?;
    ensure!(exists, "there is no database at {}. Name the server's folder with --data", path.display());
    Ok(path)
}

/// The database gets its name only once it is whole, so that a crash cannot leave an empty one.
fn create(path: &Path) -> Result<()> {
    let log = path.with_extension(LOG);
    ensure!(
        !log.metadata().is_ok_and(|log| log.len() > 0),
        "{} is left from a database that is missing. Put that back, or delete this file to start afresh",
        log.display()
    );
    let draft = path.with_extension("db-new");
    // SQLite discards an earlier draft's log when it finds the file empty.
    File::create(&draft)?;
    let mut db = Connection::open(&draft)?;
    prepare(&mut db, 0)?;
    // Unlike closing, this says if the log could not be written into the file.
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    drop(db);
    Ok(std::fs::rename(draft, path)?)
}

/// SQLite opens a write-protected file without complaint, and then refuses each write.
fn ensure_writable(path: &Path) -> Result<()> {
    for file in [path.into(), path.with_extension(LOG), path.with_extension("db-shm")] {
        if file.exists() {
            let opened = File::options().write(true).open(&file);
            opened.with_context(|| format!("{} {UNWRITABLE}", file.display()))?;
        }
    }
    Ok(())
}

/// A sound database that this release can read, and its version. Writes nothing.
fn open(path: &Path) -> Result<(Connection, usize)> {
    let shown = path.display();
    let size = File::open(path).and_then(|file| file.metadata()).with_context(|| format!("cannot read {shown}"))?.len();
    let empty = || format!("{shown} is empty. Restore a backup, or delete the file to start with no accounts");
    // Opening an empty file would delete the log beside it.
    ensure!(size > 0, empty());
    let db = Connection::open_with_flags(path, OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE)
        .with_context(|| format!("cannot open {shown}"))?;
    db.busy_timeout(Duration::from_secs(2))?;
    // Closing would otherwise write the log into a file that is about to be refused.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, path.with_extension(LOG).exists())?;

    let version = inspect(&db, size <= CHECKED_WHOLE_BYTES).map_err(|error| explain(path, error))?;
    ensure!(version > 0, empty());
    ensure!(
        version <= VERSION,
        "{shown} was written by a newer release (format version {version}; this one reads up to {}). \
         It has been left untouched; upgrade blackjack-server",
        VERSION
    );
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok((db, version))
}

/// Names the cause of a failure, so that nobody replaces a sound file with a backup.
fn explain(path: &Path, error: anyhow::Error) -> anyhow::Error {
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

/// Sets a connection up for durable writes, and brings its schema from `version` up to date.
pub(super) fn prepare(db: &mut Connection, version: usize) -> rusqlite::Result<()> {
    // On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
    db.execute_batch("PRAGMA fullfsync = ON;")?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
    // A longer log lets a page change many times between checkpoints.
    db.execute_batch("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512;")?;
    db.set_prepared_statement_cache_capacity(80);
    migrate(db, version)
}

/// Writes a consistent copy to a new file, and checks the whole of it. Neither file is migrated.
pub(crate) fn back_up(folder: &Path, to: &Path) -> Result<()> {
    let (db, _) = open(&existing(folder)?)?;
    write_backup(to, |path| {
        Ok(db.execute("VACUUM INTO ?", [path.to_str().context("the path is not UTF-8")?]).map(drop)?)
    })
}

/// Makes a new private file for `fill` to write a database into, and keeps it only if that is sound.
pub(super) fn write_backup(to: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let shown = to.display();
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file =
        options.write(true).create_new(true).open(to).with_context(|| format!("cannot make a new file {shown}"))?;
    let copy = || {
        // An absolute path cannot be mistaken for one of SQLite's URIs.
        let target = std::path::absolute(to)?;
        fill(&target)?;
        file.sync_all()?;
        check(&Connection::open_with_flags(target, OpenFlags::SQLITE_OPEN_READ_ONLY)?, "PRAGMA integrity_check(1)")
    };
    copy().inspect_err(|_| drop(std::fs::remove_file(to))).with_context(|| format!("cannot back up to {shown}"))
}
