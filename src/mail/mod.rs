//! What reaches a session from the rest of the server, or from another server. Sending never waits.

mod batch;
mod mailbox;
mod online;
mod route;

use std::sync::Arc;

use blackjack_protocol::{Error, Message};
use serde::{Deserialize, Serialize};

pub(crate) use batch::{Batch, write_json_line};
pub(crate) use mailbox::{Inbox, Mailbox, MailboxId, Sender, channel};
pub(crate) use online::{Online, Presence};
pub(crate) use route::{Frame, Route, Routes};

use crate::model::{Audience, Claim, News, PlayerId, Reply, TableId};

/// Only events and broadcasts can pile up: each other kind follows from the session's own request or an outage, or ends it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Mail {
    /// With who the session was to the table when they were sent.
    Events {
        batch: Arc<Batch>,
        to: PlayerId,
        is_watcher: bool,
    },
    /// Events from no table: a club's chat, an invitation or an announcement.
    Broadcast(Arc<Batch>),
    /// To the session's command of this number, after all the events that it caused. `None` if it was never read.
    Reply(u64, Option<Box<Result<Reply, Error>>>),
    /// This table no longer has a place for the player.
    Left(TableId, PlayerId),
    /// This table is on its way to another server.
    Moved(TableId),
    /// The store, or the way to another server, has gone or come back.
    Check,
    /// A table has stored something for a player who is not there, and their chips may have changed.
    News(PlayerId, Option<News>),
    /// What this player may do has changed in the store.
    Refresh(PlayerId),
    /// Ends any connection that has an earlier claim on this player.
    Replaced(Claim),
    Dismiss(Dismissal),
    /// Sent at once, even while a request is waiting.
    Notice(String),
}

impl Mail {
    pub(crate) fn broadcast(audience: Audience, event: Message) -> Mail {
        Mail::Broadcast(Batch::new(vec![(audience, event)]))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Dismissal {
    Banned(PlayerId),
    PasswordReset(PlayerId),
    Stopping,
}
