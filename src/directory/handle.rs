//! The way to a table's or a tournament's task, and what can be sent along it.

use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::Error;
use tokio::sync::{OwnedRwLockReadGuard, RwLock, mpsc};

use super::{Outgoing, Outlet, Players};
use crate::mail::{Mail, Mailbox};
use crate::model::{Address, Command, PlayerId, Reply, Spec, TableId};
use crate::odds::Odds;

const MOST_UNGRADED: usize = 1000;
const GRADING_WAIT: Duration = Duration::from_secs(5);

/// A command, or what a table's task makes one from. It reads a player's name and chips only as it handles the
/// order, because a round that ends meanwhile can change them.
#[derive(Debug)]
pub(crate) enum Order {
    Command(Command),
    Sit {
        player: PlayerId,
        address: Address,
        seat: Option<u8>,
    },
    /// A player's bankroll has changed.
    Fund(PlayerId),
    /// Their name has changed, or their connection is now another player's.
    Become {
        was: PlayerId,
        now: PlayerId,
    },
    /// Saves the table in mid-hand, and ends its task.
    Suspend,
    /// In a club: the sender's server now has this player's record, which needs to hear all that the table holds.
    Attach(PlayerId),
    /// In a club: answers once all that the table has done is stored.
    Flush,
    /// In a club: the lease, or the way to another server, has come or gone.
    Check,
    #[cfg(test)]
    Panic,
}

impl Order {
    /// `None` if it makes no command, or its player is no longer in memory.
    pub(crate) fn into_command(self, table: TableId, players: &Players) -> Option<Command> {
        Some(match self {
            Order::Command(command) => command,
            Order::Sit { player, address, seat } => {
                let player = players.get(player)?;
                Command::Sit { who: player.identity(), address, funds: player.funds_for(table), seat }
            }
            Order::Fund(id) => Command::Fund(id, players.get(id)?.funds_for(table)),
            Order::Become { was, now } => {
                let player = players.get(now)?;
                Command::Become { was, who: player.identity(), funds: player.funds_for(table) }
            }
            Order::Suspend | Order::Attach(_) | Order::Flush | Order::Check => return None,
            #[cfg(test)]
            Order::Panic => std::panic::resume_unwind(Box::new("a fault")),
        })
    }

    /// Whether it can give a player a place at a table that did not know them.
    pub(crate) fn is_arrival(&self) -> bool {
        matches!(self, Order::Sit { .. } | Order::Command(Command::Watch { .. }))
            || matches!(self, Order::Become { was, now } if was != now)
    }
}

pub(crate) struct Envelope {
    pub(crate) order: Order,
    pub(crate) sender: Option<Sender>,
    pub(crate) origin: Option<Origin>,
}

/// The other server that an order has come from.
pub(crate) struct Origin {
    pub(crate) outlet: Outlet,
    /// How many rounds' news it had heard from this one.
    pub(crate) settlements: u64,
}

/// A session that waits on an order. It is answered however the order ends, even by a fault.
pub(crate) struct Sender {
    player: PlayerId,
    mailbox: Mailbox,
    reply: Option<Box<Result<Reply, Error>>>,
}

impl Sender {
    pub(crate) fn new(player: PlayerId, mailbox: Mailbox) -> Sender {
        Sender { player, mailbox, reply: None }
    }

    pub(crate) fn player(&self) -> PlayerId {
        self.player
    }

    pub(crate) fn mailbox(&self) -> &Mailbox {
        &self.mailbox
    }

    pub(crate) fn answer(mut self, reply: Option<Result<Reply, Error>>) {
        self.reply = reply.map(Box::new);
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.mailbox.send(Mail::Reply(self.reply.take()));
    }
}

/// A session has one order under way at a time, and the others each follow from a round, which bounds the queue.
pub(crate) type Orders = mpsc::UnboundedReceiver<Box<Envelope>>;

#[derive(Clone)]
pub(crate) struct TableHandle(Arc<Shared>);

struct Shared {
    id: TableId,
    spec: Spec,
    key: Arc<str>,
    odds: Arc<Odds>,
    way: Way,
    /// Each round that is being graded holds it for reading.
    grading: Arc<RwLock<()>>,
}

enum Way {
    Local(mpsc::UnboundedSender<Box<Envelope>>),
    Remote(Outlet),
}

impl PartialEq for TableHandle {
    fn eq(&self, other: &TableHandle) -> bool {
        self.id() == other.id()
    }
}

impl TableHandle {
    pub(crate) fn new(id: TableId, spec: Spec, odds: Arc<Odds>) -> (TableHandle, Orders) {
        let (orders, receiver) = mpsc::unbounded_channel();
        (TableHandle::by(Way::Local(orders), id, spec, odds), receiver)
    }

    /// For a table on another server.
    pub(super) fn remote(id: TableId, odds: Arc<Odds>, spec: Spec, outlet: Outlet) -> TableHandle {
        TableHandle::by(Way::Remote(outlet), id, spec, odds)
    }

    fn by(way: Way, id: TableId, spec: Spec, odds: Arc<Odds>) -> TableHandle {
        TableHandle(Arc::new(Shared { id, key: spec.name.key().into(), spec, odds, way, grading: Arc::default() }))
    }

    /// The way to its server, if that is another.
    pub(crate) fn outlet(&self) -> Option<&Outlet> {
        if let Way::Remote(outlet) = &self.0.way { Some(outlet) } else { None }
    }

    /// Whether this handle has any clone.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn id(&self) -> TableId {
        self.0.id
    }

    pub(crate) fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// Its name's [`key`](blackjack_protocol::Name::key).
    pub(crate) fn key(&self) -> &Arc<str> {
        &self.0.key
    }

    pub(crate) fn odds(&self) -> &Arc<Odds> {
        &self.0.odds
    }

    /// A ticket to hold while a round is graded. `None` if too many are waiting.
    pub(crate) fn begin_grading(&self) -> Option<impl Future<Output = OwnedRwLockReadGuard<()>> + use<>> {
        let lock = (Arc::strong_count(&self.0.grading) <= MOST_UNGRADED).then(|| self.0.grading.clone())?;
        // Taken now if it can be, so that whoever asks next waits for this round.
        let taken = lock.clone().try_read_owned();
        Some(async move { if let Ok(ticket) = taken { ticket } else { lock.read_owned().await } })
    }

    /// Returns once the costs of the rounds so far are on their way to the table, or it has waited too long.
    pub(crate) async fn graded(&self) {
        drop(tokio::time::timeout(GRADING_WAIT, self.0.grading.write()).await);
    }

    /// The `sender` gets a [`Mail::Reply`], after the events that the order causes.
    pub(crate) fn send(&self, order: Order, sender: Option<Sender>) {
        self.deliver(Envelope { order, sender, origin: None });
    }

    pub(crate) fn deliver(&self, envelope: Envelope) {
        match &self.0.way {
            Way::Local(orders) => drop(orders.send(Box::new(envelope))),
            Way::Remote(outlet) => _ = outlet.push(Outgoing::Order(self.clone(), envelope)),
        }
    }
}
