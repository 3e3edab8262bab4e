//! Caps on connections, and rates of requests.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use blackjack_protocol::Error;
use governor::clock::Clock;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::state::{InMemoryState, NotKeyed};
use governor::{NotUntil, RateLimiter};
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;

use crate::config::{LimitsConfig, Rate};
use crate::model::Address;

/// Tokio's clock, which a simulation can pause.
#[derive(Clone, Copy)]
struct TokioClock;

impl Clock for TokioClock {
    type Instant = Instant;

    fn now(&self) -> Instant {
        tokio::time::Instant::now().into_std()
    }
}

type Limiter<K, S> = RateLimiter<K, S, TokioClock, NoOpMiddleware<Instant>>;

fn refusal(what: &str, until: &NotUntil<Instant>) -> Error {
    Error::rate_limited(what, until.wait_time_from(TokioClock.now()))
}

/// The rate of one thing on one connection.
pub(crate) struct Allowance(Option<Limiter<NotKeyed, InMemoryState>>);

impl Allowance {
    pub(crate) fn take(&self, what: &str) -> Result<(), Error> {
        self.0.as_ref().map_or(Ok(()), |limiter| limiter.check().map_err(|until| refusal(what, &until)))
    }
}

/// The rate of one thing from each address.
pub(crate) struct Quota {
    what: &'static str,
    limiter: Option<Limiter<Address, HashMapStateStore<Address>>>,
}

impl Quota {
    pub(crate) fn take(&self, address: Address) -> Result<(), Error> {
        let check = |limiter: &Limiter<_, _>| limiter.check_key(&address).map_err(|until| refusal(self.what, &until));
        self.limiter.as_ref().map_or(Ok(()), check)
    }
}

#[derive(Default)]
struct Open {
    all: usize,
    by_address: HashMap<Address, usize>,
}

pub(crate) struct Limits {
    config: LimitsConfig,
    enforced: bool,
    /// How many connections the process has file descriptors for.
    descriptors: usize,
    open: Arc<Mutex<Open>>,
    gauge: Gauge,
    pub(crate) registrations: Quota,
    pub(crate) tables: Quota,
    pub(crate) new_odds: Quota,
    pub(crate) guests: Quota,
    pub(crate) shoes: Quota,
    new_connections: Quota,
    failed_logins: Quota,
    locked_out: Mutex<HashMap<Address, Instant>>,
}

/// One open connection. Dropping it makes room for another.
pub(crate) struct Admission {
    address: Address,
    is_proxy: bool,
    open: Arc<Mutex<Open>>,
    gauge: Gauge,
}

impl Admission {
    pub(crate) fn address(&self) -> Address {
        self.address
    }

    pub(crate) fn is_proxy(&self) -> bool {
        self.is_proxy
    }
}

impl Drop for Admission {
    fn drop(&mut self) {
        self.gauge.dec();
        let mut open = self.open.lock();
        open.all -= 1;
        if !self.is_proxy && *open.by_address.entry(self.address).and_modify(|count| *count -= 1).or_default() == 0 {
            open.by_address.remove(&self.address);
        }
    }
}

impl Limits {
    pub(crate) fn new(config: LimitsConfig, enforced: bool, descriptors: usize, gauge: Gauge) -> Limits {
        let quota = |what, rate: Rate| Quota {
            what,
            limiter: enforced.then(|| RateLimiter::new(rate.quota(), HashMapStateStore::default(), TokioClock)),
        };
        Limits {
            enforced,
            descriptors,
            open: Arc::default(),
            gauge,
            registrations: quota("new accounts from your address", config.registrations),
            tables: quota("new tables from your address", config.tables),
            new_odds: quota("new sets of rules from your address", config.new_odds),
            guests: quota("new guests from your address", config.guests),
            shoes: quota("shoes", config.shoes),
            new_connections: quota("new connections from your address", config.new_connections),
            failed_logins: quota("failed logins", config.failed_logins),
            locked_out: Mutex::default(),
            config,
        }
    }

    pub(crate) fn config(&self) -> &LimitsConfig {
        &self.config
    }

    pub(crate) fn are_enforced(&self) -> bool {
        self.enforced
    }

    pub(crate) fn allowance(&self, rate: Rate) -> Allowance {
        Allowance(self.enforced.then(|| RateLimiter::direct_with_clock(rate.quota(), TokioClock)))
    }

    /// The error says why there is no room.
    pub(crate) fn admit(&self, address: Address) -> Result<Admission, &'static str> {
        self.admit_as(address, false)
    }

    /// A proxy carries many people's requests, so only the cap on the whole server holds it.
    pub(crate) fn admit_proxy(&self, address: Address) -> Result<Admission, &'static str> {
        self.admit_as(address, true)
    }

    fn admit_as(&self, address: Address, is_proxy: bool) -> Result<Admission, &'static str> {
        let mut open = self.open.lock();
        if open.all >= self.descriptors || (self.enforced && open.all >= self.config.connections.0) {
            return Err("The server is full. Try again in a minute.");
        }
        if !is_proxy {
            let from_there = open.by_address.get(&address).copied().unwrap_or_default();
            if self.enforced && from_there >= self.config.connections_per_address.0 {
                return Err("There are too many connections from your address. Close one and try again.");
            }
            if self.new_connections.take(address).is_err() {
                return Err("Your address is opening connections too quickly. Try again in a moment.");
            }
            open.by_address.insert(address, from_there + 1);
        }
        open.all += 1;
        self.gauge.inc();
        Ok(Admission { address, is_proxy, open: self.open.clone(), gauge: self.gauge.clone() })
    }

    /// Refuses an address that has failed too often, before any password is looked at.
    pub(crate) fn may_try_login(&self, address: Address) -> Result<(), Error> {
        match self.locked_out.lock().get(&address).and_then(|until| until.checked_duration_since(TokioClock.now())) {
            Some(wait) if !wait.is_zero() => Err(Error::rate_limited(self.failed_logins.what, wait)),
            _ => Ok(()),
        }
    }

    pub(crate) fn login_failed(&self, address: Address) {
        if let Some(Err(until)) = self.failed_logins.limiter.as_ref().map(|limiter| limiter.check_key(&address)) {
            // This failure spends the allowance that is on its way, so wait for the one after.
            let until = until.earliest_possible().max(TokioClock.now() + until.quota().replenish_interval());
            self.locked_out.lock().insert(address, until);
        }
    }

    /// Forgets the addresses that are back to a full allowance.
    pub(crate) fn tidy(&self) {
        let Limits { registrations, tables, new_odds, guests, shoes, new_connections, failed_logins, .. } = self;
        let quotas = [registrations, tables, new_odds, guests, shoes, new_connections, failed_logins];
        quotas.iter().filter_map(|quota| quota.limiter.as_ref()).for_each(RateLimiter::retain_recent);
        self.locked_out.lock().retain(|_, until| *until > TokioClock.now());
    }
}
