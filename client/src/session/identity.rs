//! Who the player is, from one connection to the next and from one run to the next.

use std::mem::take;

use anyhow::anyhow;
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Message, Name, Request};

use super::guests::Guests;
use super::tokens::{Login, Tokens};
use crate::address::Address;

#[derive(Default)]
pub(super) struct Identity {
    /// `None` inside a server, whose files are not the player's.
    tokens: Option<Tokens>,
    /// `None` for a script, which is a new guest each time, and once a guest could not be written.
    guests: Option<Guests>,
    /// From `--name`, and then from each `welcome`.
    pub(super) name: Option<Name>,
    pub(super) token: Option<Secret>,
    pub(super) is_account: bool,
    pub(super) has_signed_in: bool,
    is_encrypted: bool,
    /// The token is from the host's unencrypted port, which may be another server's.
    pub(super) is_on_trial: bool,
    /// An account's token that has ended. It is kept, so that each run asks for the password, until a guest plays.
    ended: Option<Secret>,
}

impl Identity {
    pub(super) fn new(server: &Address, name: Option<Name>, keeps_guests: bool) -> Identity {
        let (tokens, guests) = (Some(Tokens::of(server)), keeps_guests.then(|| Guests::of(server)));
        Identity { tokens, guests, name, is_encrypted: server.tls, ..Identity::default() }
    }

    /// Takes up the remembered account, or else the remembered guest, if there is one.
    pub(super) fn recall(&mut self) -> anyhow::Result<()> {
        let (mut login, mut outcome) =
            match self.tokens.as_ref().map_or(Ok(None), |tokens| tokens.find(self.name.as_ref())) {
                Ok(login) => (login, Ok(())),
                Err(error) => (None, Err(error)),
            };
        if let Some(Login { name, elsewhere: Some(secure), .. }) =
            login.take_if(|it| it.elsewhere.is_some() && !self.is_encrypted)
        {
            outcome = Err(anyhow!("Your login as {name} is never sent unencrypted. To use it, connect to {secure}."));
        }
        self.is_account = login.is_some();
        self.take_up(login);
        outcome
    }

    /// Plays as a guest. An account's token is neither sent nor forgotten.
    pub(super) fn put_account_aside(&mut self) {
        if take(&mut self.is_account) {
            (self.name, self.token) = (None, None);
            self.take_up(None);
        }
    }

    fn take_up(&mut self, account: Option<Login>) {
        if let Some(Login { name, token, elsewhere }) =
            account.or_else(|| self.guests.as_mut()?.claim(self.name.as_ref()))
        {
            (self.name, self.token, self.is_on_trial) = (Some(name), Some(token), elsewhere.is_some());
        }
    }

    /// The server has refused the token. Returns the account that it was for, if it was for one here.
    pub(super) fn refused(&mut self) -> anyhow::Result<Option<Name>> {
        if take(&mut self.is_on_trial) {
            self.guests.iter_mut().for_each(Guests::release);
            (self.token, self.is_account) = (None, false);
            self.name = None;
        } else if take(&mut self.is_account) {
            self.ended = self.token.take();
            return Ok(self.name.take());
        } else {
            self.forget()?;
        }
        Ok(None)
    }

    fn forget(&mut self) -> anyhow::Result<()> {
        match (self.token.take(), take(&mut self.is_account)) {
            (Some(token), true) => self.tokens.iter().try_for_each(|tokens| tokens.forget(&token)),
            _ => self.guests.as_mut().map_or(Ok(()), Guests::forget),
        }
    }

    /// The player has gone to a table or a game. Until then a guest has nothing to come back to.
    pub(super) fn has_played(&mut self) -> anyhow::Result<()> {
        self.ended.take().zip(self.tokens.as_ref()).map(|(token, tokens)| tokens.forget(&token)).transpose()?;
        let is_unwritten = !self.is_account && self.guests.as_ref().is_some_and(|guests| !guests.is_holding());
        if is_unwritten { self.remember_guest() } else { Ok(()) }
    }

    pub(super) fn observe(&mut self, request: &Request, reply: &Message) -> anyhow::Result<()> {
        let Message::Welcome { name, token, account, .. } = reply else { return Ok(()) };
        let Some(token) = token else {
            // This is a guest whom the server will not keep.
            self.name = Some(name.clone());
            return if self.token.is_some() { self.forget() } else { Ok(()) };
        };
        self.is_on_trial = false;
        let is_same_token = self.token.as_ref() == Some(token);
        let is_news = !self.has_signed_in || !is_same_token || self.name.as_ref() != Some(name);
        let forgotten = match request {
            Request::Logout {} | Request::DeleteAccount { .. } => self.forget(),
            Request::Register { .. } if !self.is_account => self.forget(),
            // The guest has registered, and the reply was lost.
            Request::Resume { .. } if is_same_token && *account && !self.is_account => self.forget(),
            Request::Login { .. } | Request::Resume { .. } if self.has_signed_in && !is_same_token => {
                self.guests.iter_mut().for_each(Guests::release);
                Ok(())
            }
            _ => Ok(()),
        };
        let is_promoted = *account && !self.is_account;
        let wanted = self.name.replace(name.clone());
        (self.token, self.is_account) = (Some(token.clone()), *account);
        let is_kept = self.guests.as_ref().is_some_and(Guests::is_holding);
        forgotten.and(match request {
            _ if *account && (is_news || is_promoted) => {
                self.tokens.iter().try_for_each(|tokens| tokens.remember(name, token))
            }
            _ if *account || !is_news => Ok(()),
            // Someone has taken the name meanwhile. `--name` must still find this guest.
            Request::Resume { .. } if is_kept && is_same_token && wanted != self.name => Ok(()),
            Request::Resume { .. } => self.remember_guest(),
            _ if is_kept => self.remember_guest(),
            _ => Ok(()),
        })
    }

    fn remember_guest(&mut self) -> anyhow::Result<()> {
        let (Some(guests), Some(name), Some(token)) = (&mut self.guests, &self.name, &self.token) else {
            return Ok(());
        };
        guests.remember(name, token).inspect_err(|_| self.guests = None)
    }
}
