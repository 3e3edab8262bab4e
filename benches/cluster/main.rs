//! What a table on another server costs, and what a round costs PostgreSQL:
//! `cargo bench --features cluster --bench cluster`.
//!
//! It starts two servers, PostgreSQL and NATS on the loopback interface, and reads their CPU from Linux's `/proc`.

// It uses a part of what the tests do.
#[allow(dead_code)]
#[path = "../../tests/cluster/services.rs"]
mod services;
#[path = "../../tests/support/mod.rs"]
mod support;

mod player;

use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use serde_json::json;
use tokio::time::{Instant, sleep_until};

use player::Player;
use services::{Service, append};
use support::{Server, psql};

const SEATS: usize = 5;
const PAIRS: usize = 3;
const WARM_UP: Duration = Duration::from_secs(3);
const MEASURED: Duration = Duration::from_secs(10);
/// Each with its number of tables, and the mean pause before each action.
const LOADS: [(&str, usize, Duration); 2] =
    [("flat out", 200, Duration::ZERO), ("thinking for a second", 400, Duration::from_secs(1))];

struct Cluster {
    /// Every player is on the first.
    servers: [Server; 2],
    url: String,
    postgres: Service,
    nats: Service,
}

/// What a run took. CPU is in microseconds.
#[derive(Clone, Copy)]
struct Usage {
    servers: f64,
    nats: f64,
    postgres: f64,
    rounds: f64,
    commits: f64,
    log_bytes: f64,
    history_bytes: f64,
}

/// User and kernel time, with that of its children, running or not.
fn cpu_of(pid: u32) -> f64 {
    let read = |file: String| std::fs::read_to_string(format!("/proc/{pid}/{file}")).unwrap_or_default();
    let (stat, children) = (read("stat".into()), read(format!("task/{pid}/children")));
    let ticks = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(4).flat_map(str::parse::<f64>);
    10_000.0 * ticks.sum::<f64>() + children.split_whitespace().flat_map(str::parse).map(cpu_of).sum::<f64>()
}

impl Cluster {
    fn start() -> Cluster {
        let postgres = Service::postgres(|data| append(&data.join("postgresql.conf"), "fsync = on\n"));
        let (nats, url) = (Service::nats(&[]), services::database_url(postgres.port()));
        let flags = ["--no-limits", "--bus", &format!("nats://127.0.0.1:{}", nats.port())];
        Cluster { servers: [0, 1].map(|number| Server::on_database(&url, number, &flags)), url, postgres, nats }
    }

    fn cpu(&self) -> [f64; 3] {
        [
            self.servers.iter().map(|server| cpu_of(server.pid())).sum(),
            cpu_of(self.nats.pid()),
            cpu_of(self.postgres.pid()),
        ]
    }

    async fn stored(&self) -> Result<Vec<f64>> {
        let query = "SELECT (SELECT sum(rounds) FROM players), (SELECT sum(commits) FROM servers),
                         pg_current_wal_lsn() - '0/0', pg_total_relation_size('rounds')";
        let url = self.url.clone();
        let row = tokio::task::spawn_blocking(move || psql(&url, query)).await?;
        Ok(row.split('|').map(str::parse).collect::<Result<_, _>>()?)
    }

    async fn measure(&self, [from, until]: [Instant; 2]) -> Result<Usage> {
        sleep_until(from).await;
        let (cpu, stored) = (self.cpu(), self.stored().await?);
        sleep_until(until).await;
        let (cpu_after, stored_after) = (self.cpu(), self.stored().await?);
        let [servers, nats, postgres] = std::array::from_fn(|index| cpu_after[index] - cpu[index]);
        let [rounds, commits, log_bytes, history_bytes] =
            std::array::from_fn(|index| stored_after[index] - stored[index]);
        Ok(Usage { servers, nats, postgres, rounds: rounds / SEATS as f64, commits, log_bytes, history_bytes })
    }

    /// Seats the players at new tables on one server, and returns the CPU for an action, NATS's included.
    async fn run(&self, players: &mut [Player], (owner, think): (usize, Duration)) -> Result<f64> {
        for some in players.chunks_mut(40 * SEATS) {
            try_join_all(some.chunks_mut(SEATS).map(|table| seat(table, &self.servers[owner].address))).await?;
        }
        let span = [WARM_UP, WARM_UP + MEASURED].map(|wait| Instant::now() + wait);
        let playing = try_join_all(players.iter_mut().map(|player| player.play(think, span)));
        let (actions, used) = tokio::try_join!(playing, self.measure(span))?;
        try_join_all(players.iter_mut().map(|player| player.ask(json!({ "type": "leave" })))).await?;

        let (actions, rounds) = (actions.iter().sum::<u64>() as f64, used.rounds);
        println!(
            "  {:6}  {:5.0} actions/s; an action: servers {:3.0} µs, NATS {:3.0} µs; a round: {:4.1} actions, \
             PostgreSQL {:4.0} µs, {:.2} commits, {:4.1} kB of log, {:3.1} kB of history",
            ["local", "remote"][owner],
            actions / MEASURED.as_secs_f64(),
            used.servers / actions,
            used.nats / actions,
            actions / rounds,
            used.postgres / rounds,
            used.commits / rounds,
            used.log_bytes / rounds / 1000.0,
            used.history_bytes / rounds / 1000.0,
        );
        Ok((used.servers + used.nats) / actions)
    }
}

/// Someone else makes the table, so that it can be on a server that none of its players is on.
async fn seat(players: &mut [Player], owner: &str) -> Result<()> {
    let (mut maker, table) = (Player::connect(owner).await?, format!("t{:x}", rand::random::<u64>()));
    maker.ask(json!({ "type": "create", "table": table, "turn_seconds": 0, "bet_seconds": 0 })).await?;
    for player in players {
        player.ask(json!({ "type": "join", "table": table })).await?;
    }
    maker.ask(json!({ "type": "quit" })).await
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    // `cargo test --all-targets` runs a benchmark too, without this flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (cluster, mut players) = (Cluster::start(), Vec::new());
    for (name, tables, think) in LOADS {
        while players.len() < tables * SEATS {
            let register = async |number| {
                let mut player = Player::connect(&cluster.servers[0].address).await?;
                let request = json!({ "type": "register", "name": format!("p{number}"), "password": "secret words" });
                player.ask(request).await.map(|()| player)
            };
            players.extend(try_join_all((players.len()..).take(10).map(register)).await?);
        }
        let load = std::fs::read_to_string("/proc/loadavg")?;
        println!(
            "{tables} tables of {SEATS} accounts, {name}; load average {}",
            load.split(' ').next().unwrap_or_default()
        );
        for _ in 0..PAIRS {
            let (local, remote) =
                (cluster.run(&mut players, (0, think)).await?, cluster.run(&mut players, (1, think)).await?);
            println!("  remote / local: {:.2}", remote / local);
        }
    }
    Ok(())
}
