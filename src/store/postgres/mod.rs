//! A store in PostgreSQL, which several servers can share. As on a folder, one thread writes and others read.

mod connection;
mod hosts;
mod migrations;
mod transfer;
mod url;

use std::path::Path;
use std::sync::Arc;
use std::thread::{Builder, JoinHandle};

use anyhow::{Context, Result, ensure};
use blackjack_protocol::Message;

use connection::{Connection, Pool};
#[cfg(fuzzing)]
pub(crate) use url::parse as parse_url;

use super::disk::StopMarkFile;
use super::lease::EXPIRY;
use super::migrations::migrate;
use super::params::params;
use super::queue::Queue;
use super::sql::{Db, transaction};
use super::{AccountSummary, HostStore, Member, Status, Store, backup, file, secrets, servers, status, tables};
use crate::config::{Url, default_data_folder};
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
    /// Joins the cluster as `server`. `protocol` is what it speaks on the bus; with none it must be the only server.
    pub(crate) fn join(url: &Url, server: ServerId, protocol: Option<u32>) -> Result<Postgres> {
        let pool = Pool::new(url, Some(server), READERS + 1)?;
        let join = || {
            // A migration may take longer than a server would wait.
            let patient = Pool::new(url, None, 1)?.connection();
            upgrade(&patient)?;
            claim(&patient)?;
            drop(patient);
            let db = pool.connection();
            clear_away_if_dead(&db, |other| other.excludes(protocol))?;
            servers::join(&db, server, protocol)
        };
        join().with_context(|| unusable(url))?;

        let queue = Arc::new(Queue::leased(server));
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

    /// Opens an existing database for the host's commands.
    pub(crate) fn open_for_host(url: &Url) -> Result<HostStore> {
        let db = existing(url)?;
        upgrade(&db).with_context(|| unusable(url)).map(|()| HostStore::on(db))
    }

    pub(crate) fn accounts(url: &Url) -> Result<Vec<AccountSummary>> {
        HostStore::accounts(&existing(url)?, "players")
    }

    pub(crate) fn reports(url: &Url, before: u64, count: usize) -> Result<Message> {
        HostStore::reports(&current(url)?, before, count)
    }

    pub(crate) fn status(url: &Url) -> Result<Status> {
        let db = current(url)?;
        let bytes: u64 =
            db.row("SELECT pg_database_size(current_database())", &[])?.context("it has no size")?.get(0)?;
        let store = format!("PostgreSQL at {url}, format {}, {:.1} MB", migrations::VERSION, bytes as f64 / 1e6);
        Ok(Status::read(&db, store, "SELECT id FROM servers")?)
    }

    /// Writes a consistent copy to a new SQLite file.
    pub(crate) fn back_up(url: &Url, to: &Path) -> Result<()> {
        back_up(&existing(url)?, to)
    }

    /// Copies a data folder's records into an empty database, all or nothing. Returns how many players and tables it had.
    pub(crate) fn import(url: &Url, folder: &Path) -> Result<(u64, usize)> {
        let ((from, _lock), mark) = (file::open_alone(folder)?, StopMarkFile::in_folder(folder));
        let (to, stop_mark) = (Pool::new(url, None, 1)?.connection(), mark.read()?.map(|mark| mark.0));
        let is_heir = secrets::is_original(&from, &file::place(folder)?)? || tables::has_stop_mark(&from, stop_mark)?;
        let import = || {
            upgrade(&to)?;
            transaction(&to, || {
                let counts = transfer::import(&from, stop_mark, &to)?;
                secrets::disown(&to)?;
                secrets::claim(&to, &place(&to)?, is_heir)?;
                to.wait()?;
                // The folder must neither go on with the same shoes, nor show their seeds.
                secrets::disown(&from)?;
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

/// Waits to see whether the leases of the `chosen` servers run out.
fn clear_away_if_dead(db: &Connection, chosen: impl Fn(&Member) -> bool) -> Result<()> {
    let rivals: Vec<_> = servers::all(db)?.into_iter().filter(chosen).collect();
    if !rivals.is_empty() {
        tracing::info!("waiting to see whether the last server's lease runs out");
        std::thread::sleep(EXPIRY);
        transaction(db, || rivals.iter().try_for_each(|rival| servers::expel(db, rival)))?;
    }
    Ok(())
}

fn existing(url: &Url) -> Result<Connection> {
    let db = Pool::new(url, None, 1)?.connection();
    let version = migrations::version(&db).with_context(|| unusable(url))?;
    ensure!(version > 0, "{}: it holds no records. Start a server on it first, or import one", unusable(url));
    Ok(db)
}

/// The same, for a command that neither upgrades a database nor reads an older release's.
fn current(url: &Url) -> Result<Connection> {
    let db = existing(url)?;
    status::ensure_current(migrations::version(&db)?, migrations::VERSION).map(|()| db)
}

fn check_encoding(db: &Connection) -> Result<()> {
    let encoding: String = db.row("SHOW server_encoding", &[])?.context("it has no encoding")?.get(0)?;
    // SQL_ASCII converts nothing, and so keeps UTF-8 as it is given.
    ensure!(
        ["UTF8", "SQL_ASCII"].contains(&encoding.as_str()),
        "its encoding is {encoding}, which cannot hold every name. It must be UTF-8: make one with `createdb --encoding \
         UTF8 --locale C --template template0`, and move any data to it with backup, restore and import"
    );
    Ok(())
}

/// An older release's database is copied first.
fn upgrade(db: &Connection) -> Result<()> {
    check_encoding(db)?;
    let version = migrations::version(db)?;
    if (1..migrations::VERSION).contains(&version) {
        clear_away_if_dead(db, |_| true)?;
        // Another server of this release may have upgraded it meanwhile, and joined.
        ensure!(
            servers::all(db)?.is_empty() || migrations::version(db)? > version,
            "servers of an older release are using it. Stop them all, and try again; their tables are kept in mid-hand"
        );
        let folder = default_data_folder()?;
        // Servers that start together may share the folder.
        let stem = format!("postgres-before-upgrade-from-{version}-{}", std::process::id());
        let copy = backup::unused_name(&folder, &stem, ".db");
        file::make_folder(&folder).and_then(|()| back_up(db, &copy)).context(
            "it has not been upgraded, since no copy of it could be kept. XDG_DATA_HOME names another folder for that",
        )?;
        tracing::info!(copy = %copy.display(), "kept a copy of the database as the last release left it");
    }
    migrations::migrate(db)
}

/// The copy is in the format of the release that last wrote the database.
fn back_up(db: &Connection, to: &Path) -> Result<()> {
    backup::write(to, |path| {
        let mut copy = rusqlite::Connection::open(path)?;
        transaction(db, || {
            db.run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY", &[])?;
            // SQLite's versions began one release earlier.
            migrate(&mut copy, 0..migrations::version(db)? + 1)?;
            Ok(transaction(&copy, || transfer::copy(db, &copy, &copy))?)
        })
    })
}

/// Text that differs in a restored dump, and is the same on a standby that has taken over.
fn place(db: &Connection) -> Result<String> {
    let query = "SELECT concat_ws(' ', system_identifier, pg_database.oid, 'site'::regclass::oid)
                 FROM pg_control_system(), pg_database WHERE datname = current_database()";
    Ok(db.row(query, &[])?.context("it has no identity")?.get(0)?)
}

fn claim(db: &Connection) -> Result<()> {
    let place = place(db)?;
    if secrets::is_original(db, &place)? {
        return Ok(());
    }
    transaction(db, || {
        servers::lock_cluster(db)?;
        let is_heir = db.exists("SELECT 1 FROM listings WHERE handed_over = ?1 LIMIT 1", params![db.incarnation()?])?;
        Ok(secrets::claim(db, &place, is_heir)?)
    })
}
