//! What outlives a server: its disk, the date, the clients' tokens, and what they have seen.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use argon2::Params;
use blackjack_protocol::request::Secret;
use parking_lot::Mutex;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use tokio::io::{AsyncBufReadExt, BufReader, DuplexStream, Lines};
use tokio::time::sleep;

use super::witness::Evidence;
use crate::app::server::{Machine, Server};
use crate::clock::Clock;
use crate::config::Config;
use crate::link::{Link, StreamTransport};
use crate::model::PlayerId;
use crate::net::Entrance;
use crate::player::Passwords;
use crate::random::Random;
use crate::store::{MemoryDisk, StopMark, Store};

pub(super) const FIRST_DATE: u64 = 1_800_000_000;
const CLIENTS: u8 = 16;
const SETTINGS: &str = "starting_chips = 200\nwaiting_seconds = 90\nreturn_seconds = 20\nguest_days = 0.01
    [[tables]]\nname = 'main'\nturn_seconds = 2\nbet_seconds = 1";

pub(super) struct World {
    disk: Arc<Mutex<MemoryDisk>>,
    is_faulty: Arc<AtomicBool>,
    mark: Option<StopMark>,
    clock: Option<Clock>,
    date: u64,
    visitors: Vec<Arc<Visitor>>,
    evidence: Arc<Mutex<Evidence>>,
}

/// Someone with an address of their own, who keeps their token.
pub(super) struct Visitor {
    host: u8,
    token: Mutex<Option<Secret>>,
}

pub(super) fn settings() -> Config {
    Config::parse(SETTINGS).unwrap()
}

pub(super) fn machine(clock: Clock, random: &mut ChaCha8Rng) -> Machine {
    let passwords = Passwords::with_params(Params::new(8, 1, 1, None).unwrap());
    Machine { random: Random::new(random.random()), clock, cores: None, descriptors: 1000, passwords }
}

impl Visitor {
    pub(super) fn all() -> Vec<Arc<Visitor>> {
        (0..CLIENTS).map(|host| Arc::new(Visitor { host, token: Mutex::default() })).collect()
    }

    pub(super) fn token(&self) -> &Mutex<Option<Secret>> {
        &self.token
    }

    /// The client's end of a new connection.
    pub(super) fn connect(&self, entrance: &Entrance) -> Option<Lines<BufReader<DuplexStream>>> {
        let (ours, theirs) = tokio::io::duplex(2048);
        let admission = entrance.limits.admit(IpAddr::from([127, 0, 0, self.host]).into()).ok()?;
        let link = Link::new(StreamTransport::new(theirs), Arc::new(admission), &entrance.limits);
        entrance.sessions.welcome(link, tracing::Span::none());
        Some(BufReader::new(ours).lines())
    }
}

impl World {
    pub(super) fn new() -> World {
        World {
            disk: Arc::new(Mutex::new(MemoryDisk::new())),
            is_faulty: Arc::default(),
            mark: None,
            clock: None,
            date: FIRST_DATE,
            visitors: Visitor::all(),
            evidence: Arc::default(),
        }
    }

    pub(super) fn visitors(&self) -> &[Arc<Visitor>] {
        &self.visitors
    }

    pub(super) fn evidence(&self) -> &Arc<Mutex<Evidence>> {
        &self.evidence
    }

    pub(super) fn stored_players(&self) -> Vec<PlayerId> {
        self.disk.lock().players()
    }

    /// Whether the disk sometimes stalls, and sometimes refuses writes.
    pub(super) fn set_faulty(&self, is_faulty: bool) {
        self.is_faulty.store(is_faulty, Relaxed);
    }

    pub(super) async fn start(&mut self, random: &mut ChaCha8Rng) -> (Server, Store) {
        self.set_faulty(false);
        self.evidence.lock().note_restart();
        let (store, clock) = (self.disk.lock().start(), *self.clock.insert(Clock::start(Some(self.date))));
        tokio::spawn(run_disk(self.disk.clone(), self.is_faulty.clone(), ChaCha8Rng::from_rng(random)));
        let server = Server::start(&settings(), store.clone(), self.mark.take(), machine(clock, random)).await;
        (server.unwrap(), store)
    }

    pub(super) fn end(&mut self, mark: Option<StopMark>) {
        (self.mark, self.date) = (mark, self.clock.take().unwrap().date() + 1);
    }
}

async fn run_disk(disk: Arc<Mutex<MemoryDisk>>, is_faulty: Arc<AtomicBool>, mut random: ChaCha8Rng) {
    loop {
        let is_faulty = is_faulty.load(Relaxed);
        let stalls = is_faulty && random.random_bool(0.002);
        sleep(Duration::from_millis(if stalls { 800 } else { random.random_range(1..40) })).await;
        disk.lock().work(is_faulty && random.random_bool(0.02));
    }
}
