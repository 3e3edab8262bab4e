//! Three servers as one cluster, with the same clients, while each server and each service is killed, frozen and cut off.
//! The bus loses and repeats packets throughout, and the database sometimes loses the answer to a commit.

mod node;

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use parking_lot::Mutex;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use tokio::runtime::Runtime;
use tokio::task::JoinSet;

use super::witness::Evidence;
use super::world::{FIRST_DATE, Visitor};
use super::{audit, client, seeds};
use crate::model::{PlayerId, ServerId};
use crate::store::{MemoryCluster, Reach, Store};
use node::{Node, Port, paused_runtime};

const STEP: Duration = Duration::from_millis(10);
const SERVERS: usize = 3;
const TAKEOVER: Duration = Duration::from_secs(10);
/// Longer than any fault, with a takeover on top.
const STUCK: Duration = Duration::from_secs(100);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Stopped(usize),
    Killed(usize),
    Frozen(usize),
    WithoutDatabase(usize),
    WithoutBus(usize),
    DatabaseKilled,
    DatabaseFrozen,
    BusKilled,
    BusFrozen,
}

struct Simulation {
    random: ChaCha8Rng,
    now: Duration,
    fault: Option<Fault>,
    database: MemoryCluster,
    nodes: [Option<Node>; SERVERS],
    ports: [Port; SERVERS],
    on_bus: Vec<(ServerId, Vec<u8>)>,
    evidence: Arc<Mutex<Evidence>>,
    clients: JoinSet<()>,
    wakers: Arc<Mutex<Vec<Waker>>>,
    outside: Runtime,
}

impl Simulation {
    fn new(seed: u64) -> Simulation {
        let (mut random, outside, mut clients) = (ChaCha8Rng::seed_from_u64(seed), paused_runtime(), JoinSet::new());
        let (ports, evidence, wakers) = <([Port; SERVERS], Arc<Mutex<Evidence>>, Arc<Mutex<Vec<Waker>>>)>::default();
        for visitor in Visitor::all() {
            let (ports, mut balancer) = (ports.clone(), ChaCha8Rng::from_rng(&mut random));
            let connect = move |visitor: &Visitor| {
                let (runtime, server) = ports.choose(&mut balancer)?.lock().clone()?;
                let _inside = runtime.enter();
                visitor.connect(server.entrance())
            };
            let client = client::run((connect, STUCK), evidence.clone(), visitor, ChaCha8Rng::from_rng(&mut random));
            let wakers = wakers.clone();
            let client = async move {
                let waker = poll_fn(|cx| Poll::Ready(cx.waker().clone())).await;
                wakers.lock().push(waker);
                client.await
            };
            clients.spawn_on(client, outside.handle());
        }
        let (database, nodes, on_bus) = (MemoryCluster::new(), Default::default(), Vec::new());
        Simulation {
            random,
            now: Duration::ZERO,
            fault: None,
            database,
            nodes,
            ports,
            on_bus,
            evidence,
            clients,
            wakers,
            outside,
        }
    }

    fn has(&self, faults: &[Fault]) -> bool {
        self.fault.is_some_and(|fault| faults.contains(&fault))
    }

    fn run_for(&mut self, time: Duration) {
        for _ in 0..time.div_duration_f64(STEP) as u32 {
            self.now += STEP;
            (0..SERVERS).for_each(|index| self.step_server(index));
            self.carry_packets();
            self.outside.block_on(async { tokio::time::sleep(STEP).await });
            if let Some(Err(failure)) = self.clients.try_join_next() {
                std::panic::resume_unwind(failure.into_panic());
            }
        }
    }

    fn step_server(&mut self, index: usize) {
        use Fault::{BusFrozen, BusKilled, DatabaseFrozen, DatabaseKilled, WithoutBus, WithoutDatabase};
        let reach = match () {
            () if self.has(&[DatabaseKilled]) => Some(Reach::Down),
            // Each call times out in the end.
            () if self.has(&[DatabaseFrozen, WithoutDatabase(index)]) => {
                self.now.as_millis().is_multiple_of(3000).then_some(Reach::Down)
            }
            () if self.random.random_bool(0.005) => Some(Reach::LosesAnswers),
            () => self.random.random_bool(0.7).then_some(Reach::Up),
        };
        let is_down = self.has(&[Fault::Stopped(index), Fault::Killed(index), WithoutBus(index), BusKilled, BusFrozen]);
        let (is_frozen, is_cut_off) = (self.has(&[Fault::Frozen(index)]), self.has(&[WithoutBus(index), BusKilled]));
        match &mut self.nodes[index] {
            None if is_down || is_frozen || reach != Some(Reach::Up) => {}
            slot @ None => {
                let date = FIRST_DATE + self.now.as_secs();
                *slot = Some(Node::start(&self.database, self.ports[index].clone(), date, &mut self.random));
            }
            Some(node) if is_frozen => node.skip_step(),
            Some(node) => {
                let is_running = node.step(&self.database, reach);
                self.on_bus.extend(node.sent().filter(|_| !is_cut_off));
                if !is_running {
                    self.end_server(index);
                }
            }
        }
    }

    fn end_server(&mut self, index: usize) -> ServerId {
        // A runtime drops its connections in no fixed order, which must not decide which client hears first.
        self.wakers.lock().iter().for_each(Waker::wake_by_ref);
        self.nodes[index].take().expect("it is running").id()
    }

    fn carry_packets(&mut self) {
        if self.has(&[Fault::BusFrozen]) {
            return;
        }
        for (to, packet) in std::mem::take(&mut self.on_bus) {
            let index = self.nodes.iter().position(|node| node.as_ref().is_some_and(|node| node.id() == to));
            let node =
                index.filter(|&index| !self.has(&[Fault::WithoutBus(index)])).and_then(|it| self.nodes[it].as_ref());
            if self.random.random_bool(0.02) {
                self.on_bus.push((to, packet.clone()));
            }
            node.filter(|_| self.random.random_bool(0.995)).inspect(|node| node.receive(packet));
        }
    }

    fn suffer(&mut self, fault: Fault, time: Duration) {
        println!("{:?}: {fault:?} for {time:?}", self.now);
        self.fault = Some(fault);
        match fault {
            Fault::Stopped(index) => self.nodes[index].iter().for_each(Node::terminate),
            Fault::Killed(index) => {
                let ServerId(id) = self.end_server(index);
                self.run_for(TAKEOVER);
                let left = format!("SELECT id FROM listings WHERE server IS NULL OR server = {id}");
                assert_eq!(self.database.numbers(&left), [0; 0], "tables have no server");
            }
            _ => {}
        }
        self.run_for(time);
        self.fault = None;
        self.run_for(Duration::from_secs(12));
        let is_healthy = |port: &Port| {
            port.lock().as_ref().is_some_and(|(runtime, server)| {
                let _inside = runtime.enter();
                server.entrance().sessions.trouble().is_none()
            })
        };
        assert!(self.ports.iter().all(is_healthy), "a server is not back after {fault:?}");
        self.audit(async |store, players, evidence| audit::check_books(store, players, evidence).await);
    }

    fn audit(&self, check: impl AsyncFnOnce(&Store, Vec<PlayerId>, &Mutex<Evidence>)) {
        let players = self.database.numbers("SELECT id FROM players WHERE NOT deleted").into_iter().map(PlayerId);
        let store = self.database.auditor();
        let mut check = std::pin::pin!(check(&store, players.collect(), &self.evidence));
        while check.as_mut().poll(&mut Context::from_waker(Waker::noop())) == Poll::Pending {
            self.database.work(&store, Reach::Up);
        }
    }

    /// With every client gone, only the host's table is left in the end, and no server holds anyone.
    fn empty(&mut self) {
        self.outside.block_on(self.clients.shutdown());
        self.run_for(Duration::from_secs(200));
        let servers = self.ports.each_ref().map(|port| port.lock().clone().unwrap().1);
        let left = |it: &Arc<crate::app::server::Server>| {
            it.entrance().metrics.connections.get() as usize + it.tables().parts().online.count()
        };
        assert_eq!(servers.each_ref().map(left), [0; SERVERS]);
        assert_eq!(servers.iter().map(|server| server.entrance().metrics.tables.get()).sum::<i64>(), 1);
        let counts = ["listings", "holdings", "players WHERE server IN (SELECT id FROM servers)"]
            .map(|it| self.database.numbers(&format!("SELECT count(*) FROM {it}"))[0]);
        assert_eq!(counts, [1, 0, 0]);
        self.audit(async |store, players, evidence| {
            audit::check_books(store, players, evidence).await;
            audit::check_seeds(store, evidence).await;
        });
    }
}

fn every_fault() -> Vec<Fault> {
    let of_server = [Fault::Stopped, Fault::Killed, Fault::Frozen, Fault::WithoutDatabase, Fault::WithoutBus];
    let of_servers = (0..SERVERS).flat_map(|index| of_server.map(|fault| fault(index)));
    of_servers.chain([Fault::DatabaseKilled, Fault::DatabaseFrozen, Fault::BusKilled, Fault::BusFrozen]).collect()
}

/// The faults come in the seed's order. Returns what the clients saw.
fn simulate(seed: u64, mut faults: Vec<Fault>) -> Simulation {
    let mut simulation = Simulation::new(seed);
    faults.shuffle(&mut simulation.random);
    simulation.run_for(Duration::from_secs(20));
    for fault in faults {
        // Either side of a lease, and once past the servers' patience with the bus.
        let longest = *[3_000, 8_000, 16_000].choose(&mut simulation.random).unwrap();
        let time = Duration::from_millis(simulation.random.random_range(longest / 2..longest));
        simulation.suffer(fault, if fault == Fault::BusKilled { time + Duration::from_secs(60) } else { time });
    }
    simulation
}

#[test]
fn a_cluster_keeps_its_books_and_its_tables_through_every_fault() {
    for seed in seeds("0..1") {
        println!("seed {seed}");
        let mut simulation = simulate(seed, every_fault());
        simulation.empty();
        let evidence = simulation.evidence.lock();
        println!("accounts saw {} results, and {} shoes were checked", evidence.results(), evidence.fair_shoes());
        assert!(evidence.results() > 50 && evidence.fair_shoes() > 0 && evidence.voids() > 0);
    }
}

#[test]
fn neither_a_stop_nor_an_outage_of_a_service_voids_a_round() {
    let is_crash = |fault: &Fault| matches!(fault, Fault::Killed(_) | Fault::Frozen(_) | Fault::WithoutDatabase(_));
    for seed in seeds("0..1") {
        println!("seed {seed}");
        let simulation = simulate(seed, every_fault().into_iter().filter(|fault| !is_crash(fault)).collect());
        let evidence = simulation.evidence.lock();
        assert_eq!((evidence.voids(), evidence.results() > 20), (0, true));
    }
}

#[test]
fn a_cluster_s_seed_replays_exactly() {
    let digest = |seed| simulate(seed, vec![Fault::Killed(0)]).evidence.lock().digest();
    let first = digest(1);
    assert_eq!(first, digest(1));
    assert_ne!(first, digest(2));
}
