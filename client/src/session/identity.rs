//! Who the player is, from one connection to the next.

use blackjack_protocol::request::Secret;
use blackjack_protocol::{Message, Name, Request};

use super::Address;
use super::tokens::Tokens;

pub(super) struct Identity {
    tokens: Tokens,
    /// From `--name`, and then from each `welcome`.
    pub(super) name: Option<Name>,
    pub(super) token: Option<Secret>,
    pub(super) is_account: bool,
    pub(super) has_signed_in: bool,
}

impl Identity {
    pub(super) fn new(server: &Address, name: Option<Name>) -> Identity {
        Identity { tokens: Tokens::of(server), name, token: None, is_account: false, has_signed_in: false }
    }

    /// Takes up the remembered account, if there is one.
    pub(super) fn recall(&mut self) -> anyhow::Result<()> {
        self.token = self.tokens.find(self.name.as_ref())?;
        self.is_account = self.token.is_some();
        Ok(())
    }

    /// The server no longer knows the token.
    pub(super) fn forget(&mut self) -> anyhow::Result<()> {
        let was_account = std::mem::take(&mut self.is_account);
        self.token.take().filter(|_| was_account).map_or(Ok(()), |token| self.tokens.forget(&token))
    }

    pub(super) fn observe(&mut self, request: &Request, reply: &Message) -> anyhow::Result<()> {
        let Message::Welcome { name, token: Some(token), account, .. } = reply else { return Ok(()) };
        let ends_token = matches!(request, Request::Logout {} | Request::DeleteAccount { .. });
        let forgotten = if ends_token { self.forget() } else { Ok(()) };
        let is_news = !self.has_signed_in || self.token.as_ref() != Some(token) || !self.is_account;
        (self.name, self.token, self.is_account) = (Some(name.clone()), Some(token.clone()), *account);
        if *account && is_news { self.tokens.remember(name, token) } else { forgotten }
    }
}
