//! Writing checked copies of a database. They are private, and hold no card that is still to be dealt.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rusqlite::Connection;

use super::sql::{Db, transaction};
use super::{check, secrets};

/// Copies an open database to a new file. Neither is migrated.
pub(super) fn copy_of(db: &Connection, to: &Path) -> Result<()> {
    write(to, |path| Ok(db.execute("VACUUM INTO ?", [path.to_str().context("the path is not UTF-8")?]).map(drop)?))
}

/// Has `fill` write a database into an empty file, which gets its name only once it is whole and sound.
pub(super) fn write(to: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    ensure!(to.symlink_metadata().is_err(), "cannot make a new file {}: it exists", to.display());
    // An absolute path cannot be mistaken for one of SQLite's URIs.
    let draft = std::path::absolute(to)?.with_added_extension("partial");
    let copy = || {
        let file = empty_file(&draft)?;
        fill(&draft)?;
        leave_out_secrets(&Connection::open(&draft)?)?;
        file.sync_all()?;
        check::whole(&draft)?;
        anyhow::Ok(std::fs::rename(&draft, to)?)
    };
    copy().inspect_err(|_| drop(std::fs::remove_file(&draft))).with_context(|| format!("cannot write {}", to.display()))
}

fn leave_out_secrets(copy: &Connection) -> Result<()> {
    // The first release stored no tables.
    if copy.exists("SELECT 1 FROM sqlite_schema WHERE name = 'tables'", &[])? {
        transaction(copy, || secrets::forget(copy))?;
        // They would otherwise stay in the file's unused space.
        copy.execute_batch("VACUUM")?;
    }
    Ok(())
}

/// Makes a file that only its owner can read, in place of any that was there.
pub(super) fn empty_file(path: &Path) -> std::io::Result<File> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

/// `stem`, or else `stem-2` and so on, with its `ending`.
pub(super) fn unused_name(folder: impl AsRef<Path>, stem: &str, ending: &str) -> PathBuf {
    let (mut path, mut number) = (folder.as_ref().join(format!("{stem}{ending}")), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path.set_file_name(format!("{stem}-{number}{ending}"));
    }
    path
}
