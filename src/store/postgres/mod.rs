//! A store in PostgreSQL, which several servers can share. As on a folder, one thread writes and others read.

mod connection;
mod migrations;
mod transfer;
mod url;

use std::path::Path;
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use anyhow::{Context, Result, ensure};

use connection::{Connection, Pool};
#[cfg(fuzzing)]
pub(crate) use url::parse as parse_url;

use super::disk::StopMarkFile;
use super::lease::{EXPIRY, Lease};
use super::queue::Queue;
use super::sql::{Db, transaction};
use super::{HostStore, Store, file, servers};
use crate::config::Url;
use crate::model::ServerId;

const READERS: usize = 4;

pub(crate) struct Postgres {
    queue: Arc<Queue>,
    threads: Vec<JoinHandle<()>>,
}

fn unusable(url: &Url) -> String {
    format!("cannot use the database {url}")
}

impl Postgres {
    /// Joins the club as `server`. `protocol` is what it speaks on the bus; with none it must be the only server.
    pub(crate) fn join(url: &Url, server: ServerId, protocol: Option<u32>) -> Result<Postgres> {
        let pool = Pool::new(url, Some(server), READERS + 1)?;
        let join = || {
            // A migration may take longer than a server would wait.
            migrations::migrate(&Pool::new(url, None, 1)?.connection())?;
            let db = pool.connection();
            let rivals: Vec<_> = servers::all(&db)?.into_iter().filter(|other| other.excludes(protocol)).collect();
            if !rivals.is_empty() {
                tracing::info!("waiting to see whether the last server's lease runs out");
                std::thread::sleep(EXPIRY);
                transaction(&db, || rivals.iter().try_for_each(|rival| servers::expel(&db, rival)))?;
            }
            servers::join(&db, server, protocol)
        };
        join().with_context(|| unusable(url))?;

        let queue = Arc::new(Queue::leased(Lease::new(server)));
        let spawn = |name: &str, work: fn(&Queue, &dyn Db)| {
            let (queue, db) = (queue.clone(), pool.connection());
            Builder::new().name(name.into()).spawn(move || work(&queue, &db))
        };
        let readers = (0..READERS).map(|_| spawn("store-reader", Queue::run_reader));
        let threads = readers.chain([spawn("store-writer", Queue::run_writer)]).collect::<Result<_, _>>()?;
        Ok(Postgres { queue, threads })
    }

    pub(crate) fn store(&self) -> Store {
        Store::on(self.queue.clone())
    }

    /// Opens an existing club for the host's commands.
    pub(crate) fn open_for_host(url: &Url) -> Result<HostStore> {
        existing(url).map(HostStore::on)
    }

    /// Writes a consistent copy to a new SQLite file.
    pub(crate) fn back_up(url: &Url, to: &Path) -> Result<()> {
        let db = existing(url)?;
        file::write_backup(to, |path| {
            let mut copy = rusqlite::Connection::open(path)?;
            file::prepare(&mut copy, 0)?;
            // A backup is one file, with no log beside it.
            copy.execute_batch("PRAGMA journal_mode = DELETE")?;
            Ok(transaction(&db, || {
                db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", &[])?;
                transaction(&copy, || transfer::copy(&db, &copy, &copy))
            })?)
        })
    }

    /// Copies a data folder's club into an empty database, all or nothing. Returns how many players and tables it had.
    pub(crate) fn import(url: &Url, folder: &Path) -> Result<(u64, usize)> {
        let ((from, _lock), mark) = (file::open_alone(folder)?, StopMarkFile::in_folder(folder));
        let (to, stop_mark) = (Pool::new(url, None, 1)?.connection(), mark.read()?);
        let import = || {
            migrations::migrate(&to)?;
            transaction(&to, || {
                let counts = transfer::import(&from, stop_mark.map(|mark| mark.0), &to)?;
                // The folder must not go on with the same shoes.
                mark.remove().map(|()| counts)
            })
        };
        import().with_context(|| format!("cannot import into {url}"))
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.queue.close();
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

fn existing(url: &Url) -> Result<Connection> {
    let db = Pool::new(url, None, 1)?.connection();
    let open = || {
        ensure!(migrations::version(&db)? > 0, "it holds no club. Start a server on it first, or import one");
        migrations::migrate(&db)
    };
    open().with_context(|| unusable(url)).map(|()| db)
}
