//! One read or write, and the wait for its result.

use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::sync::oneshot;

use super::Unavailable;
use super::sql::{Db, Outcome};
use crate::model::PlayerId;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Urgency {
    /// It is refused if the store is down, which suits a request that can be made again.
    NowOrNever,
    /// Play waits for it for as long as the store is down.
    Now,
    /// Nobody waits. It is written within a second, and before any later write.
    Soon,
}

/// What a write changes that other servers' writes may change too.
#[derive(Default)]
pub(super) struct Locks {
    pub(super) players: Vec<PlayerId>,
    /// Who has which name, or which table.
    pub(super) names: bool,
}

impl Locks {
    pub(super) const NAMES: Locks = Locks { players: Vec::new(), names: true };

    pub(super) fn of(player: PlayerId) -> Locks {
        Locks { players: vec![player], names: false }
    }

    pub(super) fn and_names(self) -> Locks {
        Locks { names: true, ..self }
    }
}

/// Dropping it reports a failure.
pub(super) trait Job: Send {
    /// May be called again, after its transaction has been rolled back.
    fn run(&mut self, db: &dyn Db) -> Outcome<()>;

    /// Takes back the result of a run whose statements failed later.
    fn fail(&mut self);

    fn urgency(&self) -> Urgency;

    fn locks(&self) -> &Locks;

    fn reply(self: Box<Self>);
}

struct Work<T, F> {
    work: F,
    urgency: Urgency,
    locks: Locks,
    result: Option<T>,
    reply: oneshot::Sender<T>,
}

impl<T: Send, F: Fn(&dyn Db) -> Outcome<T> + Send> Job for Work<T, F> {
    fn run(&mut self, db: &dyn Db) -> Outcome<()> {
        self.result = Some((self.work)(db)?);
        Ok(())
    }

    fn fail(&mut self) {
        self.result = None;
    }

    fn urgency(&self) -> Urgency {
        self.urgency
    }

    fn locks(&self) -> &Locks {
        &self.locks
    }

    fn reply(self: Box<Self>) {
        let Work { result, reply, .. } = *self;
        result.map(|result| reply.send(result));
    }
}

/// The result of an operation that is already on its way. A write that fails has changed nothing.
#[must_use]
pub(crate) struct Pending<T>(oneshot::Receiver<T>);

impl<T> Pending<T> {
    pub(super) fn ready(result: T) -> Pending<T> {
        let (reply, pending) = oneshot::channel();
        let _ = reply.send(result);
        Pending(pending)
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T, Unavailable>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(cx).map_err(|_| Unavailable)
    }
}

pub(super) fn job<T: Send + 'static>(
    urgency: Urgency,
    locks: Locks,
    work: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static,
) -> (Box<dyn Job>, Pending<T>) {
    let (reply, result) = oneshot::channel();
    (Box::new(Work { work, urgency, locks, result: None, reply }), Pending(result))
}
