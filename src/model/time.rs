//! Time as a value, so that whatever depends on it can be tested without waiting.

use std::ops::Add;
use std::time::Duration;

use blackjack_protocol::words::span;
use serde::{Deserialize, Serialize};

/// How long the server has been running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Time(pub(crate) Duration);

impl Time {
    /// Zero if `earlier` is not.
    pub(crate) fn since(self, earlier: Time) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Time {
    type Output = Time;

    fn add(self, wait: Duration) -> Time {
        Time(self.0 + wait)
    }
}

/// Microseconds since 1970, which every server and every run agrees on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Timestamp(pub(crate) u64);

impl Timestamp {
    pub(crate) const NEVER: Timestamp = Timestamp(i64::MAX as u64);

    pub(crate) fn seconds(self) -> u64 {
        self.0 / 1_000_000
    }

    /// ` for 3 hours`, or nothing if it never comes.
    pub(crate) fn wait_from(self, now: Timestamp) -> String {
        let seconds = Duration::from_micros(self.0.saturating_sub(now.0)).as_secs_f64();
        if self == Timestamp::NEVER { String::new() } else { format!(" for {}", span(seconds)) }
    }
}

impl Add<Duration> for Timestamp {
    type Output = Timestamp;

    fn add(self, wait: Duration) -> Timestamp {
        Timestamp(self.0 + wait.as_micros() as u64)
    }
}
