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

pub(super) use advice::{hint, note_bet, note_play, note_twentyone_play, odds, why};
pub(super) use count::count;
pub(super) use drill::{answer_question, end_drill, is_in_drill, leave_drill, question, show_drill, start_drill};
pub(super) use review::review;
pub(super) use study::{chart, progress, set_coach};

use super::context::Context;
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

/// `None` with the coach off.
fn standard(cx: &Context) -> Option<Standard> {
    cx.player().unfinished().coach.map(|level| Standard { level, system: cx.player().unfinished().system })
}

/// Refuses at a table that has turned hints off.
fn require_hints(cx: &Context) -> Result<(), Error> {
    match cx.table() {
        Ok(table) if !table.spec().settings.hints => {
            Err(Error::new(Code::HintsOff, "Hints and the count are off at this table."))
        }
        _ => Ok(()),
    }
}

/// The rules that a request names, or else those of the player's table or drill.
fn rules_or_own(cx: &Context, named: Option<Rules>) -> Rules {
    let of_drill = || cx.player().unfinished().lesson.as_ref()?.rules.parse().ok();
    named.or(cx.table().ok().map(|table| table.spec().rules)).or_else(of_drill).unwrap_or_default()
}

/// Odds with all worked out that a coach of this standard reads.
async fn odds_for(cx: &mut Context, rules: Rules, standard: Option<Standard>) -> Result<Arc<Odds>, Error> {
    let odds = cx.parts().odds.get(rules);
    fill(cx, &odds, Part::Analysis).await?;
    if let Some(Standard { level: Level::Counter, system }) = standard {
        fill(cx, &odds, Part::Indices(system)).await?;
    }
    Ok(odds)
}

pub(super) async fn fill(cx: &mut Context, odds: &Arc<Odds>, part: Part) -> Result<(), Error> {
    if odds.has(part) {
        return Ok(());
    }
    let address = cx.address();
    cx.parts().limits.new_odds.take(address)?;
    let cache = cx.parts().odds.clone();
    cx.meanwhile(cache.fill(odds, part, Some(address))).await
}

async fn think<T: Send + 'static>(cx: &mut Context, work: impl FnOnce() -> T + Send + 'static) -> Result<T, Error> {
    let (services, address) = (cx.services().clone(), cx.address());
    cx.meanwhile(services.coach_workers.run(Some(address), work)).await
}
