//! The latest batches that have crossed to watchers. A crowd is served a few at a time, and each batch crosses once.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use crate::directory::Listener;
use crate::mail::Batch;

const KEPT: usize = 1024;

/// The sender and the receiver each keep one, and note the same frames in the same order.
#[derive(Default)]
pub(super) struct Recent {
    batches: VecDeque<Arc<Batch>>,
    forgotten: u64,
    /// By address, which no other batch can have while this one is kept.
    numbers: HashMap<usize, u64>,
}

impl Recent {
    pub(super) fn note(&mut self, listeners: &[Listener], batch: &Arc<Batch>) {
        if !listeners.iter().any(|&(_, _, is_watcher)| is_watcher) {
            return;
        }
        self.numbers.insert(Arc::as_ptr(batch).addr(), self.forgotten + self.batches.len() as u64);
        self.batches.push_back(batch.clone());
        if self.batches.len() > KEPT
            && let Some(oldest) = self.batches.pop_front()
        {
            self.numbers.remove(&Arc::as_ptr(&oldest).addr());
            self.forgotten += 1;
        }
    }

    pub(super) fn number_of(&self, batch: &Arc<Batch>) -> Option<u64> {
        self.numbers.get(&Arc::as_ptr(batch).addr()).copied()
    }

    pub(super) fn get(&self, number: u64) -> Option<&Arc<Batch>> {
        self.batches.get(number.checked_sub(self.forgotten)?.try_into().ok()?)
    }
}
