//! The count of the cards shown.

use blackjack_engine::{SystemName, Unseen};
use blackjack_protocol::{Code, Error, Message};

use blackjack_strategy::trainer::Reading;

use super::advice::answer_first;
use super::wire;
use crate::directory::Place;
use crate::model::{Move, Reply};
use crate::session::Session;
use crate::session::replay::Replay;

impl Session {
    pub(in crate::session) async fn count(&mut self, system: Option<SystemName>) -> Result<Message, Error> {
        let system = system.unwrap_or(self.me().system());
        Ok(wire::count(system, Reading::of(system, &self.unseen().await?)))
    }

    async fn unseen(&mut self) -> Result<Unseen, Error> {
        match self.me().place() {
            Place::Drill(..) => return Err(answer_first()),
            Place::TwentyOne { game, .. } => return Ok(Replay::of(&game).game().unseen()),
            _ => self.require_hints()?,
        }
        let table = self.table()?;
        match self.move_at(&table, Move::Count).await? {
            Reply::Unseen(unseen) => Ok(unseen),
            _ => Err(Error::new(Code::NotAllowed, "There are no cards to count yet.")),
        }
    }
}
