//! The task that owns one room or tournament. It handles commands, stores what they did, and only then says so.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use blackjack_protocol::{Code, Error};
use futures_util::FutureExt;
use tokio::time::{Instant, sleep, sleep_until};
use tracing::Span;

use super::alarm::Alarm;
use super::connections::Connections;
use super::handle::{Input, Inputs, Priced, TableHandle};
use super::listeners::Listeners;
use super::parts::Parts;
use super::pricing::{Pricing, Waiting};
use super::state::State;
use super::unsaved::Unsaved;
use super::unsent::Unsent;
use crate::clock::Clock;
use crate::mail::{Mail, Route, Sender};
use crate::model::stored::{Checkpoint, Holding, Listing, Occasion, TableChange};
use crate::model::{Absence, BotKind, Claim, Command, Effects, Move, Occupancy, Play, PlayerId, Reply};
use crate::odds::Part;
use crate::store::Pending;

/// The clocks stand still for a wait that is longer than this.
const OUTAGE: Duration = Duration::from_secs(1);
const BETWEEN_READS: Duration = Duration::from_millis(250);
/// Commands that have queued up share a commit, so that a tournament's tables do not each wait for all the others'.
const MOST_IN_COMMIT: usize = 256;
const CUT_OFF: &str = "Some players here are on a server that cannot be reached, so the clocks have stopped.";

pub(super) struct Driver {
    parts: Arc<Parts>,
    handle: TableHandle,
    inputs: Inputs,
    state: State,
    /// It stands still while the table cannot answer, so that nobody is late by that.
    clock: Clock,
    /// Set while some players' answers may be held up on the bus.
    cut_off_since: Option<Instant>,
    connections: Connections,
    listeners: Listeners,
    pricing: Pricing,
    unsaved: Unsaved,
    unsent: Vec<Unsent>,
    is_closed: bool,
    span: Span,
}

/// The store has refused a table's records, and always would.
struct Refused;

impl Driver {
    pub(super) fn new(parts: Arc<Parts>, (handle, inputs): (TableHandle, Inputs), state: State) -> Box<Driver> {
        Box::new(Driver {
            span: tracing::info_span!(parent: None, "table", table = %handle.spec().name_for_log()),
            clock: parts.clock,
            unsaved: Unsaved::new(handle.clone()),
            parts,
            handle,
            inputs,
            state,
            cut_off_since: None,
            connections: Connections::default(),
            listeners: Listeners::default(),
            pricing: Pricing::default(),
            unsent: Vec::new(),
            is_closed: false,
        })
    }

    pub(super) fn handle(&self) -> &TableHandle {
        &self.handle
    }

    pub(super) fn occupancy(&self) -> Occupancy {
        self.state.occupancy()
    }

    pub(super) fn listing(&self) -> Listing {
        Listing::new(self.handle.spec(), &self.occupancy(), (self.clock.now(), self.clock.date()))
    }

    pub(super) fn has_started(&self) -> bool {
        self.state.stage() > 0
    }

    /// Its records are on their way at once, ahead of anyone who asks where they were.
    pub(super) fn restore(&mut self, saved: &Checkpoint) -> Option<Pending<()>> {
        let effects = self.state.restore(self.clock.now(), saved, self.parts.random.draw());
        (self.pricing, self.unsaved.change().occasion) = (Pricing::restored(), Occasion::Restored);
        self.absorb(effects, None);
        self.take_change().map(|change| self.parts.store.save_table(change))
    }

    /// It answers nobody until it is `restored`.
    pub(super) async fn run(mut self: Box<Self>, restored: Option<Pending<()>>) {
        self.parts.metrics.tables.inc();
        self.span.in_scope(|| tracing::info!(rules = %self.handle.spec().rules, "table opened"));
        match AssertUnwindSafe(self.serve(restored)).catch_unwind().await {
            Ok(Ok(())) => {}
            Ok(Err(Refused)) => {
                self.unsent.clear();
                Box::pin(self.abort()).await;
            }
            Err(_) => Box::pin(self.abort()).await,
        }
        // Merely dropping the queue could leave in it a command that was on its way, and its sender unanswered.
        self.inputs.close();
        while self.inputs.recv().await.is_some() {}
        self.parts.metrics.tables.dec();
        if self.is_closed {
            self.span.in_scope(|| tracing::info!("table closed"));
        }
    }

    async fn serve(&mut self, restored: Option<Pending<()>>) -> Result<(), Refused> {
        if let Some(restored) = restored
            && !Box::pin(self.get_ready(restored)).await?
        {
            return Box::pin(self.suspend()).await;
        }
        let mut alarm = Alarm::new();
        while !self.is_closed {
            let deadline = self.state.deadline().filter(|_| self.cut_off_since.is_none());
            let watchers_due = self.listeners.watchers_due();
            let mut next = Some(tokio::select! {
                biased;
                () = alarm.ring(deadline.map(|time| self.clock.instant(time))) => {
                    Box::new(Input::Command(Command::Tick, None))
                }
                Some(()) = async { Box::pin(sleep_until(watchers_due?)).await; Some(()) } => {
                    self.listeners.serve_watchers();
                    continue;
                }
                Some(input) = self.inputs.recv() => input,
            });
            if matches!(next.as_deref(), Some(Input::Command(Command::Move(_, Move::Play(Play::Bet(_))), _))) {
                let_others_go_first().await;
            }
            self.wait_for_store().await;
            while let Some(mut input) = next {
                if matches!(*input, Input::Suspend) {
                    return Box::pin(self.suspend()).await;
                } else if let Input::Command(command, sender) = &mut *input
                    && (command.funds_mut().is_some() || command.needs_prices())
                {
                    // Both are read from the store, which must first have all that was played here.
                    Box::pin(self.commit()).await?;
                    Box::pin(self.fund(command, sender)).await;
                }
                self.take(*input);
                let has_room = !self.is_closed && self.unsent.len() < MOST_IN_COMMIT;
                next = has_room.then(|| self.inputs.try_recv().ok()).flatten();
            }
            self.commit().await?;
        }
        Ok(())
    }

    /// A table that has come back waits for its records, and for what its bots read. False if the server stops first.
    async fn get_ready(&mut self, restored: Pending<()>) -> Result<bool, Refused> {
        let began = Instant::now();
        restored.await.map_err(|_| Refused)?;
        self.send_all();
        for part in self.state.bots().into_iter().filter_map(Part::for_bot) {
            let filling = self.parts.odds.fill(self.handle.odds(), part, None);
            if self.parts.lobby.while_open(filling).await.is_none() {
                return Ok(false);
            }
        }
        self.clock = self.clock.held_for(began.elapsed());
        Ok(true)
    }

    /// Nothing is dealt or shown while the store is down, or this server's lease may have run out.
    async fn wait_for_store(&mut self) {
        if !self.parts.store.is_up() {
            let began = Instant::now();
            Box::pin(self.parts.store.wait_until_up()).await;
            self.hold_clock(began);
        }
    }

    fn hold_clock(&mut self, since: Instant) {
        if self.cut_off_since.is_none() {
            self.clock = self.clock.held_for(since.elapsed());
        }
    }

    /// Fills in the chips that a command brings to the table.
    async fn fund(&mut self, command: &mut Command, sender: &mut Option<Sender>) {
        let Some((player, funds)) = command.funds_mut().filter(|_| !self.handle.spec().lends_chips()) else { return };
        let holdings = loop {
            match self.parts.store.holdings(player).await {
                Ok(holdings) => break holdings,
                Err(_) => sleep(BETWEEN_READS).await,
            }
        };
        // Chips go only to the connection that claimed their player last, so two can never stake the same ones.
        match holdings.filter(|it| sender.as_ref().is_none_or(|sender| sender.claim() == it.claim())) {
            Some(holdings) => *funds = holdings.funds_for(self.handle.id()),
            None => {
                sender.take().into_iter().for_each(refuse_replaced);
                // A table that was made for them closes.
                *command = Command::Tick;
            }
        }
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Command(command, sender) if command.needs_prices() && !self.pricing.is_up_to_date() => {
                self.price(Some((command, sender)));
            }
            Input::Command(Command::Move(id, Move::AddBot(kind)), sender) => self.prepare_bot(id, kind, sender),
            Input::Command(command, Some(sender)) | Input::Prepared(command, Some(sender)) => {
                self.obey(command, sender)
            }
            Input::Command(command, None) | Input::Prepared(command, None) => self.apply(command, None),
            Input::Priced(Priced { until, costs }) => {
                let costs = costs.into_iter().filter(|&(stage, ..)| stage == self.state.stage());
                self.apply(Command::Graded(costs.map(|(_, id, cost)| (id, cost)).collect()), None);
                self.unsaved.change().priced_until = Some(until);
                self.pricing.finish(&self.handle);
            }
            Input::RouteChanged => {
                let lost: Vec<_> = self.connections.remote(Route::is_closed).collect();
                lost.into_iter().for_each(|id| self.apply(Command::Move(id, Move::Drop(Absence::Expected)), None));
                self.note_cut_off();
            }
            Input::Suspend => {}
            #[cfg(test)]
            Input::Panic => std::panic::resume_unwind(Box::new("a fault")),
        }
    }

    fn price(&mut self, then: Option<Waiting>) {
        self.pricing.start(&self.parts, &self.handle, self.state.addresses().pop(), then);
    }

    fn prepare_bot(&self, id: PlayerId, kind: String, sender: Option<Sender>) {
        let (parts, table) = (self.parts.clone(), self.handle.clone());
        tokio::spawn(async move {
            if let Some(part) = kind.parse::<BotKind>().ok().and_then(Part::for_bot) {
                let _ = parts.odds.fill(table.odds(), part, None).await;
            }
            table.push(Input::Prepared(Command::Move(id, Move::AddBot(kind)), sender));
        });
    }

    /// Takes a session's command, if its connection is still its player's.
    fn obey(&mut self, command: Command, sender: Sender) {
        let player = sender.claim().player;
        // It will find the table again, and ask again.
        if sender.mailbox().route().is_some_and(Route::is_closed) {
            return;
        }
        // One that has come by a new route must not be dropped with its old one.
        if self.connections.mailbox(player).is_some_and(|it| it.route().is_some_and(Route::is_closed)) {
            self.apply(Command::Move(player, Move::Drop(Absence::Expected)), None);
        }
        let has_seat_to_give = |was| was == player || self.connections.mailbox(was).as_ref() == Some(sender.mailbox());
        if matches!(command, Command::Become { was, .. } if !has_seat_to_give(was)) {
            return sender.answer(Err(Error::new(Code::NotSeated, "You have no place here.")));
        }
        let Some(unseen) = self.connections.admit(&sender) else { return refuse_replaced(sender) };
        self.unsaved.keep_for(player, unseen);
        if let Some(reply) = self.connections.earlier_reply(&sender) {
            return self.absorb(Effects { reply: Some(reply), ..Effects::default() }, Some(sender));
        }
        if !matches!(command, Command::Move(_, Move::Drop(_))) {
            self.connections.confirm(player);
        }
        // An admin need not be here, and then leaves no trace.
        let may_be_elsewhere = matches!(command, Command::Move(_, Move::Kick(_)));
        self.apply(command, Some(sender));
        if may_be_elsewhere && self.state.holding(player) != Some(Holding::Place) {
            self.connections.remove(player);
        }
    }

    fn apply(&mut self, command: Command, sender: Option<Sender>) {
        if let Command::Move(player, Move::Drop(_)) = command {
            let unseen = self.connections.drop_out(player);
            self.unsaved.keep_for(player, unseen);
        }
        let (stage, is_repeatable) = (self.state.stage(), command.is_repeatable());
        let effects = self.state.handle(self.clock.now(), command);
        if let (Some(sender), Some(reply)) = (&sender, &effects.reply)
            && sender.mailbox().route().is_some()
            && !is_repeatable
        {
            self.connections.note_move(sender, reply);
        }
        if let Some(doubts) = self.pricing.doubts(&self.handle, stage, &effects.rounds) {
            self.unsaved.change().doubts.push(doubts);
        }
        self.absorb(effects, sender);
    }

    /// Adds a command's records to the next commit, and holds its messages back until then.
    fn absorb(&mut self, effects: Effects, sender: Option<Sender>) {
        let Effects { rounds, retired, finishes, places, moved, missed, news, deliveries, reply, after_reply, .. } =
            effects;
        // Someone who was refused a place leaves no trace.
        let refused = sender.as_ref().filter(|_| !matches!(reply, Some(Ok(_)))).map(|sender| sender.claim().player);
        let reply = sender.map(|sender| (sender, reply.unwrap_or(Ok(Reply::OK))));
        let mut unsent = Unsent::new([deliveries, after_reply], reply, &self.connections);
        self.is_closed = effects.is_closed;
        self.parts.metrics.rounds.inc_by(effects.settled.into());
        if !(rounds.is_empty() && retired.is_empty() && finishes.is_empty()) {
            let date = self.clock.date();
            self.unsaved.change().add(date, rounds, retired, finishes);
            self.unsaved.change().places.extend(places);
        }
        for (player, missed) in missed {
            let unheard = self.connections.keep(player, missed);
            self.unsaved.keep_for(player, unheard);
        }
        for player in moved {
            let holding = self.state.holding(player).filter(|_| !effects.is_closed);
            self.unsaved.change().holdings.push((player, holding));
            if holding != Some(Holding::Place) {
                self.see_off(player, &mut unsent);
            }
        }
        if let Some(player) = refused.filter(|&player| self.state.holding(player) != Some(Holding::Place)) {
            self.connections.remove(player);
        }
        news.into_iter().for_each(|(player, news)| unsent.add_news(player, Some(news)));
        self.unsent.push(unsent);
        if effects.is_closed {
            self.unsaved.change().occasion = Occasion::Closed;
        } else if effects.occupancy_changed {
            self.unsaved.change().is_relisted = true;
        }
    }

    fn see_off(&mut self, player: PlayerId, unsent: &mut Unsent) {
        let Some(mailbox) = self.connections.mailbox(player) else { return self.connections.remove(player) };
        let unseen = self.connections.drop_out(player);
        self.connections.remove(player);
        unsent.see_off(player, mailbox);
        if !unseen.is_empty() {
            unsent.add_news(player, None);
        }
        self.unsaved.keep_for(player, unseen);
    }

    /// All that is to be stored, if anything is. The lobby is told too.
    fn take_change(&mut self) -> Option<Box<TableChange>> {
        let mut change = self.unsaved.take(&mut self.state, &self.parts)?;
        if change.is_relisted && !self.is_closed {
            self.parts.lobby.update(&self.handle, self.occupancy());
            change.listing = self.parts.store.is_cluster().then(|| self.listing());
        }
        Some(change)
    }

    /// Stores all that has been done, and then says so.
    async fn commit(&mut self) -> Result<(), Refused> {
        if let Some(change) = self.take_change() {
            let store = &self.parts.store;
            // Whoever hears of it on another server must be able to read it there.
            let is_local =
                || change.listing.is_none() && !self.is_closed && self.connections.remote(|_| true).next().is_none();
            let is_practice = self.handle.spec().is_practice() && (!store.is_cluster() || is_local());
            if (is_practice || change.is_only_of_watchers()) && !store.is_behind() {
                store.save_table_soon(change);
            } else {
                let (began, has_round) = (Instant::now(), !change.rounds.is_empty());
                store.save_table(change).await.map_err(|_| Refused)?;
                if has_round {
                    self.parts.metrics.committed(began.elapsed());
                }
                if began.elapsed() > OUTAGE {
                    self.hold_clock(began);
                }
                self.wait_for_store().await;
            }
        }
        self.send_all();
        if self.pricing.is_overdue() {
            self.price(None);
        }
        if self.cut_off_since.is_some() {
            self.note_cut_off();
        }
        Ok(())
    }

    fn send_all(&mut self) {
        if self.is_closed {
            self.parts.lobby.remove(&self.handle);
        }
        let (table, online) = (self.handle.id(), &self.parts.online);
        self.unsent.drain(..).for_each(|unsent| unsent.send(table, &mut self.listeners, online));
        self.unsent.shrink_to(1);
    }

    fn note_cut_off(&mut self) {
        match (self.listeners.has_silent_player(), self.cut_off_since) {
            (true, None) => {
                self.cut_off_since = Some(Instant::now());
                self.connections.all().for_each(|(_, mailbox)| mailbox.send(Mail::Notice(CUT_OFF.into())));
            }
            (false, Some(since)) => {
                self.cut_off_since = None;
                self.hold_clock(since);
            }
            _ => {}
        }
    }

    async fn suspend(&mut self) -> Result<(), Refused> {
        self.commit().await?;
        let connected: Vec<_> = self.connections.all().map(|(player, mailbox)| (player, mailbox.clone())).collect();
        for &(player, _) in &connected {
            let unseen = self.connections.drop_out(player);
            self.unsaved.keep_for(player, unseen);
        }
        (self.unsaved.change().parts, self.unsaved.change().occasion) = (self.state.snapshot(), Occasion::Suspended);
        let saving = self.take_change().map(|change| self.parts.store.save_table(change));
        let remote = connected.iter().filter(|(_, mailbox)| mailbox.route().is_some());
        remote.for_each(|(_, mailbox)| mailbox.send(Mail::Moved(self.handle.id())));
        let Some(saving) = saving else { return Ok(()) };
        saving.await.map_err(|_| Refused)
    }

    /// Closes a table that has panicked, or whose records are refused. What it has not stored is void.
    async fn abort(&mut self) {
        self.span.in_scope(|| tracing::error!("table closed by a fault"));
        self.parts.metrics.void_rounds.inc();
        let effects = self.state.abort(self.clock.now());
        self.absorb(effects, None);
        let _ = self.commit().await;
        self.send_all();
    }
}

/// Bets often come together, and those that are handled together share one write to each player. Unlike tokio's
/// `yield_now`, this costs no system call.
async fn let_others_go_first() {
    let mut has_waited = false;
    let wait = |task: &mut Context<'_>| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        task.waker().wake_by_ref();
        Poll::Pending
    };
    std::future::poll_fn(wait).await;
}

fn refuse_replaced(sender: Sender) {
    sender.mailbox().send(Mail::Replaced(Claim { number: sender.claim().number + 1, ..sender.claim() }));
    sender.answer(Err(Error::new(Code::NotAllowed, "You have connected from somewhere else.")));
}
