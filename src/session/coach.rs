//! Hints, the count, reviews and bots. The odds are worked out by workers, never by a table.

use std::collections::HashMap;
use std::sync::Arc;

use blackjack_engine::{Action, Rules};
use blackjack_protocol::message::BotInfo;
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::{Bot, Count, Values, twentyone};

use super::{Place, Session, review, solo};
use crate::books::Book;

fn hint(values: &Values, basic: Option<Action>) -> Message {
    let best = values.best();
    Message::Hint { best, values: values.iter().collect(), basic: basic.filter(|&basic| basic != best) }
}

pub(super) fn describe_bots() -> Message {
    let describe = |bot: Bot| BotInfo { name: bot.name().into(), description: bot.description().into() };
    Message::Bots { bots: Bot::all().iter().copied().map(describe).collect() }
}

impl Session {
    pub(super) async fn hint(&mut self) -> Result<Message, Error> {
        self.take_costly()?;
        if let Place::TwentyOne(solo) = &self.place {
            let hand = Some(solo.game.hand().clone()).filter(|_| !solo.game.is_over()).ok_or_else(solo::game_over)?;
            return self.think(move || hint(&twentyone::values(hand.cards()), None)).await;
        }
        let rules = self.rules_if_hints_are_on()?;
        let situation = self.at_table(|room, me| room.situation(me)).await?;
        let book = self.analysed_book(rules).await?;
        let chart = book.playbook().analysis().chart().clone();
        self.think(move || hint(&situation.values(), Some(situation.basic_action(&chart)))).await
    }

    pub(super) async fn count(&mut self) -> Result<Message, Error> {
        let count = Count::hi_lo(&match &self.place {
            Place::TwentyOne(solo) => solo.game.unseen(),
            _ => {
                self.rules_if_hints_are_on()?;
                self.at_table(|room, _| Ok(room.unseen())).await?
            }
        });
        Ok(Message::Count { running: count.running(), true_count: count.true_count(), decks_left: count.decks_left() })
    }

    pub(super) async fn review(&mut self) -> Result<Message, Error> {
        self.take_costly()?;
        let (rounds, game) = (self.journal.to_review.clone(), self.journal.last_game.clone());
        let mut books = HashMap::new();
        for round in &rounds {
            books.insert(round.rules, self.analysed_book(round.rules).await?);
        }
        self.think(move || {
            let rounds = rounds.iter().map(|round| (round, books[&round.rules].playbook().analysis()));
            Message::Review(Box::new(review::grade(rounds, game.as_ref())))
        })
        .await
    }

    pub(super) async fn add_bot(&mut self, kind: &str) -> Result<Message, Error> {
        let kind: Bot = kind.parse().map_err(|unknown| Error::new(Code::BadRequest, format!("{unknown}")))?;
        let (table, seed) = (self.current_table()?, self.server.random());
        self.take_costly()?;
        let book = self.analysed_book(table.spec().rules).await?;
        let mind = match kind {
            Bot::Counter => self.meanwhile(book.consult(move |playbook| kind.player(playbook, seed))).await?,
            _ => kind.player(book.playbook(), seed),
        };
        self.ask(&table, move |room, me| room.add_bot(me, kind, mind)).await?;
        Ok(Message::OK)
    }

    fn rules_if_hints_are_on(&self) -> Result<Rules, Error> {
        let table = self.current_table()?;
        let off = || Error::new(Code::HintsOff, "Hints and the count are off at this table.");
        table.spec().settings.hints.then_some(table.spec().rules).ok_or_else(off)
    }

    async fn analysed_book(&mut self, rules: Rules) -> Result<Arc<Book>, Error> {
        let book = self.server.books.get(rules, || self.server.limits.new_odds.take(self.address()?))?;
        self.meanwhile(book.analysed()).await
    }

    async fn think(&mut self, work: impl FnOnce() -> Message + Send + 'static) -> Result<Message, Error> {
        self.meanwhile(self.server.coach_workers.run(work)).await
    }
}
