//! What a task runs: one table, or a tournament with all of its own.

use std::sync::Arc;

use blackjack_strategy::Playbook;

use crate::model::stored::Checkpoint;
use crate::model::{Address, BotKind, Command, Effects, Occupancy, PlayerId, Policy, Spec, Time};
use crate::room::Room;
use crate::tournament::Tournament;

pub(crate) enum Venue {
    Table(Box<Room>),
    Tournament(Box<Tournament>),
}

impl Venue {
    /// Every card follows from `secret`. `now` is the time and the date, in seconds since 1970.
    pub(crate) fn new(
        spec: Spec,
        policy: Policy,
        playbook: Arc<Playbook>,
        secret: [u8; 32],
        now: (Time, u64),
    ) -> Venue {
        match spec.format().cloned() {
            None => Venue::Table(Box::new(Room::new(spec, policy, playbook, secret))),
            Some(format) => Venue::Tournament(Box::new(Tournament::new((spec, format), policy, playbook, secret, now))),
        }
    }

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
    pub(crate) fn restore(&mut self, now: Time, saved: &Checkpoint, secret: [u8; 32]) -> Effects {
        match (self, saved) {
            (Venue::Table(room), Checkpoint::Table(saved)) => room.restore(now, saved, secret),
            (Venue::Tournament(tournament), Checkpoint::Tournament(saved)) => tournament.restore(now, saved),
            (venue, _) => venue.abort(now),
        }
    }

    /// As of the last settled round or, if it `is_whole`, in mid-hand.
    pub(crate) fn save(&self, is_whole: bool) -> Checkpoint {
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

    pub(crate) fn occupancy(&self) -> Occupancy {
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
