//! What passes between two servers of a club, and the queue in which it waits to be sent.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use blackjack_protocol::Error;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use super::{Envelope, TableHandle};
use crate::mail::{Batch, Mail, Mailbox, MailboxId};
use crate::model::{Command, News, PlayerId, Reply, TableId};

/// Past this the outlet closes, and the two servers start afresh.
const MOST_QUEUED: usize = 200_000;

/// A connection, with who it is to the table and whether they only watch.
pub(crate) type Listener = (MailboxId, PlayerId, bool);

/// Raise `cluster::PROTOCOL` with any change here, or in what it holds, that the last release could not read.
#[derive(Serialize, Deserialize)]
pub(crate) enum Frame {
    /// From a player's server to a table's. `settlements` is how many [`News::Played`] it had heard by then.
    Order {
        table: TableId,
        order: RemoteOrder,
        sender: Option<(PlayerId, MailboxId)>,
        settlements: u64,
    },
    Reply(MailboxId, Option<Box<Result<Reply, Error>>>),
    Events(Vec<Listener>, Arc<Batch>),
    /// A batch that has crossed lately, by its number.
    EventsAgain(Vec<Listener>, u64),
    News(TableId, PlayerId, News),
    /// The table has nothing more to tell this player.
    Untie(TableId, PlayerId),
    /// The table now tells this player's news to another server.
    Lost(TableId, PlayerId),
    /// Someone has taken the name of this guest, who is away.
    GiveUpName(PlayerId),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum RemoteOrder {
    Command(Command),
    Attach(PlayerId),
    Flush,
}

pub(crate) enum Outgoing {
    Frame(Frame),
    /// It becomes a frame only as it is sent, when its player's chips are read.
    Order(TableHandle, Envelope),
}

/// The way to one other server. All that is put in arrives once and in order, until it closes for good.
#[derive(Clone, Default)]
pub(crate) struct Outlet(Arc<Shared>);

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    has_items: Notify,
    is_silent: AtomicBool,
}

#[derive(Default)]
struct Queue {
    items: Vec<Outgoing>,
    settlements: u64,
    is_closed: bool,
}

impl PartialEq for Outlet {
    fn eq(&self, other: &Outlet) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Outlet {
    /// Returns how many [`News::Played`] have been put in so far.
    pub(crate) fn push(&self, item: Outgoing) -> u64 {
        let mut queue = self.0.queue.lock();
        queue.is_closed |= queue.items.len() >= MOST_QUEUED;
        queue.settlements += u64::from(matches!(item, Outgoing::Frame(Frame::News(_, _, News::Played(_)))));
        let Queue { items, is_closed, .. } = &mut *queue;
        match (items.last_mut(), item) {
            _ if *is_closed => {}
            // A table's events cross once, however many of its people are on that server.
            (Some(Outgoing::Frame(Frame::Events(earlier, last))), Outgoing::Frame(Frame::Events(more, batch)))
                if Arc::ptr_eq(last, &batch) =>
            {
                earlier.extend(more);
            }
            (_, item) => items.push(item),
        }
        self.0.has_items.notify_one();
        queue.settlements
    }

    pub(crate) fn send(&self, frame: Frame) -> u64 {
        self.push(Outgoing::Frame(frame))
    }

    /// Stands for a connection on the other server.
    pub(crate) fn mailbox(&self, id: MailboxId) -> Mailbox {
        let outlet = self.clone();
        Mailbox::forwarding(move |mail| match mail {
            Mail::Events { batch, to, is_watcher } => _ = outlet.send(Frame::Events(vec![(id, to, is_watcher)], batch)),
            Mail::Reply(reply) => _ = outlet.send(Frame::Reply(id, reply)),
            Mail::Dismiss(..) | Mail::Notice(_) => {}
        })
    }

    pub(crate) async fn has_items(&self) {
        self.0.has_items.notified().await;
    }

    pub(crate) fn take(&self) -> Vec<Outgoing> {
        std::mem::take(&mut self.0.queue.lock().items)
    }

    pub(crate) fn close(&self) {
        self.0.queue.lock().is_closed = true;
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.queue.lock().is_closed
    }

    /// Whether the other server has not been heard from for a while.
    pub(crate) fn is_silent(&self) -> bool {
        self.0.is_silent.load(Relaxed)
    }

    pub(crate) fn set_silent(&self, is_silent: bool) {
        self.0.is_silent.store(is_silent, Relaxed);
    }
}
