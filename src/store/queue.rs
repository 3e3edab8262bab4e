//! Work on its way to the database, and the commits that group it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use blackjack_protocol::Hex32;
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use super::backlog::{Backlog, Write};
use super::lease::{Lease, Standing};
use super::params::params;
use super::sql::{Db, Fault, Outcome};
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
    fn run(&mut self, db: &dyn Db) -> Outcome<()>;

    /// Takes back the result of a run whose statements failed later.
    fn fail(&mut self);

    /// Those whose rows it changes.
    fn players(&self) -> &[PlayerId];

    fn reply(self: Box<Self>);
}

struct Asked<T, F> {
    work: F,
    players: Vec<PlayerId>,
    result: Option<T>,
    reply: oneshot::Sender<T>,
}

impl<T: Send, F: Fn(&dyn Db) -> Outcome<T> + Send> Job for Asked<T, F> {
    fn run(&mut self, db: &dyn Db) -> Outcome<()> {
        self.result = Some((self.work)(db)?);
        Ok(())
    }

    fn fail(&mut self) {
        self.result = None;
    }

    fn players(&self) -> &[PlayerId] {
        &self.players
    }

    fn reply(self: Box<Self>) {
        let Asked { result, reply, .. } = *self;
        result.map(|result| reply.send(result));
    }
}

pub(super) fn job<T: Send + 'static>(
    players: Vec<PlayerId>,
    work: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static,
) -> (Box<dyn Job>, oneshot::Receiver<T>) {
    let (reply, result) = oneshot::channel();
    (Box::new(Asked { work, players, result: None, reply }), result)
}

/// Each session and table waits for one job at a time, which bounds the lists.
#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    has_writes: Condvar,
    has_reads: Condvar,
    next_player: AtomicI64,
    /// In a club.
    lease: Option<Arc<Lease>>,
}

#[derive(Default)]
struct State {
    backlog: Backlog,
    /// What the writer is committing, or has failed to. Its shoes can still be found.
    in_flight: Arc<Backlog>,
    writes: Vec<Box<dyn Job>>,
    /// In a club, the writes of a commit that failed, or whose answer was lost. It is repeated until that is known.
    in_doubt: Option<Vec<Box<dyn Job>>>,
    reads: VecDeque<Box<dyn Job>>,
    is_closed: bool,
}

impl Queue {
    pub(super) fn new(db: &dyn Db) -> Outcome<Queue> {
        let next_player = db.row("SELECT next_player FROM club", &[])?.map_or(Ok(1), |row| row.get(0))?;
        Ok(Queue { next_player: AtomicI64::new(next_player), ..Queue::default() })
    }

    pub(super) fn leased(lease: Lease) -> Queue {
        Queue { lease: Some(Arc::new(lease)), ..Queue::default() }
    }

    pub(super) fn lease(&self) -> Option<&Arc<Lease>> {
        self.lease.as_ref()
    }

    pub(super) fn new_player_id(&self) -> PlayerId {
        self.lease.as_deref().map_or_else(|| PlayerId(self.next_player.fetch_add(1, Relaxed)), Lease::new_player_id)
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
        self.state.lock().reads.push_back(job);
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
        self.has_reads.notify_all();
    }

    /// Reads until the queue is closed.
    pub(super) fn run_reader(&self, db: &dyn Db) {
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
    pub(super) fn run_writer(&self, db: &dyn Db) {
        let mut due = Instant::now();
        loop {
            let mut state = self.state.lock();
            let can_wait = |it: &mut State| (it.writes.is_empty() || it.in_doubt.is_some()) && !it.is_closed;
            let is_idle = |it: &mut State| it.backlog.is_empty() && it.in_flight.is_empty() && it.in_doubt.is_none();
            self.has_writes.wait_while(&mut state, |it| can_wait(it) && is_idle(it));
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

    pub(super) fn read_all(&self, db: &dyn Db) {
        let next = || self.state.lock().reads.pop_front();
        while let Some(mut job) = next() {
            let Err(error) = job.run(db) else {
                job.reply();
                continue;
            };
            tracing::error!(%error, "the store refused a read");
            if matches!(error, Fault::Down(_)) {
                // Each would otherwise wait its turn to fail in the same way.
                self.state.lock().reads.clear();
            }
        }
    }

    /// Commits the backlog and then the waiting writes, as one transaction, and says whether the database took it.
    pub(super) fn commit_all(&self, db: &dyn Db) -> bool {
        let (backlog, mut jobs) = self.take_writes();
        if backlog.is_empty() && jobs.is_empty() {
            return true;
        }
        let began = tokio::time::Instant::now();
        // Savepoints cost every write something, so they are used only to go round one that has failed.
        let outcome = match self.commit(db, &backlog, &mut jobs, |db, write| write(db).map(|()| true)) {
            Err(Fault::Refused(_)) => self.commit(db, &backlog, &mut jobs, write_or_skip),
            outcome => outcome,
        };
        let standing = match outcome {
            Ok(standing) => standing,
            Err(error) => {
                tracing::error!(%error, "the store refused a write");
                self.state.lock().in_doubt = self.lease.is_some().then_some(jobs);
                return false;
            }
        };
        self.lease.iter().for_each(|lease| lease.note(&standing, began));
        self.state.lock().in_flight = Arc::default();
        jobs.into_iter().filter(|_| standing != Standing::Lost).for_each(|job| job.reply());
        true
    }

    fn take_writes(&self) -> (Arc<Backlog>, Vec<Box<dyn Job>>) {
        let mut state = self.state.lock();
        if let Some(jobs) = state.in_doubt.take() {
            return (state.in_flight.clone(), jobs);
        }
        let later = std::mem::take(&mut state.backlog);
        match Arc::get_mut(&mut state.in_flight).filter(|unwritten| !unwritten.is_empty()) {
            Some(unwritten) => unwritten.append(later),
            None => state.in_flight = Arc::new(later),
        }
        (state.in_flight.clone(), std::mem::take(&mut state.writes))
    }

    fn commit(
        &self,
        db: &dyn Db,
        backlog: &Backlog,
        jobs: &mut [Box<dyn Job>],
        run: fn(&dyn Db, Write<'_>) -> Outcome<bool>,
    ) -> Outcome<Standing> {
        let mut attempt = || {
            db.begin()?;
            let standing = match self.lease.as_deref() {
                Some(lease) => lease.check(db)?,
                None => {
                    let count_players = "UPDATE club SET next_player = ?1 WHERE next_player < ?1";
                    db.run(count_players, params![self.next_player.load(Relaxed)]).map(|()| Standing::Held)?
                }
            };
            if standing == Standing::Held {
                db.lock_players(&mut backlog.players().chain(jobs.iter().flat_map(|job| job.players()).copied()))?;
                backlog.write(self.lease.as_deref().map(Lease::server), |write| run(db, write).map(drop))?;
                for job in jobs.iter_mut() {
                    if !run(db, &mut |db| job.run(db))? {
                        job.fail();
                    }
                }
                db.commit()?;
            }
            Ok(standing)
        };
        let outcome = attempt();
        if !matches!(outcome, Ok(Standing::Held)) {
            db.roll_back();
        }
        outcome
    }
}

/// False if the write was skipped.
fn write_or_skip(db: &dyn Db, write: Write<'_>) -> Outcome<bool> {
    db.run("SAVEPOINT one", &[]).and_then(|()| db.wait())?;
    let is_written = match write(db).and_then(|()| db.wait()) {
        Err(Fault::Refused(error)) => {
            tracing::error!(error = format!("{error:#}"), "a write failed, and the rest of its commit goes on");
            db.run("ROLLBACK TO one", &[]).and_then(|()| db.wait()).map(|()| false)?
        }
        outcome => outcome.map(|()| true)?,
    };
    db.run("RELEASE one", &[]).map(|()| is_written)
}
