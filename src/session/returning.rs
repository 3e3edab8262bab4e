//! Tokens, and moving a connection from one player to another.

use std::sync::Arc;

use blackjack_protocol::message::Departure;
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Message};

use super::Session;
use super::login::Login;
use crate::credentials::{code_from, is_code, token_from};
use crate::directory::{Control, Order, Place, Player};
use crate::model::stored::TokenHash;
use crate::model::{Move, Reply};

const NOT_KEPT: &str = "Your address has had too many guests, so you get no token to come back with. You can play, \
                        but your seat and chips go when you disconnect. To keep them, register.";

fn unknown_token() -> Error {
    Error::new(Code::BadLogin, "That token is not known, or has ended. Log in again, or play on as a guest.")
}

impl Session {
    /// A guest gets a token, and so a way back, when first shown one. Words show it here only when asked.
    pub(super) fn welcome(&mut self, asked_for_token: bool) -> Message {
        let token = (asked_for_token || !self.client.speaks_words()).then(|| self.token(true)).flatten();
        let me = self.me().identity();
        Message::Welcome { balance: self.me().balance(), name: me.name, token, account: me.is_account }
    }

    /// Tells a guest who types how to come back, once.
    pub(super) fn offer_code(&mut self) {
        if self.client.speaks_words()
            && self.login.token().is_none()
            && let Some(code) = self.token(false)
        {
            let message = format!("If you get cut off, connect again and type: resume {}", code.expose());
            self.client.tell(Message::Notice { message });
        }
    }

    /// The code that a guest was given has long since scrolled away when they come to need it.
    pub(super) fn repeat_code(&mut self) {
        if let Some(code) = self.login.token().filter(|_| self.client.speaks_words() && !self.me().is_account()) {
            let message = format!("To come back, connect again and type: resume {}", code.expose());
            self.client.tell(Message::Notice { message });
        }
    }

    /// Whoever is given a token is kept, so an address that has had too many gets none.
    fn token(&mut self, was_asked_for: bool) -> Option<Secret> {
        let token = match self.login.token() {
            Some(token) => token.clone(),
            None if self.services.limits.guests.take(self.client.address()).is_err() => {
                self.client.tell(Message::Notice { message: NOT_KEPT.into() });
                return None;
            }
            None => {
                let random = self.services.random.draw();
                let token = if self.client.speaks_words() { code_from(random) } else { token_from(random) };
                self.services.players.give_token(self.me(), TokenHash::of(&token));
                token
            }
        };
        self.login.set_token(token.clone(), was_asked_for);
        Some(token)
    }

    /// A client that resumes may still be showing a table, so it is always told where it is.
    pub(super) async fn resume(&mut self, token: Secret) -> Result<Message, Error> {
        self.act_as(token, true).await
    }

    /// Goes on as the token's player.
    pub(super) async fn act_as(&mut self, token: Secret, shows_lobby: bool) -> Result<Message, Error> {
        let player = self.find_by_token(&token).await?;
        if player.id() == self.me().id() {
            self.login.set_token(token, true);
            self.show_place().await;
            return Ok(self.welcome(false));
        }
        self.require_no_stake()?;
        // An account that is not in play starts where the connection already is.
        let is_free = |account: &Control| matches!(account.place(), Place::Lobby) && account.stakes().is_empty();
        let (players, mailbox) = (self.services.players.clone(), self.client.mailbox());
        match player.is_account().then(|| players.try_control(&player, mailbox)).flatten() {
            Some(account) if is_free(&account) => {
                self.check_token(&account, &token).await?;
                self.tell_missed(&account);
                let was_in_lobby = matches!(self.me().place(), Place::Lobby);
                self.become_player(Login::with_token(account, token)).await;
                if was_in_lobby && shows_lobby {
                    self.show_place().await;
                }
            }
            control => self.take_over(&player, control, token).await?,
        }
        self.client.log(|| tracing::info!(name = %player.name(), "resumed"));
        Ok(self.welcome(false))
    }

    async fn find_by_token(&mut self, token: &Secret) -> Result<Arc<Player>, Error> {
        let found = match &self.services.club {
            Some(club) => self.client.meanwhile(club.find_player(TokenHash::of(token))).await?,
            None => self.client.meanwhile(self.services.players.find(TokenHash::of(token))).await?,
        };
        // Nothing that others at the address have sent can shut out a token that is right.
        let (wrong_codes, address) = (&self.services.limits.wrong_codes, self.client.address());
        if found.is_none() && is_code(token) {
            wrong_codes.may_try(&address)?;
            wrong_codes.note_wrong(address);
        }
        found.ok_or_else(unknown_token)
    }

    /// Asked again once the player is ours, since whoever ended the token meanwhile had no connection to dismiss.
    async fn check_token(&mut self, player: &Player, token: &Secret) -> Result<(), Error> {
        let found = self.client.meanwhile(self.services.players.find(TokenHash::of(token))).await?;
        found.filter(|found| found.id() == player.id()).map(drop).ok_or_else(unknown_token)
    }

    /// Leaves the present player's place, and goes to this one's.
    async fn take_over(&mut self, player: &Player, control: Option<Control>, token: Secret) -> Result<(), Error> {
        let from = self.me().place();
        self.leave_place().await;
        if let Err(error) = self.take_player(player, control, token).await {
            if !matches!(from, Place::Lobby) {
                self.show_place().await;
            }
            return Err(error);
        }
        self.reclaim_name(player).await;
        if let Some(table) = from.table().filter(|&table| player.place().table() == Some(table)) {
            // Play went on unheard. A client that thought it had stayed would fail the shoe for the cards it missed.
            let message = format!("You have left {}, to come back as {}.", table.spec().name, player.name());
            self.client.tell(Message::Lobby { reason: Departure::Left, message });
        }
        self.tell_missed(player);
        self.show_place().await;
        Ok(())
    }

    /// If it fails, the connection goes on as a new guest.
    async fn take_player(&mut self, player: &Player, control: Option<Control>, token: Secret) -> Result<(), Error> {
        // Two connections that held on to their own players while they waited for each other's would wait for ever.
        self.set_login(Login::guest(self.new_guest()));
        let control = match control {
            Some(control) => control,
            None => {
                let taking = self.services.players.take_control(player, self.client.mailbox());
                self.client.meanwhile(taking).await.ok_or_else(unknown_token)?
            }
        };
        self.set_login(Login::with_token(control, token.clone()));
        if let Err(error) = self.check_token(player, &token).await {
            let _ = self.make_move(Move::Drop(self.login.absence())).await;
            self.set_login(Login::guest(self.new_guest()));
            return Err(error);
        }
        Ok(())
    }

    /// Tells how the rounds that they missed ended, and which tournaments are going on without them.
    fn tell_missed(&mut self, player: &Player) {
        player.take_missed().into_iter().for_each(|event| self.client.tell(event));
        let elsewhere = player.remote_tables().into_iter().filter(|table| table.spec().is_tournament());
        for tournament in self.services.lobby.tournaments_of(player.id()).into_iter().chain(elsewhere) {
            if player.place().table() != Some(&tournament) {
                let name = &tournament.spec().name;
                let message = format!("You are still in the tournament {name}. To play on, join {name}.");
                self.client.tell(Message::Notice { message });
            }
        }
    }

    pub(super) fn new_guest(&self) -> Control {
        self.services.players.new_guest(self.services.starting_chips, self.client.mailbox())
    }

    /// Returns the old login, whose player stays under this session's control until it is dropped.
    fn set_login(&mut self, login: Login) -> Login {
        self.client.follow(login.player());
        std::mem::replace(&mut self.login, login)
    }

    /// Goes on as another player, in the same seat. Neither may have a stake.
    pub(super) async fn become_player(&mut self, login: Login) {
        self.leave_twentyone().await;
        self.leave_drill();
        let old = self.set_login(login);
        let (was, now) = (old.player().id(), self.me().id());
        if let Some(table) = old.player().place().table() {
            let _ = self.ask(table, Order::Become { was, now }).await;
        }
        if matches!(self.me().place(), Place::Seated(_)) {
            self.me().remember();
            self.offer_code();
        }
    }

    /// Sends the events that draw where the player is now.
    pub(super) async fn show_place(&mut self) {
        match self.me().place() {
            Place::TwentyOne { game, .. } => return self.show_twentyone(&game),
            Place::Drill(lesson, live) => return Box::pin(self.show_drill(&lesson, live)).await,
            _ => {}
        }
        let show = Move::Show { address: self.client.address(), is_arrival: false };
        let shown = async { self.move_at(&self.table()?, show).await }.await;
        match shown {
            Ok(reply) => self.login.set_overdue(reply == Reply::Overdue),
            Err(_) => {
                self.client.tell(Message::Lobby { reason: Departure::Left, message: "You are in the lobby.".into() })
            }
        }
    }
}
