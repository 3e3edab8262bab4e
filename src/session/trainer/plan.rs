//! What a player is judged by: the coach's level, and their plan.

use std::sync::Arc;

use blackjack_engine::SystemName;
use blackjack_protocol::message::{self, Coaching};
use blackjack_protocol::request::{SetCoach, SetPlan};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::Plan;
use blackjack_strategy::trainer::{Course, Level};

use super::study::{save_study, study};
use super::wire::{self, bad_request};
use super::{Standard, course, leave_drill, odds_for, require_hints, rules_here, standard, think};
use crate::model::stored::{Study, Totals};
use crate::session::context::Context;
use crate::session::record;

/// Sets the coach's level and the counting system, where they are given, and says what they are.
pub(in crate::session) async fn set_coach(cx: &mut Context, asked: SetCoach) -> Result<Message, Error> {
    let (before, plan) =
        ((cx.player().unfinished().coach, cx.player().unfinished().system), study(cx).await?.plan.clone());
    let (level, system) = (asked.level.map_or(before.0, wire::level_named), asked.system.unwrap_or(before.1));
    if system != before.1 && plan.is_some() {
        let refusal = Error::new(Code::NotAllowed, "Your plan says how you count.");
        return Err(refusal.advise("plan off", "drop it"));
    }
    if (level, system) != before {
        cx.take_costly()?;
        change_standard(cx, level, system, plan.clone()).await?;
    }
    let (own_plan, silent) = (plan.is_some(), require_hints(cx).is_err());
    Ok(Message::Coach(Coaching { level: wire::level(level), system, own_plan, silent }))
}

/// Sets or drops the player's own plan, if there is text, and says what their plan is.
pub(in crate::session) async fn set_plan(cx: &mut Context, asked: SetPlan) -> Result<Message, Error> {
    cx.take_costly()?;
    let (is_given, system) = (asked.text.is_some(), cx.player().unfinished().system);
    let chosen = match asked.text {
        None => course(cx).await?,
        Some(text) if ["off", "none", "default"].contains(&text.trim().to_lowercase().as_str()) => system.into(),
        Some(text) => think(cx, move || text.parse::<Plan>()).await?.map_err(bad_request)?.into(),
    };
    let rules = chosen.own().map_or_else(|| rules_here(cx).unwrap_or_default(), |plan| plan.rules);
    let standard = Standard { level: Level::Counter, course: chosen.clone() };
    let odds = odds_for(cx, rules, Some(&standard)).await?;
    let describe = move || {
        let (book, course) = (odds.playbook(), standard.course);
        (course.strategy(book).plan().to_string(), course.in_words(book))
    };
    let (text, terms) = think(cx, describe).await?;
    let (own, named) = (chosen.own().is_some(), chosen.system().name());
    if is_given && chosen != course(cx).await? {
        let plan = if let Course::Own(plan) = chosen { Some(plan) } else { None };
        let level = cx.player().unfinished().coach.or(own.then_some(Level::Counter));
        leave_drill(cx);
        change_standard(cx, level, named.unwrap_or(system), plan).await?;
    }
    let level = wire::level(cx.player().unfinished().coach);
    Ok(Message::Plan(Box::new(message::Plan { text, own, rules, system: named, terms, level })))
}

/// Notes what the rounds so far were played under, so that they are never judged by anything else.
async fn change_standard(
    cx: &mut Context,
    level: Option<Level>,
    system: SystemName,
    plan: Option<Arc<Plan>>,
) -> Result<(), Error> {
    let (standard, totals) = (standard(cx).await?, record::totals(cx).await?);
    let mut study = Study { plan, ..Study::clone(&*study(cx).await?) };
    study.close_era(standard, totals.rounds, totals.lent_rounds);
    let unfinished = cx.player_mut().unfinished_mut();
    (unfinished.coach, unfinished.system) = (level, system);
    // A new guest is stored first, since a study belongs to a stored player.
    cx.save_player_soon(Totals::default()).await?;
    save_study(cx, Arc::new(study));
    Ok(())
}
