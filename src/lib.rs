//! The blackjack server. `docs/architecture.md` is the map.

// Without the feature, nothing makes a store that servers can share, so the hooks for one go unused.
// `.ci/cluster` lints with the feature, and so still finds code that is dead in both builds.
#![cfg_attr(not(feature = "cluster"), allow(dead_code, unused_imports))]

mod app;
mod clock;
mod club;
#[cfg(feature = "cluster")]
mod cluster;
mod config;
#[cfg(fuzzing)]
pub mod fuzz;
mod limits;
mod link;
mod mail;
mod metrics;
mod model;
mod net;
mod odds;
mod player;
mod random;
mod room;
mod session;
mod store;
mod table;
mod tournament;
mod workers;

pub use app::run;
