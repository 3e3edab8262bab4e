//! The machines that a URL names, of which one at a time has the database.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow};
use deadpool_postgres::{Manager, Object, Pool, PoolError};
use tokio_postgres::Config;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::url;

const CONNECTING: Duration = Duration::from_secs(3);

pub(super) struct Hosts {
    pools: Vec<Pool>,
    /// The last that answered, which is tried first.
    current: AtomicUsize,
}

impl Hosts {
    pub(super) fn new(config: Config, tls: &MakeRustlsConnect, size: usize) -> Result<Hosts> {
        let pool = |config| Pool::builder(Manager::new(config, tls.clone())).max_size(size).build();
        let pools = url::for_each_host(config)?.into_iter().map(pool).collect::<Result<_, _>>()?;
        Ok(Hosts { pools, current: AtomicUsize::new(0) })
    }

    /// The error has each host's reason.
    pub(super) async fn connect(&self) -> Result<Object> {
        let (first, mut reasons) = (self.current.load(Relaxed), Vec::new());
        for index in (first..self.pools.len()).chain(0..first) {
            let reason = match tokio::time::timeout(CONNECTING, self.pools[index].get()).await {
                Ok(Ok(client)) => {
                    self.current.store(index, Relaxed);
                    return Ok(client);
                }
                Ok(Err(PoolError::Backend(error))) => cause(error),
                Ok(Err(error)) => error.into(),
                Err(_) => anyhow!(SILENT),
            };
            reasons.push(format!("{reason:#}"));
        }
        Err(anyhow!(reasons.join("; the next host: ")))
    }

    /// Closes the idle connections too, each of which would otherwise take its turn to fail.
    pub(super) fn give_up(&self, client: Object) {
        drop(Object::take(client));
        self.pools.iter().for_each(|pool| drop(pool.retain(|_, _| false)));
    }
}

pub(super) const SILENT: &str = "the database does not answer";

/// Leaves out the error's detail, which can quote a row with its secrets.
pub(super) fn cause(error: tokio_postgres::Error) -> anyhow::Error {
    match error.as_db_error() {
        Some(error) => anyhow!("{} (SQLSTATE {})", error.message(), error.code().code()),
        None => error.into(),
    }
}
