//! A client that mostly plays, and otherwise does whatever a client can.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::{Chips, Phase};
use blackjack_protocol::{Code, Envelope, Message};
use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader, DuplexStream, Lines};
use tokio::time::{sleep, timeout};

use super::witness::{Evidence, Witness};
use super::world::Visitor;
use super::{ACCOUNTS, TABLES};

const PASSWORD: &str = "secret words";
const LINES_SHOWN: usize = 40;

/// Its methods return `None` once the connection has ended.
struct Client<'a> {
    lines: Lines<BufReader<DuplexStream>>,
    witness: Witness,
    /// The last lines received, which are shown if a check fails.
    recent: VecDeque<String>,
    /// A table that says nothing for this long is stuck.
    patience: Duration,
    evidence: &'a Mutex<Evidence>,
    visitor: &'a Visitor,
    random: &'a mut ChaCha8Rng,
}

pub(super) async fn run(
    (mut connect, patience): (impl FnMut(&Visitor) -> Option<Lines<BufReader<DuplexStream>>>, Duration),
    evidence: Arc<Mutex<Evidence>>,
    visitor: Arc<Visitor>,
    mut random: ChaCha8Rng,
) {
    loop {
        if let Some(lines) = connect(&visitor) {
            let (witness, recent) = Default::default();
            Client { lines, witness, recent, patience, evidence: &evidence, visitor: &visitor, random: &mut random }
                .visit()
                .await;
        }
        sleep(Duration::from_secs(*[0, 1, 1, 5, 30].choose(&mut random).unwrap())).await;
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.recent.iter().for_each(|line| println!("{line}"));
        }
    }
}

impl Client<'_> {
    async fn visit(&mut self) -> Option<()> {
        let token = self.visitor.token().lock().clone();
        if let Some(token) = token.filter(|_| self.random.random_bool(0.9)) {
            self.ask(json!({ "type": "resume", "token": token })).await?;
        }
        self.ask(json!({ "type": "me" })).await?;
        loop {
            match self.random.random_range(0..1000) {
                0..3 => return None,
                3..6 => sleep(Duration::from_secs(self.random.random_range(1..20))).await,
                6..12 => self.check_balance().await?,
                12..18 => {
                    let mut nonsense: Vec<u8> = (0..self.random.random_range(1..6000)).map(|_| b'{').collect();
                    nonsense.extend(self.random.random::<[u8; 8]>().map(|byte| byte.clamp(0x20, 0xF0)));
                    self.write(&[&nonsense[..], b"\n"].concat()).await?;
                }
                18..80 => {
                    let request = self.any_request();
                    self.ask(request).await?;
                }
                _ => self.play().await?,
            }
        }
    }

    fn any_request(&mut self) -> Value {
        let random = &mut *self.random;
        let (name, table) = (ACCOUNTS.choose(random).unwrap(), TABLES.choose(random).unwrap());
        let plain = [
            "leave",
            "look",
            "pass",
            "hit",
            "insure",
            "rebuy",
            "twentyone",
            "count",
            "tables",
            "join",
            "logout",
            "back",
            "who",
            "cancel",
            "history",
        ];
        let rules = json!({
            "decks": 1, "penetration": 90, "side_pairs": true, "side_poker": true,
            "early_surrender": (["none", "any"].choose(random)),
        });
        match random.random_range(0..40) {
            0 => json!({ "type": "register", "name": name, "password": PASSWORD }),
            1 | 2 => json!({ "type": "login", "name": name, "password": PASSWORD }),
            3 | 4 => json!({
                "type": "create", "table": table, "seats": random.random_range(1..=7), "turn_seconds": 1, "bet_seconds": 0.5,
                "rules": rules, "chips": random.random_bool(0.2).then_some(50),
            }),
            5..9 => json!({ "type": "join", "table": table }),
            9 => json!({ "type": "watch", "table": table }),
            10 => json!({ "type": "bot", "player": (["random", "basic", "tournament"].choose(random)) }),
            11 => json!({ "type": "kick", "name": (["random", name].choose(random)) }),
            12 => json!({ "type": "name", "name": name }),
            13 => json!({ "type": "say", "text": "good luck" }),
            14 => json!({ "type": "entropy", "value": name }),
            15 => json!({ "type": (["hint", "review", "quit", "why", "drill", "progress"].choose(random)) }),
            16..19 => json!({
                "type": "tournament", "name": "cup", "seats": random.random_range(2..=4), "rounds": 4, "eliminate": [2],
                "chips": 30, "turn_seconds": 1, "bet_seconds": 0.5, "hints": true, "rules": rules,
            }),
            19 => json!({ "type": "watch", "table": "cup-2" }),
            20 => json!({ "type": (["standings", "reset_standings", "stats"].choose(random)) }),
            21..25 => json!({
                "type": "side_bet", "name": (["pairs", "poker"].choose(random)), "amount": random.random_range(0..30),
            }),
            _ => json!({ "type": plain.choose(random) }),
        }
    }

    /// Answers a turn, bets, finds a seat, or waits for the others.
    async fn play(&mut self) -> Option<()> {
        let picture = self.witness.picture();
        let request = match picture.table().filter(|table| !table.you.is_empty()) {
            None if picture.tournament().is_some() && self.random.random_bool(0.98) => {
                let is_ready = picture.can_start() && self.random.random_bool(0.1);
                sleep(Duration::from_millis(200)).await;
                json!({ "type": if is_ready { "start" } else { "look" } })
            }
            None => {
                json!({ "type": "join", "table": TABLES.choose(self.random).filter(|_| self.random.random_bool(0.9)) })
            }
            Some(table) => match table.my_turn() {
                Some(turn) => json!({ "type": turn.actions.iter().choose(self.random), "turn": turn.turn }),
                None if table.phase == Phase::Betting && table.seat(table.you[0]).unwrap().bet.is_none() => {
                    let is_broke = table.balance < Some(Chips::whole(5));
                    let bet = json!({ "type": "bet", "amount": ([5, 5, 5, 7, 25].choose(self.random)) });
                    if is_broke { json!({ "type": "rebuy" }) } else { bet }
                }
                None => return self.wait().await,
            },
        };
        sleep(Duration::from_millis(self.random.random_range(0..100))).await;
        self.ask(request).await.map(drop)
    }

    async fn wait(&mut self) -> Option<()> {
        loop {
            let Ok(message) = timeout(self.patience, self.receive()).await else {
                let table = self.witness.picture().table()?;
                let has_clock = table.bet_clock.is_some() || table.turns.iter().any(|turn| turn.seconds.is_some());
                assert!(!has_clock && table.phase != Phase::Over, "a table is stuck: {table:?}");
                return Some(());
            };
            if matches!(message?.message, Message::Turn(_) | Message::Betting { .. } | Message::Lobby { .. }) {
                return Some(());
            }
        }
    }

    /// With no stake down, the chips in play must agree with the record, for guests and accounts alike.
    async fn check_balance(&mut self) -> Option<()> {
        let rebuy = self.ask(json!({ "type": "rebuy" })).await?;
        if matches!(rebuy, Message::Error(error) if error.code == Code::RoundInProgress) {
            return Some(());
        }
        let picture = self.witness.picture();
        let is_lent = picture.tournament().is_some() || picture.table().is_some_and(|table| table.practice);
        let (me, stats) = (self.ask(json!({ "type": "me" })).await?, self.ask(json!({ "type": "stats" })).await?);
        if matches!(&stats, Message::Error(error) if error.code == Code::Unavailable) {
            return Some(());
        }
        let (Message::Welcome { balance, .. }, Message::Stats(stats)) = (&me, &stats) else {
            panic!("{me:?} {stats:?}")
        };
        let on_record = Chips::whole(200) + stats.rebought + stats.net;
        if is_lent {
            // Here a rebuy does not notice a stake left at another table, which the balance lacks.
            assert!(*balance <= on_record, "{me:?} {stats:?}");
            return Some(());
        }
        assert_eq!(*balance, on_record, "{me:?}");
        if let Message::Table(table) = self.ask(json!({ "type": "look" })).await? {
            assert!(table.balance.is_none_or(|at_table| at_table == *balance), "{me:?} {table:?}");
        }
        Some(())
    }

    async fn ask(&mut self, mut request: Value) -> Option<Message> {
        request["id"] = 1.into();
        self.write(format!("{request}\n").as_bytes()).await?;
        let patience = self.patience;
        let reply = async {
            loop {
                if let Envelope { message, id: Some(_), .. } = self.receive().await? {
                    return Some(message);
                }
            }
        };
        timeout(patience, reply).await.unwrap_or_else(|_| panic!("no reply to {request}"))
    }

    /// Gives up, as a person would, when the server has stopped reading because this has.
    async fn write(&mut self, bytes: &[u8]) -> Option<()> {
        timeout(Duration::from_secs(5), self.lines.get_mut().write_all(bytes)).await.ok()?.ok()
    }

    async fn receive(&mut self) -> Option<Envelope> {
        let line = self.lines.next_line().await.ok()?.filter(|line| line.ends_with('}'))?;
        let envelope: Envelope = serde_json::from_str(&line).ok()?;
        let mut evidence = self.evidence.lock();
        evidence.note_line(&line);
        if self.recent.len() == LINES_SHOWN {
            self.recent.pop_front();
        }
        self.recent.push_back(line);
        self.witness.observe(&envelope.message, &mut evidence);
        if let Message::Welcome { token, .. } = &envelope.message {
            self.visitor.token().lock().clone_from(token);
        }
        Some(envelope)
    }
}
