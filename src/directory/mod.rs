//! Finds a player or a table, and delivers to it.

mod handle;
mod learning;
mod lobby;
mod names;
mod player;
mod players;
mod registration;

pub(crate) use handle::{Envelope, Order, Orders, Sender, TableHandle};
pub(crate) use learning::{LastDecision, LiveDrill};
pub(crate) use lobby::Lobby;
pub(crate) use names::name_taken;
pub(crate) use player::{Place, Player};
pub(crate) use players::{Control, Players};
