//! The time, from the machine or from a simulation.

use std::time::{Duration, SystemTime};

use tokio::time::Instant;

use crate::model::{Time, Timestamp};

#[derive(Clone, Copy)]
pub(crate) struct Clock {
    started: Instant,
    /// In a simulation, the seconds since 1970 at the start.
    simulated_date: Option<u64>,
}

impl Clock {
    pub(crate) fn start(simulated_date: Option<u64>) -> Clock {
        Clock { started: Instant::now(), simulated_date }
    }

    /// The same clock, had it stood still for this long.
    pub(crate) fn held_for(self, wait: Duration) -> Clock {
        Clock { started: self.started + wait, ..self }
    }

    pub(crate) fn now(self) -> Time {
        Time(self.started.elapsed())
    }

    pub(crate) fn instant(self, time: Time) -> Instant {
        self.started + time.0
    }

    pub(crate) fn since_1970(self) -> Duration {
        let real = || SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        self.simulated_date.map_or_else(real, |date| Duration::from_secs(date) + self.started.elapsed())
    }

    pub(crate) fn timestamp(self) -> Timestamp {
        Timestamp::default() + self.since_1970()
    }

    /// The same in whole seconds.
    pub(crate) fn date(self) -> u64 {
        self.since_1970().as_secs()
    }
}
