//! The whole server in memory on a paused clock, with clients that misbehave and a disk that fails.
//!
//! `BLACKJACK_SEEDS=100..200` chooses the seeds. A seed replays exactly.

mod client;
mod fault;
mod witness;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use argon2::Params;
use blackjack_engine::Chips;
use parking_lot::Mutex;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use rusqlite::Connection;
use tokio::io::{AsyncBufReadExt, BufReader, DuplexStream, Lines};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::sleep;

use witness::Evidence;

use crate::config::Config;
use crate::credentials::Passwords;
use crate::link::{Link, StreamTransport};
use crate::server::{Machine, Server};
use crate::store::{self, Job, Store};

const CLIENTS: usize = 16;
const ACCOUNTS: [&str; 8] = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal"];
const TABLES: [&str; 4] = ["main", "a", "b", "c"];
const SETTINGS: &str = "starting_chips = 200\n[[tables]]\nname = 'main'\nturn_seconds = 2\nbet_seconds = 1";

/// What outlives a server.
#[derive(Clone)]
struct World {
    disk: Arc<Mutex<Connection>>,
    evidence: Arc<Mutex<Evidence>>,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    Crash,
    Stop,
    /// Every client goes, and the server must empty by itself.
    Exodus,
}

/// Returns the rounds settled, and a digest of all that the clients received.
fn simulate(seed: u64, minutes_each: u64) -> (u64, u64) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut disk = Connection::open_in_memory().unwrap();
    store::prepare(&mut disk, 0).unwrap();
    let world = World { disk: Arc::new(Mutex::new(disk)), evidence: Arc::default() };
    let mut rounds = 0;
    for ending in [Ending::Crash, Ending::Stop, Ending::Exodus] {
        // Dropping a runtime ends every task where it stands, as a crash would.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        rounds += runtime.block_on(live(&world, ChaCha8Rng::from_rng(&mut random), minutes_each, ending));
        drop(runtime);
        check_books(&world);
    }
    (rounds, world.evidence.lock().digest())
}

async fn live(world: &World, mut random: ChaCha8Rng, minutes: u64, ending: Ending) -> u64 {
    let (store, jobs) = Store::on_one_queue();
    tokio::spawn(faulty_disk(world.clone(), jobs, ChaCha8Rng::from_rng(&mut random)));
    let server = start_server(store, random.random());

    let mut clients = JoinSet::new();
    for index in 0..CLIENTS {
        let random = ChaCha8Rng::from_rng(&mut random);
        clients.spawn(client::run(server.clone(), world.evidence.clone(), index, random));
    }
    for _ in 0..minutes {
        sleep(Duration::from_millis(random.random_range(30_000..90_000))).await;
        if let Some(Err(failure)) = clients.try_join_next() {
            std::panic::resume_unwind(failure.into_panic());
        }
        if random.random_bool(0.5) {
            fault::break_table(&server, TABLES[random.random_range(0..TABLES.len())]).await;
        }
    }

    let settle = Duration::from_secs(100);
    match ending {
        Ending::Crash => {}
        Ending::Stop => tokio::time::timeout(settle, server.stop()).await.expect("the server did not stop"),
        Ending::Exodus => {
            clients.shutdown().await;
            sleep(settle).await;
            assert_eq!((server.metrics.tables.get(), server.tasks.len()), (1, 1), "only the standing table is left");
            assert_eq!(server.metrics.connections.get(), 0);
        }
    }
    server.metrics.rounds.get()
}

fn start_server(store: Store, seed: [u8; 32]) -> Arc<Server> {
    let passwords = Passwords::with_params(Params::new(8, 1, 1, None).unwrap());
    let machine = Machine { seed, cores: None, descriptors: 1000, passwords };
    Server::start(Config::parse(SETTINGS).unwrap(), store, machine).unwrap()
}

/// The client's end of a new connection from its own address.
fn connect(server: &Arc<Server>, index: usize) -> Lines<BufReader<DuplexStream>> {
    let (ours, theirs) = tokio::io::duplex(2048);
    let admission = server.limits.admit(IpAddr::from([127, 0, 0, index as u8]).into()).unwrap();
    let link = Link::new(StreamTransport::new(theirs), Arc::new(admission), &server.limits);
    crate::session::welcome(server, link, tracing::Span::none());
    BufReader::new(ours).lines()
}

async fn faulty_disk(world: World, mut jobs: mpsc::Receiver<Job>, mut random: ChaCha8Rng) {
    let mut group = Vec::new();
    while jobs.recv_many(&mut group, 100).await > 0 {
        sleep(Duration::from_millis(if random.random_bool(0.01) { 800 } else { random.random_range(0..10) })).await;
        let mut disk = world.disk.lock();
        disk.pragma_update(None, "query_only", random.random_bool(0.03)).unwrap();
        store::run_group(&mut disk, group.drain(..));
    }
}

/// Each balance follows from its history, and the history holds every result that anyone saw.
fn check_books(world: &World) {
    let (disk, mut evidence) = (world.disk.lock(), world.evidence.lock());
    for name in ACCOUNTS.map(|name| name.parse().unwrap()) {
        let Some(account) = store::account_named(&disk, &name).unwrap() else { continue };
        let history = store::history(&disk, account.id, u64::MAX, 1 << 30).unwrap();
        let rebought = store::stats(&disk, account.id).unwrap().rebought;
        assert_eq!(account.balance, Chips::whole(200) + rebought + history.iter().map(|round| round.net).sum());
        evidence.check_history(&name, &history);
    }
    assert_eq!(evidence.unstored(), 0, "results were shown for an account that is not stored");
}

#[test]
fn the_books_balance_no_table_sticks_and_no_card_leaks() {
    let seeds = std::env::var("BLACKJACK_SEEDS").unwrap_or("0..3".into());
    let (first, end) = seeds.split_once("..").expect("seeds are written FIRST..END");
    let mut rounds = 0;
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        println!("seed {seed}, after {rounds} rounds");
        let settled = simulate(seed, 2).0;
        assert!(settled > 200, "only {settled} rounds were played");
        rounds += settled;
    }
    println!("{rounds} rounds");
}

#[test]
fn a_seed_replays_exactly() {
    let first = simulate(1, 1);
    assert_eq!(first, simulate(1, 1));
    assert_ne!(first, simulate(2, 1));
}
