//! Sharing numbered jobs among the threads.
//!
//! Rayon's iterators compile their whole scheduler again at each use, which makes the build much slower.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Progress;

type Worker<'a> = dyn Fn(&mut dyn Iterator<Item = u64>) -> anyhow::Result<()> + Sync + 'a;

/// Runs `worker` once on each thread. Between them they get each number below `jobs`, until an error or Ctrl-C.
pub(crate) fn share(jobs: u64, progress: &Progress, worker: &Worker) -> anyhow::Result<()> {
    let next = AtomicU64::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&job| job < jobs && !progress.is_interrupted());
    let stop = |_: &anyhow::Error| next.store(jobs, Ordering::Relaxed);
    rayon::broadcast(|_| worker(&mut std::iter::from_fn(take)).inspect_err(stop)).into_iter().collect()
}

/// The results of the jobs that were done, in order.
pub(crate) fn map<T: Send + Sync>(
    jobs: u64,
    progress: &Progress,
    work: impl Fn(u64) -> anyhow::Result<T> + Sync,
) -> anyhow::Result<Vec<T>> {
    let results: Vec<_> = (0..jobs).map(|_| OnceLock::new()).collect();
    share(jobs, progress, &|taken| {
        for job in taken {
            let _ = results[job as usize].set(work(job)?);
        }
        Ok(())
    })?;
    Ok(results.into_iter().filter_map(OnceLock::into_inner).collect())
}
