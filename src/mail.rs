//! What reaches a session from the rest of the server. Sending never waits.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker, ready};

use blackjack_protocol::{Error, Message};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::model::{Audience, PlayerId, Reply};

/// The most batches that may wait for one session. Past it they are dropped, and so is the connection.
const MOST_BATCHES: usize = 4096;
const USUAL_MAIL: usize = 4;
const USUAL_LINE: usize = 96;

pub(crate) fn write_json_line(out: &mut Vec<u8>, message: &impl Serialize) {
    serde_json::to_writer(&mut *out, message).expect("messages have only string keys");
    out.push(b'\n');
}

/// All the events that one command caused, shared among their receivers.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Batch {
    events: Vec<(Audience, Message)>,
    /// The events as lines of JSON, and where each line ends.
    #[serde(skip)]
    json: OnceLock<(Vec<u8>, Vec<usize>)>,
}

impl Batch {
    pub(crate) fn new(events: Vec<(Audience, Message)>) -> Arc<Batch> {
        Arc::new(Batch { events, json: OnceLock::new() })
    }

    pub(crate) fn events(&self) -> &[(Audience, Message)] {
        &self.events
    }

    /// One line for each event, encoded by the first receiver that wants JSON.
    pub(crate) fn json_lines(&self) -> impl Iterator<Item = &[u8]> {
        let (text, ends) = self.json.get_or_init(|| {
            let mut text = Vec::with_capacity(USUAL_LINE * self.events.len());
            let ends = self.events.iter().map(|(_, message)| {
                write_json_line(&mut text, message);
                text.len()
            });
            let ends = ends.collect();
            (text, ends)
        });
        ends.iter().scan(0, |start, &end| Some(&text[std::mem::replace(start, end)..end]))
    }
}

/// Only batches can pile up: each other kind follows from the session's own request or an outage, or ends it.
pub(crate) enum Mail {
    /// With who the session was to the table when they were sent.
    Events { batch: Arc<Batch>, to: PlayerId, is_watcher: bool },
    /// The table has sent all that the session's order caused. `None` if it closed with the order unread.
    Reply(Option<Box<Result<Reply, Error>>>),
    /// Ends the connection, if it is still this player's.
    Dismiss(PlayerId, Dismissal),
    /// Why the session is kept waiting, which is sent at once.
    Notice(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dismissal {
    /// Another connection is waiting to take the player's place.
    TakenOver,
    Banned,
    PasswordReset,
    Stopping,
    /// In a club, some of what a table sent may not have come.
    LostTouch,
}

/// How another server names one of this one's mailboxes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MailboxId(u64);

/// A channel of tokio's takes over 2 KiB, a third of all that an idle player needs, and more cache misses to use.
struct Queue {
    id: MailboxId,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    mail: VecDeque<Mail>,
    reader: Option<Waker>,
    has_overflowed: bool,
    is_closed: bool,
}

#[derive(Clone)]
pub(crate) struct Mailbox(Way);

#[derive(Clone)]
enum Way {
    Local(Arc<Queue>),
    Forwarded(Arc<dyn Fn(Mail) + Send + Sync>),
}

pub(crate) struct Inbox(Arc<Queue>);

pub(crate) fn channel() -> (Mailbox, Inbox) {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let queue = Arc::new(Queue { id: MailboxId(MADE.fetch_add(1, Relaxed)), state: Mutex::default() });
    (Mailbox(Way::Local(queue.clone())), Inbox(queue))
}

impl Mailbox {
    /// For a session on another server.
    pub(crate) fn forwarding(forward: impl Fn(Mail) + Send + Sync + 'static) -> Mailbox {
        Mailbox(Way::Forwarded(Arc::new(forward)))
    }

    /// `None` for one that forwards.
    pub(crate) fn id(&self) -> Option<MailboxId> {
        if let Way::Local(queue) = &self.0 { Some(queue.id) } else { None }
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(&self.0, Way::Local(queue) if queue.state.lock().is_closed)
    }

    pub(crate) fn send(&self, mail: Mail) {
        let mut state = match &self.0 {
            Way::Local(queue) => queue.state.lock(),
            Way::Forwarded(forward) => return forward(mail),
        };
        if matches!(mail, Mail::Events { .. }) && state.mail.len() >= MOST_BATCHES {
            state.has_overflowed = true;
        } else if !state.is_closed {
            state.mail.push_back(mail);
            let reader = state.reader.take();
            drop(state);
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
        let mut state = self.0.state.lock();
        if let Some(mail) = state.mail.pop_front() {
            turn.made_progress();
            return Poll::Ready(mail);
        }
        state.mail.shrink_to(USUAL_MAIL);
        if !state.reader.as_ref().is_some_and(|reader| reader.will_wake(cx.waker())) {
            state.reader = Some(cx.waker().clone());
        }
        Poll::Pending
    }

    /// Whether events have been dropped for want of room.
    pub(crate) fn has_overflowed(&self) -> bool {
        self.0.state.lock().has_overflowed
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        *self.0.state.lock() = State { is_closed: true, ..State::default() };
    }
}
