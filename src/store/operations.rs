//! What sessions and tables ask of the store. Each operation is on its way as soon as it is called.

use std::sync::Arc;

use blackjack_protocol::message::{Leader, TournamentResult};
use blackjack_protocol::request::Ranking;
use blackjack_protocol::{Hex32, Name};

use super::job::Locks;
use super::job::Urgency::{self, Now, NowOrNever, Soon};
use super::{
    Cutoffs, Displaced, Eviction, Pending, StopMark, Store, accounts, expiry, holdings, leaders, missed, names,
    players, rounds, seasons, study, tables, tournaments,
};
use crate::model::stored::{
    Bankrolled, Checkpoint, Doubts, Holdings, Missed, Player, Profile, Round, Shoe, Study, TableChange, TokenHash,
    Totals,
};
use crate::model::{Address, Claim, PlayerId, TableId, Timestamp};

/// Players.
impl Store {
    pub(crate) fn player(&self, id: PlayerId) -> Pending<Option<Player>> {
        self.read(move |db| players::with_id(db, id))
    }

    pub(crate) fn player_with(&self, token: TokenHash) -> Pending<Option<Player>> {
        self.read(move |db| players::with_token(db, token))
    }

    pub(crate) fn holdings(&self, id: PlayerId) -> Pending<Option<Holdings>> {
        self.read(move |db| holdings::of(db, id))
    }

    /// Makes a player this server's, and shuts out any earlier connection. `None` if the token has ended.
    pub(crate) fn claim(&self, id: PlayerId, token: TokenHash, from: Address, now: u64) -> Pending<Option<Claim>> {
        let server = self.server();
        self.write(NowOrNever, Locks::of(id), move |db| players::claim(db, (id, token), (server, from), now))
    }

    /// The claim's connection has ended.
    pub(crate) fn release(&self, claim: Claim, now: u64) {
        drop(self.write(Soon, Locks::of(claim.player), move |db| players::release(db, claim, now)));
    }

    /// Adds a guest, or brings a player up to date and adds to their totals. False if there is a later claim.
    pub(crate) fn save_player(&self, claim: Claim, from: Address, profile: Profile, totals: Totals) -> Pending<bool> {
        let server = self.server();
        self.write(Now, Locks::of(claim.player), move |db| {
            players::save(db, claim, (server, from), &profile, &totals)?;
            players::has_claim(db, claim)
        })
    }

    /// The same, of what a crash may take back.
    pub(crate) fn save_player_soon(&self, claim: Claim, from: Address, profile: Profile, totals: Totals) {
        let server = self.server();
        drop(self.write(Soon, Locks::of(claim.player), move |db| {
            players::save(db, claim, (server, from), &profile, &totals)
        }));
    }

    pub(crate) fn missed(&self, id: PlayerId) -> Pending<Vec<Missed>> {
        self.read(move |db| missed::all(db, id))
    }

    pub(crate) fn clear_missed(&self, id: PlayerId) {
        drop(self.write(Soon, Locks::of(id), move |db| missed::clear(db, id)));
    }

    /// Each with its number, newest first.
    pub(crate) fn rounds(
        &self,
        id: PlayerId,
        kind: Bankrolled,
        before: u64,
        count: usize,
    ) -> Pending<Vec<(u64, Round)>> {
        self.read(move |db| rounds::page(db, id, kind, before, count))
    }

    /// The latest, newest first.
    pub(crate) fn tournament_results(&self, id: PlayerId) -> Pending<Vec<TournamentResult>> {
        self.read(move |db| tournaments::results(db, id))
    }

    pub(crate) fn study(&self, id: PlayerId) -> Pending<Option<Study>> {
        self.read(move |db| study::find(db, id))
    }

    pub(crate) fn save_study(&self, id: PlayerId, study: Arc<Study>) {
        drop(self.write(Soon, Locks::of(id), move |db| study::save(db, id, &study)));
    }

    pub(crate) fn leaders(&self, by: Ranking) -> Pending<Vec<Leader>> {
        self.read(move |db| leaders::top(db, by))
    }

    /// `None` for a player who is not ranked.
    pub(crate) fn rank_of(&self, id: PlayerId, by: Ranking) -> Pending<Option<Leader>> {
        self.read(move |db| leaders::rank_of(db, id, by))
    }
}

/// Names and accounts.
impl Store {
    /// Whether an account, or a guest who is connected, has this name or one that looks like it.
    pub(crate) fn is_name_taken(&self, name: Name, asker: PlayerId) -> Pending<bool> {
        let is_connected = self.is_connected();
        self.read(move |db| names::is_taken(db, &name, asker, &is_connected))
    }

    /// `None` if the name is taken.
    pub(crate) fn rename(&self, id: PlayerId, name: Name) -> Pending<Option<Displaced>> {
        let is_connected = self.is_connected();
        self.write(NowOrNever, Locks::of(id).and_names(), move |db| names::take(db, id, &name, &is_connected))
    }

    /// Whether a guest still has the name that they chose.
    pub(crate) fn has_name(&self, id: PlayerId) -> Pending<bool> {
        self.read(move |db| names::is_held_by(db, id))
    }

    pub(crate) fn give_up_name(&self, id: PlayerId) {
        drop(self.write(Soon, Locks::of(id).and_names(), move |db| names::set(db, id, &id.guest_name())));
    }

    pub(crate) fn holder_of(&self, name: Name) -> Pending<Option<PlayerId>> {
        self.read(move |db| names::holder(db, &name))
    }

    pub(crate) fn account(&self, name: Name) -> Pending<Option<Player>> {
        self.read(move |db| players::account_named(db, &name))
    }

    /// Makes a saved guest an account. `None` if the name is taken.
    pub(crate) fn register(
        &self,
        id: PlayerId,
        name: Name,
        hash: String,
        token: TokenHash,
    ) -> Pending<Option<Displaced>> {
        let is_connected = self.is_connected();
        self.write(NowOrNever, Locks::of(id).and_names(), move |db| {
            let displaced = names::take(db, id, &name, &is_connected)?;
            displaced.iter().try_for_each(|_| accounts::register(db, id, &name, &hash, token)).map(|()| displaced)
        })
    }

    /// Does nothing if the account no longer has this password, or has been banned.
    pub(crate) fn add_token(&self, id: PlayerId, password_hash: String, token: TokenHash) -> Pending<()> {
        self.write(NowOrNever, Locks::of(id), move |db| accounts::add_token(db, id, &password_hash, token))
    }

    pub(crate) fn remove_token(&self, id: PlayerId, token: TokenHash) -> Pending<()> {
        self.write(NowOrNever, Locks::of(id), move |db| accounts::remove_token(db, token))
    }

    /// Also ends every token but the one to `keep`.
    pub(crate) fn set_password(&self, id: PlayerId, hash: String, keep: Option<TokenHash>) -> Pending<()> {
        self.write(NowOrNever, Locks::of(id), move |db| accounts::set_password(db, id, &hash, keep))
    }

    /// Their history is left for [`Store::sweep`].
    pub(crate) fn delete_account(&self, id: PlayerId) -> Pending<()> {
        self.write(NowOrNever, Locks::of(id).and_names(), move |db| {
            seasons::forget_account(db, id).and_then(|()| expiry::delete_player(db, id))
        })
    }

    /// The players of this server whom another process has changed.
    pub(crate) async fn take_evictions(&self) -> Vec<(PlayerId, Eviction)> {
        let is_mine = self.is_not_elsewhere();
        let found = self.read(move |db| accounts::evictions(db, &is_mine)).await.unwrap_or_default();
        let players: Vec<_> = found.iter().map(|&(id, _)| id).collect();
        if players.is_empty() {
            return found;
        }
        let locks = Locks { players: players.clone(), names: false };
        let taken =
            self.write(NowOrNever, locks, move |db| players.iter().try_for_each(|&id| accounts::end_eviction(db, id)));
        taken.await.map_or(Vec::new(), |()| found)
    }
}

/// Tables.
impl Store {
    /// It fails only if the database refuses the records themselves.
    pub(crate) fn save_table(&self, change: Box<TableChange>) -> Pending<()> {
        self.write_table(Now, change)
    }

    /// The same, of what a crash may take back.
    pub(crate) fn save_table_soon(&self, change: Box<TableChange>) {
        drop(self.write_table(Soon, change));
    }

    fn write_table(&self, urgency: Urgency, change: Box<TableChange>) -> Pending<()> {
        let is_cluster = self.is_cluster();
        let locks = Locks { players: if is_cluster { change.players().collect() } else { Vec::new() }, names: false };
        self.write(urgency, locks, move |db| tables::save(db, &change, is_cluster))
    }

    pub(crate) fn forget_table(&self, id: TableId) {
        let is_cluster = self.is_cluster();
        drop(self.write(Soon, Locks::default(), move |db| tables::forget(db, id, is_cluster)));
    }

    /// Only with the mark of the stop that stored them do they come back in mid-hand.
    pub(crate) fn tables(&self, mark: Option<StopMark>) -> Pending<Vec<(TableId, Checkpoint)>> {
        self.read(move |db| tables::all(db, tables::has_stop_mark(db, mark.map(|StopMark(mark)| mark))?))
    }

    pub(crate) fn doubts(&self, id: TableId) -> Pending<Vec<(i64, Doubts)>> {
        self.read(move |db| tables::doubts(db, id))
    }

    pub(crate) fn shoe(&self, hash: Hex32) -> Pending<Option<Shoe>> {
        self.read(move |db| tables::find_shoe(db, hash))
    }

    /// The last write of a server whose tables have all stopped and been saved.
    pub(crate) fn mark_stop(&self, random: i64) -> Pending<StopMark> {
        self.write(NowOrNever, Locks::default(), move |db| tables::set_stop_mark(db, random).map(|()| StopMark(random)))
    }
}

/// Deleting.
impl Store {
    /// Deletes a few of the guests who have stayed away for too long, or a little of what is left over. False if there
    /// was nothing, or it failed.
    pub(crate) async fn sweep(&self, cutoffs: Cutoffs, now: Timestamp) -> bool {
        let [is_connected, is_still_connected] = [self.is_connected(), self.is_connected()];
        let found =
            self.read(move |db| Ok((expiry::guests(db, cutoffs, &is_connected)?, expiry::has_leftovers(db, now)?)));
        let step = match found.await {
            Ok((guests, _)) if !guests.is_empty() => {
                self.write(NowOrNever, Locks { players: guests.clone(), names: true }, move |db| {
                    // Some may have come back meanwhile.
                    let expired = expiry::guests(db, cutoffs, &is_still_connected)?;
                    expired
                        .into_iter()
                        .filter(|id| guests.contains(id))
                        .try_for_each(|id| expiry::delete_player(db, id))
                })
            }
            Ok((_, true)) => self.write(NowOrNever, Locks::NAMES, move |db| expiry::sweep(db, now)),
            _ => return false,
        };
        step.await.is_ok()
    }
}
