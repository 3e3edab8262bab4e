//! Coming back. The new connection moves to the player's session; nothing else changes hands.

use blackjack_protocol::message::{Departure, Farewell};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Id, Message, Request};

use super::lifetime::Order;
use super::line::Line;
use super::{Place, Session};
use crate::credentials::TokenHash;
use crate::link::Link;
use crate::mail::Mail;
use crate::players::Claim;
use crate::store;

/// A connection that has sent a token, and waits for its reply.
pub(super) struct Arrival {
    link: Box<Link>,
    id: Option<Id>,
    token: Secret,
}

/// An arrival on its way to the session that held `claim` when it set out.
pub(crate) struct Takeover {
    pub(super) arrival: Arrival,
    claim: Claim,
}

fn unknown_token() -> Error {
    Error::new(Code::BadLogin, "That token is not known, or has ended. Log in again, or play on as a guest.")
}

impl Session {
    /// Becomes the token's player, or hands the connection to the session that already is. That one
    /// then replies, and what this returns has no connection to go to.
    pub(super) async fn resume(&mut self, token: Secret, id: Option<Id>) -> Result<Message, Error> {
        let hash = TokenHash::of(&token);
        loop {
            let claim = match self.server.players.holder(&Claim::GuestToken(hash)) {
                Some(_) => Claim::GuestToken(hash),
                None => {
                    let account = self.read(move |db| store::account_with_token(db, hash)).await?;
                    Claim::Account(account.ok_or_else(unknown_token)?.id)
                }
            };
            if self.holds(&claim) {
                return Ok(self.welcome_back(token).await);
            }
            self.require_no_stake().await?;
            if matches!(claim, Claim::Account(_)) && self.server.players.claim(claim.clone(), self.me.session) {
                return self
                    .load_account(token)
                    .await
                    .inspect_err(|_| self.server.players.release(claim, self.me.session));
            }
            if self.hand_over(claim, &token, &id) {
                self.orders.push_back(Order::Retire);
                return Ok(Message::OK);
            }
        }
    }

    /// Reads an account that this session has claimed, so that no round can still change its balance.
    async fn load_account(&mut self, token: Secret) -> Result<Message, Error> {
        let hash = TokenHash::of(&token);
        let account = self.read(move |db| store::account_with_token(db, hash)).await?.ok_or_else(unknown_token)?;
        self.become_player(account.name, Some((account.id, token)), account.balance).await;
        Ok(self.welcome(false).await)
    }

    /// Whether the connection has gone from this session.
    fn hand_over(&mut self, claim: Claim, token: &Secret, id: &Option<Id>) -> bool {
        let Some(holder) = self.server.players.holder(&claim) else { return false };
        let Some(link) = self.line.take() else { return true };
        let arrival = Arrival { link, id: id.clone(), token: token.clone() };
        if let Some(Mail::Takeover(returned)) = holder.send(Mail::Takeover(Box::new(Takeover { arrival, claim }))) {
            self.line = Line::Open(returned.arrival.link);
        }
        self.line.link().is_none()
    }

    fn holds(&self, claim: &Claim) -> bool {
        self.server.players.is_held_by(claim, self.me.session)
    }

    pub(super) async fn take_over(&mut self, Takeover { arrival, claim }: Takeover) {
        if !self.holds(&claim) {
            return self.start_afresh(arrival);
        }
        self.close_line(Some((Farewell::Replaced, "You have connected from somewhere else.")));
        let view = self.present_view().await;
        (self.line, self.token) = (Line::Open(arrival.link), Some(arrival.token));
        self.span.in_scope(|| tracing::info!(name = %self.me.name, "resumed"));
        view.into_iter().for_each(|message| self.tell(message));
        let welcome = self.welcome(false).await;
        self.reply(arrival.id, Ok(welcome));
    }

    pub(super) async fn adopt(&mut self, Arrival { link, id, token }: Arrival) {
        self.line = Line::Open(link);
        self.serve(id, Ok(Request::Resume { token })).await;
    }

    async fn welcome_back(&mut self, token: Secret) -> Message {
        self.token = Some(token);
        self.show_place().await;
        self.welcome(false).await
    }

    pub(super) async fn show_place(&mut self) {
        self.present_view().await.into_iter().for_each(|message| self.tell(message));
    }

    /// The events that draw where the player is now.
    async fn present_view(&mut self) -> Vec<Message> {
        let at_table = self.at_table(|room, me| Ok(room.welcome_back(me))).await;
        match (&self.place, at_table) {
            (Place::Seated(_) | Place::Watching(_), Ok(view)) => view,
            (Place::TwentyOne(solo), _) => solo.view(),
            _ => vec![Message::Lobby { reason: Departure::Left, message: "You are in the lobby.".into() }],
        }
    }
}
