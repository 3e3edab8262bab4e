//! The rules of a tournament, with no socket and no wall clock.

mod bot;
mod play;
mod race;

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use blackjack_engine::{Chips, Rules};
use blackjack_protocol::request::CreateTournament;
use blackjack_protocol::{Error, Message};
use blackjack_strategy::Playbook;
use serde_json::{Value, json};

use super::Tournament;
use crate::model::stored::{self, Checkpoint, Part};
use crate::model::{Address, Command, Funds, Identity, Move, PlayerId, Policy, Reply, Spec, Time};

const POLICY: Policy = Policy {
    starting_chips: Chips::whole(1000),
    return_time: Duration::from_secs(60),
    waiting_time: Duration::from_secs(1800),
};

static PLAYBOOK: LazyLock<Arc<Playbook>> = LazyLock::new(|| Arc::new(Playbook::new(Rules::default())));

/// A tournament, its time, and all that it has sent to anyone.
struct Bench {
    tournament: Tournament,
    now: Time,
    events: Vec<Message>,
}

impl Bench {
    /// With these fields of `tournament`, and people `p1`, `p2` and so on entered.
    fn new(create: Value, people: i64, secret: u64) -> Bench {
        let plan = serde_json::from_value::<CreateTournament>(create).unwrap().plan().unwrap();
        let spec = Spec::of_tournament("cup".parse().unwrap(), &plan, None);
        let (format, secret) = (spec.format().unwrap().clone(), [secret.to_le_bytes(); 4].concat().try_into().unwrap());
        let tournament = Tournament::new((spec, format), POLICY, PLAYBOOK.clone(), secret, (Time::default(), 0));
        let mut bench = Bench { tournament, now: Time::default(), events: Vec::new() };
        (1..=people).for_each(|id| bench.join(id));
        bench
    }

    fn send(&mut self, command: Command) -> Result<Reply, Error> {
        let effects = self.tournament.handle(self.now, command);
        self.events.extend(effects.deliveries.into_iter().flat_map(|delivery| delivery.events).map(|(_, event)| event));
        effects.reply.unwrap()
    }

    fn make(&mut self, id: i64, made: Move) -> Result<Reply, Error> {
        self.send(Command::Move(PlayerId(id), made))
    }

    fn join(&mut self, id: i64) {
        let who = Identity { is_account: true, ..Identity::absent(PlayerId(id), format!("p{id}").parse().unwrap()) };
        let funds = Funds { chips: Chips::ZERO, has_stake_elsewhere: false };
        self.send(Command::Sit { who, funds, seat: None }).unwrap();
        self.come_back(id);
    }

    fn come_back(&mut self, id: i64) {
        self.make(id, Move::Show { address: Address::UNKNOWN, is_arrival: true }).unwrap();
    }

    /// Lets time pass, waking the tournament whenever it has asked.
    fn wait(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        for wakes in 0.. {
            let Some(deadline) = self.tournament.deadline().filter(|&deadline| deadline <= end) else { break };
            assert!(wakes < 100_000, "the tournament asks to be woken for nothing");
            self.now = self.now.max(deadline);
            self.send(Command::Tick).unwrap();
        }
        self.now = end;
    }

    /// All of it in mid-hand, as a store would put it together.
    fn snapshot(&self) -> Box<stored::Tournament> {
        let mut parts = self.tournament.snapshot().into_iter();
        let Some(Part::Checkpoint(Checkpoint::Tournament(mut saved))) = parts.next() else { panic!("no checkpoint") };
        for part in parts {
            let Part::Heat(_, heat) = part else { panic!("{part:?}") };
            saved.add_heat(*heat, None);
        }
        saved
    }

    /// The events of one type since the last call.
    fn take(&mut self, kind: &str) -> Vec<Value> {
        self.events.drain(..).map(|event| json!(event)).filter(|event| event["type"] == kind).collect()
    }
}
