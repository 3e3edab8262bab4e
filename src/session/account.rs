//! Names, passwords and accounts.

use std::sync::Arc;

use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Message, Name};

use super::Session;
use super::login::Login;
use crate::credentials::{check_new_password, token_from};
use crate::directory::{Order, Player, name_taken};
use crate::model::PlayerId;
use crate::model::stored::{self, TokenHash};

impl Session {
    pub(super) async fn rename(&mut self, name: Name) -> Result<Message, Error> {
        let (me, services) = (self.me().clone(), self.services.clone());
        if name == me.name() {
            return Ok(self.welcome(false));
        }
        if me.is_account() || me.place().table().is_some() {
            self.client.take_chat("changes of name")?;
        }
        self.require_free_name(&me, &name).await?;
        self.claim_name(&me, &name).await?;
        let is_free = match me.is_account() {
            true => self.client.meanwhile(services.store.rename_account(me.id(), name.clone())).await,
            false => {
                self.client.meanwhile(services.store.is_name_taken(name.clone(), me.id())).await.map(|taken| !taken)
            }
        };
        if !matches!(is_free, Ok(true)) {
            services.players.release_name(&me, &name);
            return Err(is_free.map_or_else(Error::from, |_| name_taken(&name)));
        }
        services.players.rename(&me, name, false);
        self.introduce().await;
        Ok(self.welcome(false))
    }

    /// Asked before a claim, which takes the name from a guest who is away and so must be the last thing to fail.
    async fn require_free_name(&mut self, player: &Player, name: &Name) -> Result<(), Error> {
        name.check_chosen()?;
        self.services.players.check_name(player, name)?;
        let is_taken = self.client.meanwhile(self.services.store.is_name_taken(name.clone(), player.id())).await?;
        if is_taken { Err(name_taken(name)) } else { Ok(()) }
    }

    /// Holds a name against every guest until `Players::release_name`.
    async fn claim_name(&mut self, player: &Player, name: &Name) -> Result<(), Error> {
        let players = &self.services.players;
        players.claim_name(player, name)?;
        let Some(club) = &self.services.club else { return Ok(()) };
        let claimed = self.client.meanwhile(club.claim_name(player.id(), name.clone())).await;
        let claimed =
            claimed.map_err(Error::from).and_then(|is_ours| is_ours.then_some(()).ok_or_else(|| name_taken(name)));
        claimed.inspect_err(|_| players.release_name(player, name))
    }

    /// Renames a guest who has come back, if someone else now has their name.
    pub(super) async fn reclaim_name(&mut self, guest: &Player) {
        let name = guest.name();
        if guest.is_account() || name == guest.id().guest_name() {
            return;
        }
        let is_claimed = self.claim_name(guest, &name).await.is_err_and(|error| error.code == Code::NameTaken);
        if is_claimed
            || matches!(self.client.meanwhile(self.services.store.is_name_taken(name, guest.id())).await, Ok(true))
        {
            self.services.players.take_name_from(guest.id(), true);
        }
    }

    /// A guest becomes the account, with all that they have. From another account, it starts afresh.
    pub(super) async fn register(&mut self, name: Name, password: Secret) -> Result<Message, Error> {
        check_new_password(&password)?;
        // A guest who registers stays the same entrant.
        let tournament = self.seat().filter(|table| table.spec().is_tournament() && !self.me().is_account());
        self.require_no_stake_but(tournament.as_ref())?;
        let fresh = self.me().is_account().then(|| self.new_guest());
        let (guest, services) = (Arc::clone(fresh.as_deref().unwrap_or(self.me())), self.services.clone());
        self.require_free_name(&guest, &name).await?;
        services.limits.registrations.take(self.client.address())?;
        let hash = self.hash_password(password).await?;
        self.claim_name(&guest, &name).await?;
        let created = self.create_account(&guest, &name, hash).await;
        let token = created.inspect_err(|_| services.players.release_name(&guest, &name))?;
        self.client.log(|| tracing::info!(%name, "registered"));
        services.players.rename(&guest, name, true);
        match fresh {
            Some(account) => self.become_player(Login::with_token(account, token)).await,
            None => {
                self.login.set_token(token, true);
                self.introduce().await;
            }
        }
        Ok(self.welcome(false))
    }

    /// Returns the account's first token.
    async fn create_account(&mut self, guest: &Player, name: &Name, hash: String) -> Result<Secret, Error> {
        let token = token_from(self.services.random.draw());
        guest.remember();
        let stored = self.services.store.register(guest.id(), name.clone(), hash, TokenHash::of(&token));
        if self.client.meanwhile(stored).await? { Ok(token) } else { Err(name_taken(name)) }
    }

    pub(super) async fn log_in(&mut self, name: Name, password: Secret) -> Result<Message, Error> {
        if !self.me().is_account() || self.me().name().key() != name.key() {
            self.require_no_stake()?;
        }
        let stored::Player { id, password_hash, banned, .. } = self.authenticate(name, password).await?;
        if banned {
            return Err(Error::new(Code::NotAllowed, "The host has banned this account."));
        }
        let token = token_from(self.services.random.draw());
        let added = self.services.store.add_token(id, password_hash.unwrap_or_default(), TokenHash::of(&token));
        self.client.meanwhile(added).await?;
        self.act_as(token, false).await
    }

    pub(super) async fn change_password(&mut self, old: Secret, new: Secret) -> Result<Message, Error> {
        let account = self.require_account()?;
        check_new_password(&new)?;
        self.authenticate(self.me().name(), old).await?;
        let (hash, keep) = (self.hash_password(new).await?, self.login.token().map(TokenHash::of));
        self.client.meanwhile(self.services.store.set_password(account, hash, keep)).await?;
        Ok(Message::done("Your password is changed, and you are logged out everywhere else."))
    }

    pub(super) async fn log_out(&mut self) -> Result<Message, Error> {
        self.require_account()?;
        self.require_no_stake()?;
        if let Some(token) = self.login.token().map(TokenHash::of) {
            self.client.meanwhile(self.services.store.remove_token(token)).await?;
        }
        self.become_player(Login::guest(self.new_guest())).await;
        Ok(self.welcome(false))
    }

    pub(super) async fn delete_account(&mut self, password: Secret) -> Result<Message, Error> {
        let (account, name) = (self.require_account()?, self.me().name());
        self.require_no_stake()?;
        self.authenticate(name.clone(), password).await?;
        self.client.meanwhile(self.services.store.delete_players(vec![account])).await?;
        self.client.log(|| tracing::info!(%name, "account deleted"));
        self.become_player(Login::guest(self.new_guest())).await;
        self.services.players.forget(account);
        Ok(self.welcome(false))
    }

    fn require_account(&self) -> Result<PlayerId, Error> {
        let message = "You are a guest.";
        self.me()
            .is_account()
            .then(|| self.me().id())
            .ok_or_else(|| Error::new(Code::NotAllowed, message).advise("register NAME PASSWORD", "make an account"))
    }

    async fn authenticate(&mut self, name: Name, password: Secret) -> Result<stored::Player, Error> {
        let (services, address) = (self.services.clone(), self.client.address());
        services.limits.may_try_login(address, &name)?;
        self.client.take_costly()?;
        let account = self.client.meanwhile(services.store.find_account(name.clone())).await?;
        // Asked again at the head of the queue, so that many connections get no more guesses than one.
        let check = move || {
            services.limits.may_try_login(address, &name)?;
            let stored = account.as_ref().and_then(|account| account.password_hash.as_deref());
            let is_right = services.passwords.verify(&password, stored);
            account.filter(|_| is_right).ok_or_else(|| {
                services.limits.login_failed(address, &name);
                Error::new(Code::BadLogin, "Wrong name or password.")
            })
        };
        self.client.meanwhile(self.services.password_workers.run(Some(address), check)).await?
    }

    async fn hash_password(&mut self, password: Secret) -> Result<String, Error> {
        let (passwords, salt) = (self.services.passwords.clone(), self.services.random.draw());
        let hashing =
            self.services.password_workers.run(Some(self.client.address()), move || passwords.hash(&password, salt));
        self.client.meanwhile(hashing).await
    }

    /// Tells the player's table who they are now.
    async fn introduce(&mut self) {
        if let (Ok(table), id) = (self.table(), self.me().id()) {
            let _ = self.ask(&table, Order::Become { was: id, now: id }).await;
        }
    }
}
