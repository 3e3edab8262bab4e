//! What a task runs: one table, or a tournament with all of its own.

use crate::model::stored::Checkpoint;
use crate::model::{Address, BotKind, Command, Effects, Occupancy, PlayerId, Time};
use crate::room::Room;
use crate::tournament::Tournament;

pub(super) enum Venue {
    Table(Box<Room>),
    Tournament(Box<Tournament>),
}

impl Venue {
    pub(super) fn handle(&mut self, now: Time, command: Command) -> Effects {
        match self {
            Venue::Table(room) => room.handle(now, command),
            Venue::Tournament(tournament) => tournament.handle(now, command),
        }
    }

    pub(super) fn deadline(&self) -> Option<Time> {
        match self {
            Venue::Table(room) => room.deadline(),
            Venue::Tournament(tournament) => tournament.deadline(),
        }
    }

    /// `secret` must never have been used.
    pub(super) fn restore(&mut self, now: Time, saved: &Checkpoint, secret: [u8; 32]) -> Effects {
        match (self, saved) {
            (Venue::Table(room), Checkpoint::Table(saved)) => room.restore(now, saved, secret),
            (Venue::Tournament(tournament), Checkpoint::Tournament(saved)) => tournament.restore(now, saved),
            (venue, _) => venue.abort(now),
        }
    }

    /// As of the last settled round or, if it `is_whole`, in mid-hand.
    pub(super) fn save(&self, is_whole: bool) -> Checkpoint {
        match self {
            Venue::Table(room) => {
                Checkpoint::Table(Box::new(if is_whole { room.snapshot() } else { room.checkpoint() }))
            }
            Venue::Tournament(tournament) => Checkpoint::Tournament(Box::new(tournament.save(is_whole))),
        }
    }

    pub(super) fn abort(&mut self, now: Time) -> Effects {
        match self {
            Venue::Table(room) => room.abort(),
            Venue::Tournament(tournament) => tournament.abort(now),
        }
    }

    pub(super) fn occupancy(&self) -> Occupancy {
        match self {
            Venue::Table(room) => room.occupancy(),
            Venue::Tournament(tournament) => tournament.occupancy(),
        }
    }

    /// Those who may have left, and whose round or tournament is not over.
    pub(super) fn awaiting_results(&self) -> Vec<PlayerId> {
        match self {
            Venue::Table(room) => room.checkpoint().everyone().collect(),
            Venue::Tournament(tournament) => tournament.occupancy().contenders,
        }
    }

    pub(super) fn bots(&self) -> Vec<BotKind> {
        match self {
            Venue::Table(room) => room.bots().collect(),
            Venue::Tournament(tournament) => tournament.bots().collect(),
        }
    }

    pub(super) fn addresses(&self) -> Vec<Address> {
        match self {
            Venue::Table(room) => room.addresses().collect(),
            Venue::Tournament(tournament) => tournament.addresses().collect(),
        }
    }
}
