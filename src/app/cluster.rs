//! Running the server on PostgreSQL, as one of a cluster. When it has to leave, it drops all that it has and joins afresh.

use std::io::Write;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use futures_util::FutureExt;
use tokio::runtime::Runtime;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::listeners::{Addresses, Listeners};
use super::serve::{LONGEST_STOP, UNSAVED, this_machine};
use super::server::Server;
use super::signals;
use crate::cluster::{self, Bus, Departure};
use crate::config::{Config, Url};
use crate::model::ServerId;
use crate::net::Ssh;
use crate::store::Postgres;

const BETWEEN_TRIES: Duration = Duration::from_secs(1);

struct Process<'a> {
    config: &'a Config,
    database: &'a Url,
    stop: CancellationToken,
    /// Those that it listened on before, once it has.
    addresses: Option<Addresses>,
    lives: u64,
}

pub(super) fn serve(config: &Config, database: &Url) -> Result<()> {
    // Signals have a runtime of their own, since each life drops its own.
    let signals = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let (signal, stop) = (signals.block_on(async { signals::listen() })?, CancellationToken::new());
    let on_signal = stop.clone().drop_guard();
    signals.spawn(async move { (signal.await, drop(on_signal)) });

    let mut process = Process { config, database, stop, addresses: None, lives: 0 };
    loop {
        match process.live() {
            Ok(None) => break,
            Ok(Some(why)) => tracing::warn!(?why, "left the cluster, and joining it again"),
            Err(error) if process.addresses.is_none() || process.stop.is_cancelled() => return Err(error),
            Err(error) => {
                tracing::error!(error = format!("{error:#}"), "cannot join the cluster again yet");
                std::thread::sleep(BETWEEN_TRIES);
            }
        }
        if process.stop.is_cancelled() {
            break;
        }
    }
    tracing::info!("stopped");
    Ok(())
}

impl Process<'_> {
    /// One stay in the cluster. `None` if it ended with a signal.
    fn live(&mut self) -> Result<Option<Departure>> {
        let (runtime, id) = (Runtime::new()?, ServerId::from_random(rand::random()));
        tracing::info!(database = %self.database, server = id.0, "starting");
        // The first time, a port that is in use must not cost a wait for the lease. Later, a balancer must find it shut.
        let bind = |addresses| runtime.block_on(async { Listeners::bind(self.config, addresses) });
        let early = self.addresses.is_none().then(|| bind(None)).transpose()?;
        let bus = self.config.bus.as_ref().map(|url| runtime.block_on(cluster::connect(url, id))).transpose()?;
        let postgres = Postgres::join(self.database, id, bus.as_ref().map(|_| cluster::PROTOCOL))?;
        let listeners = early.map_or_else(|| bind(self.addresses), Ok)?;
        let outcome = runtime.block_on(self.run(&postgres, bus, listeners));
        runtime.shutdown_timeout(Duration::from_secs(1));
        outcome
    }

    async fn run(&mut self, postgres: &Postgres, bus: Option<Bus>, listeners: Listeners) -> Result<Option<Departure>> {
        self.lives += 1;
        let (machine, store) = (this_machine(self.lives - 1)?, postgres.store());
        let unreadable = || anyhow!("the stored tables cannot be read");
        let starting = async {
            let server = Server::start(self.config, store, None, machine).await.map_err(|_| unreadable())?;
            anyhow::Ok((server.join_cluster(bus).await?, server))
        };
        // A signal lets it finish if it can, so that the tables that it has taken up are handed on.
        let started = tokio::select! {
            started = starting => started,
            () = self.stop.cancelled().then(|()| sleep(LONGEST_STOP)) => Err(unreadable()),
        };
        let (mut member, server) = started?;
        let ssh =
            Ssh::new(&postgres.store().host_key(rand::random()).await.ok().context("the host key cannot be stored")?);
        if self.addresses.replace(listeners.addresses()?).is_none() {
            let _ = std::io::stdout().write_all(listeners.banner(&ssh)?.as_bytes());
        }

        let mut listening = JoinSet::new();
        listeners.open(server.entrance(), ssh, self.config, &mut listening)?;
        let departure = tokio::select! {
            departure = member.run(&self.stop, || server.evict()) => departure,
            () = server.run_housekeeping() => None,
        };
        tracing::info!("stopping");
        listening.shutdown().await;
        let left = timeout(LONGEST_STOP, server.leave_cluster(member)).await;
        left.ok().and_then(Result::ok).context(UNSAVED).map(|()| departure)
    }
}
