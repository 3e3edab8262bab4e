//! What passes between two servers of a cluster, and the queue in which it waits to be sent.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::{Mutex, RwLock};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::{Batch, Mail, Mailbox, MailboxId};
use crate::model::{Claim, Command, PlayerId, ServerId, TableId};

/// Past this the route closes, and the two servers start afresh.
const MOST_QUEUED: usize = 200_000;

/// Raise `cluster::PROTOCOL` with any change here, or in what it holds, that the last release could not read.
#[derive(Serialize, Deserialize)]
pub(crate) enum Frame {
    /// With its sender's claim and mailbox, and its number among that session's.
    Command(TableId, Command, Option<(Claim, MailboxId, u64)>),
    Mail(MailboxId, Mail),
    /// For several connections, each with who it is to the table and whether they only watch.
    Events(Vec<(MailboxId, PlayerId, bool)>, Arc<Batch>),
    /// For whichever connections have these players.
    ToPlayers(Vec<PlayerId>, Mail),
    ToAll(Mail),
    /// The sender has left the cluster, and its tables can be taken up.
    Leaving,
}

/// The way to one other server. All that is put in arrives once and in order, or else it closes for good.
#[derive(Clone)]
pub(crate) struct Route(Arc<Shared>);

struct Shared {
    server: ServerId,
    state: Mutex<State>,
    has_frames: Notify,
    is_silent: AtomicBool,
}

#[derive(Default)]
struct State {
    frames: Vec<Frame>,
    /// This server's sessions that have used it.
    mailboxes: BTreeMap<MailboxId, Mailbox>,
    is_closed: bool,
}

impl Route {
    /// It is silent until the other server is heard.
    pub(crate) fn new(server: ServerId) -> Route {
        Route(Arc::new(Shared { server, state: Mutex::default(), has_frames: Notify::new(), is_silent: true.into() }))
    }

    pub(crate) fn server(&self) -> ServerId {
        self.0.server
    }

    pub(crate) fn send(&self, frame: Frame) {
        let State { frames, is_closed, .. } = &mut *self.0.state.lock();
        match (frames.last_mut(), frame) {
            _ if *is_closed => {}
            // A table's events cross once, however many of its people are on that server.
            (Some(Frame::Events(earlier, last)), Frame::Events(more, batch)) if Arc::ptr_eq(last, &batch) => {
                earlier.extend(more);
            }
            (_, frame) => frames.push(frame),
        }
        self.0.has_frames.notify_one();
    }

    /// The session hears the table's mail from now on, and [`Mail::Check`].
    pub(crate) fn send_command(&self, table: TableId, command: Command, sender: (Claim, &Mailbox, u64)) {
        let (claim, mailbox, number) = sender;
        self.0.state.lock().mailboxes.entry(mailbox.id()).or_insert_with(|| mailbox.clone());
        self.send(Frame::Command(table, command, Some((claim, mailbox.id(), number))));
    }

    /// Passes on mail that has come from the other server.
    pub(crate) fn deliver(&self, to: MailboxId, mail: Mail) {
        self.0.state.lock().mailboxes.get(&to).into_iter().for_each(|mailbox| mailbox.send(mail.clone()));
    }

    pub(crate) async fn has_frames(&self) {
        self.0.has_frames.notified().await;
    }

    /// `None` if there are too many to send.
    pub(crate) fn take_frames(&self) -> Option<Vec<Frame>> {
        Some(std::mem::take(&mut self.0.state.lock().frames)).filter(|frames| frames.len() <= MOST_QUEUED)
    }

    pub(crate) fn forget_ended_sessions(&self) {
        self.0.state.lock().mailboxes.retain(|_, mailbox| !mailbox.is_closed());
    }

    pub(crate) fn close(&self) {
        let mut state = self.0.state.lock();
        (state.is_closed, state.frames) = (true, Vec::new());
        std::mem::take(&mut state.mailboxes).values().for_each(|mailbox| mailbox.send(Mail::Check));
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.state.lock().is_closed
    }

    /// Whether the other server has not been heard from for a while.
    pub(crate) fn is_silent(&self) -> bool {
        self.0.is_silent.load(Relaxed)
    }

    /// Says whether that is a change.
    pub(crate) fn set_silent(&self, is_silent: bool) -> bool {
        let is_change = self.0.is_silent.swap(is_silent, Relaxed) != is_silent;
        if is_change {
            self.0.state.lock().mailboxes.values().for_each(|mailbox| mailbox.send(Mail::Check));
        }
        is_change
    }
}

/// The way to each other server. A server that runs alone has none.
#[derive(Default)]
pub(crate) struct Routes {
    all: RwLock<BTreeMap<ServerId, Route>>,
    trouble: Mutex<Option<&'static str>>,
}

impl Routes {
    pub(crate) fn insert(&self, route: Route) {
        self.all.write().insert(route.server(), route);
    }

    pub(crate) fn remove(&self, server: ServerId) {
        self.all.write().remove(&server);
    }

    /// `None` unless the server can be reached just now.
    pub(crate) fn to(&self, server: ServerId) -> Option<Route> {
        self.all.read().get(&server).filter(|route| !route.is_silent()).cloned()
    }

    pub(crate) fn broadcast(&self, frame: impl Fn() -> Frame) {
        self.all.read().values().for_each(|route| route.send(frame()));
    }

    /// What is wrong with the bus, if anything is.
    pub(crate) fn trouble(&self) -> Option<&'static str> {
        *self.trouble.lock()
    }

    /// Says whether that is a change.
    pub(crate) fn set_trouble(&self, trouble: Option<&'static str>) -> bool {
        std::mem::replace(&mut *self.trouble.lock(), trouble) != trouble
    }
}
