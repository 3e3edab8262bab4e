//! Connects the players and seats them, before anything is measured.

use std::net::SocketAddr;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use blackjack_protocol::request::{Create, Secret};
use blackjack_protocol::{Name, Request};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Args;
use super::connection::Connection;

/// Enough to keep a server busy, and few enough for its listen queue and its password hashing.
const TABLES_AT_ONCE: usize = 8;
const PATIENCE: Duration = Duration::from_secs(30);

pub(super) struct Seated {
    pub(super) connection: Connection,
    pub(super) seat: u8,
}

struct Plan {
    server: Vec<SocketAddr>,
    /// Keeps this run's names apart from any other's.
    prefix: String,
    players: u64,
    password: Option<Secret>,
}

pub(super) async fn seat_everyone(args: &Args) -> anyhow::Result<Vec<Seated>> {
    let address = args.server.trim();
    let server = tokio::net::lookup_host(address).await.with_context(|| format!("{address:?} is not HOST:PORT"))?;
    let plan = Rc::new(Plan {
        server: server.collect(),
        prefix: format!("load-{:06x}", rand::random::<u32>() >> 8),
        players: args.players,
        password: args.accounts.then(|| Secret::new(format!("{:032x}", rand::random::<u128>()))),
    });
    let (mut numbers, mut filling, mut seated) = (1..=args.tables, JoinSet::new(), Vec::new());
    loop {
        for number in numbers.by_ref().take(TABLES_AT_ONCE - filling.len()) {
            filling.spawn_local(timeout(PATIENCE, fill_table(plan.clone(), number)));
        }
        let Some(table) = filling.join_next().await else { return Ok(seated) };
        let table = table?.context("the server did not answer").flatten();
        seated.extend(table.with_context(|| {
            format!("Cannot seat the players at {address}. Is `blackjack-server --no-limits` running there?")
        })?);
    }
}

async fn fill_table(plan: Rc<Plan>, number: u64) -> anyhow::Result<Vec<Seated>> {
    let table: Name = format!("{}-{number}", plan.prefix).parse()?;
    let mut seated = Vec::new();
    for player in 1..=plan.players {
        let mut connection = Connection::open(&plan.server).await?;
        if let Some(password) = plan.password.clone() {
            connection.ask(&Request::Register { name: format!("{table}-{player}").parse()?, password }).await?;
        }
        let request = if seated.is_empty() {
            Request::Create(Box::new(Create { table: Some(table.clone()), ..Create::default() }))
        } else {
            Request::Join { table: Some(table.clone()), seat: None }
        };
        let seat = connection.ask(&request).await?.seat;
        seated.push(Seated { connection, seat });
    }
    Ok(seated)
}
