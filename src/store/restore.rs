//! Backing up a data folder, and putting a backup in its place.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::disk::StopMarkFile;
use super::file::{self, FILE_NAME};
use super::{backup, check};

pub(crate) fn back_up(folder: &Path, to: &Path) -> Result<()> {
    backup::copy_of(&file::open_to_read(folder)?.0, to)
}

/// Returns where the database that was there has gone. It is moved unread, since it may be damaged.
pub(crate) fn restore(folder: &Path, from: &Path) -> Result<Option<PathBuf>> {
    let (source, _) = check::open(from)?;
    let _lock = file::take_folder(folder)?;
    let (path, draft) = (folder.join(FILE_NAME), backup::unused_name(folder, "restoring", ".db"));
    backup::copy_of(&source, &draft)?;
    drop(source);
    // Root restores for a service, which must then be able to write. Others can give a file only to themselves.
    #[cfg(unix)]
    for file in [&draft, &folder.join("server.lock")] {
        use std::os::unix::fs::{MetadataExt, chown};
        let _ = folder.metadata().and_then(|owner| chown(file, Some(owner.uid()), Some(owner.gid())));
    }

    let (had_one, aside) = (path.exists(), backup::unused_name(folder, "before-restore", ".db"));
    let replace = || {
        StopMarkFile::in_folder(folder).remove()?;
        file::make_private(&path);
        for (part, aside) in file::parts(&path).into_iter().zip(file::parts(&aside)).filter(|(part, _)| part.exists()) {
            std::fs::rename(part, aside)?;
        }
        anyhow::Ok(std::fs::rename(&draft, &path)?)
    };
    replace().with_context(|| format!("cannot replace {}", path.display()))?;
    Ok(had_one.then_some(aside))
}
