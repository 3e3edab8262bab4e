//! Costly work, kept off the threads that play.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, Weak};

use blackjack_protocol::{Code, Error};
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Semaphore, oneshot};

use crate::model::Address;

/// Runs a few jobs at a time. Addresses take turns, so a stranger never waits behind all that one of them asks.
pub(crate) struct Workers {
    /// `None` runs jobs in place, which keeps a simulation repeatable.
    threads: Option<Threads>,
    /// How many more jobs each address may have in the common queue.
    shares: Mutex<HashMap<Option<Address>, Weak<Semaphore>>>,
}

struct Threads {
    count: usize,
    free: Arc<Semaphore>,
    /// Started by its first job. Tokio's would pass jobs round many threads, and the allocator keeps a job's worth of
    /// memory for each.
    pool: OnceLock<Option<ThreadPool>>,
}

fn start_pool(threads: usize) -> Option<ThreadPool> {
    let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "worker".into());
    builder.panic_handler(|_| tracing::error!("a worker failed")).build().ok()
}

fn failed() -> Error {
    Error::new(Code::Unavailable, "The server could not work that out.")
}

impl Workers {
    pub(crate) fn new(threads: Option<usize>) -> Workers {
        let threads =
            threads.map(|count| Threads { count, free: Arc::new(Semaphore::new(count)), pool: OnceLock::new() });
        Workers { threads, shares: Mutex::default() }
    }

    /// With no `asker`, the job is the server's own.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        asker: Option<Address>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let Some(Threads { count, free, pool }) = &self.threads else { return Ok(job()) };
        let share = self.share_of(asker, *count).acquire_owned().await;
        let thread = free.clone().acquire_owned().await;
        let (done, result) = oneshot::channel();
        pool.get_or_init(|| start_pool(*count)).as_ref().ok_or_else(failed)?.spawn(move || {
            let _held = (thread, share);
            let _ = done.send(job());
        });
        result.await.map_err(|_| failed())
    }

    fn share_of(&self, asker: Option<Address>, size: usize) -> Arc<Semaphore> {
        let mut shares = self.shares.lock();
        shares.get(&asker).and_then(Weak::upgrade).unwrap_or_else(|| {
            let share = Arc::new(Semaphore::new(size));
            shares.retain(|_, share| share.strong_count() > 0);
            shares.insert(asker, Arc::downgrade(&share));
            share
        })
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    #[tokio::test]
    async fn a_stranger_waits_for_one_of_an_address_s_jobs_and_not_for_all() {
        let (workers, order) = (Workers::new(Some(1)), Arc::new(Mutex::new(Vec::new())));
        let (all_queued, wait) = std::sync::mpsc::channel::<()>();
        let wait = Arc::new(Mutex::new(wait));
        let jobs = [1, 1, 1, 1, 2].map(|host| {
            let (order, wait) = (order.clone(), wait.clone());
            workers.run(Some(IpAddr::from([10, 0, 0, host]).into()), move || {
                let _ = wait.lock().recv();
                order.lock().push(host);
            })
        });
        tokio::join!(biased; futures_util::future::join_all(jobs), async { drop(all_queued) });
        assert_eq!(*order.lock(), [1, 2, 1, 1, 1]);
    }
}
