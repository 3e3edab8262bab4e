//! A player's chips, history and ranking, and a table's standings.

use blackjack_engine::Chips;
use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Code, Error, Message};

use super::Session;
use crate::directory::Order;
use crate::model::stored::{Bankrolled, Round, Totals};
use crate::model::{Move, Play, check_rebuy};
use crate::store::Unavailable;

const USUAL_PAGE: u32 = 10;
const LONGEST_PAGE: u32 = 1000;

/// Checks the `count` of a request for one page.
pub(super) fn page_size(count: Option<u32>, usual: u32, most: u32) -> Result<usize, Error> {
    match count.unwrap_or(usual) {
        0 => Err(Error::new(Code::BadRequest, format!("A page holds 1 to {most}."))),
        count => Ok(count.min(most) as usize),
    }
}

impl Session {
    pub(super) async fn rebuy(&mut self) -> Result<Message, Error> {
        let table = self.seat();
        if table.as_ref().is_some_and(|table| table.spec().lends_chips()) {
            return self.make_move(Move::Play(Play::Rebuy)).await;
        }
        self.require_no_stake()?;
        let (balance, fresh) = (self.me().balance(), self.services.starting_chips);
        check_rebuy(balance, fresh, table.as_ref().map_or(Chips::ZERO, |table| table.spec().lowest_stake()))?;
        self.add_to_record(Totals::of_rebuy(fresh - balance)).await?;
        match table {
            Some(table) => {
                let _ = self.ask(&table, Order::Fund(self.me().id())).await;
                let _ = self.move_at(&table, Move::Play(Play::Rebuy)).await;
            }
            None => self.client.tell(Message::Balance { balance: fresh, practice: false }),
        }
        Ok(Message::done(format!("You have {fresh} chips again.")))
    }

    /// A guest waits for the disk only in a club, where another server may commit their next round.
    pub(super) async fn add_to_record(&mut self, totals: Totals) -> Result<(), Unavailable> {
        let (store, id) = (&self.services.store, self.me().id());
        match self.me().is_account() || self.services.club.is_some() {
            true => self.client.meanwhile(store.add_now(id, totals.clone())).await?,
            false => store.add_soon(id, &totals),
        }
        self.me().add(&totals);
        Ok(())
    }

    pub(super) async fn stats(&mut self) -> Result<Message, Error> {
        let (mut stats, id) = (self.me().totals().stats(), self.me().id());
        if stats.tournaments.played > 0 {
            self.client.take_costly()?;
            self.catch_up_store().await;
            stats.tournaments.results = self.client.meanwhile(self.services.store.tournament_results(id)).await?;
        }
        Ok(Message::Stats(Box::new(stats)))
    }

    /// A move that needs the standings to have every round's mistakes.
    pub(super) async fn once_graded(&mut self, made: Move) -> Result<Message, Error> {
        let table = self.table()?;
        self.client.meanwhile(table.graded()).await;
        self.make_move(made).await
    }

    pub(super) async fn reset_standings(&mut self) -> Result<Message, Error> {
        self.client.take_chat("resets")?;
        self.once_graded(Move::ResetStandings).await
    }

    /// The player's stored rounds of one kind, with their numbers, newest first.
    pub(super) async fn rounds(
        &mut self,
        kind: Bankrolled,
        before: u64,
        count: usize,
    ) -> Result<Vec<(u64, Round)>, Error> {
        if !self.me().is_stored() || count == 0 {
            return Ok(Vec::new());
        }
        if kind == Bankrolled::Lent || !self.me().is_account() {
            self.catch_up_store().await;
        }
        Ok(self.client.meanwhile(self.services.store.rounds(self.me().id(), kind, before, count)).await?)
    }

    pub(super) async fn history(&mut self, count: Option<u32>, before: Option<u64>) -> Result<Message, Error> {
        let (count, before) = (page_size(count, USUAL_PAGE, LONGEST_PAGE)?, before.unwrap_or(u64::MAX));
        self.client.take_costly()?;
        self.services
            .limits
            .history
            .take_many(self.client.address(), self.me().totals().rounds.min(count as u64) as u32)?;
        // One more than the page, to learn whether there is another.
        let rounds = self.rounds(Bankrolled::Own, before, count + 1).await?;
        let mut rounds: Vec<_> = rounds.into_iter().map(|(number, round)| round.numbered(number)).collect();
        let next = (rounds.len() > count).then(|| rounds[count - 1].number);
        rounds.truncate(count);
        Ok(Message::History { rounds, next })
    }

    pub(super) async fn leaderboard(&mut self, by: Ranking) -> Result<Message, Error> {
        let players = self.client.meanwhile(self.services.store.leaders(by)).await?;
        let me = self.me().identity();
        let mut you = players.iter().find(|leader| leader.name == me.name).cloned();
        if me.is_account && you.is_none() {
            self.client.take_costly()?;
            you = self.client.meanwhile(self.services.store.rank_of(me.id, by)).await?;
        }
        Ok(Message::Leaderboard { by, players, you })
    }
}
