//! The parts of a server, put together. It opens no socket or file, so it also runs in memory.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use super::housekeeping::Housekeeping;
use crate::clock::Clock;
#[cfg(feature = "cluster")]
use crate::cluster::{Bus, Member};
use crate::config::Config;
use crate::limits::Limits;
use crate::mail::Mail;
use crate::metrics::Metrics;
use crate::model::Policy;
use crate::net::Entrance;
use crate::odds::OddsCache;
use crate::player::Passwords;
use crate::random::Random;
use crate::session::{STOPPING_UNSAVED, Services, Sessions};
use crate::store::{StopMark, Store, Unavailable};
use crate::table::{Parts, Tables};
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
    tables: Arc<Tables>,
    housekeeping: Housekeeping,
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
        let policy = Policy {
            starting_chips: config.starting_chips.0,
            return_time: config.return_seconds.0,
            waiting_time: config.waiting_seconds.0,
        };
        let tables = Tables::new(Parts {
            store: store.clone(),
            lobby: Default::default(),
            online: Arc::default(),
            odds: Arc::new(OddsCache::new(threads)),
            limits: limits.clone(),
            metrics: metrics.clone(),
            clock,
            random,
            policy,
            seed_life: config.seed_days.0,
            permanent: config.tables.iter().chain(&config.tournaments).cloned().collect(),
        });
        // In a cluster, it takes its tables up once it has joined.
        if !store.is_cluster() {
            tables.restore(store.tables(mark).await?);
            tables.open_permanent().await;
        }
        let sessions = Sessions::new(Services {
            greeting: config.greeting(),
            access: config.access,
            tables: tables.clone(),
            passwords,
            password_workers: Workers::new(threads),
            coach_workers: Workers::new(threads),
        });
        let entrance = Arc::new(Entrance {
            sessions,
            limits,
            metrics,
            trusted_proxies: config.trusted_proxies.clone(),
            visits: Default::default(),
        });
        Ok(Server { entrance, housekeeping: Housekeeping::new(tables.clone(), config.guest_days.0), tables })
    }

    #[cfg(test)]
    pub(super) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(super) fn entrance(&self) -> &Arc<Entrance> {
        &self.entrance
    }

    /// Runs for ever, and can be dropped at any moment.
    pub(super) async fn run_housekeeping(&self) {
        self.housekeeping.run().await;
    }

    /// Acts on what the host's commands have done to this server's players.
    pub(super) async fn evict(&self) {
        self.housekeeping.evict().await;
    }

    /// Saves every table as it stands, says goodbye to everyone, and returns when all is stored.
    pub(super) async fn stop(&self) -> Result<StopMark, Unavailable> {
        self.suspend_tables().await;
        self.say_goodbye().await;
        let Parts { store, random, .. } = self.tables.parts();
        store.mark_stop(random.draw()).await
    }

    #[cfg(feature = "cluster")]
    pub(super) async fn join_cluster(&self, bus: Option<Bus>) -> anyhow::Result<Member> {
        let store = self.tables.parts().store.cluster().ok_or_else(|| anyhow::anyhow!("the store cannot be shared"))?;
        Member::start(store, self.tables.clone(), bus).await
    }

    /// Stops, and the other servers take the tables. One that has been expelled only says goodbye.
    #[cfg(feature = "cluster")]
    pub(super) async fn leave_cluster(&self, member: Member) -> Result<(), Unavailable> {
        let Some(store) = self.tables.parts().store.cluster().filter(|store| !store.has_lost_lease()) else {
            self.say_goodbye().await;
            return Ok(());
        };
        self.suspend_tables().await;
        self.say_goodbye().await;
        store.leave().await?;
        member.say_goodbye().await;
        Ok(())
    }

    /// It lasts for as long as the store is down, so players are told what they stand to lose.
    async fn suspend_tables(&self) {
        let Parts { store, online, .. } = self.tables.parts();
        let mut suspending = std::pin::pin!(self.tables.suspend_all());
        while tokio::time::timeout(Duration::from_millis(250), &mut suspending).await.is_err() {
            if !store.is_up() {
                online.tell_all(&Mail::Notice(STOPPING_UNSAVED.into()));
                return suspending.await;
            }
        }
    }

    async fn say_goodbye(&self) {
        // One that waits for costly work must not cost every table its hand.
        let Entrance { sessions, visits, .. } = &*self.entrance;
        visits.close();
        let _ = tokio::time::timeout(GOODBYES, async { tokio::join!(sessions.stop(), visits.wait()) }).await;
    }
}
