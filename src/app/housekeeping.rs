//! What the server does once a second, unasked.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use crate::clock::Clock;
use crate::config::Config;
use crate::directory::{Lobby, Order, Players};
use crate::limits::Limits;
use crate::mail::Dismissal;
use crate::model::{Command, Move};
use crate::store::{Cutoffs, Store, Unavailable};

/// How long a guest is stored who has no token to come back with.
const BRIEF_GUEST_LIFE: Duration = Duration::from_secs(600);
const SWEEPS_A_TURN: usize = 20;
/// Leaves the writer to the tables between two steps of deleting.
const BETWEEN_SWEEPS: Duration = Duration::from_millis(20);

pub(super) struct Housekeeping {
    lobby: Arc<Lobby>,
    players: Arc<Players>,
    limits: Arc<Limits>,
    store: Store,
    clock: Clock,
    return_time: Duration,
    guest_life: Duration,
}

impl Housekeeping {
    pub(super) fn new(
        config: &Config,
        lobby: Arc<Lobby>,
        players: Arc<Players>,
        limits: Arc<Limits>,
        store: Store,
        clock: Clock,
    ) -> Housekeeping {
        Housekeeping {
            lobby,
            players,
            limits,
            store,
            clock,
            return_time: config.return_seconds.0,
            guest_life: config.guest_days.0,
        }
    }

    /// Whatever the store refuses is tried again on the next turn.
    pub(super) async fn run(&self) {
        loop {
            sleep(Duration::from_secs(1)).await;
            self.limits.tidy();
            self.close_surplus_tables();
            let _ = self.shut_out_evicted().await;
            self.players.unload_absent(self.return_time, self.limits.config().connections.0).await;
            let _ = self.delete_expired().await;
        }
    }

    /// A table that waits holds no connection, so the cap on connections does not bound them by itself.
    fn close_surplus_tables(&self) {
        if self.limits.are_enforced() {
            let surplus = self.lobby.longest_waiting(self.limits.config().connections.0);
            surplus.iter().for_each(|table| table.send(Order::Command(Command::Close), None));
        }
    }

    /// Those whom the host has banned, or given a new password.
    async fn shut_out_evicted(&self) -> Result<(), Unavailable> {
        for (id, is_banned) in self.store.take_evictions().await? {
            let Some(player) = self.players.get(id) else { continue };
            player.dismiss(if is_banned { Dismissal::Banned } else { Dismissal::PasswordReset });
            if let (None, Some(table)) = (player.mailbox(), player.place().table()) {
                table.send(Order::Command(Command::Move(id, Move::Leave { to_lobby: false })), None);
            }
        }
        Ok(())
    }

    async fn delete_expired(&self) -> Result<(), Unavailable> {
        let ago = |life: Duration| self.clock.date().saturating_sub(life.as_secs());
        let cutoffs =
            Cutoffs { guests: ago(self.guest_life), brief_guests: ago(self.guest_life.min(BRIEF_GUEST_LIFE)) };
        self.players.expire_guests(cutoffs).await?;
        for _ in 0..SWEEPS_A_TURN {
            if !self.store.sweep(self.clock.date()).await? {
                break;
            }
            sleep(BETWEEN_SWEEPS).await;
        }
        Ok(())
    }
}
