//! Hints, the count, reviews and bots. The odds are worked out by workers, never by a table.

use std::collections::HashMap;
use std::sync::Arc;

use blackjack_engine::Action;
use blackjack_protocol::message::BotInfo;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::{Values, twentyone};

use super::replay::Replay;
use super::twentyone::game_over;
use super::{Session, review};
use crate::directory::{Place, TableHandle};
use crate::model::{BotKind, Move, Play, Reply};
use crate::odds::{Odds, Part};
use crate::room;

fn hint(values: &Values, basic: Option<Action>) -> Message {
    let best = values.best();
    Message::Hint { best, values: values.iter().collect(), basic: basic.filter(|&basic| basic != best) }
}

impl Session {
    pub(super) async fn hint(&mut self) -> Result<Message, Error> {
        self.client.take_costly()?;
        if let Place::TwentyOne { game, is_over } = self.me().place() {
            let hand = (!is_over).then(|| Replay::of(&game).game().hand().clone()).ok_or_else(game_over)?;
            return self.think(move || hint(&twentyone::values(hand.cards()), None)).await;
        }
        let table = self.table_with_hints()?;
        let situation = match self.move_at(&table, Move::Play(Play::Situation)).await? {
            Reply::Situation(situation) => situation,
            other => return Ok(other.into_message()),
        };
        self.fill(table.odds(), Part::Analysis).await?;
        let chart = table.odds().playbook().analysis().chart().clone();
        self.think(move || hint(&situation.values(), Some(situation.basic_action(&chart)))).await
    }

    pub(super) async fn count(&mut self) -> Result<Message, Error> {
        if let Place::TwentyOne { game, .. } = self.me().place() {
            return Ok(room::count(&Replay::of(&game).game().unseen()));
        }
        self.table_with_hints()?;
        self.make_move(Move::Count).await
    }

    pub(super) async fn review(&mut self) -> Result<Message, Error> {
        self.client.take_costly()?;
        let ((rounds, game), mut books) = (self.me().to_review(), HashMap::new());
        for round in &rounds {
            let odds = self.services.odds.get(round.rules);
            self.fill(&odds, Part::Analysis).await?;
            books.insert(round.rules, odds);
        }
        self.think(move || {
            let rounds = rounds.iter().map(|round| (round, books[&round.rules].playbook().analysis()));
            Message::Review(Box::new(review::grade(rounds, game.map(|game| Replay::of(&game)).as_ref())))
        })
        .await
    }

    pub(super) fn describe_bots(&self) -> Message {
        let describe = |bot: BotKind| BotInfo { name: bot.name().into(), description: bot.description().into() };
        Message::Bots {
            bots: BotKind::all(self.table().is_ok_and(|it| it.spec().is_tournament())).map(describe).collect(),
        }
    }

    pub(super) async fn add_bot(&mut self, name: String) -> Result<Message, Error> {
        let kind = name.parse()?;
        let table = self.table()?;
        self.client.take_costly()?;
        if let Some(part) = Part::for_bot(kind) {
            self.fill(table.odds(), part).await?;
        }
        self.move_at(&table, Move::AddBot(name)).await.map(Reply::into_message)
    }

    fn table_with_hints(&self) -> Result<TableHandle, Error> {
        let off = || Error::new(Code::HintsOff, "Hints and the count are off at this table.");
        Some(self.table()?).filter(|table| table.spec().settings.hints).ok_or_else(off)
    }

    async fn fill(&mut self, odds: &Arc<Odds>, part: Part) -> Result<(), Error> {
        if odds.has(part) {
            return Ok(());
        }
        let address = self.client.address();
        self.services.limits.new_odds.take(address)?;
        self.client.meanwhile(self.services.odds.fill(odds, part, Some(address))).await
    }

    async fn think(&mut self, work: impl FnOnce() -> Message + Send + 'static) -> Result<Message, Error> {
        let address = self.client.address();
        self.client.meanwhile(self.services.coach_workers.run(Some(address), work)).await
    }
}
