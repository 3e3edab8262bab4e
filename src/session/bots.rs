//! Listing and seating computer players.

use blackjack_protocol::message::BotInfo;
use blackjack_protocol::{Error, Message};

use super::context::Context;
use super::{at_table, trainer};
use crate::model::{BotKind, Move, Reply};
use crate::odds::Part;

pub(super) fn describe(cx: &Context) -> Message {
    let describe = |bot: BotKind| BotInfo { name: bot.name().into(), description: bot.description().into() };
    let in_tournament = cx.table().is_ok_and(|table| table.spec().is_tournament());
    Message::Bots { bots: BotKind::all(in_tournament).map(describe).collect() }
}

pub(super) async fn add(cx: &mut Context, name: String) -> Result<Message, Error> {
    let (kind, table) = (name.parse()?, cx.table()?);
    cx.take_costly()?;
    if let Some(part) = Part::for_bot(kind) {
        trainer::fill(cx, table.odds(), part).await?;
    }
    at_table::move_at(cx, &table, Move::AddBot(name)).await.map(Reply::into_message)
}
