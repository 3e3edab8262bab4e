//! The database. All SQL is in this module. One thread writes, and another reads.

mod accounts;
mod file;
mod host;
mod records;
mod shoes;

use std::thread::{Builder, JoinHandle};
use std::time::{Duration, Instant};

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
/// Once writes come in groups this large, commits are spaced out, so that more rounds share each page
/// written. A quiet server commits at once.
const BUSY_GROUP: usize = 3;
const BUSY_COMMIT_GAP: Duration = Duration::from_millis(20);

type Outcome<T> = rusqlite::Result<T>;
/// Hands a job's result to whoever asked. Dropping it instead reports a failure.
type Reply = Box<dyn FnOnce() + Send>;
type Work = Box<dyn FnOnce(&Connection) -> Outcome<Reply> + Send>;

pub(crate) struct Job {
    writes: bool,
    run: Work,
}

#[derive(Clone)]
pub(crate) struct Store {
    writer: mpsc::Sender<Job>,
    reader: mpsc::Sender<Job>,
}

/// The store could not be read or written. The cause is in the log.
#[derive(Debug)]
pub(crate) struct Unavailable;

impl From<Unavailable> for Error {
    fn from(_: Unavailable) -> Error {
        Error::new(Code::Unavailable, "The server cannot reach its records just now. Try again in a moment.")
    }
}

impl Store {
    /// A store, and all the jobs sent to it, to be given to [`run_group`].
    #[cfg(test)]
    pub(crate) fn on_one_queue() -> (Store, mpsc::Receiver<Job>) {
        let (writer, jobs) = mpsc::channel(QUEUED_JOBS);
        (Store { reader: writer.clone(), writer }, jobs)
    }

    /// Runs each connection on a thread, so that no read waits for a commit. The returned thread ends
    /// once every `Store` is dropped and all jobs are done.
    pub(crate) fn spawn(mut writing: Connection, mut reading: Connection) -> std::io::Result<(Store, JoinHandle<()>)> {
        let ((writer, writes), (reader, reads)) = (mpsc::channel(QUEUED_JOBS), mpsc::channel(QUEUED_JOBS));
        let reader_thread = Builder::new().name("store-reader".into()).spawn(move || run_all(&mut reading, reads))?;
        let writer_thread = Builder::new().name("store-writer".into()).spawn(move || {
            run_all(&mut writing, writes);
            // The last connection to close folds the log into the database file.
            let _ = reader_thread.join();
        })?;
        Ok((Store { writer, reader }, writer_thread))
    }

    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        ask(&self.reader, false, query).await
    }

    /// Returns once the change is on disk. On failure none of it has been made.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        ask(&self.writer, true, change).await
    }
}

async fn ask<T: Send + 'static>(
    queue: &mpsc::Sender<Job>,
    writes: bool,
    work: impl FnOnce(&Connection) -> Outcome<T> + Send + 'static,
) -> Result<T, Unavailable> {
    let (reply, result) = oneshot::channel();
    let run = Box::new(|db: &Connection| work(db).map(|value| Box::new(|| drop(reply.send(value))) as Reply));
    queue.send(Job { writes, run }).await.map_err(|_| Unavailable)?;
    result.await.map_err(|_| Unavailable)
}

fn run_all(db: &mut Connection, mut jobs: mpsc::Receiver<Job>) {
    let mut group = Vec::new();
    while jobs.blocking_recv_many(&mut group, QUEUED_JOBS) > 0 {
        let (began, writes) = (Instant::now(), group.iter().filter(|job| job.writes).count());
        run_group(db, group.drain(..));
        if writes >= BUSY_GROUP {
            std::thread::sleep(BUSY_COMMIT_GAP.saturating_sub(began.elapsed()));
        }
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
