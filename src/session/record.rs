//! A player's chips, statistics and history. An account's are in the store; a guest's are here.

use std::collections::VecDeque;

use blackjack_engine::{Chips, Purse};
use blackjack_protocol::message::{RoundRecord, Stats};
use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Code, Error, Message};

use super::solo::GameLog;
use super::travel::page_size;
use super::{Place, Session};
use crate::record::{Played, Reviewable, tally};
use crate::store;

pub(crate) const REBUY_UNDER: Chips = Chips::whole(5);
const GUEST_ROUNDS: usize = 100;
const REVIEWED_ROUNDS: usize = 20;
const USUAL_PAGE: u32 = 10;
const LONGEST_PAGE: u32 = 1000;

/// What a session remembers. Oldest first.
#[derive(Default)]
pub(super) struct Journal {
    guest_stats: Stats,
    guest_rounds: VecDeque<RoundRecord>,
    pub(super) to_review: VecDeque<Reviewable>,
    pub(super) last_game: Option<GameLog>,
}

fn push_bounded<T>(recent: &mut VecDeque<T>, item: T, most: usize) {
    if recent.len() == most {
        recent.pop_front();
    }
    recent.push_back(item);
}

impl Journal {
    pub(super) fn add(&mut self, played: Played, is_guest: bool) {
        push_bounded(&mut self.to_review, played.review, REVIEWED_ROUNDS);
        if let Some(record) = played.record.filter(|_| is_guest) {
            tally(&mut self.guest_stats, &record);
            push_bounded(
                &mut self.guest_rounds,
                RoundRecord { number: self.guest_stats.rounds, ..record },
                GUEST_ROUNDS,
            );
        }
    }
}

impl Session {
    /// What the player has free to bet, never counting lent chips.
    pub(super) async fn own_balance(&mut self) -> Chips {
        let mut at_table = None;
        if let Some(table) = self.place.table().filter(|_| self.purse.is_none()).cloned() {
            at_table = self.ask(&table, |room, me| Ok(room.funds(me))).await.ok().flatten();
        }
        self.purse.as_ref().map_or(at_table.unwrap_or_default().balance, Purse::balance)
    }

    /// Replaces the player's own purse, wherever it is. They must have no stake.
    pub(super) async fn set_purse(&mut self, purse: Purse) {
        let chips = purse.balance();
        if self.purse.is_none() {
            let _ = self.at_table(|room, me| room.replace_purse(me, purse)).await;
        }
        // The table may have sent the old purse home meanwhile.
        if self.purse.is_some() {
            self.purse = Some(Purse::new(chips));
        }
    }

    pub(super) async fn rebuy(&mut self) -> Result<Message, Error> {
        self.require_no_stake().await?;
        let require_broke = |balance| {
            let message = format!("You have {balance} chips. A rebuy is for when you have under {REBUY_UNDER}.");
            if balance < REBUY_UNDER { Ok(balance) } else { Err(Error::new(Code::NotAllowed, message)) }
        };
        if let Place::Seated(table) = &self.place
            && let Some(lent) = table.spec().practice.as_ref().map(|practice| practice.chips.max(REBUY_UNDER))
        {
            self.at_table(move |room, me| {
                require_broke(room.funds(me).unwrap_or_default().balance)?;
                room.replace_purse(me, Purse::new(lent))
            })
            .await?;
            self.tell(Message::Balance { balance: lent, practice: true });
            return Ok(Message::done(format!("You have {lent} practice chips again.")));
        }

        let balance = self.server.config.starting_chips.0;
        let added = balance - require_broke(self.own_balance().await)?;
        match self.me.account {
            Some(account) => self.write(move |db| store::add_rebuy(db, account, added)).await?,
            None => {
                self.journal.guest_stats.rebuys += 1;
                self.journal.guest_stats.rebought += added;
            }
        }
        self.set_purse(Purse::new(balance)).await;
        self.tell(Message::Balance { balance, practice: false });
        Ok(Message::done(format!("You have {balance} chips again.")))
    }

    pub(super) async fn record_game(&mut self, score: i32) -> Result<(), Error> {
        if let Some(account) = self.me.account {
            return self.write(move |db| store::add_game(db, account, score)).await;
        }
        let games = &mut self.journal.guest_stats.twentyone;
        let total = (games.mean.unwrap_or_default() * games.games as f64).round() + f64::from(score);
        games.games += 1;
        (games.best, games.mean) = (games.best.max(Some(score)), Some(total / games.games as f64));
        Ok(())
    }

    pub(super) async fn stats(&mut self) -> Result<Message, Error> {
        Ok(Message::Stats(Box::new(match self.me.account {
            Some(account) => self.read(move |db| store::stats(db, account)).await?,
            None => self.journal.guest_stats.clone(),
        })))
    }

    pub(super) async fn history(&mut self, count: Option<u32>, before: Option<u64>) -> Result<Message, Error> {
        let (count, before) = (page_size(count, USUAL_PAGE, LONGEST_PAGE)?, before.unwrap_or(u64::MAX));
        // One more than the page, to learn whether there is another.
        let mut rounds = match self.me.account {
            Some(account) => self.read(move |db| store::history(db, account, before, count + 1)).await?,
            None => {
                let newest_first = self.journal.guest_rounds.iter().rev();
                newest_first.filter(|round| round.number < before).take(count + 1).cloned().collect()
            }
        };
        let next = (rounds.len() > count).then(|| rounds[count - 1].number);
        rounds.truncate(count);
        Ok(Message::History { rounds, next })
    }

    pub(super) async fn leaderboard(&mut self, by: Ranking) -> Result<Message, Error> {
        Ok(Message::Leaderboard { by, players: self.read(move |db| store::leaders(db, by)).await? })
    }
}
