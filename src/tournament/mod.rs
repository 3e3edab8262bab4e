//! A tournament, from its waiting room to its final table: a state machine with no I/O.
//!
//! It takes a room's commands and gives a room's effects. It runs its own tables only through their commands.

mod context;
mod draw;
mod entrants;
mod heat;
mod outbox;
mod phase;
mod podium;
mod race;
mod removal;
mod stage;
mod state;
#[cfg(test)]
mod tests;
mod visitors;
mod waiting_room;

pub(crate) use state::Tournament;
