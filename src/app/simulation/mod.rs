//! The whole server in memory on a paused clock, with clients that misbehave and a disk that fails. It is stopped,
//! crashed and started again at random.
//!
//! `BLACKJACK_SEEDS=100..200` chooses the seeds. A seed replays exactly.

mod audit;
mod client;
#[cfg(feature = "cluster")]
mod cluster;
mod fault;
mod witness;
mod world;

use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::server::Server;
use crate::store::Store;
use world::{Visitor, World};

const ACCOUNTS: [&str; 8] = ["ann", "bob", "cy", "di", "ed", "flo", "gus", "hal"];
/// The last is a tournament's name, when it is not a table's.
const TABLES: [&str; 5] = ["main", "a", "b", "c", "cup"];
/// Longer than a table waits, and than a guest is then kept.
const EMPTYING: Duration = Duration::from_secs(1500);
/// Longer than any clock at these tables, with a slow commit on top.
const STUCK: Duration = Duration::from_secs(40);

#[derive(Clone, Copy, Debug)]
enum Ending {
    Crash,
    Stop,
    CrashWhileStopping,
    /// Every client goes, and the server must empty by itself.
    Exodus,
}

/// Returns the rounds settled at tables, the podiums seen, and a digest of all that the clients received.
fn simulate(seed: u64, lives: usize) -> (u64, u64, u64) {
    let (mut random, mut world, mut rounds) = (ChaCha8Rng::seed_from_u64(seed), World::new(), 0);
    let endings = [Ending::Crash, Ending::Crash, Ending::Stop, Ending::Stop, Ending::CrashWhileStopping];
    for life in 1..=lives {
        let ending = if life == lives { Ending::Exodus } else { *endings.choose(&mut random).unwrap() };
        // Dropping a runtime ends every task where it stands, as a crash would.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build().unwrap();
        rounds += runtime.block_on(live(&mut world, ChaCha8Rng::from_rng(&mut random), ending));
    }
    let evidence = world.evidence().lock();
    (rounds, evidence.podiums(), evidence.digest())
}

async fn live(world: &mut World, mut random: ChaCha8Rng, ending: Ending) -> u64 {
    let (server, store) = world.start(&mut random).await;
    audit::check_books(&store, world.stored_players(), world.evidence()).await;
    world.set_faulty(true);
    let mut clients = JoinSet::new();
    for visitor in world.visitors() {
        let (entrance, evidence) = (server.entrance().clone(), world.evidence().clone());
        let connect = move |visitor: &Visitor| visitor.connect(&entrance);
        clients.spawn(client::run((connect, STUCK), evidence, visitor.clone(), ChaCha8Rng::from_rng(&mut random)));
    }
    let life = async {
        for _ in 0..random.random_range(1..4) {
            let longest = *[500, 40_000, 40_000].choose(&mut random).unwrap();
            sleep(Duration::from_millis(random.random_range(0..longest))).await;
            if random.random_bool(0.1) {
                fault::break_table(&server, TABLES.choose(&mut random).unwrap());
            }
        }
        if let Some(Err(failure)) = clients.try_join_next() {
            std::panic::resume_unwind(failure.into_panic());
        }
        if matches!(ending, Ending::Exodus) {
            clients.shutdown().await;
            empty(&server, &store, world).await;
        }
    };
    tokio::select! {
        biased;
        () = life => {}
        () = server.run_housekeeping() => {}
    }
    let mark = match ending {
        Ending::Crash | Ending::Exodus => None,
        Ending::Stop => timeout(Duration::from_secs(100), server.stop()).await.expect("the server did not stop").ok(),
        Ending::CrashWhileStopping => {
            timeout(Duration::from_millis(random.random_range(0..20)), server.stop()).await.ok().and(None)
        }
    };
    world.end(mark);
    server.entrance().metrics.rounds.get()
}

/// With every client gone, only the host's table and the accounts are left in the end.
async fn empty(server: &Server, store: &Store, world: &World) {
    world.set_faulty(false);
    sleep(Duration::from_secs(200)).await;
    let metrics = &server.entrance().metrics;
    assert_eq!((metrics.tables.get(), metrics.connections.get(), server.tables().parts().online.count()), (1, 0, 0));
    audit::check_books(store, world.stored_players(), world.evidence()).await;
    audit::check_seeds(store, world.evidence()).await;
    sleep(EMPTYING).await;
    for id in world.stored_players() {
        assert!(store.player(id).await.unwrap().unwrap().password_hash.is_some(), "a guest outlived guest_days");
    }
}

fn seeds(usual: &str) -> std::ops::Range<u64> {
    let seeds = std::env::var("BLACKJACK_SEEDS").unwrap_or(usual.into());
    let (first, end) = seeds.split_once("..").expect("seeds are written FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn the_books_balance_no_table_sticks_and_no_card_leaks_or_is_dealt_twice() {
    let (mut rounds, mut podiums) = (0, 0);
    for seed in seeds("0..2") {
        println!("seed {seed}, after {rounds} rounds");
        let (settled, seen, _) = simulate(seed, 10);
        assert!(settled > 50, "only {settled} rounds were played");
        (rounds, podiums) = (rounds + settled, podiums + seen);
    }
    println!("{rounds} rounds, and {podiums} podiums");
    assert!(podiums > 0);
}

#[test]
fn a_seed_replays_exactly() {
    let first = simulate(1, 3);
    assert_eq!(first, simulate(1, 3));
    assert_ne!(first, simulate(2, 3));
}
