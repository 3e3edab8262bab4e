//! A store on a data folder: one thread writes and another reads, so that no read waits for a commit.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result};

use super::file::{self, FolderLock};
use super::queue::Queue;
use super::sql::transaction;
use super::{StopMark, Store, secrets, status, tables};
use crate::model::ServerId;

/// It is there only between a clean stop and the next start, so neither a crash nor a backup has it. It holds its
/// own time of birth, so that its copy in a copy of the folder does not count.
const STOP_MARK_FILE: &str = "stopped-cleanly";

pub(crate) struct Disk {
    queue: Arc<Queue>,
    writer: JoinHandle<()>,
    mark_file: StopMarkFile,
    _lock: FolderLock,
}

impl Disk {
    pub(crate) fn open(folder: &Path) -> Result<Disk> {
        let ((writing, lock), reading) = (file::open_for_server(folder)?, file::open_reader(folder)?);
        let (place, mark) = (file::place(folder)?, StopMarkFile::in_folder(folder).read()?);
        let is_heir = tables::has_stop_mark(&writing, mark.map(|StopMark(mark)| mark))?;
        transaction(&writing, || secrets::claim(&writing, &place, is_heir))?;
        let server = ServerId::from_random(rand::random());
        status::note_start(&writing, server)?;
        let queue = Arc::new(Queue::alone(&writing, server)?);
        let (writes, reads) = (queue.clone(), queue.clone());
        let reader = Builder::new().name("store-reader".into()).spawn(move || reads.run_reader(&reading))?;
        let writer = Builder::new().name("store-writer".into()).spawn(move || {
            writes.run_writer(&writing);
            // The last connection to close folds the log into the database file.
            let _ = reader.join();
        })?;
        Ok(Disk { queue, writer, mark_file: StopMarkFile::in_folder(folder), _lock: lock })
    }

    pub(crate) fn store(&self) -> Store {
        Store::on(self.queue.clone())
    }

    /// The mark of the last stop, if it was clean. It is gone from the disk before any card can be dealt.
    pub(crate) fn take_stop_mark(&self) -> Result<Option<StopMark>> {
        self.mark_file.read().and_then(|mark| self.mark_file.remove().map(|()| mark))
    }

    /// Writes what is left, and then the mark of a stop that was clean.
    pub(crate) fn close(self, mark: Option<StopMark>) -> Result<()> {
        self.queue.close();
        let _ = self.writer.join();
        mark.map_or(Ok(()), |mark| self.mark_file.write(mark))
    }
}

pub(super) struct StopMarkFile(PathBuf);

impl StopMarkFile {
    pub(super) fn in_folder(folder: &Path) -> StopMarkFile {
        StopMarkFile(folder.join(STOP_MARK_FILE))
    }

    /// `None` if there is no file.
    fn with_file<T>(&self, work: impl FnOnce(File) -> std::io::Result<T>) -> Result<Option<T>> {
        match File::options().read(true).write(true).open(&self.0).and_then(work) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            outcome => outcome.map(Some).with_context(|| format!("cannot use {}", self.0.display())),
        }
    }

    pub(super) fn read(&self) -> Result<Option<StopMark>> {
        let found = self.with_file(|file| Ok((std::io::read_to_string(&file)?, birth_of(&file))))?;
        Ok(found.and_then(|(text, birth)| text.trim().strip_suffix(&birth)?.parse().ok()).map(StopMark))
    }

    pub(super) fn remove(&self) -> Result<()> {
        // Emptying a file can be synced on every system, and removing one cannot.
        self.with_file(|file| {
            file.set_len(0).and_then(|()| file.sync_all()).and_then(|()| std::fs::remove_file(&self.0))
        })
        .map(drop)
    }

    fn write(&self, StopMark(mark): StopMark) -> Result<()> {
        let write = |mut file: File| {
            let birth = birth_of(&file);
            writeln!(file, "{mark}{birth}").and_then(|()| file.sync_all())
        };
        File::create(&self.0).and_then(write).with_context(|| format!("cannot write {}", self.0.display()))
    }
}

fn birth_of(file: &File) -> String {
    let born = file.metadata().and_then(|metadata| metadata.created()).ok();
    format!(" {}", born.and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default().as_nanos())
}

/// A database in memory, which does its work only when it is told to.
#[cfg(test)]
pub(crate) struct MemoryDisk {
    db: rusqlite::Connection,
    queue: Arc<Queue>,
}

#[cfg(test)]
impl MemoryDisk {
    pub(crate) fn new() -> MemoryDisk {
        let mut db = rusqlite::Connection::open_in_memory().unwrap();
        file::prepare(&mut db, 0).unwrap();
        MemoryDisk { queue: Arc::new(Queue::alone(&db, ServerId(0)).unwrap()), db }
    }

    /// A store for a new process. What the last one had not written is lost.
    pub(crate) fn start(&mut self) -> Store {
        self.queue = Arc::new(Queue::alone(&self.db, ServerId(self.queue.server().0 + 1)).unwrap());
        Store::on(self.queue.clone())
    }

    pub(crate) fn work(&mut self, refuses_writes: bool) {
        if refuses_writes {
            self.db.pragma_update(None, "query_only", true).unwrap();
        }
        self.queue.commit_all(&self.db);
        self.queue.read_all(&self.db);
        if refuses_writes {
            self.db.pragma_update(None, "query_only", false).unwrap();
        }
    }

    /// The players that are stored.
    pub(crate) fn players(&self) -> Vec<crate::model::PlayerId> {
        let mut statement = self.db.prepare("SELECT id FROM players WHERE NOT deleted").unwrap();
        statement.query_map([], |row| row.get(0).map(crate::model::PlayerId)).unwrap().map(Result::unwrap).collect()
    }
}
