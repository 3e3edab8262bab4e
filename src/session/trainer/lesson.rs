//! What a drill and an exam begin with.

use blackjack_engine::{Rules, SystemName};
use blackjack_protocol::message::DrillKind;
use blackjack_protocol::{Code, Error};
use blackjack_strategy::trainer::taught_game;

use super::wire::kind_name;
use super::{course, rules_here, rules_or_own};
use crate::model::PlayerId;
use crate::model::stored::Lesson;
use crate::session::context::Context;
use crate::session::{leaving, token};

/// It goes by the player's own plan, and is in that plan's game, unless others are named.
pub(super) async fn usual_lesson(
    cx: &mut Context,
    kind: DrillKind,
    rules: Option<Rules>,
    system: Option<SystemName>,
) -> Result<Lesson, Error> {
    let course = course(cx).await?;
    let plan =
        course.own().filter(|plan| kind != DrillKind::Learn && system.is_none_or(|it| Some(it) == plan.system.name()));
    let rules = match kind {
        DrillKind::Learn => taught_game(&rules.or(rules_here(cx)).unwrap_or_default()).rules(),
        _ => rules_or_own(cx, rules.or(plan.map(|plan| plan.rules)), &course),
    };
    let (system, planned) = (system.unwrap_or(cx.player().unfinished().system), plan.is_some());
    Ok(Lesson { kind: kind_name(kind), rules: rules.to_string(), system, planned, ..Lesson::default() })
}

pub(super) async fn leave_for_drill(cx: &mut Context) -> Result<(), Error> {
    leaving::leave_place(cx).await?;
    token::offer_code(cx).await;
    Ok(())
}

/// Follows from what is stored of a player, so that their open question can be asked again after a restart.
pub(super) fn own_seed(player: PlayerId, answers: u64) -> u64 {
    player.0.cast_unsigned().rotate_left(32) ^ answers
}

pub(super) fn no_question() -> Error {
    Error::new(Code::IllegalAction, "There is no question to answer.").advise("drill", "start")
}
