//! Over SSH, a key is who you are: the same guest each time, or the account that it last logged in to.

use blackjack_protocol::message::Key;
use blackjack_protocol::{Code, Error, Message};
use russh::keys::ssh_key::Fingerprint;

use super::context::Context;
use super::{account, returning, token};
use crate::model::SshKey;
use crate::model::stored::TokenHash;
use crate::player::token_from;

const DAY: u64 = 86_400;

/// It waits for the first request, which shows whether to tell them where they are in words or in JSON.
pub(super) async fn sign_in(cx: &mut Context) -> Result<(), Error> {
    let Some(key) = cx.link().key() else { return Ok(()) };
    let (token, now) = (token_from(cx.parts().random.draw()), cx.parts().clock.date());
    if let Some(owner) = cx.meanwhile(cx.store().owner_of_key(key)).await?
        && cx.meanwhile(cx.store().use_key(key, owner, TokenHash::of(&token), now)).await?
    {
        let welcome = returning::resume(cx, token, false).await?;
        if cx.speaks_words() {
            cx.tell(welcome);
        }
    } else {
        follow(cx).await;
    }
    cx.link().note_signed_in();
    Ok(())
}

/// Gives the connection's key to the player that it now is.
pub(super) async fn follow(cx: &mut Context) {
    let Some(key) = cx.link().key() else { return };
    let token = token::token(cx, true).await.ok().flatten().as_ref().map(TokenHash::of);
    // It waits for as long as the store is down, and so fails only as the server stops.
    let _ = cx.meanwhile(cx.store().give_key(key, cx.player().id(), token, cx.parts().clock.date())).await;
}

pub(super) async fn list(cx: &mut Context, remove: Option<String>) -> Result<Message, Error> {
    let (account, current, now) = (account::require_account(cx)?, cx.link().key(), cx.parts().clock.date());
    cx.take_costly()?;
    let mut keys = cx.meanwhile(cx.store().keys_of(account)).await?;
    if let Some(start) = remove {
        let is_meant = |key| bare(&fingerprint(key)).starts_with(bare(&start)) && !bare(&start).is_empty();
        let meant: Vec<_> = keys.extract_if(.., |(key, _)| is_meant(*key)).collect();
        let [(key, _)] = meant[..] else {
            let how_many = if meant.is_empty() { "None" } else { "More than one" };
            let error =
                Error::new(Code::BadRequest, format!("{how_many} of your keys has a fingerprint that starts so."));
            return Err(error.advise("keys", "list them"));
        };
        cx.meanwhile(cx.store().remove_key(key, account)).await?;
    }
    let shown = |(key, used)| Key {
        fingerprint: fingerprint(key),
        idle_days: now.saturating_sub(used) / DAY,
        current: Some(key) == current,
    };
    Ok(Message::Keys { keys: keys.into_iter().map(shown).collect() })
}

fn fingerprint(SshKey(hash): SshKey) -> String {
    Fingerprint::Sha256(hash).to_string()
}

/// Without the name of its hash.
fn bare(fingerprint: &str) -> &str {
    fingerprint.rsplit(':').next().unwrap_or_default().trim()
}
