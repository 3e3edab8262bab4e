//! A table's watchers. A crowd is served a few at a time, so that it never stands before the players.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use crate::mail::{Batch, Mail, Mailbox};
use crate::players::{Identity, SessionId};

/// Up to this many watchers hear everything at once; more take turns in groups of this size.
const GROUP: usize = 8;
const BETWEEN_GROUPS: Duration = Duration::from_millis(1);

pub(super) struct Watcher {
    pub(super) who: Identity,
    pub(super) mailbox: Mailbox,
    /// How many batches had been published when this one last heard.
    heard: u64,
}

#[derive(Default)]
pub(super) struct Gallery {
    watchers: BTreeMap<SessionId, Watcher>,
    published: u64,
    /// The newest batches: all that some watcher may not have heard.
    backlog: VecDeque<Arc<Batch>>,
    sweep: Option<Sweep>,
}

/// One pass over the watchers.
struct Sweep {
    next: SessionId,
    /// Everyone will have heard this many batches when it ends.
    covers: u64,
    due: Instant,
}

impl Watcher {
    fn catch_up(&mut self, backlog: &VecDeque<Arc<Batch>>, published: u64) {
        for batch in backlog.range(backlog.len() - (published - self.heard) as usize..) {
            self.mailbox.send(Mail::Events(batch.clone()));
        }
        self.heard = published;
    }
}

impl Gallery {
    pub(super) fn add(&mut self, who: Identity, mailbox: Mailbox) {
        self.catch_up(who.session);
        self.watchers.insert(who.session, Watcher { who, mailbox, heard: self.published });
    }

    pub(super) fn remove(&mut self, session: SessionId) -> Option<Watcher> {
        self.catch_up(session);
        self.watchers.remove(&session)
    }

    pub(super) fn identity(&mut self, session: SessionId) -> Option<&mut Identity> {
        self.watchers.get_mut(&session).map(|watcher| &mut watcher.who)
    }

    pub(super) fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.watchers.values().map(|watcher| &watcher.who)
    }

    pub(super) fn publish(&mut self, batch: &Arc<Batch>, now: Instant) {
        if self.watchers.is_empty() {
            return;
        }
        self.published += 1;
        self.backlog.push_back(batch.clone());
        if self.sweep.is_none() {
            self.start_sweep(now);
        }
        if self.watchers.len() <= GROUP {
            self.serve_group(now);
        }
    }

    /// Sends one watcher all that they have not heard, as a reply to them must come after it.
    pub(super) fn catch_up(&mut self, session: SessionId) {
        if let Some(watcher) = self.watchers.get_mut(&session) {
            watcher.catch_up(&self.backlog, self.published);
        }
    }

    pub(super) fn due(&self) -> Option<Instant> {
        self.sweep.as_ref().map(|sweep| sweep.due)
    }

    pub(super) fn serve_group(&mut self, now: Instant) {
        let Some(sweep) = self.sweep.take() else { return };
        let mut waiting = self.watchers.range_mut(sweep.next..);
        waiting.by_ref().take(GROUP).for_each(|(_, watcher)| watcher.catch_up(&self.backlog, self.published));
        if let Some((&next, _)) = waiting.next() {
            self.sweep = Some(Sweep { next, covers: sweep.covers, due: now + BETWEEN_GROUPS });
            return;
        }
        self.backlog.drain(..self.backlog.len() - (self.published - sweep.covers) as usize);
        if !self.backlog.is_empty() {
            self.start_sweep(now);
        }
    }

    fn start_sweep(&mut self, now: Instant) {
        self.sweep = Some(Sweep { next: SessionId(0), covers: self.published, due: now + BETWEEN_GROUPS });
    }
}
