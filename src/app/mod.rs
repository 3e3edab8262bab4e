//! The program: flags, signals and logging. It builds the parts, and hands each what it needs.

mod cli;
#[cfg(feature = "cluster")]
mod cluster;
mod host;
mod housekeeping;
mod listeners;
mod logging;
mod serve;
mod server;
mod signals;
#[cfg(test)]
mod simulation;

pub use cli::run;
