//! The trainer's requests. The odds are worked out by workers, never by a table.

mod advice;
mod count;
mod drill;
mod exam;
mod lesson;
mod plan;
mod review;
mod study;
mod wire;

use std::sync::Arc;

use blackjack_engine::Rules;
use blackjack_protocol::{Code, Error};
use blackjack_strategy::trainer::{Course, Level};

pub(super) use advice::{hint, judges_bets, next_round, note_bet, note_play, note_twentyone_play, odds, why};
pub(super) use count::count;
pub(super) use drill::{answer_question, is_in_drill, leave_drill, question, show_drill, start_drill};
pub(super) use exam::start_exam;
pub(super) use plan::{set_coach, set_plan};
pub(super) use review::review;
pub(super) use study::{chart, progress};

use super::context::Context;
use crate::model::stored::Standard;
use crate::odds::{Odds, Part};

async fn course(cx: &mut Context) -> Result<Course, Error> {
    Ok(study::study(cx).await?.course(cx.player().unfinished().system))
}

/// `None` with the coach off.
async fn standard(cx: &mut Context) -> Result<Option<Standard>, Error> {
    let Some(level) = cx.player().unfinished().coach else { return Ok(None) };
    Ok(Some(Standard { level, course: course(cx).await? }))
}

/// Refuses in an exam too.
fn require_help(cx: &Context) -> Result<(), Error> {
    if is_in_drill(cx) && cx.player().unfinished().lesson.as_ref().is_some_and(|lesson| lesson.exam.is_some()) {
        return Err(Error::new(Code::HintsOff, "There is no help in an exam.").advise("leave", "stop it"));
    }
    require_hints(cx)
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

/// Those of the player's table or drill.
fn rules_here(cx: &Context) -> Option<Rules> {
    let of_drill = || cx.player().unfinished().lesson.as_ref()?.rules.parse().ok();
    cx.table().ok().map(|table| table.spec().rules).or_else(of_drill)
}

/// The rules that a request names, or else those of the player's table, drill or plan.
fn rules_or_own(cx: &Context, named: Option<Rules>, course: &Course) -> Rules {
    named.or(rules_here(cx)).or(course.own().map(|plan| plan.rules)).unwrap_or_default()
}

/// Odds with all worked out that a coach of this standard reads.
async fn odds_for(cx: &mut Context, rules: Rules, standard: Option<&Standard>) -> Result<Arc<Odds>, Error> {
    let odds = cx.parts().odds.get(rules);
    fill(cx, &odds, Part::Analysis).await?;
    let Some(Standard { level: Level::Counter, course }) = standard else { return Ok(odds) };
    match (course.system().name(), course) {
        (Some(system), _) => fill(cx, &odds, Part::Indices(system)).await?,
        (None, Course::Own(plan)) if !odds.playbook().knows(plan) => {
            let (address, cache) = (cx.address(), cx.parts().odds.clone());
            cx.parts().limits.new_odds.take(address)?;
            cx.meanwhile(cache.learn(odds.clone(), plan.clone(), address)).await?;
        }
        _ => {}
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
