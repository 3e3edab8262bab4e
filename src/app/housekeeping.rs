//! What the server does unasked.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::mail::{Dismissal, Mail};
use crate::model::{Command, Move, PlayerId};
use crate::store::{Cutoffs, Eviction};
use crate::table::{Parts, Retry, Tables};

const SECOND: Duration = Duration::from_secs(1);
/// How soon players are told that the store has failed, or works again.
const BETWEEN_CHECKS: Duration = Duration::from_millis(250);
/// How long a guest is stored who cannot come back.
const BRIEF_GUEST_LIFE: Duration = Duration::from_secs(600);
/// Leaves the writer to the tables between two steps of deleting.
const BETWEEN_SWEEPS: Duration = Duration::from_millis(50);

pub(super) struct Housekeeping {
    tables: Arc<Tables>,
    guest_life: Duration,
}

impl Housekeeping {
    pub(super) fn new(tables: Arc<Tables>, guest_life: Duration) -> Housekeeping {
        Housekeeping { tables, guest_life }
    }

    fn parts(&self) -> &Parts {
        self.tables.parts()
    }

    /// Whatever the store refuses is tried again the next time.
    pub(super) async fn run(&self) {
        tokio::join!(biased; self.watch_store(), self.keep_order(), self.delete_expired());
    }

    async fn watch_store(&self) {
        let (Parts { store, online, .. }, mut was_up) = (self.parts(), true);
        loop {
            sleep(BETWEEN_CHECKS).await;
            if std::mem::replace(&mut was_up, store.is_up()) != was_up {
                online.tell_all(&Mail::Check);
            }
        }
    }

    async fn keep_order(&self) {
        let Parts { limits, store, .. } = self.parts();
        loop {
            sleep(SECOND).await;
            limits.tidy();
            // A table that waits holds no connection, so the cap on connections does not bound them by itself.
            if limits.are_enforced() {
                let surplus = self.tables.lobby().longest_waiting(limits.config().connections.0);
                surplus.iter().for_each(|table| table.tell(Command::Close));
            }
            // In a cluster, the lease's renewal says when there is someone.
            if !store.is_cluster() {
                self.evict().await;
            }
        }
    }

    pub(super) async fn evict(&self) {
        for (id, eviction) in self.parts().store.take_evictions().await {
            let mail = match eviction {
                Eviction::Banned => Mail::Dismiss(Dismissal::Banned(id)),
                Eviction::PasswordReset => Mail::Dismiss(Dismissal::PasswordReset(id)),
                Eviction::Refresh => Mail::Refresh(id),
            };
            let is_here = self.parts().online.tell_here(id, mail);
            if eviction == Eviction::Refresh {
                tokio::spawn(leave_former_clubs(self.tables.clone(), id));
            } else if !is_here {
                tokio::spawn(unseat(self.tables.clone(), id));
            }
        }
    }

    async fn delete_expired(&self) {
        let Parts { store, clock, seed_life, .. } = self.parts();
        let ago = |life: Duration| clock.date().saturating_sub(life.as_secs());
        let cutoffs =
            || Cutoffs { guests: ago(self.guest_life), brief_guests: ago(self.guest_life.min(BRIEF_GUEST_LIFE)) };
        loop {
            sleep(SECOND).await;
            while store.sweep(cutoffs(), clock.timestamp()).await {
                sleep(BETWEEN_SWEEPS).await;
            }
            sleep((self.guest_life.min(*seed_life) / 10).min(60 * SECOND).saturating_sub(SECOND)).await;
        }
    }
}

/// For a player who has no connection.
async fn unseat(tables: Arc<Tables>, player: PlayerId) -> Option<()> {
    for id in tables.parts().store.holdings(player).await.ok()??.places() {
        let table = tables.with_id(id, &mut Retry::new()).await.ok().flatten();
        table.inspect(|table| table.tell(Command::Move(player, Move::Leave { to_lobby: false })));
    }
    Some(())
}

/// A dropped player's seat and an absent entrant's would otherwise play on at the tables of a club that they have left.
async fn leave_former_clubs(tables: Arc<Tables>, player: PlayerId) -> Option<()> {
    let store = &tables.parts().store;
    for held in store.holdings(player).await.ok()??.all() {
        if let Ok(Some(table)) = tables.with_id(held.table, &mut Retry::new()).await
            && let Some(club) = &table.spec().club
            && !store.is_member(player, Some(club.id)).await.ok()?
        {
            if table.spec().is_tournament() {
                table.tell(Command::Move(player, Move::Withdraw));
            }
            table.tell(Command::Move(player, Move::Leave { to_lobby: true }));
        }
    }
    Some(())
}
