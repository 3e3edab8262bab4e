//! What every session and table shares. It opens no socket or file, so it also runs in memory.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::message::Farewell;
use blackjack_protocol::{Code, Error};
use parking_lot::Mutex;
use rand::distr::{Distribution, StandardUniform};
use rand::rngs::ChaCha20Rng;
use rand::{RngExt, SeedableRng};
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::books::Books;
use crate::config::Config;
use crate::credentials::Passwords;
use crate::limits::Limits;
use crate::lobby::Lobby;
use crate::mail::Mail;
use crate::metrics::Metrics;
use crate::players::{Claim, Players};
use crate::retired::RetiredShoes;
use crate::store::{self, Store};
use crate::table;
use crate::workers::Workers;

/// What the server is given by the machine that it runs on, or by a simulation.
pub(crate) struct Machine {
    pub(crate) seed: [u8; 32],
    /// `None` does costly work in place.
    pub(crate) cores: Option<NonZeroUsize>,
    /// How many connections there are file descriptors for.
    pub(crate) descriptors: usize,
    pub(crate) passwords: Passwords,
}

impl Machine {
    /// The threads for each kind of costly work: half the cores, so that tables keep some.
    pub(crate) fn spare(cores: NonZeroUsize) -> usize {
        cores.get().div_ceil(2)
    }
}

pub(crate) struct Server {
    pub(crate) config: Config,
    pub(crate) lobby: Lobby,
    pub(crate) players: Players,
    pub(crate) store: Store,
    pub(crate) retired: RetiredShoes,
    pub(crate) books: Books,
    pub(crate) limits: Limits,
    pub(crate) metrics: Metrics,
    pub(crate) passwords: Passwords,
    pub(crate) password_workers: Workers,
    pub(crate) coach_workers: Workers,
    /// Room for dropped players who hold no seat, and whom no other limit counts.
    pub(crate) absentees: Arc<Semaphore>,
    pub(crate) tasks: TaskTracker,
    random: Mutex<ChaCha20Rng>,
}

pub(crate) fn stopping() -> Error {
    Error::new(Code::Unavailable, "The server is stopping. Come back in a moment.")
}

impl Server {
    /// A server with its standing tables open.
    pub(crate) fn start(config: Config, store: Store, machine: Machine) -> Result<Arc<Server>, Error> {
        let workers = || Workers::new(machine.cores.map(Machine::spare));
        let metrics = Metrics::new(config.metrics.is_some());
        let server = Arc::new(Server {
            lobby: Lobby::default(),
            players: Players::default(),
            store,
            retired: RetiredShoes::default(),
            books: Books::new(workers()),
            limits: Limits::new(config.limits, !config.no_limits, machine.descriptors, metrics.connections.clone()),
            metrics,
            passwords: machine.passwords,
            password_workers: workers(),
            coach_workers: workers(),
            absentees: Arc::new(Semaphore::new(config.limits.connections.get().min(Semaphore::MAX_PERMITS))),
            tasks: TaskTracker::new(),
            random: Mutex::new(ChaCha20Rng::from_seed(machine.seed)),
            config,
        });
        for standing in &server.config.tables {
            table::open(&server, standing.clone(), None, || Ok(()))?;
        }
        Ok(server)
    }

    /// Fit for secrets.
    pub(crate) fn random<T>(&self) -> T
    where
        StandardUniform: Distribution<T>,
    {
        self.random.lock().random()
    }

    /// Runs for ever: tidies the limits, stores shoes, and shuts out those whom the host has banned or reset.
    pub(crate) async fn keep_house(&self) {
        loop {
            tokio::time::sleep(Duration::from_secs(1)).await;
            self.limits.tidy();
            self.retired.store(&self.store).await;
            if !matches!(self.store.read(store::has_evictions).await, Ok(true)) {
                continue;
            }
            for (account, banned) in self.store.write(store::take_evictions).await.unwrap_or_default() {
                if let Some(session) = self.players.holder(&Claim::Account(account)) {
                    session.send(match banned {
                        true => Mail::Dismiss(Farewell::Banned, "The host has banned this account."),
                        false => Mail::Dismiss(Farewell::Replaced, "The host has reset this account's password."),
                    });
                }
            }
        }
    }

    /// Settles the open rounds, says goodbye to everyone, and returns when all is stored.
    pub(crate) async fn stop(&self) {
        for table in self.lobby.close() {
            table.stop().await;
        }
        self.players.stop_all();
        self.tasks.close();
        self.tasks.wait().await;
        self.retired.store(&self.store).await;
    }
}
