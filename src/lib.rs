//! The blackjack server. `docs/architecture.md` is the map.

mod app;
mod clock;
mod config;
mod credentials;
mod directory;
mod limits;
mod link;
mod mail;
mod metrics;
mod model;
mod net;
mod odds;
mod random;
mod room;
mod runner;
mod session;
mod store;
mod tournament;
mod workers;

pub use app::run;
