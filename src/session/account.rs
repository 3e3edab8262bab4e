//! Who a player is: a guest's name, and accounts.

use blackjack_engine::{Chips, Purse};
use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Id, Message, Name};

use super::{Place, Session};
use crate::credentials::{TokenHash, check_new_password, token_from};
use crate::players::{Claim, guest_name, is_reserved};
use crate::store::{self, Account, AccountId};

fn name_taken(name: &Name) -> Error {
    Error::new(Code::NameTaken, format!("The name {name} is taken. Choose another, or log in if it is yours."))
}

impl Session {
    /// A guest gets a token, and so a way back, when first shown one. Words show it only when asked.
    pub(super) async fn welcome(&mut self, asked_for_token: bool) -> Message {
        let shows_token = asked_for_token || self.line.link().is_some_and(|link| !link.speaks_words());
        if shows_token && self.token.is_none() {
            let token = token_from(self.server.random());
            self.server.players.claim(Claim::GuestToken(TokenHash::of(&token)), self.me.session);
            self.token = Some(token);
        }
        Message::Welcome {
            balance: self.own_balance().await,
            name: self.me.name.clone(),
            token: self.token.clone().filter(|_| shows_token),
            account: self.me.account.is_some(),
        }
    }

    pub(super) async fn rename(&mut self, name: Name) -> Result<Message, Error> {
        if name == self.me.name {
            return Ok(self.welcome(false).await);
        }
        if self.me.account.is_some() {
            return Err(Error::new(Code::NotAllowed, "An account keeps its name. Log out to play under another."));
        }
        if matches!(self.place, Place::Seated(_)) {
            // The whole table hears of it.
            self.connection()?.chat.take("changes of name")?;
        }
        self.claim_name(&name)?;
        let wanted = name.clone();
        let registered = self.read(move |db| store::account_named(db, &wanted)).await;
        if let Err(error) = registered.and_then(|account| account.map_or(Ok(()), |_| Err(name_taken(&name)))) {
            self.release_unless_mine(&name);
            return Err(error);
        }
        let old = std::mem::replace(&mut self.me.name, name);
        self.release_unless_mine(&old);
        self.introduce().await;
        Ok(self.welcome(false).await)
    }

    pub(super) async fn register(&mut self, name: Name, password: Secret) -> Result<Message, Error> {
        check_new_password(&password)?;
        self.require_no_stake().await?;
        self.claim_name(&name)?;
        let created = self.create_account(&name, password).await;
        self.release_unless_mine(&name);
        self.become_player(name, Some(created?), self.server.config.starting_chips.0).await;
        Ok(self.welcome(false).await)
    }

    async fn create_account(&mut self, name: &Name, password: Secret) -> Result<(AccountId, Secret), Error> {
        self.server.limits.registrations.take(self.address()?)?;
        let hash = self.hash_password(password).await?;
        let token = token_from(self.server.random());
        let (wanted, token_hash, chips) = (name.clone(), TokenHash::of(&token), self.server.config.starting_chips.0);
        let account = self.write(move |db| store::add_account(db, &wanted, &hash, chips, token_hash)).await?;
        let account = account.ok_or_else(|| name_taken(name))?;
        // Anyone who logs in before this is claimed takes the account over, and this one follows them.
        if !self.server.players.claim(Claim::Account(account), self.me.session) {
            return Err(Error::new(Code::BadLogin, "The account was made, and is already in use. Log in to it."));
        }
        self.span.in_scope(|| tracing::info!(%name, "registered"));
        Ok((account, token))
    }

    pub(super) async fn login(&mut self, name: Name, password: Secret, id: Option<Id>) -> Result<Message, Error> {
        if self.me.account.is_none() || self.me.name.key() != name.key() {
            self.require_no_stake().await?;
        }
        let account = self.authenticate(name, password).await?;
        if account.banned {
            return Err(Error::new(Code::NotAllowed, "The host has banned this account."));
        }
        let token = token_from(self.server.random());
        let hash = TokenHash::of(&token);
        self.write(move |db| store::add_token(db, account.id, &account.password_hash, hash)).await?;
        self.resume(token, id).await
    }

    pub(super) async fn change_password(&mut self, old: Secret, new: Secret) -> Result<Message, Error> {
        let account = self.require_account()?;
        check_new_password(&new)?;
        self.authenticate(self.me.name.clone(), old).await?;
        let (hash, keep) = (self.hash_password(new).await?, self.token.as_ref().map(TokenHash::of));
        self.write(move |db| store::set_password(db, account, &hash, keep)).await?;
        Ok(Message::done("Your password is changed, and you are logged out everywhere else."))
    }

    pub(super) async fn logout(&mut self) -> Result<Message, Error> {
        self.require_account()?;
        self.require_no_stake().await?;
        if let Some(token) = self.token.as_ref().map(TokenHash::of) {
            self.write(move |db| store::remove_token(db, token)).await?;
        }
        Ok(self.become_guest().await)
    }

    pub(super) async fn delete_account(&mut self, password: Secret) -> Result<Message, Error> {
        let account = self.require_account()?;
        self.require_no_stake().await?;
        self.authenticate(self.me.name.clone(), password).await?;
        self.leave_twentyone().await;
        self.write(move |db| store::delete_account(db, account)).await?;
        self.span.in_scope(|| tracing::info!(name = %self.me.name, "account deleted"));
        Ok(self.become_guest().await)
    }

    fn require_account(&self) -> Result<AccountId, Error> {
        let message = "You are a guest. To make an account, type register NAME PASSWORD.";
        self.me.account.ok_or_else(|| Error::new(Code::NotAllowed, message))
    }

    async fn authenticate(&mut self, name: Name, password: Secret) -> Result<Account, Error> {
        let (server, address) = (self.server.clone(), self.address()?);
        server.limits.may_try_login(address)?;
        self.take_costly()?;
        let account = self.read(move |db| store::account_named(db, &name)).await?;
        let check = {
            let server = server.clone();
            // Asked again at the head of the queue, so that many connections get no more guesses than one.
            move || {
                server.limits.may_try_login(address)?;
                let stored = account.as_ref().map(|account| account.password_hash.as_str());
                let is_right = server.passwords.verify(&password, stored);
                account.filter(|_| is_right).ok_or_else(|| {
                    server.limits.login_failed(address);
                    Error::new(Code::BadLogin, "Wrong name or password.")
                })
            }
        };
        self.meanwhile(server.password_workers.run(check)).await?
    }

    async fn hash_password(&mut self, password: Secret) -> Result<String, Error> {
        let (passwords, salt) = (self.server.passwords.clone(), self.server.random());
        self.meanwhile(self.server.password_workers.run(move || passwords.hash(&password, salt))).await
    }

    async fn become_guest(&mut self) -> Message {
        self.become_player(guest_name(self.me.session), None, self.server.config.starting_chips.0).await;
        self.welcome(false).await
    }

    /// Starts over as someone else, in the same seat. An account must already be claimed.
    pub(super) async fn become_player(&mut self, name: Name, account: Option<(AccountId, Secret)>, chips: Chips) {
        self.leave_twentyone().await;
        self.release_identity();
        (self.me.account, self.token) = account.unzip();
        self.me.name = name;
        self.journal = Default::default();
        self.set_purse(Purse::new(chips)).await;
        self.introduce().await;
    }

    /// Tells the player's table who they are now.
    async fn introduce(&mut self) {
        let who = self.me.clone();
        self.inform_table(|room, _| room.rename(who)).await;
    }

    fn claim_name(&self, name: &Name) -> Result<(), Error> {
        if is_reserved(name) {
            return Err(Error::new(
                Code::NameTaken,
                format!("The name {name} is kept for the server. Choose another."),
            ));
        }
        if self.server.players.claim(Claim::Name(name.key()), self.me.session) { Ok(()) } else { Err(name_taken(name)) }
    }

    fn release_unless_mine(&self, name: &Name) {
        if self.me.account.is_some() || name.key() != self.me.name.key() {
            self.server.players.release(Claim::Name(name.key()), self.me.session);
        }
    }

    fn claims(&self) -> impl Iterator<Item = Claim> {
        let guest_token = self.token.as_ref().map(|token| Claim::GuestToken(TokenHash::of(token)));
        let claims = match self.me.account {
            Some(account) => [Some(Claim::Account(account)), None],
            None => [Some(Claim::Name(self.me.name.key())), guest_token],
        };
        claims.into_iter().flatten()
    }

    pub(super) fn release_identity(&self) {
        self.claims().for_each(|claim| self.server.players.release(claim, self.me.session));
    }
}
