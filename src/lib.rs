//! The blackjack server. `docs/architecture.md` is the map.

mod books;
mod cli;
mod config;
mod credentials;
mod host;
mod limits;
mod link;
mod lobby;
mod mail;
mod metrics;
mod net;
mod players;
mod record;
mod retired;
mod serve;
mod server;
mod session;
#[cfg(test)]
mod simulation;
mod store;
mod table;
mod web;
mod workers;

pub use cli::run;
