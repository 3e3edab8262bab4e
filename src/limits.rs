//! Caps on connections, and rates of requests.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Instant;

use blackjack_protocol::{Error, Name};
use governor::clock::Clock;
use governor::middleware::NoOpMiddleware;
use governor::state::keyed::HashMapStateStore;
use governor::state::{InMemoryState, NotKeyed};
use governor::{InsufficientCapacity, NotUntil, RateLimiter};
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
        self.take_many(address, 1)
    }

    /// More than a whole burst costs a whole burst.
    pub(crate) fn take_many(&self, address: Address, count: u32) -> Result<(), Error> {
        let Some((limiter, count)) = self.limiter.as_ref().zip(NonZeroU32::new(count)) else { return Ok(()) };
        match limiter.check_key_n(&address, count) {
            Ok(outcome) => outcome.map_err(|until| refusal(self.what, &until)),
            Err(InsufficientCapacity(burst)) => self.take_many(address, burst),
        }
    }
}

/// The rate of wrong guesses at a secret. Right ones cost nothing.
pub(crate) struct Guesses<K: Clone + Eq + Hash> {
    what: &'static str,
    limiter: Option<Limiter<K, HashMapStateStore<K>>>,
    locked_out: Mutex<HashMap<K, Instant>>,
}

impl<K: Clone + Eq + Hash> Guesses<K> {
    fn new(what: &'static str, rate: Rate, enforced: bool) -> Guesses<K> {
        let limiter = enforced.then(|| RateLimiter::new(rate.quota(), HashMapStateStore::default(), TokioClock));
        Guesses { what, limiter, locked_out: Mutex::default() }
    }

    pub(crate) fn may_try(&self, guesser: &K) -> Result<(), Error> {
        match self.locked_out.lock().get(guesser).and_then(|until| until.checked_duration_since(TokioClock.now())) {
            Some(wait) if !wait.is_zero() => Err(Error::rate_limited(self.what, wait)),
            _ => Ok(()),
        }
    }

    pub(crate) fn note_wrong(&self, guesser: K) {
        if let Some(Err(until)) = self.limiter.as_ref().map(|limiter| limiter.check_key(&guesser)) {
            // This guess spends the allowance that is on its way, so wait for the one after.
            let until = until.earliest_possible().max(TokioClock.now() + until.quota().replenish_interval());
            self.locked_out.lock().insert(guesser, until);
        }
    }

    fn tidy(&self) {
        self.limiter.iter().for_each(RateLimiter::retain_recent);
        self.locked_out.lock().retain(|_, until| *until > TokioClock.now());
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
    pub(crate) reports: Quota,
    pub(crate) guests: Quota,
    pub(crate) shoes: Quota,
    pub(crate) history: Quota,
    new_connections: Quota,
    /// By the key of the account's name.
    failed_logins: Guesses<(Address, String)>,
    failed_logins_per_address: Guesses<Address>,
    pub(crate) wrong_codes: Guesses<Address>,
    pub(crate) wrong_names: Guesses<Address>,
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
            reports: quota("reports from your address", config.reports),
            guests: quota("new guests from your address", config.guests),
            shoes: quota("shoes", config.shoes),
            new_connections: quota("new connections from your address", config.new_connections),
            history: quota("rounds of history read from your address", config.history),
            failed_logins: Guesses::new("wrong passwords for that account", config.failed_logins, enforced),
            failed_logins_per_address: Guesses::new(
                "wrong passwords from your address",
                config.failed_logins_per_address,
                enforced,
            ),
            wrong_codes: Guesses::new("wrong codes from your address", config.failed_logins, enforced),
            wrong_names: Guesses::new("wrong names of tables from your address", config.wrong_names, enforced),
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

    /// Refuses after too many failures, before any password is looked at.
    pub(crate) fn may_try_login(&self, address: Address, account: &Name) -> Result<(), Error> {
        self.failed_logins.may_try(&(address, account.key()))?;
        self.failed_logins_per_address.may_try(&address)
    }

    pub(crate) fn login_failed(&self, address: Address, account: &Name) {
        self.failed_logins.note_wrong((address, account.key()));
        self.failed_logins_per_address.note_wrong(address);
    }

    /// Forgets the addresses that are back to a full allowance.
    pub(crate) fn tidy(&self) {
        let Limits { registrations, tables, new_odds, reports, guests, shoes, history, new_connections, .. } = self;
        let quotas = [registrations, tables, new_odds, reports, guests, shoes, history, new_connections];
        quotas.iter().filter_map(|quota| quota.limiter.as_ref()).for_each(RateLimiter::retain_recent);
        [&self.failed_logins_per_address, &self.wrong_codes, &self.wrong_names].into_iter().for_each(Guesses::tidy);
        self.failed_logins.tidy();
    }
}
