//! What reaches a session from the rest of the server. Sending never waits.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll};

use blackjack_engine::Purse;
use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;
use tokio::sync::mpsc;

use crate::players::SessionId;
use crate::record::Played;
use crate::session::Takeover;

/// The most batches that may wait for one session. Past it they are dropped, and so is the connection.
const MOST_BATCHES: usize = 4096;
const USUAL_LINE: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    All,
    Only(SessionId),
    Except(SessionId),
}

impl Audience {
    pub(crate) fn includes(self, session: SessionId) -> bool {
        match self {
            Audience::All => true,
            Audience::Only(one) => one == session,
            Audience::Except(one) => one != session,
        }
    }
}

/// All the events that one command caused, shared among their receivers.
pub(crate) struct Batch {
    events: Vec<(Audience, Message)>,
    /// The events as lines of JSON, and where each line ends.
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
                crate::link::write_json_line(&mut text, message);
                text.len()
            });
            let ends = ends.collect();
            (text, ends)
        });
        ends.iter().scan(0, |start, &end| Some(&text[std::mem::replace(start, end)..end]))
    }
}

/// Only batches can pile up: each other kind follows from the session's own request, or ends it.
pub(crate) enum Mail {
    Events(Arc<Batch>),
    /// The table is done with the session's command, and has sent all that it caused.
    Answered,
    Played(Box<Played>),
    /// No longer at the table, which keeps the purse until the round is settled.
    Unseated,
    /// The table is done with this player. Watchers and practice lend it no purse.
    Released(Option<Purse>),
    Takeover(Box<Takeover>),
    Dismiss(Farewell, &'static str),
    /// The server is stopping.
    Stop,
}

#[derive(Default)]
struct Backlog {
    batches: AtomicUsize,
    overflowed: AtomicBool,
}

#[derive(Clone)]
pub(crate) struct Mailbox {
    sender: mpsc::UnboundedSender<Mail>,
    backlog: Arc<Backlog>,
}

pub(crate) struct Inbox {
    receiver: mpsc::UnboundedReceiver<Mail>,
    backlog: Arc<Backlog>,
}

pub(crate) fn channel() -> (Mailbox, Inbox) {
    let (sender, receiver) = mpsc::unbounded_channel();
    let backlog = Arc::<Backlog>::default();
    (Mailbox { sender, backlog: backlog.clone() }, Inbox { receiver, backlog })
}

impl Mailbox {
    /// Gives the mail back if the session has ended.
    pub(crate) fn send(&self, mail: Mail) -> Option<Mail> {
        if matches!(mail, Mail::Events(_)) && self.backlog.batches.fetch_add(1, Relaxed) >= MOST_BATCHES {
            self.backlog.batches.fetch_sub(1, Relaxed);
            self.backlog.overflowed.store(true, Relaxed);
            return None;
        }
        self.sender.send(mail).err().map(|returned| returned.0)
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.sender.is_closed()
    }
}

impl Inbox {
    pub(crate) fn poll_next(&mut self, cx: &mut Context<'_>) -> Poll<Mail> {
        // The session holds a mailbox of its own, so the channel outlives every poll.
        let Poll::Ready(Some(mail)) = self.receiver.poll_recv(cx) else { return Poll::Pending };
        if matches!(mail, Mail::Events(_)) {
            self.backlog.batches.fetch_sub(1, Relaxed);
        }
        Poll::Ready(mail)
    }

    /// Whether events have been dropped since this was last asked.
    pub(crate) fn overflowed(&self) -> bool {
        self.backlog.overflowed.load(Relaxed) && self.backlog.overflowed.swap(false, Relaxed)
    }

    /// Refuses further mail, and returns what had arrived.
    pub(crate) async fn close(&mut self) -> Vec<Mail> {
        self.receiver.close();
        let mut unread = Vec::new();
        while let Some(mail) = self.receiver.recv().await {
            unread.push(mail);
        }
        unread
    }
}
