//! The parts of a server, put together. It opens no socket or file, so it also runs in memory.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::housekeeping::Housekeeping;
use crate::clock::Clock;
use crate::config::Config;
use crate::credentials::Passwords;
use crate::directory::{Club, Lobby, Players};
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::model::Policy;
use crate::net::Entrance;
use crate::odds::OddsCache;
use crate::random::Random;
use crate::runner::{Parts, Runners};
use crate::session::{Services, Sessions};
use crate::store::{StopMark, Store, Unavailable};
use crate::workers::Workers;

const GOODBYES: Duration = Duration::from_secs(3);

/// What the server is given by the machine that it runs on, or by a simulation.
pub(super) struct Machine {
    pub(super) random: Random,
    pub(super) clock: Clock,
    /// `None` does costly work in place.
    pub(super) cores: Option<NonZeroUsize>,
    /// How many connections there are file descriptors for.
    pub(super) descriptors: usize,
    pub(super) passwords: Passwords,
}

pub(super) struct Server {
    entrance: Arc<Entrance>,
    runners: Arc<Runners>,
    housekeeping: Housekeeping,
    store: Store,
    random: Random,
    #[cfg(test)]
    pub(super) directory: (Arc<Lobby>, Arc<Players>),
}

impl Server {
    /// A server with its tables open. With the `mark` of a clean stop, they are back in mid-hand.
    pub(super) async fn start(
        config: &Config,
        store: Store,
        mark: Option<StopMark>,
        machine: Machine,
    ) -> Result<Server, Unavailable> {
        let Machine { random, clock, cores, descriptors, passwords } = machine;
        // Each kind of costly work gets half the cores, so that tables keep some.
        let threads = cores.map(|cores| cores.get().div_ceil(2));
        let metrics = Arc::new(Metrics::new(config.metrics_address().is_some()));
        let limits = Arc::new(Limits::new(config.limits, !config.no_limits, descriptors, metrics.connections.clone()));
        let (lobby, players) = (Arc::new(Lobby::default()), Arc::new(Players::new(store.clone(), clock)));
        let (odds, starting_chips) = (Arc::new(OddsCache::new(threads)), config.starting_chips.0);
        let parts = Parts {
            lobby: lobby.clone(),
            players: players.clone(),
            store: store.clone(),
            odds: odds.clone(),
            limits: limits.clone(),
            metrics: metrics.clone(),
            clock,
            random: random.clone(),
            policy: Policy {
                starting_chips,
                return_time: config.return_seconds.0,
                waiting_time: config.waiting_seconds.0,
            },
            seed_life: config.seed_days.0,
            standing: config.tables.iter().chain(&config.tournaments).cloned().collect(),
        };
        let club = Club::new(lobby.clone(), players.clone(), odds.clone(), store.clone()).map(Arc::new);
        let runners = Runners::start(parts, mark).await?;
        let sessions = Sessions::new(Services {
            greeting: config.greeting(),
            starting_chips,
            lobby: lobby.clone(),
            players: players.clone(),
            club: club.clone(),
            runners: runners.clone(),
            store: store.clone(),
            odds,
            limits: limits.clone(),
            metrics: metrics.clone(),
            clock,
            random: random.clone(),
            passwords,
            password_workers: Workers::new(threads),
            coach_workers: Workers::new(threads),
        });
        let housekeeping =
            Housekeeping::new(config, lobby.clone(), players.clone(), limits.clone(), store.clone(), clock);
        let entrance =
            Arc::new(Entrance { sessions, limits, metrics, club, trusted_proxies: config.trusted_proxies.clone() });
        Ok(Server {
            entrance,
            runners,
            housekeeping,
            store,
            random,
            #[cfg(test)]
            directory: (lobby, players),
        })
    }

    pub(super) fn entrance(&self) -> &Arc<Entrance> {
        &self.entrance
    }

    /// Runs for ever, and can be dropped at any moment.
    pub(super) async fn run_housekeeping(&self) {
        self.housekeeping.run().await;
    }

    /// What a server in a club runs its membership with.
    pub(super) fn club(&self) -> Option<(Arc<Club>, Arc<Runners>)> {
        Some((self.entrance.club.clone()?, self.runners.clone()))
    }

    /// Saves every table as it stands, says goodbye to everyone, and returns when all is stored.
    pub(super) async fn stop(&self) -> Result<StopMark, Unavailable> {
        self.runners.suspend_all().await;
        self.say_goodbye().await;
        self.store.mark_stop(self.random.draw()).await
    }

    /// The same in a club, whose other servers then take the tables. One that has been expelled only says goodbye.
    pub(super) async fn leave_club(&self) -> Result<(), Unavailable> {
        let club = self.store.club().filter(|club| !club.has_lost_lease());
        if club.is_some() {
            self.runners.suspend_all().await;
        }
        self.say_goodbye().await;
        let Some(club) = club else { return Ok(()) };
        club.leave().await
    }

    async fn say_goodbye(&self) {
        // One that waits for costly work must not cost every table its hand.
        let _ = tokio::time::timeout(GOODBYES, self.entrance.sessions.stop()).await;
    }
}
