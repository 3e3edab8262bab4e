//! The `[limits]` section.

use std::num::NonZeroU32;
use std::time::Duration;

use governor::Quota;
use serde::Deserialize;

use super::values::{Cap, Seconds};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LimitsConfig {
    pub(crate) connections: Cap,
    pub(crate) connections_per_address: Cap,
    pub(crate) silence_seconds: Seconds<1800>,
    /// For a line or a handshake that has been begun.
    pub(crate) line_seconds: Seconds<30>,
    /// Between a WebSocket's pings.
    pub(crate) ping_seconds: Seconds<25>,

    // On each connection.
    pub(crate) requests: Rate,
    pub(crate) chat: Rate,
    pub(crate) costly: Rate,

    // From each address.
    pub(crate) new_connections: Rate,
    /// For each account.
    pub(crate) failed_logins: Rate,
    pub(crate) failed_logins_per_address: Rate,
    pub(crate) wrong_names: Rate,
    /// In rounds.
    pub(crate) history: Rate,
    pub(crate) registrations: Rate,
    pub(crate) tables: Rate,
    pub(crate) new_odds: Rate,
    pub(crate) reports: Rate,
    /// Guests who get a token, and are stored for `guest_days`. Any more can still play.
    pub(crate) guests: Rate,
    /// Shoes whose seeds are stored for `seed_days`. Any more are kept for an hour.
    pub(crate) shoes: Rate,
}

impl Default for LimitsConfig {
    fn default() -> LimitsConfig {
        let rate = |burst, per_second| Rate::try_from(WrittenRate { burst, per_second }).expect("within the range");
        LimitsConfig {
            connections: Cap(20_000),
            connections_per_address: Cap(256),
            silence_seconds: Seconds::default(),
            line_seconds: Seconds::default(),
            ping_seconds: Seconds::default(),
            requests: rate(1000, 200.0),
            chat: rate(20, 1.0),
            costly: rate(200, 20.0),
            new_connections: rate(2000, 100.0),
            failed_logins: rate(15, 0.1),
            failed_logins_per_address: rate(150, 0.5),
            wrong_names: rate(60, 0.5),
            history: rate(50_000, 1000.0),
            registrations: rate(40, 0.05),
            tables: rate(150, 1.0),
            new_odds: rate(100, 0.5),
            reports: rate(30, 0.005),
            guests: rate(500, 0.002),
            shoes: rate(20_000, 0.5),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "WrittenRate")]
pub(crate) struct Rate(Quota);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a rate, such as { burst = 20, per_second = 1 }")]
struct WrittenRate {
    burst: u32,
    per_second: f64,
}

impl Rate {
    pub(crate) fn quota(self) -> Quota {
        self.0
    }
}

impl TryFrom<WrittenRate> for Rate {
    type Error = &'static str;

    // The bounds keep the time that a whole burst stands for within governor's 64 bits of nanoseconds.
    fn try_from(WrittenRate { burst, per_second }: WrittenRate) -> Result<Rate, &'static str> {
        let burst = NonZeroU32::new(burst).filter(|burst| burst.get() <= 1_000_000);
        let period = (0.001..=1e6).contains(&per_second).then(|| Duration::from_secs_f64(per_second.recip()));
        let quota = period.and_then(Quota::with_period).zip(burst).map(|(quota, burst)| quota.allow_burst(burst));
        quota.map(Rate).ok_or("expected a burst from 1 to 1000000, and per_second from 0.001 to 1000000")
    }
}
