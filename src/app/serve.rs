//! Running the server as a process: the store's threads, the runtime, the sockets and the signals.

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use sha2::{Digest, Sha256};
use tokio::task::JoinSet;

use super::listeners::Listeners;
use super::server::{Machine, Server};
use super::{logging, signals};
use crate::clock::Clock;
use crate::config::Config;
use crate::net::Ssh;
use crate::player::Passwords;
use crate::random::Random;
use crate::store::{Disk, StopMark};

/// Kept from players, for the store, the listeners and turning newcomers away.
const RESERVED_DESCRIPTORS: u64 = 32;
pub(super) const LONGEST_STOP: Duration = Duration::from_secs(10);
pub(super) const UNSAVED: &str = "the tables could not be saved, so they will come back as of their last settled round";

pub(super) fn serve(config: Config) -> Result<()> {
    let _logs = logging::start(config.log_format);
    #[cfg(feature = "cluster")]
    if let Some(database) = &config.database {
        return super::cluster::serve(&config, database);
    }
    let folder = config.data_folder()?;
    let runtime = tokio::runtime::Runtime::new()?;
    // Bound first, so that a port in use neither upgrades the database nor voids the saved hands.
    let listeners = runtime.block_on(async { Listeners::bind(&config, None) })?;
    let disk = Disk::open(&folder)?;
    tracing::info!(data = %folder.display(), "starting");

    let outcome = runtime.block_on(run(&config, &disk, listeners));
    runtime.shutdown_timeout(Duration::from_secs(1));
    disk.close(outcome.as_ref().ok().copied())?;
    outcome.map(|_| tracing::info!("stopped"))
}

/// `life` counts how often this process has started a server before.
pub(super) fn this_machine(life: u64) -> Result<Machine> {
    let descriptors = rlimit::increase_nofile_limit(u64::MAX).context("cannot read the limit on open files")?;
    Ok(Machine {
        random: Random::new(seed(life)),
        clock: Clock::start(None),
        cores: Some(std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)),
        descriptors: descriptors.saturating_sub(RESERVED_DESCRIPTORS).max(1).try_into().unwrap_or(usize::MAX),
        passwords: Passwords::default(),
    })
}

async fn run(config: &Config, disk: &Disk, listeners: Listeners) -> Result<StopMark> {
    let machine = this_machine(0)?;
    let stop = signals::listen()?;
    let server = Server::start(config, disk.store(), disk.take_stop_mark()?, machine).await;
    let server = server.map_err(|_| anyhow!("the stored tables cannot be read"))?;
    let ssh = Ssh::new(&disk.store().host_key(rand::random()).await.ok().context("the host key cannot be stored")?);
    // Whoever started the server may have read the first line and closed the pipe.
    let _ = std::io::stdout().write_all(listeners.banner(&ssh)?.as_bytes());

    let mut listening = JoinSet::new();
    listeners.open(server.entrance(), ssh, config, &mut listening)?;
    tokio::select! {
        () = stop => {}
        () = server.run_housekeeping() => {}
    }
    tracing::info!("stopping");
    listening.shutdown().await;
    tokio::time::timeout(LONGEST_STOP, server.stop()).await.ok().and_then(Result::ok).context(UNSAVED)
}

/// The tests fix every shoe through the environment, so that a failure can be replayed. A release build cannot.
fn seed(life: u64) -> [u8; 32] {
    let Some(fixed) = std::env::var_os("BLACKJACK_TEST_SEED").filter(|_| cfg!(debug_assertions)) else {
        return rand::random();
    };
    tracing::warn!("BLACKJACK_TEST_SEED is set, so cards and tokens can be foreseen");
    (0..life).fold(Sha256::digest(fixed.as_encoded_bytes()), |seed, _| Sha256::digest(seed)).into()
}
