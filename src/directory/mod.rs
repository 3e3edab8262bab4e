//! Finds a player or a table, and delivers to it.

mod club;
mod handle;
mod learning;
mod lobby;
mod missed;
mod names;
mod outlet;
mod place;
mod player;
mod players;
mod registration;
mod solo_games;
mod ties;

pub(crate) use club::Club;
pub(crate) use handle::{Envelope, Order, Orders, Origin, Sender, TableHandle};
pub(crate) use learning::{LastDecision, LiveDrill};
pub(crate) use lobby::{Lobby, table_name_taken};
pub(crate) use names::name_taken;
pub(crate) use outlet::{Frame, Listener, Outgoing, Outlet, RemoteOrder};
pub(crate) use place::Place;
pub(crate) use player::Player;
pub(crate) use players::{Control, Players};
