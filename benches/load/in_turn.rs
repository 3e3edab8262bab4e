//! The second driver: one request to each table in turn, each sent once the last is answered. Nothing shares a
//! wake-up or a packet, as it does when every player goes flat out.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde_json::json;

use crate::crowd::{self, Client};
use crate::process::Process;
use crate::relay::{LINE, MESSAGE, ROOM};

const TABLES: usize = 200;
const WARM_UP: Duration = Duration::from_millis(500);
const MEASURED: Duration = Duration::from_secs(2);

/// Players who take no cards.
pub(crate) struct Table<'a> {
    players: &'a mut [Client],
    next: Step,
}

/// Each with the place of whoever takes it.
#[derive(Clone, Copy)]
enum Step {
    Deal(usize),
    Decline(usize),
    Stand(usize),
}

impl Table<'_> {
    pub(crate) fn new(players: &mut [Client]) -> Table<'_> {
        Table { players, next: Step::Deal(0) }
    }

    pub(crate) fn play_round(&mut self) -> Result<()> {
        while !self.step()? {}
        Ok(())
    }

    /// Sends one request, and says whether it ended the round.
    fn step(&mut self) -> Result<bool> {
        let (place, request) = match self.next {
            Step::Deal(place) => (place, "deal"),
            Step::Decline(place) => (place, "decline"),
            Step::Stand(place) => (place, "stand"),
        };
        let heard = self.players[place].ask(json!({"type": request}))?;
        self.next = match self.next {
            Step::Deal(_) if place + 1 < self.players.len() => Step::Deal(place + 1),
            Step::Decline(_) if place + 1 < self.players.len() => Step::Decline(place + 1),
            _ => {
                let last = heard.iter().rfind(|it| it["type"] == "turn" || it["type"] == "round_over");
                match last.context("the round is stuck")? {
                    over if over["type"] == "round_over" => Step::Deal(0),
                    turn if turn["actions"][0] == "insure" => Step::Decline(0),
                    turn => Step::Stand(turn["seat"].as_u64().context("no seat")? as usize - 1),
                }
            }
        };
        Ok(matches!(self.next, Step::Deal(0)))
    }
}

/// The server's CPU for an action, in microseconds. With `hints`, it also prices the players' many mistakes.
pub(crate) fn game(hints: bool) -> Result<f64> {
    let server = Process::server()?;
    let mut players = crowd::seat_with_hints(&server, 0..TABLES, hints)?;
    let mut tables: Vec<_> = players.chunks_mut(ROOM).map(Table::new).collect();
    cpu_an_action(&server, || tables.iter_mut().try_for_each(|table| table.step().map(drop)))
}

/// The same of the relay.
pub(crate) fn relay() -> Result<f64> {
    let relay = Process::relay()?;
    let join = |_| {
        let mut stream = TcpStream::connect(relay.address)?;
        stream.set_nodelay(true)?;
        stream.read_exact(&mut [0; MESSAGE])?;
        Ok(stream)
    };
    let (mut members, mut spoken) = ((0..TABLES * ROOM).map(join).collect::<Result<Vec<_>>>()?, 0);
    cpu_an_action(&relay, || {
        // A speaker reads all that has been said since their last turn.
        let (speaker, unread) = (spoken % ROOM, ROOM.min(spoken + 1) * MESSAGE);
        spoken += 1;
        members.chunks_mut(ROOM).try_for_each(|room| {
            room[speaker].write_all(LINE)?;
            Ok(room[speaker].read_exact(&mut [0; ROOM * MESSAGE][..unread])?)
        })
    })
}

/// Each `pass` makes one action at every table.
fn cpu_an_action(process: &Process, mut pass: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut measure = |time| {
        let (start, before, mut actions) = (Instant::now(), process.cpu_microseconds()?, 0);
        while start.elapsed() < time {
            pass()?;
            actions += TABLES;
        }
        Ok((process.cpu_microseconds()? - before) / actions as f64)
    };
    measure(WARM_UP).and_then(|_| measure(MEASURED))
}
