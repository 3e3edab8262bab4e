//! The database, as operations on stored records. No SQL, and no type of a database's, leaves this module.
//!
//! An `async` write returns once it is on disk, and on failure has changed nothing. The others return at once, and
//! reach the disk within a second, before any later write.

mod accounts;
mod backlog;
mod backup;
mod check;
mod club;
mod club_backlog;
mod disk;
mod expiry;
mod file;
mod holds;
mod host;
mod leaders;
mod lease;
mod listings;
#[cfg(all(test, feature = "cluster"))]
mod memory_club;
mod migrations;
mod params;
mod players;
#[cfg(feature = "cluster")]
mod postgres;
mod queue;
mod restore;
mod secrets;
mod servers;
mod sql;
mod sqlite;
mod study;
mod tables;
#[cfg(test)]
mod tests;
mod tournaments;

use std::sync::Arc;

use blackjack_protocol::message::{Leader, TournamentResult};
use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Code, Error, Hex32, Name};

pub(crate) use club::ClubStore;
pub(crate) use disk::Disk;
#[cfg(test)]
pub(crate) use disk::MemoryDisk;
pub(crate) use expiry::Cutoffs;
pub(crate) use host::{AccountSummary, HostStore};
pub(crate) use lease::EXPIRY;
pub(crate) use listings::Listed;
#[cfg(all(test, feature = "cluster"))]
pub(crate) use memory_club::{MemoryClub, Reach};
use players::Change;
#[cfg(feature = "cluster")]
pub(crate) use postgres::Postgres;
#[cfg(fuzzing)]
pub(crate) use postgres::parse_url;
use queue::{Queue, job};
pub(crate) use restore::{back_up, restore};
pub(crate) use servers::Member;
use sql::{Db, Outcome};

use crate::model::stored::{Bankrolled, Checkpoint, Finish, Player, Profile, Round, Shoe, Study, TokenHash, Totals};
use crate::model::{PlayerId, ServerId, TableId};

#[derive(Clone)]
pub(crate) struct Store(Arc<Queue>);

/// Shows that the stored tables are exactly as a clean stop left them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StopMark(i64);

/// The store could not be read or written. The cause is in the log.
#[derive(Debug)]
pub(crate) struct Unavailable;

type Answer<T> = Result<T, Unavailable>;

impl From<Unavailable> for Error {
    fn from(_: Unavailable) -> Error {
        Error::new(Code::Unavailable, "The server cannot reach its records just now. Try again in a moment.")
    }
}

impl Store {
    fn on(queue: Arc<Queue>) -> Store {
        Store(queue)
    }

    /// `None` unless servers can share this store.
    pub(crate) fn club(&self) -> Option<ClubStore> {
        self.0.lease().map(|lease| ClubStore::new(self.clone(), lease.clone()))
    }

    fn server(&self) -> Option<ServerId> {
        self.0.lease().map(|lease| lease.server())
    }

    async fn read<T: Send + 'static>(&self, query: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static) -> Answer<T> {
        let (job, result) = job(Vec::new(), query);
        self.0.push_read(job);
        result.await.map_err(|_| Unavailable)
    }

    async fn write<T: Send + 'static>(&self, change: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static) -> Answer<T> {
        self.write_for(Vec::new(), change).await
    }

    /// For a change to these players' rows. It fails at once where a club's database is known to be down.
    async fn write_for<T: Send + 'static>(
        &self,
        players: Vec<PlayerId>,
        change: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static,
    ) -> Answer<T> {
        if self.0.lease().is_some_and(|lease| !lease.is_held()) {
            return Err(Unavailable);
        }
        self.write_patiently(players, change).await
    }

    /// In a club, this waits for as long as the database is down.
    async fn write_patiently<T: Send + 'static>(
        &self,
        players: Vec<PlayerId>,
        change: impl Fn(&dyn Db) -> Outcome<T> + Send + 'static,
    ) -> Answer<T> {
        let (job, result) = job(players, change);
        self.0.push_write(job);
        result.await.map_err(|_| Unavailable)
    }

    /// Returns once all that was written without waiting is on disk.
    pub(crate) async fn flush(&self) -> Answer<()> {
        if self.0.is_written() { Ok(()) } else { self.write(|_| Ok(())).await }
    }

    pub(crate) fn new_player_id(&self) -> PlayerId {
        self.0.new_player_id()
    }

    pub(crate) async fn find_players(&self, ids: Vec<PlayerId>) -> Answer<Vec<Player>> {
        self.read(move |db| ids.iter().filter_map(|&id| players::with_id(db, id).transpose()).collect()).await
    }

    pub(crate) async fn find_player(&self, token: TokenHash) -> Answer<Option<Player>> {
        self.read(move |db| players::with_token(db, token)).await
    }

    pub(crate) async fn find_account(&self, name: Name) -> Answer<Option<Player>> {
        self.read(move |db| players::account_named(db, &name)).await
    }

    /// Whether another account than `asker` has this name, or one that looks like it.
    pub(crate) async fn is_name_taken(&self, name: Name, asker: PlayerId) -> Answer<bool> {
        self.read(move |db| accounts::is_name_taken(db, &name, asker)).await
    }

    /// Adds a guest, or brings a player up to date.
    pub(crate) fn save_player(&self, id: PlayerId, profile: Profile) {
        self.0.defer(|backlog| backlog.save_player(id, Box::new(profile)));
    }

    /// A guest's rebuy or game of Twenty-One, or anyone's answer in a drill.
    pub(crate) fn add_soon(&self, id: PlayerId, totals: &Totals) {
        self.0.defer(|backlog| backlog.add_totals(id, totals));
    }

    /// A rebuy, or one game of Twenty-One.
    pub(crate) async fn add_now(&self, id: PlayerId, totals: Totals) -> Answer<()> {
        let change = Change { totals, ..Change::default() };
        self.write_for(vec![id], move |db| {
            players::add(db, id, &change)?;
            change.totals.best_score.map_or(Ok(()), |score| players::rank_game(db, id, score))
        })
        .await
    }

    /// Makes a saved guest an account. False if the name is taken.
    pub(crate) async fn register(&self, id: PlayerId, name: Name, hash: String, token: TokenHash) -> Answer<bool> {
        self.write_for(vec![id], move |db| accounts::register(db, id, &name, &hash, token)).await
    }

    /// False if the name is taken.
    pub(crate) async fn rename_account(&self, id: PlayerId, name: Name) -> Answer<bool> {
        self.write_for(vec![id], move |db| accounts::rename(db, id, &name)).await
    }

    /// Does nothing if the account no longer has this password, or has been banned.
    pub(crate) async fn add_token(&self, id: PlayerId, password_hash: String, token: TokenHash) -> Answer<()> {
        self.write_for(vec![id], move |db| accounts::add_token(db, id, &password_hash, token)).await
    }

    pub(crate) async fn remove_token(&self, token: TokenHash) -> Answer<()> {
        self.write(move |db| accounts::remove_token(db, token)).await
    }

    /// Also ends every token but the one to `keep`.
    pub(crate) async fn set_password(&self, id: PlayerId, hash: String, keep: Option<TokenHash>) -> Answer<()> {
        self.write_for(vec![id], move |db| accounts::set_password(db, id, &hash, keep)).await
    }

    /// Their history is left for [`Store::sweep`].
    pub(crate) async fn delete_players(&self, ids: Vec<PlayerId>) -> Answer<()> {
        let server = self.server();
        self.write_for(ids.clone(), move |db| ids.iter().try_for_each(|&id| expiry::delete_player(db, id, server)))
            .await
    }

    /// The accounts that the host wants disconnected, each with whether it is banned.
    pub(crate) async fn take_evictions(&self) -> Answer<Vec<(PlayerId, bool)>> {
        let server = self.server();
        if self.read(move |db| accounts::evictions(db, server)).await?.is_empty() {
            return Ok(Vec::new());
        }
        self.write(move |db| accounts::take_evictions(db, server)).await
    }

    /// Some of the guests who have stayed away for too long.
    pub(crate) async fn expired_guests(&self, cutoffs: Cutoffs) -> Answer<Vec<PlayerId>> {
        let server = self.server();
        self.read(move |db| expiry::expired_guests(db, cutoffs, server)).await
    }

    /// Deletes a few expired seeds, and a little of what deleted players have left. False if there was nothing.
    pub(crate) async fn sweep(&self, now: u64) -> Answer<bool> {
        if !self.read(move |db| expiry::has_leftovers(db, now)).await? {
            return Ok(false);
        }
        self.write(move |db| expiry::sweep(db, now)).await.map(|()| true)
    }

    /// Each with its number, newest first.
    pub(crate) async fn rounds(
        &self,
        id: PlayerId,
        kind: Bankrolled,
        before: u64,
        count: usize,
    ) -> Answer<Vec<(u64, Round)>> {
        self.read(move |db| players::rounds(db, id, kind, before, count)).await
    }

    pub(crate) fn add_lent_round(&self, id: PlayerId, round: Round) {
        self.0.defer(|backlog| backlog.add_lent_round(id, round));
    }

    pub(crate) fn save_study(&self, id: PlayerId, study: Arc<Study>) {
        self.0.defer(|backlog| backlog.save_study(id, study));
    }

    pub(crate) async fn find_study(&self, id: PlayerId) -> Answer<Option<Study>> {
        self.read(move |db| study::find(db, id)).await
    }

    pub(crate) async fn leaders(&self, by: Ranking) -> Answer<Vec<Leader>> {
        self.read(move |db| leaders::top(db, by)).await
    }

    /// `None` for a player who is not ranked.
    pub(crate) async fn rank_of(&self, id: PlayerId, by: Ranking) -> Answer<Option<Leader>> {
        self.read(move |db| leaders::rank_of(db, id, by)).await
    }

    /// Stores each player's part in a round, their balances and the table's checkpoint, as one transaction.
    pub(crate) async fn settle_round(
        &self,
        (id, table): (TableId, Checkpoint),
        rounds: Vec<(PlayerId, Round)>,
        is_ranked: bool,
    ) -> Answer<()> {
        let change = |round: Round| Change { totals: Totals::of_round(&round), rounds: [(round, is_ranked)].into() };
        let changes: Vec<_> = rounds.into_iter().map(|(player, round)| (player, change(round))).collect();
        self.write_patiently(changes.iter().map(|&(player, _)| player).collect(), move |db| {
            changes.iter().try_for_each(|(player, change)| players::add(db, *player, change))?;
            tables::save(db, id, Some(&table))
        })
        .await
    }

    /// The same for a round of guests, or of practice.
    pub(crate) fn settle_round_soon(&self, (id, table): (TableId, Checkpoint), rounds: Vec<(PlayerId, Round)>) {
        self.0.defer(|backlog| {
            rounds.into_iter().for_each(|(player, round)| backlog.add_round(player, round));
            backlog.save_table(id, Some(table));
        });
    }

    /// Stores a table's checkpoint, or forgets the table, together with the shoes that the last one held and this
    /// one does not. Their seeds can be had until `expires`.
    pub(crate) fn save_table(&self, id: TableId, table: Option<Checkpoint>, retired: Vec<Shoe>, expires: u64) {
        let retired = hashed(retired);
        self.0.defer(|backlog| {
            backlog.save_table(id, table);
            retired.into_iter().for_each(|(hash, shoe)| backlog.add_shoe(hash, shoe, expires));
        });
    }

    /// Forgets a tournament and records its results, in one transaction.
    pub(crate) fn finish_tournament(
        &self,
        id: TableId,
        finishes: Vec<(PlayerId, Finish)>,
        retired: Vec<Shoe>,
        expires: u64,
    ) {
        let retired = hashed(retired);
        self.0.defer(|backlog| {
            backlog.save_table(id, None);
            backlog.add_finishes(finishes);
            retired.into_iter().for_each(|(hash, shoe)| backlog.add_shoe(hash, shoe, expires));
        });
    }

    /// The latest, newest first.
    pub(crate) async fn tournament_results(&self, id: PlayerId) -> Answer<Vec<TournamentResult>> {
        self.read(move |db| tournaments::results(db, id)).await
    }

    pub(crate) async fn find_shoe(&self, hash: Hex32) -> Answer<Option<Shoe>> {
        match self.0.unwritten_shoe(hash) {
            None => self.read(move |db| tables::find_shoe(db, hash)).await,
            unwritten => Ok(unwritten),
        }
    }

    /// Only with the mark of the stop that stored them do they come back in mid-hand.
    pub(crate) async fn tables(&self, mark: Option<StopMark>) -> Answer<Vec<(TableId, Checkpoint)>> {
        self.read(move |db| tables::all(db, mark.map(|StopMark(mark)| mark))).await
    }

    /// The last write of a server whose tables have all stopped and been saved.
    pub(crate) async fn mark_stop(&self, random: i64) -> Answer<StopMark> {
        self.write(move |db| tables::set_stop_mark(db, random)).await.map(|()| StopMark(random))
    }
}

/// Done before the queue is locked.
fn hashed(shoes: Vec<Shoe>) -> Vec<(Hex32, Shoe)> {
    shoes.into_iter().map(|shoe| (shoe.hash(), shoe)).collect()
}
