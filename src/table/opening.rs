//! Opening tables, bringing the stored ones back, and stopping them all.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use blackjack_protocol::Error;
use futures_util::future::BoxFuture;
use tokio_util::task::TaskTracker;

use super::driver::Driver;
use super::handle::{Input, TableHandle};
use super::lobby::{Lobby, table_name_taken};
use super::parts::Parts;
use super::state::State;
use crate::model::stored::Checkpoint;
use crate::model::{Address, Command, Kind, PlayerId, Spec, TableId};
use crate::store::Pending;

pub(crate) struct Tables {
    parts: Arc<Parts>,
    tasks: TaskTracker,
}

impl Tables {
    pub(crate) fn new(parts: Parts) -> Arc<Tables> {
        Arc::new(Tables { parts: Arc::new(parts), tasks: TaskTracker::new() })
    }

    pub(crate) fn parts(&self) -> &Parts {
        &self.parts
    }

    pub(crate) fn lobby(&self) -> &Lobby {
        &self.parts.lobby
    }

    /// Opens a table for a player. `first` sends it their command, before anyone else can find it.
    pub(crate) async fn open(
        self: &Arc<Self>,
        spec: Spec,
        (player, address): (PlayerId, Address),
        first: impl FnOnce(&TableHandle),
    ) -> Result<TableHandle, Error> {
        let driver = self.driver(TableId(self.parts.random.draw()), spec);
        let table = driver.handle().clone();
        self.order_house_edge(&table, Some(address))?;
        self.launch(driver, || {
            first(&table);
            Some(player)
        })
        .await?;
        Ok(table)
    }

    async fn launch(
        self: &Arc<Self>,
        driver: Box<Driver>,
        first: impl FnOnce() -> Option<PlayerId>,
    ) -> Result<(), Error> {
        let table = driver.handle().clone();
        let listing = self.parts.store.cluster().map(|cluster| cluster.add_table(table.id(), driver.listing()));
        if let Some(listing) = listing
            && !listing.await?
        {
            return Err(table_name_taken(&table.spec().name));
        }
        let added = self.lobby().add(&table, driver.occupancy(), first);
        match &added {
            Ok(()) => self.spawn(driver, None),
            Err(_) if self.parts.store.is_cluster() => self.parts.store.forget_table(table.id()),
            Err(_) => {}
        }
        added
    }

    fn spawn(self: &Arc<Self>, driver: Box<Driver>, restored: Option<Pending<()>>) {
        let (tables, key) = (self.clone(), driver.handle().key().clone());
        self.tasks.spawn(async move {
            driver.run(restored).await;
            if !tables.lobby().is_closed() {
                tables.reopen_permanent(&key).await;
            }
        });
    }

    /// Opens the host's table with this key, if there is one and its name is free.
    fn reopen_permanent(self: &Arc<Self>, key: &str) -> BoxFuture<'_, ()> {
        let spec = self.permanent(key);
        Box::pin(async move {
            let Some(spec) = spec else { return };
            let driver = self.driver(TableId(self.parts.random.draw()), spec.clone());
            let table = driver.handle().clone();
            if self.launch(driver, || None).await.is_ok() {
                let _ = self.order_house_edge(&table, None);
            }
        })
    }

    /// Opens those of the host's tables and tournaments that are not open.
    pub(crate) async fn open_permanent(self: &Arc<Self>) {
        for spec in self.parts.permanent.iter().filter(|spec| self.lobby().find(&spec.name).is_err()) {
            self.reopen_permanent(&spec.name.key()).await;
        }
    }

    /// Runs tables that were stored, by this server's last run or by another server.
    pub(crate) fn restore(self: &Arc<Self>, tables: Vec<(TableId, Checkpoint)>) {
        for (id, saved) in tables {
            let Some(mut spec) = saved.spec() else { continue };
            let configured = self.permanent(&spec.name.key());
            if spec.kind == Kind::Standing && configured.is_none() {
                spec.kind = Kind::Quick;
            }
            let is_scheduled = spec.format().is_some_and(|format| format.schedule.is_some());
            let is_outdated = configured.map_or(is_scheduled, |configured| *configured != spec);
            if self.restore_one(self.driver(id, spec), &saved, is_outdated).is_none() {
                self.parts.store.forget_table(id);
            }
        }
    }

    fn restore_one(self: &Arc<Self>, mut driver: Box<Driver>, saved: &Checkpoint, is_outdated: bool) -> Option<()> {
        let table = driver.handle().clone();
        self.lobby().add(&table, driver.occupancy(), || None).ok()?;
        let _ = self.order_house_edge(&table, None);
        // A damaged checkpoint must not keep the server from starting.
        let Ok(restored) = catch_unwind(AssertUnwindSafe(|| driver.restore(saved))) else {
            tracing::error!(table = %table.spec().name_for_log(), "a stored table cannot be restored");
            self.lobby().remove(&table);
            return None;
        };
        // A tournament that is under way is played to its end.
        if is_outdated && !driver.has_started() {
            table.tell(Command::Close);
        }
        self.spawn(driver, restored);
        Some(())
    }

    /// Has every table look again at the ways to its people's servers.
    pub(crate) fn check_routes(&self) {
        self.lobby().all().iter().for_each(|table| table.push(Input::RouteChanged));
    }

    /// Saves every table as it stands, and returns once none is running.
    pub(crate) async fn suspend_all(&self) {
        self.lobby().close().iter().for_each(|table| table.push(Input::Suspend));
        self.tasks.close();
        self.tasks.wait().await;
    }

    fn permanent(&self, key: &str) -> Option<&Spec> {
        self.parts.permanent.iter().find(|spec| spec.name.key() == key)
    }

    fn driver(&self, id: TableId, spec: Spec) -> Box<Driver> {
        let Parts { policy, random, clock, odds, .. } = self.parts();
        let (odds, now) = (odds.get(spec.rules), (clock.now(), clock.date()));
        let state = State::new(spec.clone(), *policy, odds.playbook().clone(), random.draw(), now);
        Driver::new(self.parts.clone(), TableHandle::local(id, spec, odds), state)
    }

    /// The lobby shows it for a table that it lists.
    fn order_house_edge(&self, table: &TableHandle, asker: Option<Address>) -> Result<(), Error> {
        let admit = || asker.map_or(Ok(()), |address| self.parts.limits.new_odds.take(address));
        if (table.spec().settings.private && table.spec().club.is_none()) || table.spec().is_tournament() {
            Ok(())
        } else {
            self.parts.odds.order_house_edge(table.odds(), asker, admit)
        }
    }
}
