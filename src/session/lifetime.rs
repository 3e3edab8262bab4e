//! Losing a connection, being waited for, and ending.

use blackjack_protocol::Message;
use blackjack_protocol::message::Farewell;

use super::line::Line;
use super::returning::Arrival;
use super::{Place, Session, Takeover};
use crate::mail::Mail;

/// Something that happens to a session between requests.
pub(super) enum Order {
    /// The connection has gone.
    StepAway,
    /// Leave for good, unless a connection has come meanwhile.
    Retire,
    /// Say goodbye with these words, and do not wait for a return.
    Dismiss(Farewell, &'static str),
    Takeover(Box<Takeover>),
    /// Take this connection, and look its token up.
    Adopt(Box<Arrival>),
}

pub(super) const QUIT: Order = Order::Dismiss(Farewell::Quit, "Thanks for playing.");

impl Session {
    pub(super) async fn obey(&mut self, order: Order) {
        match order {
            Order::StepAway | Order::Retire if self.line.link().is_some() => {}
            Order::StepAway => self.step_away().await,
            Order::Retire => {
                self.line = Line::Closed;
                self.leave_place().await;
            }
            Order::Dismiss(reason, message) => {
                // Whoever reads the goodbye finds the seat and the name free.
                self.leave_place().await;
                if self.place.table().is_none() {
                    self.release_identity();
                }
                self.close_line(Some((reason, message)));
            }
            Order::Takeover(takeover) => self.take_over(*takeover).await,
            Order::Adopt(arrival) => self.adopt(*arrival).await,
        }
    }

    /// Ends the session of a server that is stopping, once no table has a stake of the player's.
    pub(super) fn stop_if_free(&mut self) {
        if self.stopping && self.place.table().is_none() {
            // A game of Twenty-One that the server cuts short is not held against its player.
            self.place = Place::Lobby;
            self.close_line(Some((Farewell::Shutdown, "The server is stopping.")));
        }
    }

    pub(super) fn lose_link(&mut self, goodbye: Option<(Farewell, &str)>) {
        self.close_line(goodbye);
        self.orders.push_back(Order::StepAway);
    }

    pub(super) fn close_line(&mut self, goodbye: Option<(Farewell, &str)>) {
        let Some(mut link) = self.line.take() else { return };
        self.span.in_scope(
            || tracing::info!(name = %self.me.name, why = goodbye.map(|(_, message)| message), "disconnected"),
        );
        if let Some((reason, message)) = goodbye {
            link.send(Message::Goodbye { reason, message: message.into() }, None);
        }
        self.server.tasks.spawn(link.close());
    }

    /// Keeps the player's place for a while, if they have a token to come back with.
    async fn step_away(&mut self) {
        let room = self.server.absentees.clone().try_acquire_owned().ok();
        if self.token.is_none() || (room.is_none() && !matches!(self.place, Place::Seated(_))) {
            return self.leave_place().await;
        }
        self.line = Line::held_for(self.server.config.return_seconds.0, room);
        self.inform_table(|room, me| room.set_away(me, true)).await;
    }

    /// A session with a stake in play stays, so that its account is not loaded a second time.
    pub(super) fn is_finished(&self) -> bool {
        matches!(self.line, Line::Closed) && self.place.table().is_none()
    }

    pub(super) async fn finish(&mut self) {
        self.release_identity();
        for mail in self.inbox.close().await {
            if let Mail::Takeover(takeover) = mail {
                self.start_afresh(takeover.arrival);
            }
        }
    }

    /// Gives a connection that came for a player who is no longer here a session of its own.
    pub(super) fn start_afresh(&self, arrival: Arrival) {
        let mut session = Session::new(&self.server, Line::Closed, self.span.clone());
        session.orders.push_back(Order::Adopt(Box::new(arrival)));
        session.spawn();
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.release_identity();
        self.server.players.close(self.me.session);
    }
}
