//! The real client against the real server: piped, and in a pseudo-terminal.
#![cfg(unix)]

mod betting;
mod clubs;
mod company;
mod exposure;
mod home;
mod keys;
mod logins;
mod pictures;
mod piped;
mod plain;
mod relay;
mod returning;
mod screen;
mod script;
mod ssh;
#[path = "../support/mod.rs"]
mod support;
mod svg;
mod terminal;
mod tournament;
mod trainer;
