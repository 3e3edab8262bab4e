//! Becoming the player that this client was before, or else a guest.

use blackjack_protocol::{Code, Message, Name, Request};

use super::{Conversation, Ending};
use crate::session::{Player, Update};

impl Conversation {
    /// Returns the `welcome`, and any account that the player must be asked to log in to.
    pub(super) async fn sign_in(
        &mut self,
        guests_only: Option<&str>,
        player: &mut Player,
    ) -> Result<(Message, Option<Name>), Ending> {
        let is_return = player.identity.has_signed_in;
        if !is_return {
            let recalled = player.identity.recall();
            player.warn_of(recalled).await;
        }
        if let Some(why) = guests_only.filter(|_| player.identity.is_account || player.unanswered.is_some()) {
            player.unanswered = None;
            player.identity.put_account_aside();
            player.show(Update::Warning(why.into())).await;
        }
        let (had_token, was_on_trial) = (player.identity.token.is_some(), player.identity.is_on_trial);
        let mut welcome = self.resume(player).await?;
        let mut logged_out = None;
        if had_token && welcome.is_none() {
            match player.identity.refused() {
                Ok(account) => logged_out = account,
                Err(error) => player.warn_of(Err(error)).await,
            }
        }
        welcome = self.finish_registering(welcome, player).await?;
        if let Some(welcome) = welcome {
            return Ok((welcome, None));
        }
        let loss = match &logged_out {
            Some(name) if player.is_attended => {
                format!("Your login has ended. Give the password of {name}, or none to play as a guest.")
            }
            Some(name) => format!("Your login has ended, so you are a guest. To use your account, type login {name}."),
            None if was_on_trial => {
                "This is not the server that you played on without tls://, so you are a guest.".into()
            }
            None if is_return => "The server no longer has your seat or your chips, so you start afresh.".into(),
            None => "The server has not kept your last visit as a guest, so you start afresh.".into(),
        };
        if had_token {
            player.show(Update::Warning(loss)).await;
        }
        Ok((self.enter_as_guest(player).await?, logged_out.filter(|_| player.is_attended)))
    }

    /// `None` if there is no token, or the server does not know it.
    async fn resume(&mut self, player: &mut Player) -> Result<Option<Message>, Ending> {
        let Some(token) = player.identity.token.clone() else { return Ok(None) };
        let wanted = player.identity.name.clone();
        match self.ask(&Request::Resume { token }, player).await? {
            Message::Error(error) if error.code == Code::BadLogin => Ok(None),
            Message::Error(error) if player.identity.has_signed_in && error.code != Code::NotAllowed => {
                Err(Ending::Dropped)
            }
            Message::Error(error) => Err(Ending::Dismissed(error.into())),
            welcome => {
                if let (Some(old), Message::Welcome { name, account: false, .. }) = (wanted, &welcome)
                    && old != *name
                {
                    player.show(Update::Warning(format!("The name {old} is taken now, so you are {name}."))).await;
                }
                Ok(Some(welcome))
            }
        }
    }

    /// A `register` whose reply was lost may have made the account, and ended the guest's token.
    async fn finish_registering(
        &mut self,
        mut welcome: Option<Message>,
        player: &mut Player,
    ) -> Result<Option<Message>, Ending> {
        let Some((wanted, password)) = player.unanswered.clone() else { return Ok(welcome) };
        let is_made =
            |reply: &Message| matches!(reply, Message::Welcome { name, account: true, .. } if *name == wanted);
        if !welcome.as_ref().is_some_and(is_made) {
            let reply = self.ask(&Request::Login { name: wanted.clone(), password }, player).await?;
            welcome = Some(reply).filter(is_made).or(welcome);
        }
        player.unanswered = None;
        player
            .show(match welcome.as_ref().is_some_and(is_made) {
                true => Update::Note(format!("The account was made, and you are logged in as {wanted}.")),
                false => Update::Warning(format!("You are not logged in as {wanted}. Try to register again.")),
            })
            .await;
        Ok(welcome)
    }

    /// Either reply holds the token, without which a drop would cost the seat.
    async fn enter_as_guest(&mut self, player: &mut Player) -> Result<Message, Ending> {
        if let Some(name) = player.identity.name.clone() {
            match self.ask(&Request::Name { name }, player).await? {
                Message::Error(_) if player.identity.has_signed_in => {}
                // Its `welcome` says why a guest is barred.
                Message::Error(error) if error.code == Code::NotAllowed => {}
                Message::Error(error) => player.show(Update::Warning(error.message)).await,
                welcome => return Ok(welcome),
            }
        }
        match self.ask(&Request::Me {}, player).await? {
            Message::Error(error) => Err(Ending::Dismissed(error.into())),
            welcome => Ok(welcome),
        }
    }
}
