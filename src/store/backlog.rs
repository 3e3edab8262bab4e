//! Writes that nobody waits for. They go with the next commit, and are kept for as long as the disk refuses them.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::Arc;

use blackjack_protocol::Hex32;

use super::club_backlog::ClubBacklog;
use super::players::{self, Change, GUEST_ROUNDS};
use super::sql::{Db, Outcome};
use super::{holds, listings, study, tables, tournaments};
use crate::model::stored::{Checkpoint, Finish, Profile, Round, Shoe, Study, Totals};
use crate::model::{PlayerId, ServerId, TableId};

/// Past these, newcomers, history and seeds are not kept. The balances of those already here always are.
const MOST_PLAYERS: usize = 100_000;
const MOST_ROUNDS: usize = 200_000;
const MOST_STUDIES: usize = 10_000;
const MOST_SHOES: usize = 1_000_000;

/// One write that succeeds or fails as a whole.
pub(super) type Write<'a> = &'a mut dyn FnMut(&dyn Db) -> Outcome<()>;

#[derive(Default)]
pub(super) struct Backlog {
    players: BTreeMap<PlayerId, (Option<Box<Profile>>, Change)>,
    /// Each player's latest, oldest first.
    lent_rounds: BTreeMap<PlayerId, VecDeque<Round>>,
    /// Of both kinds.
    rounds: usize,
    studies: BTreeMap<PlayerId, Arc<Study>>,
    /// `None` for one that has closed.
    tables: BTreeMap<TableId, Option<Checkpoint>>,
    /// They come with the closing of their tournament.
    finishes: Vec<(PlayerId, Finish)>,
    /// Each with when it expires.
    shoes: HashMap<Hex32, (Shoe, u64)>,
    club: ClubBacklog,
}

impl Backlog {
    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty()
            && self.studies.is_empty()
            && self.tables.is_empty()
            && self.shoes.is_empty()
            && self.club.is_empty()
    }

    pub(super) fn club(&mut self) -> &mut ClubBacklog {
        &mut self.club
    }

    /// Those whose rows it changes.
    pub(super) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.players.keys().copied().chain(self.finishes.iter().map(|&(id, _)| id)).chain(self.club.players())
    }

    pub(super) fn save_player(&mut self, id: PlayerId, profile: Box<Profile>) {
        if self.players.len() < MOST_PLAYERS || self.players.contains_key(&id) {
            self.players.entry(id).or_default().0 = Some(profile);
        }
    }

    pub(super) fn add_totals(&mut self, id: PlayerId, totals: &Totals) {
        self.players.entry(id).or_default().1.totals += totals;
    }

    pub(super) fn add_round(&mut self, id: PlayerId, round: Round) {
        let (_, change) = self.players.entry(id).or_default();
        change.totals += &Totals::of_round(&round);
        // Most players have one round waiting, and a round is large.
        change.rounds.reserve_exact(1);
        change.rounds.push_back((round, false));
        self.rounds += 1;
        if self.rounds > MOST_ROUNDS || change.rounds.len() as u64 > GUEST_ROUNDS {
            change.rounds.pop_front();
            self.rounds -= 1;
        }
    }

    pub(super) fn add_lent_round(&mut self, id: PlayerId, round: Round) {
        self.add_totals(id, &Totals::of_lent_round());
        self.keep_lent_round(id, round);
    }

    fn keep_lent_round(&mut self, id: PlayerId, round: Round) {
        let rounds = self.lent_rounds.entry(id).or_default();
        rounds.push_back(round);
        if self.rounds >= MOST_ROUNDS || rounds.len() > study::LENT_ROUNDS {
            rounds.pop_front();
        } else {
            self.rounds += 1;
        }
    }

    pub(super) fn save_study(&mut self, id: PlayerId, study: Arc<Study>) {
        if self.studies.len() < MOST_STUDIES || self.studies.contains_key(&id) {
            self.studies.insert(id, study);
        }
    }

    pub(super) fn save_table(&mut self, id: TableId, table: Option<Checkpoint>) {
        self.tables.insert(id, table);
    }

    pub(super) fn add_finishes(&mut self, finishes: Vec<(PlayerId, Finish)>) {
        if self.finishes.len() < MOST_ROUNDS {
            self.finishes.extend(finishes);
        }
    }

    pub(super) fn add_shoe(&mut self, hash: Hex32, shoe: Shoe, expires: u64) {
        if self.shoes.len() < MOST_SHOES {
            self.shoes.insert(hash, (shoe, expires));
        }
    }

    pub(super) fn shoe(&self, hash: Hex32) -> Option<&Shoe> {
        self.shoes.get(&hash).map(|(shoe, _)| shoe)
    }

    /// Takes in what came later. A club never needs to, since it repeats a failed commit as it was.
    pub(super) fn append(&mut self, later: Backlog) {
        for (id, (profile, change)) in later.players {
            profile.into_iter().for_each(|profile| self.save_player(id, profile));
            let (_, earlier) = self.players.entry(id).or_default();
            // History is numbered back from the total, so it can have no gap but at its start.
            if change.totals.rounds > change.rounds.len() as u64 {
                self.rounds -= std::mem::take(&mut earlier.rounds).len();
            }
            earlier.totals += &change.totals;
            let most = if self.rounds < MOST_ROUNDS { GUEST_ROUNDS as usize } else { earlier.rounds.len() };
            self.rounds += change.rounds.len();
            earlier.rounds.extend(change.rounds);
            self.rounds -= earlier.rounds.drain(..earlier.rounds.len().saturating_sub(most)).len();
        }
        for (id, rounds) in later.lent_rounds {
            rounds.into_iter().for_each(|round| self.keep_lent_round(id, round));
        }
        later.studies.into_iter().for_each(|(id, study)| self.save_study(id, study));
        self.tables.extend(later.tables);
        self.add_finishes(later.finishes);
        later.shoes.into_iter().for_each(|(hash, (shoe, expires))| self.add_shoe(hash, shoe, expires));
    }

    /// Gives each write to `run`.
    pub(super) fn write(&self, server: Option<ServerId>, mut run: impl FnMut(Write<'_>) -> Outcome<()>) -> Outcome<()> {
        for (&id, (profile, change)) in &self.players {
            if let Some(profile) = profile {
                run(&mut |db| players::save(db, id, profile))?;
                server.map_or(Ok(()), |server| run(&mut |db| holds::hold(db, id, server)))?;
            }
            if change.totals != Totals::default() {
                run(&mut |db| players::add(db, id, change))?;
            }
        }
        self.lent_rounds
            .iter()
            .try_for_each(|(&id, rounds)| run(&mut |db| study::add_lent_rounds(db, id, rounds.iter())))?;
        self.studies.iter().try_for_each(|(&id, study)| run(&mut |db| study::save(db, id, study)))?;
        self.finishes.iter().try_for_each(|(id, finish)| run(&mut |db| tournaments::add(db, *id, finish)))?;
        self.tables.iter().try_for_each(|(&id, table)| run(&mut |db| tables::save(db, id, table.as_ref())))?;
        self.shoes
            .iter()
            .try_for_each(|(&hash, (shoe, expires))| run(&mut |db| tables::add_shoe(db, hash, shoe, *expires)))?;
        let Some(server) = server else { return Ok(()) };
        let mut closed = self.tables.iter().filter(|(_, table)| table.is_none());
        closed.try_for_each(|(&id, _)| run(&mut |db| listings::remove(db, id)))?;
        self.club.write(server, run)
    }
}
