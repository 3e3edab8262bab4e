//! Saying things, and choosing not to hear someone.

use blackjack_protocol::message::Chat;
use blackjack_protocol::{Code, Error, MAX_CHAT, Message, Name, printable};

use super::context::Context;
use super::{at_table, record};
use crate::club::{Club, no_such_club};
use crate::model::stored::Totals;
use crate::model::{Audience, Move, Mutes, PlayerId};
use crate::player::is_official;

/// How long a tournament's chat goes on after its end, in seconds.
const AFTER_PODIUM: u64 = 3600;

pub(super) fn checked(text: &str) -> Result<String, Error> {
    let text = printable(text).trim().to_owned();
    if !(1..=MAX_CHAT).contains(&text.chars().count()) {
        return Err(Error::new(Code::BadRequest, format!("Say 1 to {MAX_CHAT} characters, as in: say good luck")));
    }
    Ok(text)
}

/// Before anything that puts a player's own words in front of others.
pub(super) async fn require_voice(cx: &mut Context) -> Result<(), Error> {
    cx.take_chat("chat messages")?;
    let (player, now) = (cx.meanwhile(cx.store().player(cx.player().id())).await?, cx.parts().clock.timestamp());
    if is_official(cx.player().name()) && !player.as_ref().is_some_and(|player| player.is_admin) {
        let kept = format!("The name {} is kept for admins, so you cannot chat under it.", cx.player().name());
        return Err(Error::new(Code::NotAllowed, kept).advise("name NAME", "choose another"));
    }
    match player.map(|player| player.silenced_until).filter(|&until| until > now) {
        Some(until) => Err(Error::new(Code::NotAllowed, format!("An admin has silenced you{}.", until.wait_from(now)))),
        None => Ok(()),
    }
}

pub(super) async fn say(cx: &mut Context, text: &str) -> Result<Message, Error> {
    let text = checked(text)?;
    let Err(not_seated) = cx.table() else {
        require_voice(cx).await?;
        return at_table::make_move(cx, Move::Say(text)).await;
    };
    cx.take_costly()?;
    let rematch =
        record::stored(cx).await?.and_then(|player| player.rematch?.read()).ok_or_else(|| not_seated.clone())?;
    let (me, since) = (cx.player().identity(), cx.parts().clock.date().saturating_sub(AFTER_PODIUM));
    let hearers = cx.meanwhile(cx.store().podium_of(me.id, since, &rematch)).await?;
    if !hearers.contains(&me.id) {
        return Err(not_seated);
    }
    require_voice(cx).await?;
    cx.broadcast(hearers, Audience::ChatFrom(me.id), Message::Chat(me.says(text))).await;
    Ok(Message::OK)
}

pub(super) async fn say_to_club(cx: &mut Context, club: &Club, text: &str) -> Result<Message, Error> {
    let me = cx.player().identity();
    let line = Chat { club: Some(club.name().clone()), ..me.says(checked(text)?) };
    require_voice(cx).await?;
    let number = cx.meanwhile(cx.store().say_to_club(club.id(), me.id, line.clone(), cx.parts().clock.date())).await?;
    let line = Chat { number: number.ok_or_else(|| no_such_club(club.name()))?, ..line };
    cx.broadcast(club.online().collect(), Audience::ChatFrom(me.id), Message::Chat(line)).await;
    Ok(Message::OK)
}

/// Tells what has been said to the player's clubs since they were last here.
pub(super) async fn tell_missed(cx: &mut Context, since: u64) {
    for (from, line) in cx.meanwhile(cx.store().club_chat_since(cx.player().id(), since)).await.unwrap_or_default() {
        if cx.hears(from, &line) {
            cx.tell(Message::Chat(line));
        }
    }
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
