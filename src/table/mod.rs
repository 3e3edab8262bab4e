//! Tables. One task owns each, and sessions reach it through a [`TableHandle`].

mod announce;
mod bots;
mod clocks;
mod company;
mod deliver;
mod fair;
mod gallery;
mod member;
mod pace;
mod play;
mod room;
mod seating;
mod settle;
mod snapshot;
mod spec;
mod task;

use std::sync::Arc;

use blackjack_protocol::{Code, Error};
use tokio::sync::mpsc;
use tracing::Span;

pub(crate) use room::Room;
pub(crate) use spec::{Kind, Spec};

use crate::mail::{Mail, Mailbox};
use crate::players::{Identity, SessionId};
use crate::server::Server;

/// Each session has at most one command under way, so a full queue only makes a sender wait.
const QUEUED_COMMANDS: usize = 32;

#[derive(Clone)]
pub(crate) struct TableHandle(Arc<Shared>);

struct Shared {
    spec: Spec,
    key: Arc<str>,
    span: Span,
    commands: mpsc::Sender<Command>,
}

struct Command {
    run: Box<dyn FnOnce(&mut Room) + Send>,
    sender: Option<Sender>,
}

/// The session that waits on a command. It is told however the command ends, even by a fault.
struct Sender {
    session: SessionId,
    mailbox: Mailbox,
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.mailbox.send(Mail::Answered);
    }
}

impl PartialEq for TableHandle {
    fn eq(&self, other: &TableHandle) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl TableHandle {
    pub(crate) fn spec(&self) -> &Spec {
        &self.0.spec
    }

    fn span(&self) -> &Span {
        &self.0.span
    }

    pub(crate) fn key(&self) -> &Arc<str> {
        &self.0.key
    }

    /// Has the table's task call `run`. [`Mail::Answered`] follows the events that it causes.
    pub(crate) async fn send(&self, session: SessionId, mailbox: Mailbox, run: Box<dyn FnOnce(&mut Room) + Send>) {
        let _ = self.0.commands.send(Command { run, sender: Some(Sender { session, mailbox }) }).await;
    }

    /// Starts no new round, settles the open one within a few seconds, and closes.
    pub(crate) async fn stop(&self) {
        let _ = self.0.commands.send(Command { run: Box::new(Room::wind_down), sender: None }).await;
    }

    pub(crate) fn closed_error(&self) -> Error {
        Error::new(Code::NoSuchTable, format!("Table {} has closed. Type play to find another.", self.spec().name))
    }
}

/// Opens a table, with a seat reserved for its `first` player. `admit_odds` is asked if listing it
/// would take new odds.
pub(crate) fn open(
    server: &Arc<Server>,
    spec: Spec,
    first: Option<(Identity, Mailbox, Option<u8>)>,
    admit_odds: impl FnOnce() -> Result<(), Error>,
) -> Result<TableHandle, Error> {
    let book = if spec.settings.private { None } else { Some(server.books.get(spec.rules, admit_odds)?) };
    let (commands, queue) = mpsc::channel(QUEUED_COMMANDS);
    let span = tracing::info_span!(parent: None, "table", table = %spec.name);
    let handle = TableHandle(Arc::new(Shared { key: spec.name.key().into(), spec, span, commands }));

    let mut room = Box::new(Room::new(handle.clone(), server.random()));
    if let Some((who, mailbox, seat)) = first {
        room.reserve(who, mailbox, seat)?;
    }
    server.lobby.add(&handle, room.occupancy(), book.clone())?;
    if let Some(book) = book.filter(|book| book.house_edge().is_none()) {
        tokio::spawn(book.analysed());
    }
    server.tasks.spawn(task::run(server.clone(), room, queue));
    Ok(handle)
}
