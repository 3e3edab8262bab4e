//! The count of the cards shown.

use blackjack_engine::{SystemName, Unseen};
use blackjack_protocol::{Code, Error, Message};
use blackjack_strategy::trainer::Reading;

use super::advice::answer_first;
use super::drill::is_in_drill;
use super::{course, require_hints, wire};
use crate::model::{Move, Reply};
use crate::session::at_table;
use crate::session::context::Context;
use crate::session::replay::Replay;

pub(in crate::session) async fn count(cx: &mut Context, system: Option<SystemName>) -> Result<Message, Error> {
    let system = match system {
        Some(name) => name.into(),
        None => course(cx).await?.system(),
    };
    Ok(wire::count(system.name(), Reading::of(system, &unseen(cx).await?)))
}

async fn unseen(cx: &mut Context) -> Result<Unseen, Error> {
    if is_in_drill(cx) {
        return Err(answer_first());
    } else if let Some(game) = cx.game() {
        return Ok(Replay::of(game).game().unseen());
    }
    require_hints(cx)?;
    let table = cx.table()?;
    match at_table::move_at(cx, &table, Move::Count).await? {
        Reply::Unseen(unseen) => Ok(unseen),
        _ => Err(Error::new(Code::NotAllowed, "There are no cards to count yet.")),
    }
}
