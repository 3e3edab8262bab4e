//! Telling from the servers' counts of commits which of them have stopped. No I/O.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::model::ServerId;
use crate::store::Member;

/// Someone who has not looked for this long was itself frozen or cut off, as the others may have been.
const LONGEST_GAP: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Watch {
    /// Each server's count, and when it was first seen.
    seen: BTreeMap<ServerId, (i64, Instant)>,
    looked: Option<Instant>,
}

impl Watch {
    /// While this server cannot commit either, the fault may be the database's.
    pub(super) fn forget(&mut self) {
        self.seen.clear();
    }

    /// Returns for how long each has made no commit.
    pub(super) fn look(&mut self, members: &[Member], now: Instant) -> Vec<Duration> {
        if self.looked.replace(now).is_some_and(|looked| now > looked + LONGEST_GAP) {
            self.forget();
        }
        let since = |member: &Member| match self.seen.get(&member.id) {
            Some(&(commits, since)) if commits == member.commits => since,
            _ => now,
        };
        self.seen = members.iter().map(|member| (member.id, (member.commits, since(member)))).collect();
        members.iter().map(|member| now - self.seen[&member.id].1).collect()
    }
}
