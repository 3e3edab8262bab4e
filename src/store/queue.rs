//! Work on its way to the database, and the commits that group it.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use blackjack_protocol::Hex32;
use parking_lot::{Condvar, Mutex};
use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use tokio::sync::oneshot;

use super::backlog::{Backlog, Write};
use super::sql::Outcome;
use crate::model::PlayerId;
use crate::model::stored::Shoe;

/// Once waiting writes come in groups this large, commits are spaced out, so that more rounds share each page
/// written. A quiet server commits at once.
const BUSY_GROUP: usize = 3;
const SHORTEST_GAP: Duration = Duration::from_millis(20);
/// Writes that nobody waits for are spaced to take a tenth of the time, within these gaps.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// A read or a write that someone waits for. Dropping it reports a failure.
pub(super) trait Job: Send {
    /// May be called again, after its transaction has been rolled back.
    fn run(&mut self, db: &Connection) -> Outcome<()>;

    fn reply(self: Box<Self>);
}

struct Asked<T, F> {
    work: F,
    result: Option<T>,
    reply: oneshot::Sender<T>,
}

impl<T: Send, F: Fn(&Connection) -> Outcome<T> + Send> Job for Asked<T, F> {
    fn run(&mut self, db: &Connection) -> Outcome<()> {
        self.result = None;
        self.result = Some((self.work)(db)?);
        Ok(())
    }

    fn reply(self: Box<Self>) {
        let Asked { result, reply, .. } = *self;
        result.map(|result| reply.send(result));
    }
}

pub(super) fn job<T: Send + 'static>(
    work: impl Fn(&Connection) -> Outcome<T> + Send + 'static,
) -> (Box<dyn Job>, oneshot::Receiver<T>) {
    let (reply, result) = oneshot::channel();
    (Box::new(Asked { work, result: None, reply }), result)
}

/// Each session and table waits for one job at a time, which bounds the lists.
#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    has_writes: Condvar,
    has_reads: Condvar,
    next_player: AtomicI64,
}

#[derive(Default)]
struct State {
    backlog: Backlog,
    /// What the writer is committing, or has failed to. Its shoes can still be found.
    in_flight: Arc<Backlog>,
    writes: Vec<Box<dyn Job>>,
    reads: Vec<Box<dyn Job>>,
    is_closed: bool,
}

impl Queue {
    pub(super) fn new(db: &Connection) -> Outcome<Queue> {
        let next_player = AtomicI64::new(db.query_row("SELECT next_player FROM club", [], |row| row.get(0))?);
        Ok(Queue { next_player, ..Queue::default() })
    }

    pub(super) fn new_player_id(&self) -> PlayerId {
        PlayerId(self.next_player.fetch_add(1, Relaxed))
    }

    pub(super) fn defer(&self, change: impl FnOnce(&mut Backlog)) {
        let mut state = self.state.lock();
        if state.backlog.is_empty() {
            self.has_writes.notify_one();
        }
        change(&mut state.backlog);
    }

    pub(super) fn push_write(&self, job: Box<dyn Job>) {
        self.state.lock().writes.push(job);
        self.has_writes.notify_one();
    }

    pub(super) fn push_read(&self, job: Box<dyn Job>) {
        self.state.lock().reads.push(job);
        self.has_reads.notify_one();
    }

    pub(super) fn is_written(&self) -> bool {
        let state = self.state.lock();
        state.backlog.is_empty() && state.in_flight.is_empty()
    }

    pub(super) fn unwritten_shoe(&self, hash: Hex32) -> Option<Shoe> {
        let state = self.state.lock();
        state.in_flight.shoe(hash).or(state.backlog.shoe(hash)).cloned()
    }

    pub(super) fn close(&self) {
        self.state.lock().is_closed = true;
        self.has_writes.notify_one();
        self.has_reads.notify_one();
    }

    /// Reads until the queue is closed.
    pub(super) fn run_reader(&self, db: &Connection) {
        loop {
            let mut state = self.state.lock();
            self.has_reads.wait_while(&mut state, |state| state.reads.is_empty() && !state.is_closed);
            if state.reads.is_empty() {
                return;
            }
            drop(state);
            self.read_all(db);
        }
    }

    /// Writes until the queue is closed, and then once more.
    pub(super) fn run_writer(&self, db: &mut Connection) {
        let mut due = Instant::now();
        loop {
            let mut state = self.state.lock();
            let can_wait = |state: &mut State| state.writes.is_empty() && !state.is_closed;
            self.has_writes
                .wait_while(&mut state, |it| can_wait(it) && it.backlog.is_empty() && it.in_flight.is_empty());
            self.has_writes.wait_while_until(&mut state, can_wait, due);
            let (is_last, is_busy) = (state.is_closed, state.writes.len() >= BUSY_GROUP);
            drop(state);

            let began = Instant::now();
            let gap = if self.commit_all(db) { 9 * began.elapsed() } else { LONGEST_GAP };
            due = Instant::now() + gap.clamp(SHORTEST_GAP, LONGEST_GAP);
            if is_last {
                return;
            } else if is_busy {
                std::thread::sleep(SHORTEST_GAP.saturating_sub(began.elapsed()));
            }
        }
    }

    pub(super) fn read_all(&self, db: &Connection) {
        let jobs = std::mem::take(&mut self.state.lock().reads);
        for mut job in jobs {
            match job.run(db) {
                Ok(()) => job.reply(),
                Err(error) => tracing::error!(%error, "the store refused a read"),
            }
        }
    }

    /// Commits the backlog and then the waiting writes, as one transaction, and says whether the disk took it.
    pub(super) fn commit_all(&self, db: &mut Connection) -> bool {
        let (backlog, mut jobs) = self.take_writes();
        if backlog.is_empty() && jobs.is_empty() {
            return true;
        }
        // Savepoints cost every write something, so they are used only to go round one that has failed.
        let outcome = match self.commit(db, &backlog, &mut jobs, |db, write| write(db)) {
            Err(error) if !is_disk_fault(&error) => self.commit(db, &backlog, &mut jobs, write_or_skip),
            outcome => outcome,
        };
        if let Err(error) = outcome {
            tracing::error!(%error, "the store refused a write");
            return false;
        }
        self.state.lock().in_flight = Arc::default();
        jobs.into_iter().for_each(|job| job.reply());
        true
    }

    fn take_writes(&self) -> (Arc<Backlog>, Vec<Box<dyn Job>>) {
        let mut state = self.state.lock();
        let later = std::mem::take(&mut state.backlog);
        match Arc::get_mut(&mut state.in_flight).filter(|unwritten| !unwritten.is_empty()) {
            Some(unwritten) => unwritten.append(later),
            None => state.in_flight = Arc::new(later),
        }
        (state.in_flight.clone(), std::mem::take(&mut state.writes))
    }

    fn commit(
        &self,
        db: &mut Connection,
        backlog: &Backlog,
        jobs: &mut [Box<dyn Job>],
        run: fn(&Connection, Write<'_>) -> Outcome<()>,
    ) -> Outcome<()> {
        let transaction = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        backlog.write(|write| run(&transaction, write))?;
        for job in jobs {
            run(&transaction, &mut |db| job.run(db))?;
        }
        let count_players = "UPDATE club SET next_player = ?1 WHERE next_player < ?1";
        transaction.prepare_cached(count_players)?.execute([self.next_player.load(Relaxed)])?;
        transaction.commit()
    }
}

/// Whether any write would fail now, and may work later.
fn is_disk_fault(error: &rusqlite::Error) -> bool {
    use ErrorCode::{CannotOpen, DatabaseBusy, DatabaseLocked, DiskFull, OutOfMemory, ReadOnly, SystemIoFailure};
    let code = error.sqlite_error_code();
    matches!(
        code,
        Some(CannotOpen | DatabaseBusy | DatabaseLocked | DiskFull | OutOfMemory | ReadOnly | SystemIoFailure)
    )
}

fn write_or_skip(db: &Connection, write: Write<'_>) -> Outcome<()> {
    db.execute_batch("SAVEPOINT one")?;
    match write(db) {
        Ok(()) => db.execute_batch("RELEASE one"),
        Err(error) if is_disk_fault(&error) => Err(error),
        Err(error) => {
            tracing::error!(%error, "a write failed, and the rest of its commit goes on");
            db.execute_batch("ROLLBACK TO one; RELEASE one")
        }
    }
}
