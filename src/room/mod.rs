//! One table with its people, bots and clocks: a state machine with no I/O.
//!
//! A command and the time go in, and effects come out. Each part beside this file owns its own state.

mod announce;
mod bots;
mod clocks;
mod commitments;
mod game;
mod maker;
mod outbox;
mod pace;
mod people;
mod person;
mod play;
mod settlement;
mod state;
#[cfg(test)]
mod tests;
mod vacancy;
mod view;
mod watchers;

pub(crate) use state::Room;
pub(crate) use view::count;
