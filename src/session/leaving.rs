//! Giving up a place, on the way to another.

use blackjack_protocol::{Code, Error, Message};

use super::at_table::{make_move, move_at};
use super::chips;
use super::context::Context;
use super::replay::Replay;
use super::visit::Visit;
use crate::model::Move;
use crate::model::stored::{Holding, Lesson, Totals};
use crate::table::{Retry, TableHandle};

pub(super) fn is_overdue(cx: &Context) -> bool {
    cx.visit().is_some_and(Visit::is_overdue)
}

/// Only `leave` gives up a hand in play, so that a slip does not.
pub(super) async fn require_free_to_go(cx: &mut Context) -> Result<(), Error> {
    if is_overdue(cx) { Ok(()) } else { chips::require_no_stake_here(cx).await }
}

/// Leaves a table, a drill or Twenty-One, on the way to somewhere other than the lobby.
pub(super) async fn leave_place(cx: &mut Context) -> Result<(), Error> {
    match cx.table() {
        Ok(table) => leave_table(cx, &table).await,
        Err(_) => leave_solo_game(cx).await,
    }
}

/// Fails only if the table may still have the player.
pub(super) async fn leave_table(cx: &mut Context, table: &TableHandle) -> Result<(), Error> {
    match move_at(cx, table, Move::Leave { to_lobby: false }).await {
        Err(error) if error.code == Code::Unavailable => Err(error),
        _ => {
            cx.visit_mut().take_if(|visit| visit.table() == table);
            Ok(())
        }
    }
}

/// From the tournament where the player is, or else from the one that they have stepped out of.
pub(super) async fn withdraw(cx: &mut Context) -> Result<Message, Error> {
    if cx.table().is_ok_and(|table| table.spec().is_tournament()) {
        return make_move(cx, Move::Withdraw).await;
    }
    let (holdings, tables) = (chips::holdings(cx).await?, cx.tables().clone());
    let none = || Error::new(Code::NotAllowed, "You are in no tournament.");
    let table = match holdings.all().filter(|held| held.holding == Holding::Entry).collect::<Vec<_>>()[..] {
        [] => return Err(none()),
        [entry] => cx.meanwhile(tables.with_id(entry.table, &mut Retry::new())).await?.ok_or_else(none)?,
        _ => {
            let unclear =
                Error::new(Code::NotAllowed, "You are in several tournaments, so first join the one to give up.");
            return Err(unclear.advise("tournaments", "see them"));
        }
    };
    move_at(cx, &table, Move::Withdraw).await?;
    Ok(Message::done(format!("You have withdrawn from {}.", table.spec().name)))
}

pub(super) async fn leave_solo_game(cx: &mut Context) -> Result<(), Error> {
    end_drill(cx);
    abandon_game(cx).await
}

pub(super) fn end_drill(cx: &mut Context) -> Option<Lesson> {
    let lesson = cx.player_mut().unfinished_mut().lesson.take()?;
    cx.player_mut().learning_mut().drill = None;
    cx.player_mut().save_soon(Totals::default());
    Some(lesson)
}

/// Before the first move it is free, and the same cards come again.
pub(super) async fn abandon_game(cx: &mut Context) -> Result<(), Error> {
    let Some(game) = cx.player_mut().unfinished_mut().game.take() else { return Ok(()) };
    let replay = Replay::of(&game);
    if game.is_practice || replay.game().is_over() {
        cx.save_player_soon(Totals::default()).await
    } else if game.hits.is_empty() {
        cx.player_mut().unfinished_mut().put_aside = Some(game);
        cx.save_player(Totals::default()).await
    } else {
        cx.save_player(Totals::of_game(replay.game().abandoned_score())).await
    }
}
