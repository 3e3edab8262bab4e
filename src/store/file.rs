//! The data folder and the database file in it: locking, making and upgrading.

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};

use super::backup;
use super::check::{LOG, UNWRITABLE, explain, open};
use super::migrations::{VERSION, migrate};

pub(super) const FILE_NAME: &str = "blackjack.db";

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

pub(super) fn is_in_use(folder: &Path) -> Result<bool> {
    Ok(FolderLock::take(folder)?.is_none())
}

pub(super) fn make_folder(folder: &Path) -> Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder).with_context(|| format!("cannot make the data folder {}", folder.display()))
}

/// Keeps servers out of a data folder, making it if need be.
pub(super) fn take_folder(folder: &Path) -> Result<FolderLock> {
    make_folder(folder)?;
    FolderLock::take(folder)?.with_context(|| {
        let shown = folder.display();
        format!("the data folder {shown} is in use by another server. Stop it, or choose a folder with --data")
    })
}

/// Takes a data folder for a server, making it and its database if need be.
pub(super) fn open_for_server(folder: &Path) -> Result<(Connection, FolderLock)> {
    let lock = take_folder(folder)?;
    let path = folder.join(FILE_NAME);
    if !path.try_exists()? {
        create(&path).with_context(|| format!("cannot make {}", path.display()))?;
    }
    ensure_writable(&path)?;
    let (mut db, version) = open(&path)?;
    upgrade(&mut db, version, &path)?;
    Ok((db, lock))
}

/// Readies a file for writing. An older release's is copied first.
fn upgrade(db: &mut Connection, version: usize, path: &Path) -> Result<()> {
    make_private(path);
    if version < VERSION {
        let copy = backup::unused_name(path.with_file_name(""), &format!("before-upgrade-from-{version}"), ".db");
        backup::copy_of(db, &copy).context("the database has not been upgraded, since no copy of it could be kept")?;
        tracing::info!(copy = %copy.display(), "kept a copy of the database as the last release left it");
    }
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    prepare(db, version).map_err(|error| explain(path, error))
}

/// The database, and the files that SQLite keeps beside it.
pub(super) fn parts(path: &Path) -> [PathBuf; 3] {
    [path.into(), path.with_extension(LOG), path.with_extension("db-shm")]
}

/// The folder may be one that other users can enter. SQLite gives a new log the database's permissions.
pub(super) fn make_private(path: &Path) {
    #[cfg(unix)]
    for file in parts(path) {
        use std::os::unix::fs::PermissionsExt;
        let Some(mode) = file.metadata().ok().map(|it| it.permissions().mode()).filter(|mode| mode & 0o77 != 0) else {
            continue;
        };
        if let Err(error) = std::fs::set_permissions(&file, PermissionsExt::from_mode(mode & 0o700)) {
            tracing::warn!(%error, file = %file.display(), "cannot keep other users from reading this");
        }
    }
}

/// Text that differs in a copy of the folder's database, and in a snapshot that is mounted elsewhere.
pub(super) fn place(folder: &Path) -> Result<String> {
    let path = folder.join(FILE_NAME).canonicalize()?;
    let file = path.metadata()?;
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(&file);
    #[cfg(not(unix))]
    let inode = 0;
    let born = file.created().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Ok(format!("{} {inode} {}", born.as_nanos(), path.display()))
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
    upgrade(&mut db, version, &path)?;
    Ok(db)
}

/// The same with its version, for a command that changes nothing.
pub(super) fn open_to_read(folder: &Path) -> Result<(Connection, usize)> {
    open(&existing(folder)?)
}

/// Opens a folder's existing database, and keeps servers out of it.
#[cfg(feature = "cluster")]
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
    backup::empty_file(&draft)?;
    let mut db = Connection::open(&draft)?;
    prepare(&mut db, 0)?;
    // Unlike closing, this says if the log could not be written into the file.
    db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
    drop(db);
    Ok(std::fs::rename(draft, path)?)
}

/// SQLite opens a write-protected file without complaint, and then refuses each write.
fn ensure_writable(path: &Path) -> Result<()> {
    for file in parts(path) {
        if file.exists() {
            let opened = File::options().write(true).open(&file);
            opened.with_context(|| format!("{} {UNWRITABLE}", file.display()))?;
        }
    }
    Ok(())
}

/// Sets a connection up for durable writes, and brings its schema from `version` up to date.
pub(super) fn prepare(db: &mut Connection, version: usize) -> Result<()> {
    // On macOS a plain sync leaves the data in the drive's cache. Other systems ignore this.
    db.execute_batch("PRAGMA fullfsync = ON;")?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")?;
    // A longer log lets a page change many times between checkpoints.
    db.execute_batch("PRAGMA wal_autocheckpoint = 4000; PRAGMA temp_store = MEMORY; PRAGMA cache_size = -512;")?;
    db.set_prepared_statement_cache_capacity(120);
    migrate(db, version..VERSION)
}
