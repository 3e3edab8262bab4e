//! A guest's way back. Whoever is given a token is stored first, and kept.

use blackjack_protocol::request::Secret;
use blackjack_protocol::{Code, Error, Message};

use super::context::Context;
use super::{access, chips, lobby};
use crate::model::stored::Totals;
use crate::player::{code_from, token_from};

const TOO_MANY: &str = "Your address has had too many guests, so you get no token to come back with. You can play, \
                        but your seat and chips go when you disconnect. To keep them, register.";
const UNSAVED: &str = "The server cannot save just now, so you get no token to come back with. Type me to ask again.";

/// Words show the token only when it is `asked_for`.
pub(super) async fn welcome(cx: &mut Context, is_asked_for: bool) -> Result<Message, Error> {
    let token = if is_asked_for || !cx.speaks_words() { token(cx, true).await? } else { None };
    let (balance, me) = (chips::balance(cx).await?, cx.player().identity());
    let barred = access::admit(cx).await.err().filter(|it| it.code == Code::NotAllowed).map(|it| it.message.into());
    let clubs = lobby::clubs(cx).await?.into_iter().map(|(_, club)| club.name).collect();
    Ok(Message::Welcome { balance, name: me.name, token, account: me.is_account, admin: me.marks.admin, barred, clubs })
}

/// Tells a guest who types how to come back, once.
pub(super) async fn offer_code(cx: &mut Context) {
    if cx.speaks_words()
        && cx.player().token().is_none()
        && let Ok(Some(code)) = token(cx, false).await
    {
        cx.notice(format!("If you get cut off, connect again and type: resume {}", code.expose()));
    }
}

/// The code that a guest was given has long since scrolled away when they come to need it.
pub(super) fn repeat_code(cx: &mut Context) {
    if let Some(code) = cx.player().token().filter(|_| cx.speaks_words() && !cx.player().is_account()) {
        cx.notice(format!("To come back, connect again and type: resume {}", code.expose()));
    }
}

pub(super) async fn token(cx: &mut Context, is_asked_for: bool) -> Result<Option<Secret>, Error> {
    if let Some(token) = cx.player().token().cloned() {
        cx.player_mut().set_token(token.clone(), is_asked_for);
        return Ok(Some(token));
    }
    let is_up = cx.store().is_up();
    if !is_up || cx.parts().limits.guests.take(cx.address()).is_err() {
        cx.notice(if is_up { TOO_MANY } else { UNSAVED });
        return Ok(None);
    }
    let random = cx.parts().random.draw();
    let token = if cx.speaks_words() { code_from(random) } else { token_from(random) };
    cx.player_mut().set_token(token.clone(), is_asked_for);
    cx.save_player(Totals::default()).await?;
    Ok(Some(token))
}
