//! Entering the rematch of a player's last tournament. Whoever asks first opens it.

use blackjack_protocol::{Code, Error, Message, Name};

use super::Session;
use super::table_names::with_ending;
use crate::directory::{Order, TableHandle};
use crate::model::{Command, Reply, Spec};

impl Session {
    pub(super) async fn rematch(&mut self) -> Result<Message, Error> {
        let none =
            || Error::new(Code::IllegalAction, "There is nothing to play again.").advise("twentyone", "start a game");
        let spec = self.me().rematch().and_then(|spec| spec.read()).ok_or_else(none)?;
        let series = spec.series().ok_or_else(none)?;
        self.require_free_to_go()?;
        // Another table may have taken the tournament's own name.
        let (names, from) = ([spec.name.clone(), with_ending(&spec.name, series)], self.me().place());
        let mut untried = names.iter().cloned();
        let (table, reply) = loop {
            if let Some(table) = self.find_rematch(&names, series).await {
                break (table.clone(), self.enter_or_watch(&table).await?);
            }
            let taken = || {
                Error::new(Code::NameTaken, "Other tables have the rematch's names.")
                    .advise("tournament", "make a new one")
            };
            let name = untried.next().ok_or_else(taken)?;
            self.services.limits.tables.take(self.client.address())?;
            match self.open(Spec { name, ..spec.clone() }, None).await {
                Ok(table) => break (table.clone(), self.reply_of(&table).await?),
                Err(error) if error.code == Code::NameTaken => {}
                Err(error) => return Err(error),
            }
        };
        self.arrive(&table, from, reply).await
    }

    async fn find_rematch(&mut self, names: &[Name], series: [u8; 4]) -> Option<TableHandle> {
        for name in names {
            if let Some(table) = self.look_up(name, false).await.ok().filter(|it| it.spec().series() == Some(series)) {
                return Some(table);
            }
        }
        None
    }

    /// Someone who comes after the start watches.
    async fn enter_or_watch(&mut self, table: &TableHandle) -> Result<Reply, Error> {
        match self.sit_at(table, None).await {
            Err(error) if error.code == Code::NotAllowed => {
                let watch = Command::Watch { who: self.me().identity(), table: table.spec().name.clone() };
                self.ask(table, Order::Command(watch)).await
            }
            entered => entered,
        }
    }
}
