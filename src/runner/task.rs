//! The task that owns one room or tournament: it takes an order, has it handled, and carries out the effects.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::Error;
use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until};
use tracing::Span;

use super::alarm::Alarm;
use super::grading::grade;
use super::listeners::Listeners;
use super::venue::Venue;
use super::{Parts, Runners};
use crate::clock::Clock;
use crate::directory::{Envelope, Order, Orders, Sender, TableHandle};
use crate::model::{Address, Command, Commit, Delivery, Effects, News, Occupancy, PlayerId, Reply, Save, stored};
use crate::odds::Part;

/// How long seeds are kept for a table whose people are all past their address's rate of shoes.
const SHORT_SEED_LIFE: Duration = Duration::from_secs(3600);

pub(super) struct Runner {
    runners: Arc<Runners>,
    handle: TableHandle,
    orders: Orders,
    venue: Venue,
    /// It stands still while the table cannot answer, so that nobody is late by that.
    clock: Clock,
    listeners: Listeners,
    /// Whoever waits on the present order. They are answered after the table has closed, even by a fault.
    sender: Option<Sender>,
    /// Where the table's latest people connected from.
    addresses: Vec<Address>,
    is_closed: bool,
    span: Span,
}

impl Runner {
    pub(super) fn new(runners: Arc<Runners>, (handle, orders): (TableHandle, Orders), venue: Venue) -> Box<Runner> {
        let span = tracing::info_span!(parent: None, "table", table = %handle.spec().name);
        let (clock, listeners, addresses) = (runners.parts().clock, Listeners::default(), Vec::new());
        Box::new(Runner {
            runners,
            handle,
            orders,
            venue,
            clock,
            listeners,
            sender: None,
            addresses,
            is_closed: false,
            span,
        })
    }

    pub(super) fn handle(&self) -> &TableHandle {
        &self.handle
    }

    pub(super) fn occupancy(&self) -> Occupancy {
        self.venue.occupancy()
    }

    fn parts(&self) -> &Parts {
        self.runners.parts()
    }

    pub(super) fn restore(&mut self, saved: &stored::Checkpoint) {
        let mut effects = self.venue.restore(self.parts().clock.now(), saved, self.parts().random.draw());
        self.save(&mut effects);
        self.deliver(effects);
    }

    pub(super) async fn run(mut self: Box<Self>) {
        self.parts().metrics.tables.inc();
        self.span.in_scope(|| tracing::info!(rules = %self.handle.spec().rules, "table opened"));
        if AssertUnwindSafe(self.serve()).catch_unwind().await.is_err() {
            self.span.in_scope(|| tracing::error!("table closed by a fault"));
            self.parts().lobby.remove(&self.handle);
            self.parts().metrics.void_rounds.inc();
            let mut effects = self.venue.abort(self.clock.now());
            self.save(&mut effects);
            self.deliver(effects);
        }
        // Merely dropping the queue could leave in it an order that was on its way, and its sender unanswered.
        self.orders.close();
        while self.orders.recv().await.is_some() {}
        self.parts().metrics.tables.dec();
        if self.is_closed {
            self.span.in_scope(|| tracing::info!("table closed"));
            self.runners.reopen_standing(self.handle.key());
        }
    }

    async fn serve(&mut self) {
        if !Box::pin(self.prepare_bots()).await {
            return self.suspend();
        }
        let mut alarm = Alarm::new();
        while !self.is_closed {
            let deadline = self.venue.deadline().map(|time| self.clock.instant(time));
            let watchers_due = self.listeners.watchers_due();
            let envelope = tokio::select! {
                biased;
                () = alarm.ring(deadline) => Envelope { order: Order::Command(Command::Tick), sender: None },
                Some(()) = async { Box::pin(sleep_until(watchers_due?)).await; Some(()) } => {
                    self.listeners.serve_watchers();
                    continue;
                }
                Some(envelope) = self.orders.recv() => *envelope,
            };
            if matches!(envelope.order, Order::Suspend) {
                return self.suspend();
            }
            self.sender = envelope.sender;
            let mut effects = self.obey(envelope.order).await.unwrap_or_default();
            let after_reply = std::mem::take(&mut effects.after_reply);
            let reply = self.deliver(effects);
            if let Some(sender) = self.sender.take() {
                self.listeners.catch_up(sender.player());
                sender.answer(reply);
            }
            self.post(after_reply);
        }
    }

    /// The bots of a table that has come back read parts of the playbook that were lost with the process.
    /// False if the server stops first.
    async fn prepare_bots(&mut self) -> bool {
        let (began, parts) =
            (Instant::now(), self.venue.bots().into_iter().filter_map(Part::for_bot).collect::<Vec<_>>());
        for part in parts {
            let filling = self.runners.parts().odds.fill(self.handle.odds(), part, None);
            if self.runners.stopping().run_until_cancelled(filling).await.is_none() {
                return false;
            }
        }
        self.clock = self.clock.held_for(began.elapsed());
        true
    }

    fn suspend(&mut self) {
        let snapshot = self.venue.save(true);
        // Watchers are not stored until now, since they have played nothing.
        snapshot
            .present()
            .into_iter()
            .filter_map(|id| self.parts().players.get(id))
            .for_each(|player| player.remember(|| false));
        self.parts().store.save_table(self.handle.id(), Some(snapshot), Vec::new(), 0);
    }

    /// `None` if the player whom the order is about has gone.
    async fn obey(&mut self, order: Order) -> Option<Effects> {
        let (table, players) = (self.handle.id(), &self.runners.parts().players);
        let command = match order {
            Order::Command(command) => command,
            Order::Sit { player, address, seat } => {
                let player = players.get(player)?;
                Command::Sit { who: player.identity(), address, funds: player.funds_for(table), seat }
            }
            Order::Fund(id) => Command::Fund(id, players.get(id)?.funds_for(table)),
            Order::Become { was, now } => {
                let player = players.get(now)?;
                Command::Become { was, who: player.identity(), funds: player.funds_for(table) }
            }
            Order::Suspend => return None,
            #[cfg(test)]
            Order::Panic => std::panic::resume_unwind(Box::new("a fault")),
        };
        let mut effects = self.venue.handle(self.clock.now(), command);
        while let Some(commit) = effects.commit {
            let is_stored = self.commit(commit).await;
            effects = self.venue.handle(self.clock.now(), Command::Committed(is_stored));
        }
        self.save(&mut effects);
        if effects.save == Save::BeforeEvents {
            let _ = Box::pin(self.runners.parts().store.flush()).await;
        }
        Some(effects)
    }

    /// Says whether the round counts.
    async fn commit(&mut self, Commit { mut rounds, must_wait }: Commit) -> bool {
        let Parts { store, clock, metrics, .. } = self.runners.parts();
        let (table, began, date) = ((self.handle.id(), self.venue.save(false)), clock.now(), clock.date());
        rounds.iter_mut().for_each(|(_, round)| round.time = date);
        if !must_wait {
            store.settle_round_soon(table, rounds);
        } else if Box::pin(store.settle_round(table, rounds, self.handle.spec().is_ranked())).await.is_ok() {
            metrics.committed(clock.now().since(began));
        } else {
            metrics.void_rounds.inc();
            self.span.in_scope(|| tracing::warn!("round void: it could not be stored"));
            return false;
        }
        metrics.rounds.inc();
        true
    }

    fn save(&mut self, effects: &mut Effects) {
        if effects.save == Save::No && effects.retired.is_empty() && !effects.is_closed {
            return;
        }
        if let Some(addresses) = Some(self.venue.addresses()).filter(|addresses| !addresses.is_empty()) {
            self.addresses = addresses;
        }
        let (parts, retired) = (self.runners.parts(), std::mem::take(&mut effects.retired));
        let has_allowance = || self.addresses.iter().any(|&address| parts.limits.shoes.take(address).is_ok());
        let is_lasting = retired.is_empty() || self.addresses.is_empty() || has_allowance();
        let life = if is_lasting { parts.seed_life } else { parts.seed_life.min(SHORT_SEED_LIFE) };
        let checkpoint = (!effects.is_closed).then(|| self.venue.save(false));
        let expires = parts.clock.date() + life.as_secs();
        match std::mem::take(&mut effects.finishes) {
            finishes if finishes.is_empty() => parts.store.save_table(self.handle.id(), checkpoint, retired, expires),
            mut finishes => {
                finishes.iter_mut().for_each(|(_, finish)| finish.time = parts.clock.date());
                parts.store.finish_tournament(self.handle.id(), finishes, retired, expires);
            }
        }
    }

    /// Tells the lobby, the players' records and then their connections. Returns the reply.
    fn deliver(&mut self, effects: Effects) -> Option<Result<Reply, Error>> {
        let Parts { lobby, odds, .. } = self.runners.parts();
        self.is_closed = effects.is_closed;
        if effects.is_closed {
            lobby.remove(&self.handle);
        } else if effects.occupancy_changed {
            lobby.update(&self.handle, self.venue.occupancy());
        }
        if self.handle.spec().settings.hints && self.handle.spec().rules.betting() {
            grade(&effects.news, &self.handle, odds, self.addresses.first().copied());
        }
        effects.news.into_iter().for_each(|(id, news)| self.tell(id, news));
        self.post(effects.deliveries);
        effects.reply
    }

    fn post(&mut self, deliveries: Vec<Delivery>) {
        let players = &self.runners.parts().players;
        deliveries.into_iter().for_each(|delivery| self.listeners.deliver(delivery, |id| players.get(id)?.mailbox()));
    }

    fn tell(&self, id: PlayerId, news: News) {
        let Some(player) = self.parts().players.get(id) else { return };
        let has_sat_down = news == News::Seated && !self.handle.spec().lends_chips();
        player.hear(&self.handle, news);
        if has_sat_down {
            // Until now, a table that settled a round of theirs did not know to tell this one.
            self.handle.send(Order::Fund(id), None);
        }
    }
}
