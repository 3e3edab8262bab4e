//! A cluster's database in memory, for the simulation. It runs the statements that PostgreSQL does, on SQLite.

use std::sync::Arc;

use anyhow::anyhow;
use rusqlite::Connection;

use super::params::Params;
use super::queue::Queue;
use super::sql::{Db, Fault, Outcome, Row};
use super::{Store, file, servers};
use crate::model::{PlayerId, ServerId};

pub(crate) struct MemoryCluster(Connection);

/// How the way from one server to the database is just now.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Up,
    Down,
    /// A commit goes through, and the server is told that it failed.
    LosesAnswers,
}

struct Way<'a>(&'a Connection, Reach);

impl MemoryCluster {
    pub(crate) fn new() -> MemoryCluster {
        let mut db = Connection::open_in_memory().unwrap();
        file::prepare(&mut db, 0).unwrap();
        db.execute_batch("DROP TABLE missed; ALTER TABLE site ADD COLUMN bus_key BLOB").unwrap();
        db.execute_batch(&include_str!("postgres/version-1-cluster.sql").replace(" COLLATE \"C\"", "")).unwrap();
        db.execute_batch(include_str!("postgres/version-2-cluster.sql")).unwrap();
        MemoryCluster(db)
    }

    pub(crate) fn join(&self, server: ServerId) -> Store {
        servers::join(&self.0, server, Some(1)).unwrap();
        Store::on(Arc::new(Queue::leased(server)))
    }

    /// A store with no lease, to read through.
    pub(crate) fn auditor(&self) -> Store {
        Store::on(Arc::new(Queue::alone(&self.0, ServerId(0)).unwrap()))
    }

    /// Does what a store's threads would.
    pub(crate) fn work(&self, store: &Store, reach: Reach) {
        store.0.commit_all(&Way(&self.0, reach));
        store.0.read_all(&Way(&self.0, reach));
    }

    /// The first column of a query's rows.
    pub(crate) fn numbers(&self, query: &str) -> Vec<i64> {
        self.0.rows(query, &[]).unwrap().iter().map(|row| row.get(0).unwrap()).collect()
    }
}

impl Way<'_> {
    fn db(&self) -> Outcome<&dyn Db> {
        if self.1 == Reach::Down { Err(Fault::Down(anyhow!("cut off"))) } else { Ok(self.0) }
    }

    /// A write that is skipped must not pass unnoticed.
    fn unrefused<T>(sql: &str, outcome: Outcome<T>) -> Outcome<T> {
        outcome.inspect_err(|fault| assert!(matches!(fault, Fault::Down(_)), "{fault}: {sql}"))
    }
}

impl Db for Way<'_> {
    fn run(&self, sql: &str, params: Params<'_>) -> Outcome<()> {
        Way::unrefused(sql, self.db()?.run(sql, params))
    }

    fn rows(&self, sql: &str, params: Params<'_>) -> Outcome<Vec<Row>> {
        Way::unrefused(sql, self.db()?.rows(sql, params))
    }

    fn wait(&self) -> Outcome<()> {
        self.db()?.wait()
    }

    fn begin(&self) -> Outcome<()> {
        self.db()?.begin()
    }

    fn commit(&self) -> Outcome<()> {
        self.db()?.commit()?;
        if self.1 == Reach::LosesAnswers { Err(Fault::Down(anyhow!("no answer"))) } else { Ok(()) }
    }

    fn roll_back(&self) {
        self.0.roll_back();
    }

    fn lock_players(&self, players: &mut dyn Iterator<Item = PlayerId>) -> Outcome<()> {
        self.db()?.lock_players(players)
    }

    fn interrupt(&self, server: i64) -> Outcome<()> {
        self.db()?.interrupt(server)
    }

    fn incarnation(&self) -> Outcome<String> {
        self.db()?.incarnation()
    }
}
