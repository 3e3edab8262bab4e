//! Opening tables, bringing the stored ones back, and stopping them all.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use blackjack_protocol::Error;
use futures_util::future::join_all;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::task::Runner;
use super::venue::Venue;
use crate::clock::Clock;
use crate::directory::{Lobby, Order, Players, Sender, TableHandle, table_name_taken};
use crate::limits::Limits;
use crate::metrics::Metrics;
use crate::model::{Address, Command, Kind, Move, PlayerId, Policy, Spec, TableId, stored};
use crate::odds::OddsCache;
use crate::random::Random;
use crate::store::{StopMark, Store, Unavailable};

/// How long a stop waits for the last rounds' mistakes to reach the standings.
const GRADING_WAIT: Duration = Duration::from_secs(1);

/// What every table's task works with.
pub(crate) struct Parts {
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) players: Arc<Players>,
    pub(crate) store: Store,
    pub(crate) odds: Arc<OddsCache>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) clock: Clock,
    pub(crate) random: Random,
    pub(crate) policy: Policy,
    /// How long a retired shoe's seed is kept.
    pub(crate) seed_life: Duration,
    /// The host's tables and tournaments.
    pub(crate) standing: Vec<Spec>,
}

pub(crate) struct Runners {
    parts: Parts,
    tasks: TaskTracker,
    stopping: CancellationToken,
}

impl Runners {
    /// Brings back the stored tables, and opens the host's. A server in a club takes its tables up later.
    pub(crate) async fn start(parts: Parts, mark: Option<StopMark>) -> Result<Arc<Runners>, Unavailable> {
        let runners = Arc::new(Runners { parts, tasks: TaskTracker::new(), stopping: CancellationToken::new() });
        if runners.parts.store.club().is_some() {
            return Ok(runners);
        }
        let tables = runners.parts.store.tables(mark).await?;
        runners.parts.players.restore(tables.iter().flat_map(|(_, table)| table.everyone()).collect()).await?;
        // No table runs until every one has told its players' bankrolls what it holds.
        let mut placed = HashSet::new();
        let restored: Vec<_> =
            tables.into_iter().filter_map(|(id, saved)| runners.restore(id, &saved, Some(&mut placed))).collect();
        restored.into_iter().for_each(|runner| runners.spawn(runner));
        runners.open_standing().await;
        Ok(runners)
    }

    /// Runs tables that another server has left. Their people's records speak up as each comes back.
    pub(crate) fn adopt(self: &Arc<Self>, tables: Vec<(TableId, stored::Checkpoint)>) {
        tables.iter().filter_map(|(id, saved)| self.restore(*id, saved, None)).for_each(|runner| self.spawn(runner));
    }

    /// Has every table look again at the lease, and at the ways to its people's servers.
    pub(crate) fn check_all(&self) {
        self.parts.lobby.all().iter().for_each(|table| table.send(Order::Check, None));
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.parts
    }

    pub(super) fn stopping(&self) -> &CancellationToken {
        &self.stopping
    }

    /// Opens a table, and sends its first player to it. The `sender` is made only if it opens.
    pub(crate) async fn open(
        self: &Arc<Self>,
        spec: Spec,
        (player, address, seat): (PlayerId, Address, Option<u8>),
        sender: impl FnOnce() -> Sender,
    ) -> Result<TableHandle, Error> {
        let runner = self.runner(TableId(self.parts.random.draw()), spec);
        let handle = runner.handle().clone();
        self.order_house_edge(&handle, Some(address))?;
        self.claim_name(&handle, || runner.listing()).await?;
        self.launch(runner, || {
            handle.send(Order::Sit { player, address, seat }, Some(sender()));
            Some(player)
        })?;
        Ok(handle)
    }

    /// In a club, holds a new table's name against the other servers.
    fn claim_name(
        &self,
        table: &TableHandle,
        listing: impl FnOnce() -> stored::Listing,
    ) -> impl Future<Output = Result<(), Error>> {
        let claim = self.parts.store.club().map(|club| (club, listing()));
        async move {
            let Some((club, listing)) = claim else { return Ok(()) };
            club.add_table(table.id(), listing).await?.then_some(()).ok_or_else(|| table_name_taken(&table.spec().name))
        }
    }

    fn launch(&self, runner: Box<Runner>, first: impl FnOnce() -> Option<PlayerId>) -> Result<(), Error> {
        let added = self.parts.lobby.add(runner.handle(), runner.occupancy(), first);
        match (&added, self.parts.store.club()) {
            (Ok(()), _) => self.spawn(runner),
            (Err(_), Some(_)) => self.parts.store.save_table(runner.handle().id(), None, Vec::new(), 0),
            (Err(_), None) => {}
        }
        added
    }

    /// Opens the host's table with this key, if there is one and its name is free.
    pub(super) async fn reopen_standing(self: &Arc<Self>, key: &str) {
        let Some(spec) = self.standing(key) else { return };
        if let Some(club) = self.parts.store.club()
            && !matches!(club.table_named(spec.name.clone()).await, Ok(None))
        {
            return;
        }
        let runner = self.runner(TableId(self.parts.random.draw()), spec.clone());
        let handle = runner.handle().clone();
        if self.claim_name(&handle, || runner.listing()).await.is_ok() && self.launch(runner, || None).is_ok() {
            let _ = self.order_house_edge(&handle, None);
        }
    }

    /// Opens those of the host's tables and tournaments that are not open.
    pub(crate) async fn open_standing(self: &Arc<Self>) {
        for spec in self.parts.standing.iter().filter(|spec| self.parts.lobby.find(&spec.name).is_err()) {
            self.reopen_standing(&spec.name.key()).await;
        }
    }

    /// Saves every table as it stands, and returns once none is running.
    pub(crate) async fn suspend_all(&self) {
        let tables = self.parts.lobby.close();
        let _ = tokio::time::timeout(GRADING_WAIT, join_all(tables.iter().map(TableHandle::graded))).await;
        tables.iter().for_each(|table| table.send(Order::Suspend, None));
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn standing(&self, key: &str) -> Option<&Spec> {
        self.parts.standing.iter().find(|spec| spec.name.key() == key)
    }

    fn runner(self: &Arc<Self>, id: TableId, spec: Spec) -> Box<Runner> {
        let odds = self.parts.odds.get(spec.rules);
        let Parts { policy, random, clock, .. } = &self.parts;
        let now = (clock.now(), clock.date());
        let venue = Venue::new(spec.clone(), *policy, odds.playbook().clone(), random.draw(), now);
        Runner::new(self.clone(), TableHandle::new(id, spec, odds), venue)
    }

    fn spawn(&self, runner: Box<Runner>) {
        self.tasks.spawn(runner.run());
    }

    /// The lobby shows it for a public table.
    fn order_house_edge(&self, table: &TableHandle, asker: Option<Address>) -> Result<(), Error> {
        let admit = || asker.map_or(Ok(()), |address| self.parts.limits.new_odds.take(address));
        if table.spec().settings.private || table.spec().is_tournament() {
            Ok(())
        } else {
            self.parts.odds.order_house_edge(table.odds(), asker, admit)
        }
    }

    /// `placed` holds the players whom an earlier table has: a stop can come while one is moving between two.
    fn restore(
        self: &Arc<Self>,
        id: TableId,
        saved: &stored::Checkpoint,
        mut placed: Option<&mut HashSet<PlayerId>>,
    ) -> Option<Box<Runner>> {
        let mut spec = saved.spec()?;
        let configured = self.standing(&spec.name.key());
        if spec.kind == Kind::Standing && configured.is_none() {
            spec.kind = Kind::Quick;
        }
        let is_scheduled = spec.format().is_some_and(|format| format.schedule.is_some());
        let is_outdated = configured.map_or(is_scheduled, |configured| *configured != spec);
        let mut runner = self.runner(id, spec);
        let table = runner.handle().clone();
        if self.parts.lobby.add(&table, runner.occupancy(), || None).is_err() {
            self.parts.store.save_table(id, None, Vec::new(), 0);
            return None;
        }
        let _ = self.order_house_edge(&table, None);
        // A damaged checkpoint must not keep the server from starting.
        if catch_unwind(AssertUnwindSafe(|| runner.restore(saved))).is_err() {
            tracing::error!(table = %table.spec().name_for_log(), "a stored table cannot be restored");
            self.parts.lobby.remove(&table);
            self.parts.store.save_table(id, None, Vec::new(), 0);
            return None;
        }
        for player in saved.present() {
            let Some(placed) = &mut placed else { break };
            let found = self.parts.players.get(player);
            match found.as_ref().and_then(|found| found.place().table().cloned()) {
                Some(_) if placed.insert(player) => table.send(Order::Become { was: player, now: player }, None),
                _ => table.send(Order::Command(Command::Move(player, Move::Leave { to_lobby: false })), None),
            }
        }
        // A tournament that is under way is played to its end.
        if is_outdated && runner.occupancy().contenders.is_empty() {
            table.send(Order::Command(Command::Close), None);
        }
        Some(runner)
    }
}
