//! The way to a table's or a tournament's task, on this server or another.

use std::sync::Arc;

use tokio::sync::mpsc;

use crate::mail::{Frame, Mailbox, Route, Sender};
use crate::model::{Claim, Command, PlayerId, Spec, TableId};
use crate::odds::Odds;

/// What a table's task is sent.
pub(crate) enum Input {
    /// With no sender, it is the server's own.
    Command(Command, Option<Sender>),
    /// The same again, now that the costly work that it needed is done.
    Prepared(Command, Option<Sender>),
    Priced(Priced),
    /// The way to another server has gone silent, come back or closed.
    RouteChanged,
    /// Saves the table in mid-hand, and ends its task.
    Suspend,
    #[cfg(test)]
    Panic,
}

pub(crate) struct Priced {
    /// The last of the stored doubts that it covers.
    pub(super) until: i64,
    /// Each with the stage of the tournament in which it was made.
    pub(super) costs: Vec<(u32, PlayerId, f64)>,
}

/// A session has at most two commands under way, and the rest each follow from one, which bounds the queue.
pub(super) type Inputs = mpsc::UnboundedReceiver<Box<Input>>;

#[derive(Clone)]
pub(crate) struct TableHandle(Arc<Shared>);

struct Shared {
    id: TableId,
    spec: Spec,
    key: Arc<str>,
    odds: Arc<Odds>,
    way: Way,
}

enum Way {
    Local(mpsc::UnboundedSender<Box<Input>>),
    Remote(Route),
}

impl PartialEq for TableHandle {
    fn eq(&self, other: &TableHandle) -> bool {
        self.id() == other.id()
    }
}

impl TableHandle {
    pub(super) fn local(id: TableId, spec: Spec, odds: Arc<Odds>) -> (TableHandle, Inputs) {
        let (inputs, receiver) = mpsc::unbounded_channel();
        (TableHandle::by(Way::Local(inputs), id, spec, odds), receiver)
    }

    pub(super) fn remote(id: TableId, odds: Arc<Odds>, spec: Spec, route: Route) -> TableHandle {
        TableHandle::by(Way::Remote(route), id, spec, odds)
    }

    fn by(way: Way, id: TableId, spec: Spec, odds: Arc<Odds>) -> TableHandle {
        TableHandle(Arc::new(Shared { id, key: spec.name.key().into(), spec, odds, way }))
    }

    /// The way to its server, if that is another.
    pub(crate) fn route(&self) -> Option<&Route> {
        if let Way::Remote(route) = &self.0.way { Some(route) } else { None }
    }

    pub(crate) fn id(&self) -> TableId {
        self.0.id
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// Its name's [`key`](blackjack_protocol::Name::key).
    pub(super) fn key(&self) -> &Arc<str> {
        &self.0.key
    }

    pub(crate) fn odds(&self) -> &Arc<Odds> {
        &self.0.odds
    }

    /// Sends a session's command. Its mailbox gets a reply with this number, unless the route closes first.
    pub(crate) fn ask(&self, command: Command, claim: Claim, mailbox: &Mailbox, number: u64) {
        match &self.0.way {
            Way::Local(_) => self.push(Input::Command(command, Some(Sender::new(claim, mailbox.clone(), number)))),
            Way::Remote(route) => route.send_command(self.id(), command, (claim, mailbox, number)),
        }
    }

    /// Sends a command of the server's own, which has no reply.
    pub(crate) fn tell(&self, command: Command) {
        match &self.0.way {
            Way::Local(_) => self.push(Input::Command(command, None)),
            Way::Remote(route) => route.send(Frame::Command(self.id(), command, None)),
        }
    }

    /// For a table on this server.
    pub(crate) fn push(&self, input: Input) {
        if let Way::Local(inputs) = &self.0.way {
            let _ = inputs.send(Box::new(input));
        }
    }
}
