//! The connection through which each person at a table plays.

use std::collections::BTreeMap;

use blackjack_protocol::Error;

use crate::mail::{Mailbox, Route, Sender};
use crate::model::stored::{MOST_MISSED, Missed};
use crate::model::{Claim, PlayerId, Reply};

#[derive(Default)]
pub(super) struct Connections(BTreeMap<PlayerId, Box<Connection>>);

struct Connection {
    claim: Claim,
    /// `None` once it has dropped.
    mailbox: Option<Mailbox>,
    /// What has been sent since its last command. A connection can be dead and look alive.
    unconfirmed: Vec<Missed>,
    /// For one on another server: its last move's number and reply, in case the bus loses the reply.
    last_move: Option<Box<(u64, Result<Reply, Error>)>>,
}

impl Connections {
    /// Makes the sender's connection their player's, and returns what an earlier one may not have seen. `None` if
    /// there is a later one.
    pub(super) fn admit(&mut self, sender: &Sender) -> Option<Vec<Missed>> {
        let claim = sender.claim();
        let new = || Box::new(Connection { claim, mailbox: None, unconfirmed: Vec::new(), last_move: None });
        let connection = self.0.entry(claim.player).or_insert_with(new);
        if connection.claim.number > claim.number {
            return None;
        }
        let unseen =
            if connection.claim == claim { Vec::new() } else { std::mem::replace(connection, new()).unconfirmed };
        connection.mailbox.get_or_insert_with(|| sender.mailbox().clone());
        Some(unseen)
    }

    /// They have made a request, so they have seen all that was sent.
    pub(super) fn confirm(&mut self, player: PlayerId) {
        self.0.entry(player).and_modify(|connection| connection.unconfirmed = Vec::new());
    }

    /// Gives it back if the player has no connection to have heard it.
    pub(super) fn keep(&mut self, player: PlayerId, missed: Missed) -> Option<Missed> {
        let Some(connection) = self.0.get_mut(&player).filter(|it| it.mailbox.is_some()) else { return Some(missed) };
        if connection.unconfirmed.len() == MOST_MISSED {
            connection.unconfirmed.remove(0);
        }
        connection.unconfirmed.push(missed);
        None
    }

    pub(super) fn mailbox(&self, player: PlayerId) -> Option<Mailbox> {
        self.0.get(&player)?.mailbox.clone()
    }

    /// Returns what they may not have seen.
    pub(super) fn drop_out(&mut self, player: PlayerId) -> Vec<Missed> {
        let Some(connection) = self.0.get_mut(&player) else { return Vec::new() };
        connection.mailbox = None;
        std::mem::take(&mut connection.unconfirmed)
    }

    pub(super) fn remove(&mut self, player: PlayerId) {
        self.0.remove(&player);
    }

    pub(super) fn note_move(&mut self, sender: &Sender, reply: &Result<Reply, Error>) {
        if let Some(connection) = self.0.get_mut(&sender.claim().player) {
            connection.last_move = Some(Box::new((sender.number(), reply.clone())));
        }
    }

    /// The reply that this command has had already, if it has been sent twice.
    pub(super) fn earlier_reply(&self, sender: &Sender) -> Option<Result<Reply, Error>> {
        let (number, reply) = self.0.get(&sender.claim().player)?.last_move.as_deref()?;
        (*number == sender.number()).then(|| reply.clone())
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (PlayerId, &Mailbox)> {
        self.0.iter().filter_map(|(&player, connection)| Some((player, connection.mailbox.as_ref()?)))
    }

    /// Those on other servers, whose route is `chosen`.
    pub(super) fn remote(&self, chosen: impl Fn(&Route) -> bool) -> impl Iterator<Item = PlayerId> {
        self.all().filter(move |(_, mailbox)| mailbox.route().is_some_and(&chosen)).map(|(player, _)| player)
    }
}
