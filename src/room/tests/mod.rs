//! The rules of a table, with no socket and no wall clock.

mod bots;
mod clocks;
mod saving;
mod seats;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use blackjack_engine::{Action, Chips};
use blackjack_protocol::{Code, Message};
use blackjack_strategy::Playbook;
use serde_json::{Value, json};

use super::Room;
use crate::model::stored::{self, Checkpoint, Missed, Part};
use crate::model::{
    Absence, Address, Command, Delivery, Effects, Funds, Identity, Kind, Listening, Move, Play, PlayerId, Policy,
    Reply, Spec, Time, Wager,
};

const POLICY: Policy = Policy {
    starting_chips: Chips::whole(1000),
    return_time: Duration::from_secs(60),
    waiting_time: Duration::from_secs(1800),
};
const ANN: PlayerId = PlayerId(1);
const BOB: PlayerId = PlayerId(2);
const CY: PlayerId = PlayerId(3);

/// A room, its time, and what a store would have of it.
struct Bench {
    room: Room,
    spec: Spec,
    now: Time,
    is_closed: bool,
    stored: Option<stored::Table>,
    checkpoints: usize,
}

/// All that one command, or one stretch of time, caused.
#[derive(Debug, Default, PartialEq)]
struct Seen {
    events: Vec<Value>,
    missed: Vec<(PlayerId, Missed)>,
    refusal: Option<Code>,
}

impl Seen {
    fn all(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["type"] == kind).collect()
    }

    fn has(&self, kind: &str) -> bool {
        !self.all(kind).is_empty()
    }

    #[track_caller]
    fn last(&self, kind: &str) -> &Value {
        self.all(kind).pop().unwrap_or_else(|| panic!("no {kind} in {self:#?}"))
    }

    fn add(&mut self, effects: Effects) {
        let [Delivery { listening, events, .. }] = effects.deliveries.try_into().unwrap();
        let last_words = listening.into_iter().filter_map(|(_, listening)| match listening {
            Listening::Stops(words) => words.into_iter().rfind(|word| matches!(word, Message::Lobby { .. })),
            _ => None,
        });
        self.events.extend(events.into_iter().map(|(_, event)| event).chain(last_words).map(|event| json!(event)));
        self.missed.extend(effects.missed);
        self.refusal = effects.reply.and_then(Result::err).map(|error| error.code);
    }
}

fn address(id: PlayerId) -> Address {
    IpAddr::from([10, 0, 0, id.0 as u8]).into()
}

fn sitting(id: PlayerId, from: Address) -> Command {
    let name = ["ann", "bob", "cy"][id.0 as usize - 1].parse().unwrap();
    let funds = Funds { chips: POLICY.starting_chips, has_stake_elsewhere: false };
    let mut who = Identity::absent(id, name);
    who.origin.address = from;
    Command::Sit { who, funds, seat: None }
}

fn new_room(spec: &Spec, secret: u8) -> Room {
    Room::new(spec.clone(), POLICY, Arc::new(Playbook::new(spec.rules)), [secret; 32])
}

impl Bench {
    /// A table with these fields of `create`, and these cards if any, where these people sit.
    fn new(mut create: Value, cards: &str, people: &[PlayerId]) -> Bench {
        if !cards.is_empty() {
            create["cards"] = cards.split(' ').collect();
        }
        let spec = Spec::new("t".parse().unwrap(), Kind::Made, &serde_json::from_value(create).unwrap()).unwrap();
        let mut bench = Bench {
            room: new_room(&spec, 1),
            spec,
            now: Time::default(),
            is_closed: false,
            stored: None,
            checkpoints: 0,
        };
        people.iter().for_each(|&id| assert_eq!(bench.sit(id).refusal, None));
        bench
    }

    fn run(&mut self, command: Command, seen: &mut Seen) {
        let effects = self.room.handle(self.now, command);
        match self.room.take_unsaved() {
            Some(Part::Checkpoint(Checkpoint::Table(table))) => {
                (self.stored, self.checkpoints) = (Some(*table), self.checkpoints + 1)
            }
            Some(Part::Progress(_, progress)) => self.stored.as_mut().unwrap().catch_up(&progress),
            _ => {}
        }
        self.is_closed = effects.is_closed;
        seen.add(effects);
    }

    fn send(&mut self, command: Command) -> Seen {
        let mut seen = Seen::default();
        self.run(command, &mut seen);
        seen
    }

    fn make(&mut self, id: PlayerId, made: Move) -> Seen {
        self.send(Command::Move(id, made))
    }

    fn sit(&mut self, id: PlayerId) -> Seen {
        let mut seen = self.send(sitting(id, address(id)));
        if seen.refusal.is_none() {
            self.run(Command::Move(id, Move::Show { address: address(id), is_arrival: true }), &mut seen);
        }
        seen
    }

    fn bet(&mut self, id: PlayerId) -> Seen {
        self.make(
            id,
            Move::Play(Play::Bet(Wager::Same { amount: serde_json::from_value(json!(10)).unwrap(), seat: None })),
        )
    }

    fn stand(&mut self, id: PlayerId) -> Seen {
        self.make(id, Move::Play(Play::Act { action: Action::Stand, turn: None }))
    }

    fn leave(&mut self, id: PlayerId) -> Seen {
        self.make(id, Move::Leave { to_lobby: true })
    }

    fn drop_out(&mut self, id: PlayerId) -> Seen {
        self.make(id, Move::Drop(Absence::Expected))
    }

    fn come_back(&mut self, id: PlayerId) -> Seen {
        self.make(id, Move::Show { address: address(id), is_arrival: false })
    }

    fn look(&mut self, id: PlayerId) -> Value {
        let reply = self.room.handle(self.now, Command::Move(id, Move::Look)).reply;
        json!(reply.unwrap().map(Reply::into_message).unwrap())
    }

    /// Lets time pass, waking the room whenever it has asked.
    fn wait(&mut self, seconds: u64) -> Seen {
        let (end, mut seen) = (self.now + Duration::from_secs(seconds), Seen::default());
        for wakes in 0.. {
            let Some(deadline) = self.room.deadline().filter(|&deadline| deadline <= end && !self.is_closed) else {
                break;
            };
            assert!(wakes < 1000, "the room asks to be woken for nothing");
            self.now = self.now.max(deadline);
            self.run(Command::Tick, &mut seen);
        }
        self.now = end;
        seen
    }

    /// Starts the server again, from a record that has been through its stored form.
    fn restart(&mut self, is_clean: bool) -> Seen {
        let saved = if is_clean { self.room.snapshot() } else { self.stored.clone().unwrap() };
        let (saved, mut seen) = (serde_json::from_value(json!(saved)).unwrap(), Seen::default());
        self.room = new_room(&self.spec, 2);
        seen.add(self.room.restore(self.now, &saved, [3; 32]));
        seen
    }
}
