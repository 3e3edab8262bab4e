//! What the store asks of a database. Its statements are written once, in SQL that SQLite and PostgreSQL share.

use std::fmt;

use blackjack_protocol::Name;
use rusqlite::types::{FromSql, Value, ValueRef};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::params::Params;
use crate::model::PlayerId;
use crate::model::stored::Versioned;

pub(super) type Outcome<T> = Result<T, Fault>;

#[derive(Debug)]
pub(super) enum Fault {
    /// Any statement would fail now, and may work later.
    Down(anyhow::Error),
    /// This statement, or what it read, is wrong.
    Refused(anyhow::Error),
}

impl Fault {
    pub(super) fn refused(error: impl Into<anyhow::Error>) -> Fault {
        Fault::Refused(error.into())
    }

    pub(super) fn into_cause(self) -> anyhow::Error {
        let (Fault::Down(cause) | Fault::Refused(cause)) = self;
        cause
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Fault::Down(cause) | Fault::Refused(cause)) = self;
        write!(out, "{cause:#}")
    }
}

impl std::error::Error for Fault {}

/// One connection. Parameters are written `?1`, `?2` and so on.
pub(super) trait Db {
    /// May only queue the statement, and leave its failure to the next call that waits.
    fn run(&self, sql: &str, params: Params<'_>) -> Outcome<()>;

    fn rows(&self, sql: &str, params: Params<'_>) -> Outcome<Vec<Row>>;

    /// Waits for the statements that are queued.
    fn wait(&self) -> Outcome<()>;

    fn begin(&self) -> Outcome<()>;

    fn commit(&self) -> Outcome<()>;

    fn roll_back(&self);

    /// Servers that take their locks in one order cannot deadlock.
    fn lock_players(&self, players: &mut dyn Iterator<Item = PlayerId>) -> Outcome<()>;

    /// Ends any transaction of this server's that waits for its client, and so frees its locks.
    fn interrupt(&self, server: i64) -> Outcome<()>;

    /// Text that differs in a copy of the database, and in one that was restored.
    fn incarnation(&self) -> Outcome<String>;

    fn row(&self, sql: &str, params: Params<'_>) -> Outcome<Option<Row>> {
        Ok(self.rows(sql, params)?.into_iter().next())
    }

    fn exists(&self, sql: &str, params: Params<'_>) -> Outcome<bool> {
        Ok(self.row(sql, params)?.is_some())
    }
}

/// Does all of `work` or none of it.
pub(super) fn transaction<T, E: From<Fault>>(db: &dyn Db, work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    db.begin()?;
    work().and_then(|value| Ok(db.commit().map(|()| value)?)).inspect_err(|_| db.roll_back())
}

pub(super) struct Row(Vec<Value>);

impl Row {
    pub(super) fn new(values: Vec<Value>) -> Row {
        Row(values)
    }

    pub(super) fn params(&self) -> Vec<ValueRef<'_>> {
        self.0.iter().map(ValueRef::from).collect()
    }

    pub(super) fn get<T: FromSql>(&self, column: usize) -> Outcome<T> {
        T::column_result((&self.0[column]).into()).map_err(Fault::refused)
    }

    pub(super) fn parse<T, E: Into<anyhow::Error>>(
        &self,
        column: usize,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Outcome<T> {
        let Value::Text(text) = &self.0[column] else { return Err(Fault::refused(anyhow::anyhow!("no text"))) };
        parse(text).map_err(Fault::refused)
    }

    pub(super) fn name(&self, column: usize) -> Outcome<Option<Name>> {
        self.get::<Option<String>>(column)?.map(|name| name.parse().map_err(Fault::refused)).transpose()
    }

    pub(super) fn json<T: DeserializeOwned>(&self, column: usize) -> Outcome<T> {
        self.parse(column, |text| serde_json::from_str(text).map(Versioned::into_current))
    }

    /// For rounds and shoes, which the first release wrote with no version.
    pub(super) fn early_json<T: DeserializeOwned>(&self, column: usize) -> Outcome<T> {
        self.json(column).or_else(|_| self.parse(column, |text| serde_json::from_str(text)))
    }
}

pub(super) fn to_json(record: &impl Serialize) -> Outcome<String> {
    serde_json::to_string(&Versioned::One(record)).map_err(Fault::refused)
}
