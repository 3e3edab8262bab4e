//! A lasting private group: who may do what in it, and who leads its season. There is no I/O here.
//!
//! The store reads a club, asks it what a command changes, and writes that, all in one transaction.

mod season;
mod state;

pub(crate) use season::{PastTournament, tally};
pub(crate) use state::{Change, Club, Command, MOST_CLUBS_EACH, Member, no_such_club};
