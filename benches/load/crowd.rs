//! Clients that do not play on: idle players, watchers, visitors, and one who only asks.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::ops::Range;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::runtime::{Builder, Runtime};

use crate::process::Process;
use crate::relay::{MESSAGE, ROOM};

pub(crate) fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

pub(crate) struct Client(BufReader<TcpStream>);

impl Client {
    pub(crate) fn connect(server: &Process) -> Result<Client> {
        let stream = TcpStream::connect(server.address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(30)))?;
        Ok(Client(BufReader::with_capacity(2048, stream)))
    }

    /// The events that a request causes, then its reply, which must not be an error.
    pub(crate) fn ask(&mut self, mut request: Value) -> Result<Vec<Value>> {
        request["id"] = json!(1);
        self.0.get_mut().write_all(format!("{request}\n").as_bytes())?;
        let mut heard = Vec::new();
        for line in (&mut self.0).lines() {
            let message: Value = serde_json::from_str(&line?)?;
            ensure!(message["type"] != "error", "{request} was answered with {message}");
            let is_reply = message["id"] == 1;
            heard.push(message);
            if is_reply {
                return Ok(heard);
            }
        }
        anyhow::bail!("the server closed the connection")
    }

    pub(crate) fn token(&mut self) -> Result<Value> {
        Ok(self.ask(json!({"type": "me"}))?.pop().context("no welcome")?["token"].take())
    }

    /// Plays a round alone, taking no cards.
    pub(crate) fn play_round(&mut self) -> Result<()> {
        let mut heard = self.ask(json!({"type": "deal"}))?;
        while let Some(turn) = heard.iter().find(|message| message["type"] == "turn") {
            let answer = if turn["actions"][0] == "insure" { "decline" } else { "stand" };
            heard = self.ask(json!({"type": answer}))?;
        }
        ensure!(heard.iter().any(|message| message["type"] == "round_over"), "the round did not end");
        Ok(())
    }

    /// The server's CPU time for these requests, repeated for a second.
    pub(crate) fn cost_microseconds(&mut self, server: &Process, requests: &[Value]) -> Result<f64> {
        let (start, before, mut repeats) = (Instant::now(), server.cpu_microseconds()?, 0.0);
        while start.elapsed() < Duration::from_secs(1) {
            requests.iter().try_for_each(|request| self.ask(request.clone()).map(drop))?;
            repeats += 1.0;
        }
        Ok((server.cpu_microseconds()? - before) / repeats)
    }
}

/// Seats five guests at each of the public tables with these numbers.
pub(crate) fn seat(server: &Process, tables: Range<usize>) -> Result<Vec<Client>> {
    seat_with_hints(server, tables, true)
}

pub(crate) fn seat_with_hints(server: &Process, tables: Range<usize>, hints: bool) -> Result<Vec<Client>> {
    let seats = tables.flat_map(|table| (0..ROOM).map(move |place| (table, place)));
    let sit = |(table, place)| {
        let mut client = Client::connect(server)?;
        let table = format!("idle-{table}");
        client.ask(match place {
            0 => json!({"type": "create", "table": table, "hints": hints}),
            _ => json!({"type": "join", "table": table}),
        })?;
        Ok(client)
    };
    seats.map(sit).collect()
}

pub(crate) async fn fill_relay(relay: &Process, count: usize) -> Result<Vec<tokio::net::TcpStream>> {
    let mut members = Vec::new();
    for _ in 0..count {
        let mut stream = tokio::net::TcpStream::connect(relay.address).await?;
        stream.set_nodelay(true)?;
        stream.read_exact(&mut [0; MESSAGE]).await?;
        members.push(stream);
    }
    Ok(members)
}

/// People who watch the first public table and read all that they are sent, until this is dropped.
pub(crate) fn watch(server: &Process, count: usize) -> Result<Runtime> {
    let lobby = Client::connect(server)?.ask(json!({"type": "tables"}))?;
    let table = lobby.last().and_then(|reply| reply.pointer("/tables/0/table")).context("no table to watch")?;
    let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    for _ in 0..count {
        let mut client = Client::connect(server)?;
        client.ask(json!({"type": "watch", "table": table}))?;
        let stream = client.0.into_inner();
        stream.set_nonblocking(true)?;
        runtime.spawn(async {
            tokio::io::copy(&mut tokio::net::TcpStream::from_std(stream)?, &mut tokio::io::sink()).await
        });
    }
    Ok(runtime)
}

/// One guest who makes a table, plays a round and goes: politely, or by dropping the connection.
pub(crate) fn visit(server: &Process, politely: bool) -> Result<()> {
    let mut client = Client::connect(server)?;
    client.ask(json!({"type": "create"}))?;
    client.play_round()?;
    if politely {
        client.ask(json!({"type": "leave"}))?;
    }
    Ok(())
}
