//! What a task drives: one room, or a tournament with all of its own.

use std::sync::Arc;

use blackjack_strategy::Playbook;

use crate::model::stored::{Checkpoint, Holding, Part};
use crate::model::{Address, BotKind, Command, Effects, Occupancy, PlayerId, Policy, Spec, Time};
use crate::room::Room;
use crate::tournament::Tournament;

pub(crate) enum State {
    Room(Box<Room>),
    Tournament(Box<Tournament>),
}

/// Makes the same call on either kind.
macro_rules! either {
    ($state:expr, $it:ident => $call:expr) => {
        match $state {
            State::Room($it) => $call,
            State::Tournament($it) => $call,
        }
    };
}

impl State {
    /// Every card follows from `secret`. `now` is the time and the date, in seconds since 1970.
    pub(crate) fn new(
        spec: Spec,
        policy: Policy,
        playbook: Arc<Playbook>,
        secret: [u8; 32],
        now: (Time, u64),
    ) -> State {
        match spec.format().cloned() {
            None => State::Room(Box::new(Room::new(spec, policy, playbook, secret))),
            Some(format) => State::Tournament(Box::new(Tournament::new((spec, format), policy, playbook, secret, now))),
        }
    }

    /// `secret` must never have been used.
    pub(crate) fn restore(&mut self, now: Time, saved: &Checkpoint, secret: [u8; 32]) -> Effects {
        match (self, saved) {
            (State::Room(room), Checkpoint::Table(saved)) => room.restore(now, saved, secret),
            (State::Tournament(tournament), Checkpoint::Tournament(saved)) => tournament.restore(now, saved),
            (state, _) => state.abort(now),
        }
    }

    pub(super) fn handle(&mut self, now: Time, command: Command) -> Effects {
        either!(self, it => it.handle(now, command))
    }

    /// When it next needs [`Command::Tick`].
    pub(super) fn deadline(&self) -> Option<Time> {
        either!(self, it => it.deadline())
    }

    /// What must be stored of all that has changed since the last call.
    pub(super) fn take_unsaved(&mut self) -> Vec<Part> {
        either!(self, it => it.take_unsaved().into_iter().collect())
    }

    /// All of it, in mid-hand. It must deal nothing afterwards, or those cards would be dealt twice.
    pub(crate) fn snapshot(&self) -> Vec<Part> {
        match self {
            State::Room(room) => vec![Part::Checkpoint(Checkpoint::Table(Box::new(room.snapshot())))],
            State::Tournament(tournament) => tournament.snapshot(),
        }
    }

    /// Closes one that has panicked.
    pub(super) fn abort(&mut self, now: Time) -> Effects {
        match self {
            State::Room(room) => room.abort(),
            State::Tournament(tournament) => tournament.abort(now),
        }
    }

    pub(crate) fn occupancy(&self) -> Occupancy {
        either!(self, it => it.occupancy())
    }

    pub(super) fn holding(&self, player: PlayerId) -> Option<Holding> {
        either!(self, it => it.holding(player))
    }

    /// 0 for a room, and for a tournament that has not started.
    pub(super) fn stage(&self) -> u32 {
        if let State::Tournament(tournament) = self { tournament.stage() } else { 0 }
    }

    pub(super) fn bots(&self) -> Vec<BotKind> {
        either!(self, it => it.bots().collect())
    }

    pub(super) fn addresses(&self) -> Vec<Address> {
        either!(self, it => it.addresses().collect())
    }
}
