//! A player's statistics, history and ranking, which are read from the store.

use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Code, Error, Message};

use super::context::Context;
use crate::model::stored::{self, Bankrolled, Round, Totals};

const USUAL_PAGE: u32 = 10;
const LONGEST_PAGE: u32 = 1000;

/// Checks the `count` of a request for one page.
pub(super) fn page_size(count: Option<u32>, usual: u32, most: u32) -> Result<usize, Error> {
    match count.unwrap_or(usual) {
        0 => Err(Error::new(Code::BadRequest, format!("A page holds 1 to {most}."))),
        count => Ok(count.min(most) as usize),
    }
}

/// Waits until the store has the player's practice too. If it refuses that, what came earlier is still worth having.
pub(super) async fn flush(cx: &mut Context) {
    let _ = cx.meanwhile(cx.store().flush()).await;
}

/// `None` for a guest who has done nothing worth keeping.
pub(super) async fn stored(cx: &mut Context) -> Result<Option<stored::Player>, Error> {
    if !cx.player().is_stored() {
        return Ok(None);
    }
    flush(cx).await;
    Ok(cx.meanwhile(cx.store().player(cx.player().id())).await?)
}

pub(super) async fn totals(cx: &mut Context) -> Result<Totals, Error> {
    Ok(stored(cx).await?.map(|player| player.totals).unwrap_or_default())
}

pub(super) async fn stats(cx: &mut Context) -> Result<Message, Error> {
    let mut stats = totals(cx).await?.stats();
    if stats.tournaments.played > 0 {
        cx.take_costly()?;
        stats.tournaments.results = cx.meanwhile(cx.store().tournament_results(cx.player().id())).await?;
    }
    Ok(Message::Stats(Box::new(stats)))
}

/// The player's stored rounds of one kind, with their numbers, newest first.
pub(super) async fn rounds(
    cx: &mut Context,
    kind: Bankrolled,
    before: u64,
    count: usize,
) -> Result<Vec<(u64, Round)>, Error> {
    if !cx.player().is_stored() || count == 0 {
        return Ok(Vec::new());
    }
    flush(cx).await;
    Ok(cx.meanwhile(cx.store().rounds(cx.player().id(), kind, before, count)).await?)
}

pub(super) async fn history(cx: &mut Context, count: Option<u32>, before: Option<u64>) -> Result<Message, Error> {
    let (count, before) = (page_size(count, USUAL_PAGE, LONGEST_PAGE)?, before.unwrap_or(u64::MAX));
    cx.take_costly()?;
    let played = totals(cx).await?.rounds;
    cx.parts().limits.history.take_many(cx.address(), played.min(count as u64) as u32)?;
    // One more than the page, to learn whether there is another.
    let rounds = rounds(cx, Bankrolled::Own, before, count + 1).await?;
    let mut rounds: Vec<_> = rounds.into_iter().map(|(number, round)| round.numbered(number)).collect();
    let next = (rounds.len() > count).then(|| rounds[count - 1].number);
    rounds.truncate(count);
    Ok(Message::History { rounds, next })
}

pub(super) async fn leaderboard(cx: &mut Context, by: Ranking) -> Result<Message, Error> {
    let players = cx.meanwhile(cx.store().leaders(by)).await?;
    let me = cx.player().identity();
    let mut you = players.iter().find(|leader| leader.name == me.name).cloned();
    if me.is_account && you.is_none() {
        cx.take_costly()?;
        you = cx.meanwhile(cx.store().rank_of(me.id, by)).await?;
    }
    Ok(Message::Leaderboard { by, players, you })
}
