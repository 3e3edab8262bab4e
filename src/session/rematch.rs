//! Entering the rematch of a player's last tournament. Whoever asks first opens it.

use blackjack_protocol::message::Occasion;
use blackjack_protocol::{Code, Error, Message, Name};

use super::context::Context;
use super::table_names::with_ending;
use super::travel::{self, Taken};
use super::{hosting, leaving, lobby, record};
use crate::model::{Audience, Spec};
use crate::table::TableHandle;

pub(super) async fn rematch(cx: &mut Context) -> Result<Message, Error> {
    let none =
        || Error::new(Code::IllegalAction, "There is nothing to play again.").advise("twentyone", "start a game");
    let spec = record::stored(cx).await?.and_then(|player| player.rematch?.read()).ok_or_else(none)?;
    let series = spec.series().ok_or_else(none)?;
    leaving::require_free_to_go(cx).await?;
    // Another table may have taken the tournament's own name.
    let names = [spec.name.clone(), with_ending(&spec.name, series)];
    let mut untried = names.iter().cloned();
    let taken = loop {
        if let Some(table) = find_rematch(cx, &names, series).await {
            break enter_or_watch(cx, table).await?;
        }
        let taken = || {
            Error::new(Code::NameTaken, "Other tables have the rematch's names.").advise("tournament", "make a new one")
        };
        let name = untried.next().ok_or_else(taken)?;
        cx.parts().limits.tables.take(cx.address())?;
        match travel::open(cx, Spec { name, ..spec.clone() }, None).await {
            Ok(opened) => {
                let taken = travel::first_reply(cx, opened).await?;
                announce(cx, taken.0.spec()).await;
                break taken;
            }
            Err(error) if error.code == Code::NameTaken => {}
            Err(error) => return Err(error),
        }
    };
    travel::arrive(cx, taken).await
}

async fn announce(cx: &mut Context, rematch: &Spec) {
    let me = cx.player().id();
    let others = cx.meanwhile(cx.store().podium_of(me, 0, rematch)).await.unwrap_or_default();
    cx.broadcast(others, Audience::Except(me), Message::Invited(hosting::invitation(cx, rematch, Occasion::Rematch)))
        .await;
}

async fn find_rematch(cx: &mut Context, names: &[Name], series: [u8; 4]) -> Option<TableHandle> {
    for name in names {
        if let Some(table) = lobby::look_up(cx, name, false).await.ok().filter(|it| it.spec().series() == Some(series))
        {
            return Some(table);
        }
    }
    None
}

/// Someone who comes after the start watches.
async fn enter_or_watch(cx: &mut Context, table: TableHandle) -> Result<Taken, Error> {
    match travel::sit_at(cx, table.clone(), None).await {
        Err(error) if error.code == Code::NotAllowed => {
            travel::watch_at(cx, table.clone(), table.spec().name.clone()).await
        }
        entered => entered,
    }
}
