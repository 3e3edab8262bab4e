//! Choosing a name, and keeping it.

use blackjack_protocol::{Error, Message, Name};

use super::context::Context;
use super::token::welcome;
use super::{at_table, record};
use crate::model::stored::Totals;
use crate::model::{Command, Funds, Identity};
use crate::player::{check_name, name_taken};
use crate::store::{Displaced, Pending};
use crate::table::Retry;

pub(super) async fn rename(cx: &mut Context, name: Name) -> Result<Message, Error> {
    if name != *cx.player().name() {
        if cx.player().is_account() || cx.visit().is_some() {
            cx.take_chat("changes of name")?;
        }
        check_name(&name, cx.player().marks().admin)?;
        take_name(cx, &name).await?;
        cx.player_mut().rename(name);
        at_table::introduce(cx).await;
    }
    welcome(cx, false).await
}

async fn take_name(cx: &mut Context, name: &Name) -> Result<(), Error> {
    if !cx.player().is_stored() && cx.store().is_up() {
        cx.player_mut().save_soon(Totals::default());
    }
    displace(cx, name, cx.store().rename(cx.player().id(), name.clone())).await
}

/// Waits for a name to be taken, and has the tables of the absent guests who had it call them by their numbers.
pub(super) async fn displace(cx: &mut Context, name: &Name, taking: Pending<Option<Displaced>>) -> Result<(), Error> {
    let (displaced, tables) = (cx.meanwhile(taking).await?.ok_or_else(|| name_taken(name))?, cx.tables().clone());
    for (id, table) in displaced {
        if let Ok(Some(table)) = cx.meanwhile(tables.with_id(table, &mut Retry::new())).await {
            let who = Identity::absent(id, id.guest_name());
            table.tell(Command::Become { was: id, who, funds: Funds::default() });
        }
    }
    Ok(())
}

/// Renames a guest who has come back, if someone else now has their name.
pub(super) async fn reclaim_name(cx: &mut Context) -> Result<(), Error> {
    let (id, old) = (cx.player().id(), cx.player().name().clone());
    // An earlier release may have given it out.
    let is_reserved = check_name(&old, false).is_err();
    if !cx.player().has_borrowed_name() || (!is_reserved && cx.meanwhile(cx.store().has_name(id)).await?) {
        return Ok(());
    }
    // The guest that this connection has just stopped being may have had it.
    record::flush(cx).await;
    if is_reserved
        || cx.meanwhile(cx.store().is_name_taken(old.clone(), id)).await?
        || take_name(cx, &old).await.is_err()
    {
        cx.store().give_up_name(id);
        cx.player_mut().rename(id.guest_name());
        cx.notice(format!("Someone took the name {old} while you were away, so you are {}.", id.guest_name()));
    }
    Ok(())
}

/// Shows this connection's player to others as a bot, or no longer.
pub(super) async fn declare_bot(cx: &mut Context, is_bot: Option<bool>) -> Result<Message, Error> {
    if let Some(is_bot) = is_bot.filter(|&is_bot| is_bot != cx.player().marks().bot) {
        cx.take_chat("changes of name")?;
        cx.player_mut().marks_mut().bot = is_bot;
        at_table::introduce(cx).await;
    }
    Ok(Message::OK)
}
