//! Delivery to a table's watchers. A crowd is served a few at a time, so that it never stands before the players.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::mail::{Batch, Mail, Mailbox};
use crate::model::PlayerId;

/// Up to this many watchers hear everything at once; more take turns in groups of this size.
const GROUP: usize = 8;
const BETWEEN_GROUPS: Duration = Duration::from_millis(1);

struct Watcher {
    mailbox: Mailbox,
    /// How many batches had been published when this one last heard.
    heard: u64,
}

#[derive(Default)]
pub(super) struct Crowd {
    watchers: BTreeMap<PlayerId, Watcher>,
    published: u64,
    /// The newest batches: all that some watcher may not have heard.
    backlog: VecDeque<Arc<Batch>>,
    sweep: Option<Sweep>,
}

/// One pass over the watchers.
struct Sweep {
    next: PlayerId,
    /// Everyone will have heard this many batches when it ends.
    covers: u64,
    due: Instant,
}

impl Watcher {
    fn catch_up(&mut self, id: PlayerId, backlog: &VecDeque<Arc<Batch>>, published: u64) {
        for batch in backlog.range(backlog.len() - (published - self.heard) as usize..) {
            self.mailbox.send(Mail::Events { batch: batch.clone(), to: id, is_watcher: true });
        }
        self.heard = published;
    }
}

impl Crowd {
    pub(super) fn add(&mut self, id: PlayerId, mailbox: Mailbox) {
        self.watchers.insert(id, Watcher { mailbox, heard: self.published });
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Mailbox> {
        self.catch_up(id);
        self.watchers.remove(&id).map(|watcher| watcher.mailbox)
    }

    pub(super) fn publish(&mut self, batch: &Arc<Batch>) {
        if self.watchers.is_empty() {
            return;
        }
        self.published += 1;
        self.backlog.push_back(batch.clone());
        if self.sweep.is_none() {
            self.start_sweep();
        }
        if self.watchers.len() <= GROUP {
            self.serve_group();
        }
    }

    /// Sends one watcher all that they have not heard, as a reply to them must come after it.
    pub(super) fn catch_up(&mut self, id: PlayerId) {
        if let Some(watcher) = self.watchers.get_mut(&id) {
            watcher.catch_up(id, &self.backlog, self.published);
        }
    }

    /// When the next group must be served.
    pub(super) fn due(&self) -> Option<Instant> {
        self.sweep.as_ref().map(|sweep| sweep.due)
    }

    pub(super) fn serve_group(&mut self) {
        let Some(sweep) = self.sweep.take() else { return };
        let mut waiting = self.watchers.range_mut(sweep.next..);
        waiting.by_ref().take(GROUP).for_each(|(&id, watcher)| watcher.catch_up(id, &self.backlog, self.published));
        if let Some((&next, _)) = waiting.next() {
            self.sweep = Some(Sweep { next, covers: sweep.covers, due: Instant::now() + BETWEEN_GROUPS });
            return;
        }
        self.backlog.drain(..self.backlog.len() - (self.published - sweep.covers) as usize);
        if !self.backlog.is_empty() {
            self.start_sweep();
        }
    }

    fn start_sweep(&mut self) {
        self.sweep = Some(Sweep { next: PlayerId(0), covers: self.published, due: Instant::now() + BETWEEN_GROUPS });
    }
}
