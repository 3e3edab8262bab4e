//! The real server in a process of its own, and connections to it.

// Each test binary uses its own part of this.
#![allow(dead_code, unreachable_pub, unused_imports)]

mod connection;
mod postgres;
mod recorded;
mod server;

pub use connection::{Connection, Exchange};
pub use postgres::psql;
pub use recorded::fits;
pub use server::{Server, server_command};

/// Far longer than anything should take: it only turns a hang into a failure.
pub const PATIENCE: std::time::Duration = std::time::Duration::from_secs(60);

#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !is_so() {
        assert!(began.elapsed() < PATIENCE, "it never came about that {what}");
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
}
