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
use super::roster::Roster;
use super::venue::Venue;
use super::{Parts, Runners};
use crate::clock::Clock;
use crate::directory::{Envelope, Order, Orders, Origin, Sender, TableHandle};
use crate::model::{
    Absence, Address, Command, Commit, Delivery, Effects, Move, News, Occupancy, PlayerId, Reply, Save, stored,
};
use crate::odds::Part;
use crate::store::ClubStore;

/// How long seeds are kept for a table whose people are all past their address's rate of shoes.
const SHORT_SEED_LIFE: Duration = Duration::from_secs(3600);
const OUTAGE: Duration = Duration::from_secs(1);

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
    club: Option<Box<InClub>>,
    span: Span,
}

struct InClub {
    store: ClubStore,
    roster: Roster,
    /// Set while some players' answers may be held up on the bus.
    waiting_since: Option<Instant>,
}

impl Runner {
    pub(super) fn new(runners: Arc<Runners>, (handle, orders): (TableHandle, Orders), venue: Venue) -> Box<Runner> {
        let span = tracing::info_span!(parent: None, "table", table = %handle.spec().name_for_log());
        let (clock, listeners, addresses) = (runners.parts().clock, Listeners::default(), Vec::new());
        let in_club = |store| Box::new(InClub { store, roster: Roster::default(), waiting_since: None });
        Box::new(Runner {
            club: runners.parts().store.club().map(in_club),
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

    pub(super) fn listing(&self) -> stored::Listing {
        stored::Listing::new(self.handle.spec(), &self.occupancy(), (self.clock.now(), self.clock.date()))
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
            Box::pin(self.runners.reopen_standing(self.handle.key())).await;
        }
    }

    async fn serve(&mut self) {
        if !Box::pin(self.prepare_bots()).await {
            return self.suspend();
        }
        let mut alarm = Alarm::new();
        while !self.is_closed {
            let is_waiting = self.club.as_ref().is_some_and(|club| club.waiting_since.is_some());
            let deadline = self.venue.deadline().filter(|_| !is_waiting).map(|time| self.clock.instant(time));
            let watchers_due = self.listeners.watchers_due();
            let envelope = tokio::select! {
                biased;
                () = alarm.ring(deadline) => Envelope { order: Order::Command(Command::Tick), sender: None, origin: None },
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
            self.wait_for_lease().await;
            let mut effects = self.obey(envelope.order, envelope.origin).await.unwrap_or_default();
            self.wait_for_lease().await;
            let after_reply = std::mem::take(&mut effects.after_reply);
            let reply = self.deliver(effects);
            if let Some(sender) = self.sender.take() {
                self.listeners.catch_up(sender.player());
                sender.answer(reply);
            }
            self.post(after_reply);
            self.note_waiting();
        }
    }

    /// A server whose lease may have run out neither deals nor shows what it has dealt.
    async fn wait_for_lease(&mut self) {
        let Some(club) = &mut self.club else { return };
        if club.waiting_since.is_none() && club.store.has_lease() {
            return;
        }
        let since = club.waiting_since.unwrap_or_else(Instant::now);
        Box::pin(club.store.wait_for_lease()).await;
        self.clock = self.clock.held_for(since.elapsed());
        club.waiting_since = club.waiting_since.map(|_| Instant::now());
    }

    fn note_waiting(&mut self) {
        let Some(InClub { roster, waiting_since, .. }) = self.club.as_deref_mut() else { return };
        let was_waiting = waiting_since.is_some();
        *waiting_since = roster.is_waiting().then(|| waiting_since.unwrap_or_else(Instant::now));
        if waiting_since.is_some() && !was_waiting {
            roster.announce_wait(&self.runners.parts().players);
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
            .for_each(|player| player.remember());
        self.parts().store.save_table(self.handle.id(), Some(snapshot), Vec::new(), 0);
        self.club.iter().for_each(|club| club.store.hand_over(self.handle.id()));
    }

    /// `None` if the player whom the order is about has gone.
    async fn obey(&mut self, order: Order, origin: Option<Origin>) -> Option<Effects> {
        let (table, players) = (&self.handle, &*self.runners.parts().players);
        let Some(InClub { roster, .. }) = self.club.as_deref_mut() else {
            let command = order.into_command(table.id(), players)?;
            return Some(self.apply(command).await);
        };
        if !roster.admit((table, players), &order, (origin.as_ref(), self.sender.as_ref())) {
            return None;
        }
        let dropped = |id| Command::Move(id, Move::Drop(Absence::Expected));
        let (is_flushed, mut recap) = (matches!(order, Order::Attach(_) | Order::Flush), Vec::new());
        let command = match order {
            Order::Attach(id) => {
                recap = roster.recap(id);
                roster.is_present(id).then(|| dropped(id))
            }
            Order::Flush => None,
            Order::Check => Some(dropped(roster.next_cut_off().inspect(|_| table.send(Order::Check, None))?)),
            order => Some(order.into_command(table.id(), players)?),
        };
        let mut effects = match command.map(|command| roster.review(command, origin.as_ref())) {
            Some(command) => self.apply(command).await,
            None => Effects::default(),
        };
        effects.news.splice(..0, recap);
        // Whoever hears that a table has closed can use its name, and check its shoes, on any server.
        if is_flushed || effects.is_closed {
            self.flush().await;
        }
        effects.reply = effects.reply.or(is_flushed.then_some(Ok(Reply::OK)));
        Some(effects)
    }

    /// In a club it waits for as long as that takes.
    async fn flush(&mut self) {
        loop {
            let began = Instant::now();
            let is_written = Box::pin(self.runners.parts().store.flush()).await.is_ok();
            self.excuse_outage(began);
            if is_written || self.club.is_none() {
                return;
            }
            self.wait_for_lease().await;
        }
    }

    async fn apply(&mut self, command: Command) -> Effects {
        let mut effects = self.venue.handle(self.clock.now(), command);
        while let Some(commit) = effects.commit {
            let began = Instant::now();
            let is_stored = self.commit(commit).await;
            self.excuse_outage(began);
            effects = self.venue.handle(self.clock.now(), Command::Committed(is_stored));
        }
        self.save(&mut effects);
        if effects.save == Save::BeforeEvents {
            self.flush().await;
        }
        effects
    }

    /// Stops the clock for a write that has waited for a club's database to come back.
    fn excuse_outage(&mut self, began: Instant) {
        if self.club.as_ref().is_some_and(|club| club.waiting_since.is_none()) && began.elapsed() > OUTAGE {
            self.clock = self.clock.held_for(began.elapsed());
        }
    }

    /// Says whether the round counts.
    async fn commit(&mut self, Commit { mut rounds, must_wait }: Commit) -> bool {
        let Parts { store, clock, metrics, .. } = self.runners.parts();
        let (table, began, date) = ((self.handle.id(), self.venue.save(false)), clock.now(), clock.date());
        rounds.iter_mut().for_each(|(_, round)| round.time = date);
        // In a club, a guest's next stake may be at a table whose server commits first.
        if !must_wait && (self.club.is_none() || rounds.is_empty()) {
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
            self.club.iter().for_each(|club| club.store.list_table(self.handle.id(), self.listing()));
        }
        if self.handle.spec().settings.hints && self.handle.spec().rules.betting() {
            grade(&effects.news, &self.handle, odds, self.addresses.first().copied());
        }
        effects.news.into_iter().for_each(|(id, news)| self.tell(id, news));
        self.post(effects.deliveries);
        if let Some(club) = &mut self.club {
            let parts = (&self.handle, &*self.runners.parts().players);
            club.roster.prune(parts, self.is_closed, || self.venue.awaiting_results());
        }
        effects.reply
    }

    fn post(&mut self, deliveries: Vec<Delivery>) {
        let players = &self.runners.parts().players;
        let mailbox = |id| match &self.club {
            Some(club) => club.roster.mailbox(id, players),
            None => players.get(id)?.mailbox(),
        };
        deliveries.into_iter().for_each(|delivery| self.listeners.deliver(delivery, mailbox));
    }

    fn tell(&mut self, id: PlayerId, mut news: News) {
        let Parts { players, store, clock, .. } = self.runners.parts();
        if let News::Played(played) = &mut news
            && let Some(round) = played.lent_round.take().filter(|_| self.club.is_some() || players.get(id).is_some())
        {
            store.add_lent_round(id, stored::Round { time: clock.date(), ..round });
        }
        match self.club.as_deref_mut() {
            Some(InClub { store, roster, .. }) => roster.tell((&self.handle, players, store), id, news),
            None => players.get(id).map_or((), |player| player.hear(&self.handle, news)),
        }
    }
}
