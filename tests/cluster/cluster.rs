//! Real servers that share a PostgreSQL and a NATS, each through cables of its own.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::cable::Cable;
use crate::eventually;
use crate::services::{Service, database_url, free_port};
use crate::support::{Connection, Exchange, PATIENCE, Server, psql};

pub(crate) struct Cluster {
    pub(crate) members: Vec<Member>,
    pub(crate) postgres: Service,
    pub(crate) nats: Service,
}

pub(crate) struct Member {
    pub(crate) server: Server,
    pub(crate) to_database: Cable,
    pub(crate) to_bus: Cable,
}

impl Cluster {
    /// They all start at once, on an empty database.
    pub(crate) fn of(count: u32) -> Cluster {
        let (postgres, nats) = (Service::postgres(|_| ()), Service::nats(&[]));
        let ports = (postgres.port(), nats.port());
        let start = |number| {
            let (to_database, to_bus) = (Cable::to(ports.0), Cable::to(ports.1));
            let bus = format!("nats://127.0.0.1:{}", to_bus.port());
            let [game, web, metrics] = [(); 3].map(|()| format!("127.0.0.1:{}", free_port()));
            let flags = ["--bus", &bus, "--no-limits", "--web", &web, "--metrics", &metrics, "--ssh", "127.0.0.1:0"];
            Member {
                server: Server::on_database_at(&game, &database_url(to_database.port()), number, &flags),
                to_database,
                to_bus,
            }
        };
        let members = std::thread::scope(|scope| {
            let starting: Vec<_> = (0..count).map(|number| scope.spawn(move || start(number))).collect();
            starting.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        let cluster = Cluster { members, postgres, nats };
        cluster.wait_until_whole();
        cluster
    }

    pub(crate) fn wait_until_whole(&self) {
        let is_in =
            |member: &Member| member.health() == Some(200) && member.metric("servers") == Some(self.members.len());
        eventually("every server is healthy and knows the others", || self.members.iter().all(is_in));
    }

    pub(crate) fn connect(&self, server: usize) -> Connection {
        self.members[server].server.connect()
    }

    pub(crate) fn resume(&self, server: usize, token: &Value) -> (Connection, Exchange) {
        let mut player = self.connect(server);
        let back = player.send(json!({ "type": "resume", "token": token }));
        (player, back)
    }

    pub(crate) fn query(&self, sql: &str) -> String {
        psql(&database_url(self.postgres.port()), sql)
    }

    pub(crate) fn wait_for_servers(&self, count: usize) {
        eventually("the cluster has that many servers", || {
            self.query("SELECT count(*) FROM servers") == count.to_string()
        });
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for member in self.members.iter().filter(|_| std::thread::panicking()) {
            let log = member.server.log();
            let notable: Vec<_> = log.lines().filter(|line| !line.contains("connection{")).collect();
            eprintln!("-- {}\n{}", member.server.address, notable[notable.len().saturating_sub(30)..].join("\n"));
        }
    }
}

impl Member {
    fn get(&self, url: &str, path: &str) -> Option<String> {
        let (mut stream, mut response) = (TcpStream::connect(url.split('/').nth(2)?).ok()?, String::new());
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").and_then(|()| stream.read_to_string(&mut response)).ok()?;
        Some(response)
    }

    /// The status of `/healthz`, or `None` if it does not listen.
    pub(crate) fn health(&self) -> Option<u16> {
        self.get(self.server.announced("Web page on "), "/healthz")?.split(' ').nth(1)?.parse().ok()
    }

    pub(crate) fn metric(&self, name: &str) -> Option<usize> {
        let metrics = self.get(self.server.announced("Metrics on "), "/metrics")?;
        metrics.lines().find_map(|line| line.strip_prefix(&format!("blackjack_{name} ")))?.parse().ok()
    }
}
