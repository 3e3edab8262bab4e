//! A session's queue of mail, and the way to it from anywhere.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker, ready};

use blackjack_protocol::{Error, Message};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::{Batch, Frame, Mail, Route};
use crate::model::{Audience, Claim, PlayerId, Reply};

/// The most batches that may wait for one session. Past it they are dropped, and so is the connection.
const MOST_BATCHES: usize = 4096;
const USUAL_MAIL: usize = 4;

/// How another server names one of this one's mailboxes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MailboxId(u64);

/// A channel of tokio's takes over 2 KiB, a third of all that an idle player needs, and more cache misses to use.
#[derive(Default)]
struct Queue {
    mail: VecDeque<Mail>,
    reader: Option<Waker>,
    has_overflowed: bool,
    is_closed: bool,
}

#[derive(Clone)]
pub(crate) struct Mailbox {
    id: MailboxId,
    way: Way,
}

#[derive(Clone)]
enum Way {
    Local(Arc<Mutex<Queue>>),
    Remote(Route),
}

pub(crate) struct Inbox(Arc<Mutex<Queue>>);

pub(crate) fn channel() -> (Mailbox, Inbox) {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let queue = Arc::<Mutex<Queue>>::default();
    (Mailbox { id: MailboxId(MADE.fetch_add(1, Relaxed)), way: Way::Local(queue.clone()) }, Inbox(queue))
}

impl PartialEq for Mailbox {
    fn eq(&self, other: &Mailbox) -> bool {
        self.id == other.id && self.route().map(Route::server) == other.route().map(Route::server)
    }
}

impl Mailbox {
    /// For a session on another server.
    pub(crate) fn remote(id: MailboxId, route: Route) -> Mailbox {
        Mailbox { id, way: Way::Remote(route) }
    }

    pub(super) fn id(&self) -> MailboxId {
        self.id
    }

    /// The way to its server, if that is another.
    pub(crate) fn route(&self) -> Option<&Route> {
        if let Way::Remote(route) = &self.way { Some(route) } else { None }
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(&self.way, Way::Local(queue) if queue.lock().is_closed)
    }

    pub(crate) fn send(&self, mail: Mail) {
        let mut queue = match (&self.way, &mail) {
            (Way::Local(queue), _) => queue.lock(),
            (Way::Remote(route), Mail::Events { batch, to, is_watcher }) => {
                return route.send(Frame::Events(vec![(self.id, *to, *is_watcher)], batch.clone()));
            }
            (Way::Remote(route), _) => return route.send(Frame::Mail(self.id, mail)),
        };
        if matches!(mail, Mail::Events { .. } | Mail::Broadcast(_)) && queue.mail.len() >= MOST_BATCHES {
            queue.has_overflowed = true;
        } else if !queue.is_closed {
            queue.mail.push_back(mail);
            let reader = queue.reader.take();
            drop(queue);
            reader.into_iter().for_each(Waker::wake);
        }
    }

    /// Sends events that are for this player alone.
    pub(crate) fn tell(&self, to: PlayerId, messages: Vec<Message>) {
        if !messages.is_empty() {
            let batch = Batch::new(messages.into_iter().map(|message| (Audience::All, message)).collect());
            self.send(Mail::Events { batch, to, is_watcher: false });
        }
    }
}

impl Inbox {
    pub(crate) fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Mail> {
        let turn = ready!(tokio::task::coop::poll_proceed(cx));
        let mut queue = self.0.lock();
        if let Some(mail) = queue.mail.pop_front() {
            turn.made_progress();
            return Poll::Ready(mail);
        }
        queue.mail.shrink_to(USUAL_MAIL);
        if !queue.reader.as_ref().is_some_and(|reader| reader.will_wake(cx.waker())) {
            queue.reader = Some(cx.waker().clone());
        }
        Poll::Pending
    }

    /// Whether events have been dropped for want of room.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.0.lock().has_overflowed
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        *self.0.lock() = Queue { is_closed: true, ..Queue::default() };
    }
}

/// A session that has sent a table a command. It is answered however the command ends, even by a fault.
pub(crate) struct Sender {
    claim: Claim,
    mailbox: Mailbox,
    /// Of the command, among the session's.
    number: u64,
    reply: Option<Box<Result<Reply, Error>>>,
}

impl Sender {
    pub(crate) fn new(claim: Claim, mailbox: Mailbox, number: u64) -> Sender {
        Sender { claim, mailbox, number, reply: None }
    }

    pub(crate) fn claim(&self) -> Claim {
        self.claim
    }

    pub(crate) fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn answer(mut self, reply: Result<Reply, Error>) {
        self.reply = Some(Box::new(reply));
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.mailbox.send(Mail::Reply(self.number, self.reply.take()));
    }
}
