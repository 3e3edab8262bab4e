//! The trainer's requests. The odds are worked out by workers, never by a table.

mod advice;
mod count;
mod drill;
mod review;
mod study;
mod wire;

use std::sync::Arc;

use blackjack_engine::{Rules, SystemName};
use blackjack_protocol::{Code, Error};
use blackjack_strategy::Playbook;
use blackjack_strategy::trainer::{Coach, Level};

use super::Session;
use crate::directory::Place;
use crate::odds::{Odds, Part};

/// What a player is judged by.
#[derive(Clone, Copy, PartialEq)]
struct Standard {
    level: Level,
    system: SystemName,
}

impl Standard {
    fn coach(self, book: &Playbook) -> Coach<'_> {
        Coach::new(book, self.level).counting(self.system)
    }
}

impl Session {
    /// `None` with the coach off.
    fn standard(&self) -> Option<Standard> {
        self.me().coach().map(|level| Standard { level, system: self.me().system() })
    }

    /// Refuses at a table that has turned hints off.
    fn require_hints(&self) -> Result<(), Error> {
        match self.table() {
            Ok(table) if !table.spec().settings.hints => {
                Err(Error::new(Code::HintsOff, "Hints and the count are off at this table."))
            }
            _ => Ok(()),
        }
    }

    /// The rules that a request names, or else those of the player's table or drill.
    fn rules_or_own(&self, named: Option<Rules>) -> Rules {
        named.unwrap_or_else(|| match self.me().place() {
            Place::Seated(table) | Place::Watching(table) => table.spec().rules,
            Place::Drill(lesson, _) => lesson.rules.parse().unwrap_or_default(),
            _ => Rules::default(),
        })
    }

    /// Odds with all worked out that a coach of this standard reads.
    async fn odds_for(&mut self, rules: Rules, standard: Option<Standard>) -> Result<Arc<Odds>, Error> {
        let odds = self.services.odds.get(rules);
        self.fill(&odds, Part::Analysis).await?;
        if let Some(Standard { level: Level::Counter, system }) = standard {
            self.fill(&odds, Part::Indices(system)).await?;
        }
        Ok(odds)
    }

    pub(super) async fn fill(&mut self, odds: &Arc<Odds>, part: Part) -> Result<(), Error> {
        if odds.has(part) {
            return Ok(());
        }
        let address = self.client.address();
        self.services.limits.new_odds.take(address)?;
        self.client.meanwhile(self.services.odds.fill(odds, part, Some(address))).await
    }

    async fn think<T: Send + 'static>(&mut self, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
        let address = self.client.address();
        self.client.meanwhile(self.services.coach_workers.run(Some(address), work)).await
    }
}
