//! The open tables and tournaments: finding one, and the task that drives each.

mod alarm;
mod connections;
mod crowd;
mod driver;
mod finding;
mod handle;
mod listeners;
mod lobby;
mod opening;
mod parts;
mod pricing;
mod state;
mod unsaved;
mod unsent;

pub(crate) use finding::Retry;
pub(crate) use handle::{Input, TableHandle};
pub(crate) use lobby::{ClubTables, ListedTable};
pub(crate) use opening::Tables;
pub(crate) use parts::Parts;
#[cfg(fuzzing)]
pub(crate) use state::State;
