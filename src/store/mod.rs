//! The database. All SQL is in this module, and one thread runs it.

mod accounts;
mod file;
mod host;
mod records;
mod shoes;

use blackjack_protocol::{Code, Error};
use rusqlite::{Connection, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::sync::{mpsc, oneshot};

pub(crate) use accounts::*;
pub(crate) use file::*;
pub(crate) use host::*;
pub(crate) use records::*;
pub(crate) use shoes::*;

/// A full queue makes senders wait. It is also the most that one commit can hold.
const QUEUED_JOBS: usize = 1024;

type Outcome<T> = rusqlite::Result<T>;
/// Hands a job's result to whoever asked. Dropping it instead reports a failure.
type Reply = Box<dyn FnOnce() + Send>;

pub(crate) struct Job {
    writes: bool,
    run: Box<dyn FnOnce(&Connection) -> Outcome<Reply> + Send>,
}

#[derive(Clone)]
pub(crate) struct Store(mpsc::Sender<Job>);

/// The store could not be read or written. The cause is in the log.
#[derive(Debug)]
pub(crate) struct Unavailable;

impl From<Unavailable> for Error {
    fn from(_: Unavailable) -> Error {
        Error::new(Code::Unavailable, "The server cannot reach its records just now. Try again in a moment.")
    }
}

impl Store {
    /// A store, and the jobs sent to it, to be given to [`run_group`].
    pub(crate) fn channel() -> (Store, mpsc::Receiver<Job>) {
        let (sender, jobs) = mpsc::channel(QUEUED_JOBS);
        (Store(sender), jobs)
    }

    /// Runs the database on a thread, which ends once every `Store` is dropped and its jobs are done.
    pub(crate) fn spawn(mut db: Connection) -> std::io::Result<(Store, std::thread::JoinHandle<()>)> {
        let (store, mut jobs) = Store::channel();
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || {
            let mut group = Vec::new();
            while jobs.blocking_recv_many(&mut group, QUEUED_JOBS) > 0 {
                run_group(&mut db, group.drain(..));
            }
        })?;
        Ok((store, thread))
    }

    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        self.ask(false, query).await
    }

    /// Returns once the change is on disk. On failure none of it has been made.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        self.ask(true, change).await
    }

    /// For what is worth keeping but not worth waiting for. It is dropped if the queue is full.
    pub(crate) fn write_unawaited(&self, change: impl FnOnce(&Connection) -> Outcome<()> + Send + 'static) {
        let run = Box::new(|db: &Connection| change(db).map(|()| Box::new(|| ()) as Reply));
        if self.0.try_send(Job { writes: true, run }).is_err() {
            tracing::warn!("the store is behind, and a retired shoe was not kept");
        }
    }

    async fn ask<T: Send + 'static>(
        &self,
        writes: bool,
        work: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        let (reply, result) = oneshot::channel();
        let run = Box::new(|db: &Connection| work(db).map(|value| Box::new(|| drop(reply.send(value))) as Reply));
        self.0.send(Job { writes, run }).await.map_err(|_| Unavailable)?;
        result.await.map_err(|_| Unavailable)
    }
}

/// Commits all the writes together, then answers the reads, which so see only what is on disk.
pub(crate) fn run_group(db: &mut Connection, jobs: impl Iterator<Item = Job>) {
    let (writes, reads): (Vec<_>, Vec<_>) = jobs.partition(|job| job.writes);
    if !writes.is_empty() {
        match commit(db, writes) {
            Ok(replies) => replies.into_iter().for_each(|reply| reply()),
            Err(error) => tracing::error!(%error, "the store refused a write"),
        }
    }
    for job in reads {
        match (job.run)(db) {
            Ok(reply) => reply(),
            Err(error) => tracing::error!(%error, "the store refused a read"),
        }
    }
}

fn commit(db: &mut Connection, jobs: Vec<Job>) -> Outcome<Vec<Reply>> {
    let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let replies = jobs.into_iter().map(|job| (job.run)(&transaction)).collect::<Outcome<_>>()?;
    transaction.commit()?;
    Ok(replies)
}

fn to_json(value: &impl Serialize) -> Outcome<String> {
    serde_json::to_string(value).map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))
}

fn json_column<T: DeserializeOwned>(row: &rusqlite::Row<'_>, column: usize) -> Outcome<T> {
    text_column(row, column, |text| serde_json::from_str(text))
}

fn text_column<T, E: std::error::Error + Send + Sync + 'static>(
    row: &rusqlite::Row<'_>,
    column: usize,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Outcome<T> {
    parse(&row.get::<_, String>(column)?)
        .map_err(|error| rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into()))
}
