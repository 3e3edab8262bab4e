//! Names, passwords and accounts.

use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Message, Name};

use super::context::Context;
use super::names::displace;
use super::returning::{self, become_player};
use super::token::welcome;
use super::{access, at_table, chips, twentyone};
use crate::model::PlayerId;
use crate::model::stored::{self, TokenHash, Totals};
use crate::player::{Player, check_name, check_new_password, name_taken, token_from};

/// A guest becomes the account, with all that they have. From another account, it starts afresh.
pub(super) async fn register(cx: &mut Context, name: Name, password: Secret) -> Result<Message, Error> {
    check_new_password(&password)?;
    check_name(&name, false)?;
    // A guest who registers stays the same entrant.
    if cx.player().is_account() || !cx.table().is_ok_and(|table| table.spec().is_tournament()) {
        chips::require_no_stake_here(cx).await?;
    }
    chips::require_no_stake_elsewhere(cx).await?;
    let mut fresh = cx.player().is_account().then(|| new_guest(cx));
    let id = fresh.as_ref().unwrap_or(cx.player()).id();
    // Asked first, since a hash is costly and an address may make only so many accounts.
    cx.meanwhile(cx.store().flush()).await?;
    if cx.meanwhile(cx.store().is_name_taken(name.clone(), id)).await? {
        return Err(name_taken(&name));
    }
    cx.parts().limits.registrations.take(cx.address())?;
    let (hash, token) = (hash_password(cx, password).await?, token_from(cx.parts().random.draw()));
    fresh.as_mut().unwrap_or(cx.player_mut()).save_soon(Totals::default());
    displace(cx, &name, cx.store().register(id, name.clone(), hash, TokenHash::of(&token))).await?;
    cx.log(|| tracing::info!(%name, "registered"));
    fresh.as_mut().unwrap_or(cx.player_mut()).make_account(name, token);
    match fresh {
        Some(account) => become_player(cx, account).await,
        None => at_table::introduce(cx).await,
    }
    welcome(cx, false).await
}

pub(super) async fn log_in(cx: &mut Context, name: Name, password: Secret) -> Result<Message, Error> {
    if !cx.player().is_account() || cx.player().name().key() != name.key() {
        chips::require_no_stake(cx).await?;
    }
    let account = authenticate(cx, name, password).await?;
    access::require_no_ban(cx, &account).await?;
    let stored::Player { id, password_hash, .. } = account;
    let token = token_from(cx.parts().random.draw());
    cx.meanwhile(cx.store().add_token(id, password_hash.unwrap_or_default(), TokenHash::of(&token))).await?;
    returning::resume(cx, token, false).await
}

pub(super) async fn change_password(cx: &mut Context, old: Secret, new: Secret) -> Result<Message, Error> {
    let account = require_account(cx)?;
    check_new_password(&new)?;
    authenticate(cx, cx.player().name().clone(), old).await?;
    let (hash, keep) = (hash_password(cx, new).await?, cx.player().token().map(TokenHash::of));
    cx.meanwhile(cx.store().set_password(account, hash, keep)).await?;
    Ok(Message::done("Your password is changed, and you are logged out everywhere else."))
}

pub(super) async fn log_out(cx: &mut Context) -> Result<Message, Error> {
    let account = require_account(cx)?;
    chips::require_no_stake(cx).await?;
    if let Some(token) = cx.player().token().map(TokenHash::of) {
        cx.meanwhile(cx.store().remove_token(account, token)).await?;
    }
    become_player(cx, new_guest(cx)).await;
    welcome(cx, false).await
}

pub(super) async fn delete(cx: &mut Context, password: Secret) -> Result<Message, Error> {
    let (account, name) = (require_account(cx)?, cx.player().name().clone());
    chips::require_no_stake(cx).await?;
    authenticate(cx, name.clone(), password).await?;
    twentyone::leave(cx).await?;
    cx.meanwhile(cx.store().delete_account(account)).await?;
    cx.log(|| tracing::info!(%name, "account deleted"));
    become_player(cx, new_guest(cx)).await;
    welcome(cx, false).await
}

fn new_guest(cx: &Context) -> Player {
    cx.services().new_guest(cx.mailbox().clone(), cx.address())
}

pub(super) fn require_account(cx: &Context) -> Result<PlayerId, Error> {
    let message = "You are a guest.";
    cx.player()
        .is_account()
        .then(|| cx.player().id())
        .ok_or_else(|| Error::new(Code::NotAllowed, message).advise("register NAME PASSWORD", "make an account"))
}

async fn authenticate(cx: &mut Context, name: Name, password: Secret) -> Result<stored::Player, Error> {
    let (services, address) = (cx.services().clone(), cx.address());
    let (limits, passwords) = (cx.parts().limits.clone(), services.passwords.clone());
    limits.may_try_login(address, &name)?;
    cx.take_costly()?;
    let account = cx.meanwhile(cx.store().account(name.clone())).await?;
    // Asked again at the head of the queue, so that many connections get no more guesses than one.
    let check = move || {
        limits.may_try_login(address, &name)?;
        let is_right = passwords.verify(&password, account.as_ref().and_then(|it| it.password_hash.as_deref()));
        account.filter(|_| is_right).ok_or_else(|| {
            limits.login_failed(address, &name);
            Error::new(Code::BadLogin, "Wrong name or password.")
        })
    };
    cx.meanwhile(services.password_workers.run(Some(address), check)).await?
}

async fn hash_password(cx: &mut Context, password: Secret) -> Result<String, Error> {
    let (services, salt) = (cx.services().clone(), cx.parts().random.draw());
    let passwords = services.passwords.clone();
    cx.meanwhile(services.password_workers.run(Some(cx.address()), move || passwords.hash(&password, salt))).await
}
