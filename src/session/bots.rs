//! Listing and seating computer players.

use blackjack_protocol::message::BotInfo;
use blackjack_protocol::{Error, Message};

use super::Session;
use crate::model::{BotKind, Move, Reply};
use crate::odds::Part;

impl Session {
    pub(super) fn describe_bots(&self) -> Message {
        let describe = |bot: BotKind| BotInfo { name: bot.name().into(), description: bot.description().into() };
        let in_tournament = self.table().is_ok_and(|table| table.spec().is_tournament());
        Message::Bots { bots: BotKind::all(in_tournament).map(describe).collect() }
    }

    pub(super) async fn add_bot(&mut self, name: String) -> Result<Message, Error> {
        let (kind, table) = (name.parse()?, self.table()?);
        self.client.take_costly()?;
        if let Some(part) = Part::for_bot(kind) {
            self.fill(table.odds(), part).await?;
        }
        self.move_at(&table, Move::AddBot(name)).await.map(Reply::into_message)
    }
}
