//! Costly work, kept off the threads that play.

use std::sync::Arc;

use blackjack_protocol::{Code, Error};
use tokio::sync::Semaphore;

/// Runs a few jobs at a time; the rest wait their turn. Each kind of work has its own.
#[derive(Clone)]
pub(crate) struct Workers {
    /// `None` runs jobs in place, which keeps a simulation repeatable.
    threads: Option<Arc<Semaphore>>,
}

impl Workers {
    pub(crate) fn new(threads: Option<usize>) -> Workers {
        Workers { threads: threads.map(|threads| Arc::new(Semaphore::new(threads))) }
    }

    pub(crate) fn run<T, F>(&self, job: F) -> impl Future<Output = Result<T, Error>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce() -> T + Send + 'static,
    {
        let threads = self.threads.clone();
        async move {
            let Some(threads) = threads else { return Ok(job()) };
            let permit = threads.acquire_owned().await;
            let holding_permit = move || (job(), permit).0;
            tokio::task::spawn_blocking(holding_permit).await.map_err(|fault| {
                tracing::error!(%fault, "a worker failed");
                Error::new(Code::Unavailable, "The server could not work that out.")
            })
        }
    }
}
