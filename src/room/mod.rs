//! One table with its people, bots and clocks: a state machine with no I/O.
//!
//! A command and the time go in, and effects come out. Each part beside this file owns its own state.

mod abort;
mod announce;
mod arrivals;
mod bet_turns;
mod bots;
mod chat;
mod clocks;
mod commitments;
mod game;
mod maker;
mod moves;
mod outbox;
mod pace;
mod people;
mod person;
mod play;
mod removal;
mod results;
mod settlement;
mod side_bets;
mod standings;
mod state;
#[cfg(test)]
mod tests;
mod vacancy;
mod view;
mod waiting_list;
mod watchers;

pub(crate) use chat::Chat;
pub(crate) use state::Room;
