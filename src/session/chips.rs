//! A player's own chips: what is free, what is at stake, and a rebuy.

use blackjack_engine::Chips;
use blackjack_protocol::{Code, Error, Message, Name};

use super::at_table::{self, make_move, status};
use super::context::Context;
use crate::model::stored::{Holdings, Totals};
use crate::model::{Move, Play, check_rebuy};

pub(super) async fn holdings(cx: &mut Context) -> Result<Holdings, Error> {
    let player = cx.player();
    let unstored = Holdings::new(player.claim(), player.opening(), Vec::new());
    if !player.is_stored() {
        return Ok(unstored);
    }
    Ok(cx.meanwhile(cx.store().holdings(player.id())).await?.unwrap_or(unstored))
}

/// What they have free to bet, never counting lent chips.
pub(super) async fn balance(cx: &mut Context) -> Result<Chips, Error> {
    if cx.table().is_ok_and(|table| !table.spec().lends_chips())
        && let Some(balance) = status(cx).await?.balance
    {
        return Ok(balance);
    }
    Ok(holdings(cx).await?.free())
}

/// After a round that the player had left has ended.
pub(super) async fn refresh(cx: &mut Context) -> Result<(), Error> {
    if cx.table().is_ok_and(|table| !table.spec().lends_chips()) && status(cx).await?.is_seated {
        return at_table::fund(cx).await;
    }
    let balance = holdings(cx).await?.free();
    cx.tell(Message::Balance { balance, practice: false });
    Ok(())
}

fn bet_is_down(table: &Name) -> Error {
    Error::new(Code::RoundInProgress, format!("You have a bet at {table}. Wait until that round is over.")).table(table)
}

/// Refuses while the player has a bet where they sit, or is still in a tournament that has started.
pub(super) async fn require_no_stake_here(cx: &mut Context) -> Result<(), Error> {
    let Ok(table) = cx.table() else { return Ok(()) };
    let name = &table.spec().name;
    match status(cx).await?.has_stake {
        false => Ok(()),
        true if !table.spec().is_tournament() => Err(bet_is_down(name)),
        true => {
            let message = format!("You are playing in the tournament {name}.");
            Err(Error::new(Code::RoundInProgress, message).table(name).advise("leave", "step out; you can come back"))
        }
    }
}

pub(super) async fn require_no_stake_elsewhere(cx: &mut Context) -> Result<(), Error> {
    holdings(cx).await?.stakes().next().map_or(Ok(()), |(held, _)| Err(bet_is_down(&held.name)))
}

pub(super) async fn require_no_stake(cx: &mut Context) -> Result<(), Error> {
    require_no_stake_here(cx).await?;
    require_no_stake_elsewhere(cx).await
}

pub(super) async fn rebuy(cx: &mut Context) -> Result<Message, Error> {
    let is_seated = status(cx).await?.is_seated;
    let table = cx.table().ok().filter(|_| is_seated);
    if table.as_ref().is_some_and(|table| table.spec().lends_chips()) {
        return make_move(cx, Move::Play(Play::Rebuy)).await;
    }
    require_no_stake(cx).await?;
    let (balance, fresh) = (holdings(cx).await?.free(), cx.parts().policy.starting_chips);
    check_rebuy(balance, fresh, table.as_ref().map_or(Chips::ZERO, |table| table.spec().lowest_stake()))?;
    cx.save_player(Totals::of_rebuy(fresh - balance)).await?;
    refresh(cx).await?;
    if table.is_some() {
        let _ = make_move(cx, Move::Play(Play::Rebuy)).await;
    }
    Ok(Message::done(format!("You have {fresh} chips again.")))
}
