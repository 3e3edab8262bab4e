//! Losing a connection, being waited for, and ending.

use std::pin::Pin;
use std::task::{Context, Poll};

use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Sleep, sleep};
use tracing::Span;

use super::{Place, Session, Takeover};
use crate::mail::Mail;

/// Something that happens to a session between requests.
pub(super) enum Order {
    /// The connection has gone.
    StepAway,
    Takeover(Box<Takeover>),
    /// Say goodbye, and do not wait for a return.
    Dismiss(Farewell),
    /// Leave for good, unless a connection has come meanwhile.
    Retire,
}

pub(super) struct Absence {
    over: Pin<Box<Sleep>>,
    _room: Option<OwnedSemaphorePermit>,
}

impl Absence {
    pub(super) fn poll_over(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        self.over.as_mut().poll(cx)
    }
}

impl Session {
    /// Ends the session of a server that is stopping, once no table has a stake of the player's.
    pub(super) fn stop_if_free(&mut self) {
        if self.stopping && self.place.table().is_none() {
            // A game of Twenty-One that the server cuts short is not held against its player.
            self.place = Place::Lobby;
            self.absence = None;
            self.close_link(Some((Farewell::Shutdown, "The server is stopping.")));
        }
    }

    pub(super) async fn obey(&mut self, order: Order) {
        match order {
            Order::Takeover(takeover) => self.take_over(*takeover).await,
            Order::StepAway | Order::Retire if self.link.is_some() => {}
            Order::StepAway => self.step_away().await,
            Order::Retire => self.retire().await,
            Order::Dismiss(reason) => {
                let message = match reason {
                    Farewell::Banned => "The host has banned this account.",
                    Farewell::Replaced => "The host has reset this account's password.",
                    _ => "Thanks for playing.",
                };
                // Whoever reads the goodbye finds the seat and the name free.
                self.retire().await;
                if self.place.table().is_none() {
                    self.release_identity();
                }
                self.close_link(Some((reason, message)));
            }
        }
    }

    pub(super) fn lose_link(&mut self, goodbye: Option<(Farewell, &str)>) {
        self.close_link(goodbye);
        self.orders.push_back(Order::StepAway);
    }

    pub(super) fn close_link(&mut self, goodbye: Option<(Farewell, &str)>) {
        let Some(mut link) = self.link.take() else { return };
        tracing::info!(name = %self.me.name, reason = ?goodbye.map(|(reason, _)| reason), "disconnected");
        if let Some((reason, message)) = goodbye {
            link.send(Message::Goodbye { reason, message: message.into() }, None);
        }
        self.server.tasks.spawn(link.close());
    }

    /// Keeps the player's place for a while, if they have a token to come back with.
    async fn step_away(&mut self) {
        let room = self.server.absentees.clone().try_acquire_owned().ok();
        if self.token.is_none() || (room.is_none() && !matches!(self.place, Place::Seated(_))) {
            return self.retire().await;
        }
        self.absence = Some(Absence { over: Box::pin(sleep(self.server.config.return_seconds.0)), _room: room });
        self.inform_table(|room, me| room.set_away(me, true)).await;
    }

    async fn retire(&mut self) {
        self.absence = None;
        self.leave_place().await;
    }

    /// A session with a stake in play stays, so that its account is not loaded a second time.
    pub(super) fn is_finished(&self) -> bool {
        self.link.is_none() && self.absence.is_none() && self.place.table().is_none()
    }

    pub(super) async fn finish(&mut self) {
        self.release_identity();
        for mail in self.inbox.close().await {
            if let Mail::Takeover(takeover) = mail {
                self.start_afresh(*takeover);
            }
        }
    }

    /// Gives a connection that came for a player who is no longer here a session of its own.
    pub(super) fn start_afresh(&self, takeover: Takeover) {
        let mut session = Session::new(&self.server, None);
        session.orders.push_back(Order::Takeover(Box::new(takeover.redirected())));
        session.spawn(Span::current());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.release_identity();
        self.server.players.close(self.me.session);
    }
}
