//! Accounts that play without end, each through whichever server will have them, and note all that they are shown.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::{JoinHandle, sleep, spawn};
use std::time::Duration;

use blackjack_engine::{Chips, Phase};
use blackjack_protocol::{Audit, Envelope, Finding, Message, Picture};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::cluster::Cluster;
use crate::{eventually, plain_table};

const TABLES: usize = 6;
const PLAYERS_EACH: usize = 4;
/// A player who hears nothing for this long connects again, as the bundled clients do.
const QUIET: Duration = Duration::from_secs(8);
/// A frozen server still takes connections. A balancer would soon send it none.
const GREETING: Duration = Duration::from_millis(500);

pub(crate) struct Load {
    rounds: Vec<Arc<AtomicUsize>>,
    is_over: Arc<AtomicBool>,
    players: Vec<JoinHandle<Seen>>,
}

#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) token: Value,
    /// The dealer's cards and their own net, for each round that they saw end.
    pub(crate) results: Vec<(Value, Chips)>,
    pub(crate) voids: usize,
    pub(crate) fair_shoes: usize,
}

struct Player {
    table: String,
    addresses: Vec<String>,
    random: ChaCha8Rng,
    audit: Audit,
    seen: Seen,
    rounds: Arc<AtomicUsize>,
    is_over: Arc<AtomicBool>,
}

impl Load {
    /// The servers must keep their addresses.
    pub(crate) fn on(cluster: &Cluster) -> Load {
        let mut load = Load { rounds: Vec::new(), is_over: Arc::default(), players: Vec::new() };
        for index in 0..TABLES * PLAYERS_EACH {
            let (mut first, table) =
                (cluster.connect(index % cluster.members.len()), format!("t{}", index / PLAYERS_EACH));
            let seen = Seen { token: first.register(&format!("p{index}")), ..Seen::default() };
            let mut create = plain_table(&table);
            create["rules"]["decks"] = 2.into();
            first.send(if index % PLAYERS_EACH == 0 { create } else { json!({ "type": "join", "table": table }) });
            let player = Player {
                table,
                addresses: cluster.members.iter().map(|member| member.server.address.clone()).collect(),
                random: ChaCha8Rng::seed_from_u64(index as u64),
                audit: Audit::default(),
                seen,
                rounds: Arc::default(),
                is_over: load.is_over.clone(),
            };
            load.rounds.push(player.rounds.clone());
            load.players.push(spawn(move || player.play()));
        }
        load
    }

    /// Every player must finish more rounds.
    pub(crate) fn wait_for_play(&self, when: &str) {
        let before: Vec<_> = self.rounds.iter().map(|rounds| rounds.load(SeqCst)).collect();
        eventually(&format!("every table plays {when}"), || {
            assert!(!self.players.iter().any(JoinHandle::is_finished), "a player found a fault {when}");
            self.rounds.iter().zip(&before).all(|(rounds, before)| rounds.load(SeqCst) >= before + 3)
        });
    }

    pub(crate) fn end(mut self) -> Vec<Seen> {
        self.is_over.store(true, SeqCst);
        self.players.drain(..).map(|player| player.join().unwrap()).collect()
    }
}

impl Drop for Load {
    fn drop(&mut self) {
        self.is_over.store(true, SeqCst);
    }
}

impl Player {
    fn play(mut self) -> Seen {
        while !self.is_over.load(SeqCst) {
            self.visit();
            sleep(Duration::from_millis(100));
        }
        self.seen
    }

    /// One connection. It asks one thing at a time, and names no turn, so that a move sent twice would be played twice.
    fn visit(&mut self) -> Option<()> {
        let mut stream = TcpStream::connect(self.addresses.choose(&mut self.random)?).ok()?;
        stream.set_read_timeout(Some(GREETING)).and_then(|()| stream.peek(&mut [0])).ok()?;
        stream.set_read_timeout(Some(QUIET)).and_then(|()| stream.set_nodelay(true)).ok()?;
        let (mut reader, mut picture, mut net) = (BufReader::new(stream.try_clone().ok()?), Picture::default(), None);
        let (mut request, mut is_asking) = (Some(json!({ "type": "resume", "token": self.seen.token })), false);
        while !self.is_over.load(SeqCst) {
            if let Some(mut request) = request.take() {
                request["id"] = 1.into();
                sleep(Duration::from_millis(self.random.random_range(0..60)));
                stream.write_all(format!("{request}\n").as_bytes()).ok()?;
                is_asking = true;
            }
            let mut line = String::new();
            reader.read_line(&mut line).ok().filter(|_| line.ends_with('\n'))?;
            let Envelope { message, id, .. } = serde_json::from_str(&line).unwrap();
            picture.apply(&message);
            self.note(&message, &picture, &mut net);
            is_asking &= id.is_none();
            if matches!(message, Message::Error(_)) && !picture.account {
                assert!(line.contains("unavailable"), "{line}");
                return None;
            }
            request = self.choose(&picture).filter(|_| !is_asking);
            // Now and then they move to another server unprovoked.
            if request.is_some() && self.random.random_bool(0.01) {
                return None;
            }
        }
        Some(())
    }

    fn note(&mut self, message: &Message, picture: &Picture, net: &mut Option<Chips>) {
        for verdict in self.audit.observe(message) {
            assert!(!verdict.is_failure(), "{verdict}");
            self.seen.fair_shoes += usize::from(matches!(verdict.finding, Finding::Fair { .. }));
        }
        match (message, picture.table()) {
            (Message::RoundVoid { .. }, _) => self.seen.voids += 1,
            (Message::Result { seat, net: won, .. }, Some(table)) if table.you.contains(seat) => *net = Some(*won),
            (Message::RoundOver { .. }, Some(table)) if net.is_some() => {
                self.seen.results.extend(net.take().map(|net| (json!(table.dealer.cards), net)));
                self.rounds.fetch_add(1, SeqCst);
            }
            _ => {}
        }
    }

    /// Hits once at most.
    fn choose(&self, picture: &Picture) -> Option<Value> {
        let Some(table) = picture.table() else { return Some(json!({ "type": "join", "table": self.table })) };
        let seat = table.seat(*table.you.first()?)?;
        match table.my_turn() {
            Some(_) if seat.hands[0].cards.len() == 2 && seat.hands[0].total < 15 => Some(json!({ "type": "hit" })),
            Some(_) => Some(json!({ "type": "stand" })),
            None if table.phase != Phase::Betting || seat.bet.is_some() => None,
            None if table.balance < Some(Chips::whole(5)) => Some(json!({ "type": "rebuy" })),
            None => Some(json!({ "type": "bet", "amount": 5 })),
        }
    }
}
