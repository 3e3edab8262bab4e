//! One simulated server of a cluster. It has a runtime and a clock of its own, so that it can be frozen or killed alone.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use tokio::runtime::{Handle, Runtime};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio::time::{advance, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::super::world::{machine, settings};
use super::STEP;
use crate::app::serve::LONGEST_STOP;
use crate::app::server::Server;
use crate::clock::Clock;
use crate::cluster::Bus;
use crate::model::ServerId;
use crate::store::{MemoryCluster, Reach, Store};

/// Where a balancer sends connections, while the server listens.
pub(super) type Port = Arc<Mutex<Option<(Handle, Arc<Server>)>>>;

pub(super) fn paused_runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap()
}

pub(super) struct Node {
    id: ServerId,
    store: Store,
    port: Port,
    to_bus: mpsc::Receiver<(ServerId, Vec<u8>)>,
    from_bus: mpsc::Sender<Vec<u8>>,
    stop: CancellationToken,
    life: JoinHandle<()>,
    /// How long it has been frozen.
    missed: Duration,
    runtime: Runtime,
}

impl Node {
    pub(super) fn start(database: &MemoryCluster, port: Port, date: u64, random: &mut ChaCha8Rng) -> Node {
        let (runtime, id, stop) = (paused_runtime(), ServerId::from_random(random.random()), CancellationToken::new());
        let ((outgoing, to_bus), (from_bus, incoming)) = (mpsc::channel(64), mpsc::channel(64));
        let (store, clock) = runtime.block_on(async { (database.join(id), Clock::start(Some(date))) });
        let (machine, bus) = (machine(clock, random), Bus { outgoing, incoming });
        let (own_store, own_port, signal) = (store.clone(), port.clone(), stop.clone());
        let life = runtime.spawn(async move {
            let server = Arc::new(Server::start(&settings(), own_store, None, machine).await.unwrap());
            let Ok(mut member) = server.join_cluster(Some(bus)).await else { return };
            *own_port.lock() = Some((Handle::current(), server.clone()));
            tokio::select! {
                biased;
                _ = member.run(&signal, || server.evict()) => {}
                () = server.run_housekeeping() => {}
            }
            own_port.lock().take();
            let _ = timeout(LONGEST_STOP, server.leave_cluster(member)).await;
        });
        Node { id, store, port, to_bus, from_bus, stop, life, missed: Duration::ZERO, runtime }
    }

    pub(super) fn id(&self) -> ServerId {
        self.id
    }

    pub(super) fn terminate(&self) {
        self.stop.cancel();
    }

    pub(super) fn skip_step(&mut self) {
        self.missed += STEP;
    }

    /// False once it has left the cluster. With no `reach`, the database does not answer at all.
    pub(super) fn step(&mut self, database: &MemoryCluster, reach: Option<Reach>) -> bool {
        self.runtime.block_on(async {
            advance(std::mem::take(&mut self.missed)).await;
            sleep(STEP).await;
            reach.into_iter().for_each(|reach| database.work(&self.store, reach));
            if self.life.is_finished() {
                (&mut self.life).await.unwrap();
                return false;
            }
            true
        })
    }

    pub(super) fn sent(&mut self) -> impl Iterator<Item = (ServerId, Vec<u8>)> {
        std::iter::from_fn(|| self.to_bus.try_recv().ok())
    }

    pub(super) fn receive(&self, packet: Vec<u8>) {
        let _ = self.from_bus.try_send(packet);
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.port.lock().take();
    }
}
