//! Running the server as a process: the store's thread, the runtime, the sockets and the signals.

mod listeners;
mod logging;
mod signals;

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::task::JoinSet;

use crate::config::Config;
use crate::credentials::Passwords;
use crate::server::{Machine, Server};
use crate::store::{self, Store};

/// Kept from players, for the store, the listeners and turning newcomers away.
const RESERVED_DESCRIPTORS: u64 = 32;
const LONGEST_STOP: Duration = Duration::from_secs(10);

pub(crate) fn serve(config: Config) -> Result<()> {
    let _logs = logging::start(config.log_format);
    let folder = config.data_folder()?;
    let (db, _lock) = store::open_for_server(&folder)?;
    let (store, store_thread) = Store::spawn(db, store::open_reader(&folder)?)?;

    let cores = std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
    rayon::ThreadPoolBuilder::new().num_threads(Machine::spare(cores)).build_global()?;
    let descriptors = rlimit::increase_nofile_limit(u64::MAX).context("cannot read the limit on open files")?;
    let machine = Machine {
        seed: rand::random(),
        cores: Some(cores),
        descriptors: descriptors.saturating_sub(RESERVED_DESCRIPTORS).max(1).try_into().unwrap_or(usize::MAX),
        passwords: Passwords::default(),
    };
    tracing::info!(data = %folder.display(), "starting");

    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(run(config, store, machine));
    runtime.shutdown_timeout(Duration::from_secs(1));
    let _ = store_thread.join();
    outcome
}

async fn run(config: Config, store: Store, machine: Machine) -> Result<()> {
    let stop = signals::listen()?;
    let listeners = listeners::Listeners::bind(&config)?;
    let server = Server::start(config, store, machine)?;
    // Whoever started the server may have read the first line and closed the pipe.
    let _ = std::io::stdout().write_all(listeners.banner()?.as_bytes());

    let mut listening = JoinSet::new();
    listeners.open(&server, &mut listening)?;
    tokio::select! {
        () = stop => {}
        () = server.keep_house() => {}
    }
    tracing::info!("stopping");
    listening.shutdown().await;
    tokio::time::timeout(LONGEST_STOP, server.stop()).await.context("some tables did not settle in time")?;
    tracing::info!("stopped");
    Ok(())
}
