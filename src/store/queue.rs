//! Work on its way to the database, and the commits that group it. This is the only path to the disk.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use tokio::sync::Notify;

use super::job::{Job, Urgency};
use super::lease::{Lease, LeaseCheck};
use super::params::params;
use super::servers;
use super::sql::{Db, Fault, Outcome};
use crate::model::{PlayerId, ServerId};

/// A commit puts off the next by this for each awaited write past its second, up to [`BUSY_GAP`]. So a server with more
/// than one such write in this time spaces its commits, and more rounds share each page. A quieter one commits at once.
const GAP_FOR_EACH: Duration = Duration::from_millis(1);
const BUSY_GAP: Duration = Duration::from_millis(20);
/// Writes that nobody waits for are spaced to take a tenth of the time, between [`BUSY_GAP`] and this.
const LONGEST_GAP: Duration = Duration::from_millis(500);
/// Past this many writes that nobody waits for, everybody waits.
const MOST_UNAWAITED: usize = 10_000;

/// Each session and table waits for one job at a time, which bounds the lists.
pub(super) struct Queue {
    server: ServerId,
    state: Mutex<State>,
    has_writes: Condvar,
    has_reads: Condvar,
    unawaited: AtomicUsize,
    /// Of a server that runs alone. In a cluster the lease says both.
    next_player: AtomicI64,
    is_failing: AtomicBool,
    lease: Option<Arc<Lease>>,
    committed: Notify,
}

#[derive(Default)]
struct State {
    writes: Vec<Box<dyn Job>>,
    /// How many of them someone waits for.
    awaited: usize,
    /// The writes of a commit that failed, or whose answer was lost. It is repeated until it is known to be done.
    failed: Option<Vec<Box<dyn Job>>>,
    reads: VecDeque<Box<dyn Job>>,
    is_closed: bool,
}

impl Queue {
    /// For a server that has the database to itself.
    pub(super) fn alone(db: &dyn Db, server: ServerId) -> Outcome<Queue> {
        let next_player = db.row("SELECT next_player FROM site", &[])?.map_or(Ok(1), |row| row.get(0))?;
        Ok(Queue { next_player: AtomicI64::new(next_player), ..Queue::new(server, None) })
    }

    pub(super) fn leased(server: ServerId) -> Queue {
        Queue::new(server, Some(Arc::new(Lease::new(server))))
    }

    fn new(server: ServerId, lease: Option<Arc<Lease>>) -> Queue {
        let (state, has_writes, has_reads, unawaited, next_player, is_failing, committed) = Default::default();
        Queue { server, state, has_writes, has_reads, unawaited, next_player, is_failing, lease, committed }
    }

    pub(super) fn server(&self) -> ServerId {
        self.server
    }

    pub(super) fn lease(&self) -> Option<&Arc<Lease>> {
        self.lease.as_ref()
    }

    pub(super) fn new_player_id(&self) -> PlayerId {
        self.lease.as_deref().map_or_else(|| PlayerId(self.next_player.fetch_add(1, Relaxed)), Lease::new_player_id)
    }

    pub(super) fn is_up(&self) -> bool {
        self.lease.as_deref().map_or_else(|| !self.is_failing.load(Relaxed), Lease::is_held)
    }

    pub(super) async fn wait_until_up(&self) {
        loop {
            let committed = self.committed.notified();
            if self.is_up() {
                return;
            }
            committed.await;
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        self.unawaited.load(Relaxed) >= MOST_UNAWAITED || !self.is_up()
    }

    pub(super) fn has_unawaited(&self) -> bool {
        self.unawaited.load(Relaxed) > 0
    }

    pub(super) fn push_write(&self, job: Box<dyn Job>) {
        let urgency = job.urgency();
        if urgency == Urgency::NowOrNever && !self.is_up() {
            return;
        }
        let mut state = self.state.lock();
        let is_first = if urgency == Urgency::Soon { state.writes.is_empty() } else { state.awaited == 0 };
        state.awaited += usize::from(urgency != Urgency::Soon);
        self.unawaited.fetch_add(usize::from(urgency == Urgency::Soon), Relaxed);
        state.writes.push(job);
        drop(state);
        if is_first {
            self.has_writes.notify_one();
        }
    }

    pub(super) fn push_read(&self, job: Box<dyn Job>) {
        self.state.lock().reads.push_back(job);
        self.has_reads.notify_one();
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
            self.has_writes.wait_while(&mut state, |it| it.writes.is_empty() && it.failed.is_none() && !it.is_closed);
            let can_wait = |it: &mut State| (it.awaited == 0 || it.failed.is_some()) && !it.is_closed;
            self.has_writes.wait_while_until(&mut state, can_wait, due);
            let (is_last, crowd) = (state.is_closed, state.awaited.saturating_sub(2) as u32);
            drop(state);

            let began = Instant::now();
            let gap = if self.commit_all(db) { 9 * began.elapsed() } else { LONGEST_GAP };
            due = Instant::now() + gap.clamp(BUSY_GAP, LONGEST_GAP);
            if is_last {
                return;
            }
            std::thread::sleep((GAP_FOR_EACH * crowd).min(BUSY_GAP).saturating_sub(began.elapsed()));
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

    /// Commits the waiting writes as one transaction, and says whether the database took it.
    pub(super) fn commit_all(&self, db: &dyn Db) -> bool {
        let Some(mut jobs) = self.take_writes() else { return true };
        let began = tokio::time::Instant::now();
        // Savepoints cost every write something, so they are used only to go round one that has failed.
        let outcome = match self.commit(db, &mut jobs, |db, job| job.run(db)) {
            Err(Fault::Refused(_)) => self.commit(db, &mut jobs, run_or_skip),
            outcome => outcome,
        };
        let check = match outcome {
            Ok(check) => check,
            Err(error) => {
                tracing::error!(%error, "the store refused a write");
                self.keep_to_repeat(jobs);
                return false;
            }
        };
        self.lease.iter().for_each(|lease| lease.note(&check, began));
        if check == LeaseCheck::Lost {
            self.keep_to_repeat(jobs);
            return false;
        }
        self.is_failing.store(false, Relaxed);
        self.unawaited.fetch_sub(jobs.iter().filter(|job| job.urgency() == Urgency::Soon).count(), Relaxed);
        self.committed.notify_waiters();
        jobs.into_iter().for_each(Job::reply);
        true
    }

    fn take_writes(&self) -> Option<Vec<Box<dyn Job>>> {
        let mut state = self.state.lock();
        state.failed.take().or_else(|| {
            state.awaited = 0;
            Some(std::mem::take(&mut state.writes)).filter(|jobs| !jobs.is_empty())
        })
    }

    fn keep_to_repeat(&self, mut jobs: Vec<Box<dyn Job>>) {
        let mut state = self.state.lock();
        // With a lease it may have gone through. Otherwise those who will not wait can be told that it failed.
        if self.lease.as_deref().is_none_or(Lease::is_lost) {
            self.is_failing.store(true, Relaxed);
            // Using up an id makes the next try a real write, even with no job left in it.
            self.new_player_id();
            jobs.append(&mut state.writes);
            jobs.retain(|job| job.urgency() != Urgency::NowOrNever);
            state.awaited = 0;
        }
        state.failed = Some(jobs);
    }

    fn commit(
        &self,
        db: &dyn Db,
        jobs: &mut [Box<dyn Job>],
        run: fn(&dyn Db, &mut dyn Job) -> Outcome<()>,
    ) -> Outcome<LeaseCheck> {
        let mut attempt = || {
            db.begin()?;
            // Every server takes its locks in this order, so that no two can deadlock.
            if self.lease.is_some() && jobs.iter().any(|job| job.locks().names) {
                servers::lock_cluster(db)?;
            }
            let check = match self.lease.as_deref() {
                Some(lease) => lease.check(db)?,
                None => {
                    let count_players = "UPDATE site SET next_player = ?1 WHERE next_player < ?1";
                    db.run(count_players, params![self.next_player.load(Relaxed)]).map(|()| LeaseCheck::Held)?
                }
            };
            if check == LeaseCheck::Held {
                db.lock_players(&mut jobs.iter().flat_map(|job| &job.locks().players).copied())?;
                jobs.iter_mut().try_for_each(|job| run(db, job.as_mut()))?;
                db.commit()?;
            }
            Ok(check)
        };
        let outcome = attempt();
        if !matches!(outcome, Ok(LeaseCheck::Held)) {
            db.roll_back();
        }
        outcome
    }
}

fn run_or_skip(db: &dyn Db, job: &mut dyn Job) -> Outcome<()> {
    db.run("SAVEPOINT one", &[]).and_then(|()| db.wait())?;
    match job.run(db).and_then(|()| db.wait()) {
        Err(Fault::Refused(error)) => {
            tracing::error!(error = format!("{error:#}"), "a write failed, and the rest of its commit goes on");
            job.fail();
            db.run("ROLLBACK TO one", &[]).and_then(|()| db.wait())?;
        }
        outcome => outcome?,
    }
    db.run("RELEASE one", &[])
}
