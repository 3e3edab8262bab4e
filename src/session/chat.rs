//! Saying things, and choosing not to hear someone.

use blackjack_protocol::{Code, Error, MAX_CHAT, Message, Name, printable};

use super::at_table;
use super::context::Context;
use crate::model::stored::Totals;
use crate::model::{Move, Mutes, PlayerId};

pub(super) async fn say(cx: &mut Context, text: &str) -> Result<Message, Error> {
    let text = printable(text).trim().to_owned();
    if !(1..=MAX_CHAT).contains(&text.chars().count()) {
        return Err(Error::new(Code::BadRequest, format!("Say 1 to {MAX_CHAT} characters, as in: say good luck")));
    }
    cx.table()?;
    cx.take_chat("chat messages")?;
    at_table::make_move(cx, Move::Say(text)).await
}

pub(super) async fn mute(cx: &mut Context, name: &Name) -> Result<Message, Error> {
    change_mutes(cx, name, |mutes, holder| mutes.add(name, holder)).await??;
    Ok(Message::done(format!("You will not see what {name} says, until you unmute {name}.")))
}

pub(super) async fn unmute(cx: &mut Context, name: &Name) -> Result<Message, Error> {
    change_mutes(cx, name, |mutes, holder| mutes.remove(name, holder)).await?;
    Ok(Message::done(format!("You will see what {name} says.")))
}

async fn change_mutes<T>(
    cx: &mut Context,
    name: &Name,
    change: impl FnOnce(&mut Mutes, Option<PlayerId>) -> T,
) -> Result<T, Error> {
    cx.take_costly()?;
    let holder = holder_of(cx, name).await;
    let outcome = change(&mut cx.player_mut().unfinished_mut().mutes, holder);
    if cx.player().is_stored() {
        cx.save_player(Totals::default()).await?;
    }
    Ok(outcome)
}

async fn holder_of(cx: &mut Context, name: &Name) -> Option<PlayerId> {
    match PlayerId::of_guest(name) {
        None => cx.meanwhile(cx.store().holder_of(name.clone())).await.ok()?,
        guest => guest,
    }
}
